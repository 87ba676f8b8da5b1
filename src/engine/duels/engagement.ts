import type { DuelMatch } from '../../rules/duel/match.ts';
import { isTiedTo } from '../../rules/duel/match.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { GameRef } from '../../store/records.ts';
import type { Context } from '../context.ts';
import { focusOn } from '../focus.ts';
import type { Moment } from '../services.ts';
/** The challenge or duel that keeps someone from another, if there is one. */
export async function engagementOf(
  { tx }: Moment,
  place: string,
  user: string,
): Promise<{ channel: string; match: DuelMatch | null } | null> {
  const ref = (await tx.getIfReadable(keys.session(place, user)))?.duel;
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
