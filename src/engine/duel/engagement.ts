import { type DuelMatch, isTiedTo } from '../../rules/duel/match.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { isStillIn } from '../../rules/tournament/knockout.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import type { GameRef } from '../../store/records.ts';
import type { Context } from '../context.ts';
import { focusOn } from '../focus.ts';
import type { Address, TxContext } from '../services.ts';

/** `match` is null in a knockout's lobby, and between its matches. */
interface Engagement {
  channel: string;
  match: DuelMatch | null;
}

async function inKnockout(tx: Transaction, { place, id }: Address, user: string): Promise<Engagement | null> {
  const tournament = await tx.getIfReadable(keys.tournament(place, id));
  if (!tournament?.knockout || !isRunning(tournament) || !isStillIn(tournament.knockout, user)) return null;
  const { channel, knockout } = tournament;
  for (const duel of knockout.duels) {
    const match = await tx.getIfReadable(keys.duel(place, duel));
    if (match && isTiedTo(match, user)) return { channel, match };
  }
  return { channel, match: null };
}

/** The challenge, duel or knockout that keeps someone from another, if there is one. */
export async function engagementOf(
  { tx }: TxContext,
  place: string,
  user: string,
): Promise<Engagement | null> {
  const ref = (await tx.getIfReadable(keys.session(place, user)))?.duel;
  if (ref?.kind === 'tournament') return inKnockout(tx, { place, id: ref.id }, user);
  const match = ref && (await tx.getIfReadable(keys.duel(place, ref.id)));
  return match && isTiedTo(match, user) ? { channel: match.channel, match } : null;
}

export async function checkMayDuel(context: Context): Promise<Refusal | undefined> {
  const engagement = await engagementOf(context, context.actor.place, context.actor.user);
  return engagement ? { refused: 'already-duelling', channel: engagement.channel } : undefined;
}

export function engage(context: Context, game: GameRef): void {
  context.session = { ...context.session, duel: game };
  focusOn(context, game);
}
