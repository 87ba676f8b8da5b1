import type { Refusal } from '../../rules/refusal.ts';
import { newPlayer } from '../../rules/scoring/player.ts';
import { isKind, keys, partsOf } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import type { Actor, Services } from '../services.ts';
import { removeEntrant } from '../tournaments/records.ts';

export async function blockPlayer(services: Services, actor: Actor, user: string): Promise<'done' | Refusal> {
  const { place } = actor;
  const entries = (await services.store.keysOfPerson(user))
    .filter((key) => isKind(key, 'entrant'))
    .map(partsOf);
  return runRequest(services, actor, async (context) => {
    const { tx } = context;
    const player = (await tx.get(keys.player(place, user))) ?? newPlayer(place, user);
    tx.put(keys.player(place, user), { ...player, blocked: true });
    // The focus list covers an entry made since the query above.
    const recent = (await tx.get(keys.session(place, user)))?.focus ?? [];
    for (const id of new Set([...entries.map(({ what }) => what), ...recent.map((game) => game.id)])) {
      const tournament = await tx.get(keys.tournament(place, id));
      if (tournament && tournament.stage.phase !== 'over') await removeEntrant(context, tournament, user);
    }
    return 'done' as const;
  });
}

export function unblockPlayer(
  services: Services,
  actor: Actor,
  user: string,
): Promise<'done' | 'not-blocked' | Refusal> {
  return runRequest(services, actor, async ({ tx }) => {
    const key = keys.player(actor.place, user);
    const player = await tx.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') tx.delete(key);
    else tx.put(key, { ...player, blocked: false });
    return 'done';
  });
}
