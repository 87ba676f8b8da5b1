/** Deals these numbers in turn to the duels that begin from now on. */
export function deal(scene, ...secrets) {
  let dealt = 0;
  Object.defineProperty(scene, 'secret', {
    get: () => secrets[dealt++ % secrets.length],
    configurable: true,
  });
}

/** A duel that has been accepted. Gives its public card. */
export async function begun(challenger, opponent) {
  await challenger.says(`/guess duel ${opponent.name}`);
  const card = challenger.last;
  await opponent.presses('Accept', card);
  return card;
}

/** Each presses their label in turn. Gives the last reply. */
export async function press(card, ...moves) {
  let reply = '';
  for (const [member, label] of moves) reply = await member.presses(`${label}`, card);
  return reply;
}

/** A message as it is now, with buttons that can still be pressed after it has changed. */
export const asItIsNow = (card) => ({ ...card, components: structuredClone(card.components) });
