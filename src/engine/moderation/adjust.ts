import { todayOn } from '../../rules/calendar.ts';
import type { Person } from '../../rules/hunt.ts';
import { checkWhole } from '../../rules/options.ts';
import type { Range } from '../../rules/range.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { addPoints, newPlayer } from '../../rules/scoring/player.ts';
import { adjustSeason, runningSeason } from '../../rules/season.ts';
import { termsOf } from '../../rules/terms.ts';
import { keys } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import { loadSeason, refreshSeasonBoard } from '../season/records.ts';
import type { Actor, Services } from '../services.ts';
import { checkReason, logAction } from './log.ts';

export const ADJUSTMENT: Range = { min: -1_000_000, max: 1_000_000 };

/** Adds or removes points on every board of points, and in the running season. Gives the total before and after. */
export async function adjustPoints(
  services: Services,
  actor: Actor,
  { user, name, isBot }: Person & { isBot: boolean },
  points: number,
  reason = '',
): Promise<{ before: number; after: number } | Refusal> {
  const { place } = actor;
  if (isBot) return { refused: 'not-a-player' };
  return (
    checkWhole('points', points, ADJUSTMENT) ??
    checkReason(reason) ??
    runRequest(services, actor, async (context) => {
      const { tx, now, server } = context;
      const before = (await tx.get(keys.player(place, user))) ?? newPlayer(place, user);
      const season = runningSeason(await loadSeason(context, place));
      const paid = addPoints({ ...before, name }, points, todayOn(server.calendar, now));
      tx.put(keys.player(place, user), season === null ? paid : adjustSeason(paid, season, points, now));
      await refreshSeasonBoard(context, place);
      await logAction(context, {
        event: 'adjusted',
        player: user,
        before: termsOf({ points: before.points }),
        after: termsOf({ points: paid.points, reason }),
      });
      return { before: before.points, after: paid.points };
    })
  );
}
