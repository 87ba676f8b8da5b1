import { todayOn } from '../../rules/calendar.ts';
import { checkWhole, formValuesOf } from '../../rules/form-values.ts';
import { OPTIONS } from '../../rules/options.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { addPoints, newPlayer } from '../../rules/scoring.ts';
import { adjustSeason, runningSeason } from '../../rules/season.ts';
import type { Removal } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import { loadSeason, refreshSeasonBoard } from '../season/records.ts';
import type { Actor, Services } from '../services.ts';
import { checkReason, logAction } from './log.ts';
import { beginRemoval, finishRemoval } from './remove.ts';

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
    checkWhole('points', points, OPTIONS.points.range) ??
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
        before: formValuesOf({ points: before.points }),
        after: formValuesOf({ points: paid.points, reason }),
      });
      return { before: before.points, after: paid.points };
    })
  );
}

export async function blockPlayer(
  services: Services,
  actor: Actor,
  user: string,
  reason = '',
): Promise<'done' | Refusal> {
  const { place } = actor;
  const removal: Removal = { cause: 'block', user };
  const refusal =
    checkReason(reason) ??
    (await runRequest(services, actor, async (context) => {
      const player = (await context.tx.get(keys.player(place, user))) ?? newPlayer(place, user);
      context.tx.put(keys.player(place, user), { ...player, blocked: true });
      beginRemoval(context, place, removal);
      await logAction(context, { event: 'blocked', player: user, after: { reason } });
    }));
  return refusal ?? finishRemoval(services, place, removal);
}

export function unblockPlayer(
  services: Services,
  actor: Actor,
  user: string,
): Promise<'done' | 'not-blocked' | Refusal> {
  return runRequest(services, actor, async (context) => {
    const { tx } = context;
    const key = keys.player(actor.place, user);
    const player = await tx.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') tx.delete(key);
    else tx.put(key, { ...player, blocked: false });
    await refreshSeasonBoard(context, actor.place);
    await logAction(context, { event: 'unblocked', player: user });
    return 'done';
  });
}
