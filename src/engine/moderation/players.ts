import { todayOn } from '../../rules/calendar.ts';
import { checkWhole, formValuesOf } from '../../rules/form-values.ts';
import { OPTIONS } from '../../rules/options.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { addPoints, newPlayer } from '../../rules/scoring.ts';
import { adjustSeason, runningSeason } from '../../rules/season.ts';
import { NEW_SERVER } from '../../rules/server.ts';
import { SECOND } from '../../rules/time.ts';
import { FORGOTTEN, hashOfPerson, MARKER_LIFE } from '../../store/backup/markers.ts';
import type { Removal } from '../../store/jobs.ts';
import { keys, partsOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { runRequest } from '../context.ts';
import { FEATURES } from '../features/index.ts';
import { cancelJob, scheduleJob } from '../jobs.ts';
import { answerOnce, countUse } from '../limits.ts';
import { loadSeason, refreshSeasonBoard } from '../season/records.ts';
import {
  type Actor,
  forEachRecord,
  type Member,
  type Services,
  serverOf,
  type TxContext,
  transactNow,
} from '../services.ts';
import { checkReason, logAction, removeFromQueuedLogs } from './log.ts';

// A block, a reset and `/guess forget` each take several commits. The first leaves a job, which the last deletes.

/** The delay of a removal's job: long enough for a removal in progress to end before the scheduler retries it. */
const RETRY_AFTER = 10 * SECOND;

function beginRemoval({ tx, now, services }: TxContext, place: string, removal: Removal): void {
  scheduleJob(
    tx,
    place,
    { kind: 'remove', ...removal },
    now + (services.owns(place) ? RETRY_AFTER : 0),
    'result',
  );
}

/** Drops a player's name and scores. A blocked player keeps a record with only their id and the block. */
async function wipePlayer(tx: Transaction, place: string, user: string): Promise<void> {
  const key = keys.player(place, user);
  if ((await tx.getIfReadable(key))?.blocked) tx.put(key, { ...newPlayer(place, user), blocked: true });
  else tx.delete(key);
}

async function wipeServer(services: Services, place: string): Promise<void> {
  await forEachRecord(services, 'player', place, ({ tx }, _player, { user }) => wipePlayer(tx, place, user));
  await services.store.transact([], async (tx) =>
    tx.put(keys.server(place), { ...(await serverOf(tx, place)), streak: NEW_SERVER.streak }),
  );
}

async function erasePerson(context: TxContext, place: string, user: string): Promise<void> {
  const { tx, now } = context;
  // Keep their id until midnight, or `/guess forget` would allow a second try at today's puzzle.
  const { day } = todayOn((await serverOf(tx, place)).calendar, now);
  const session = await tx.getIfReadable(keys.session(place, user));
  if (session?.daily?.daily?.day === day) await countUse(context, { place, event: 'daily', user });
  await wipePlayer(tx, place, user);
  tx.delete(keys.session(place, user));
  tx.delete(keys.past(place, user));
  tx.delete(keys.job(place, { kind: 'lapse', user }));
}

export async function finishRemoval(services: Services, place: string, removal: Removal): Promise<'done'> {
  const { cause, user } = removal;
  if (user === null) await wipeServer(services, place);
  for (const feature of Object.values(FEATURES)) await feature.remove(services, place, removal);
  if (cause === 'forget' && user !== null) await removeFromQueuedLogs(services, place, user);
  await transactNow(services, [], async (context) => {
    if (cause === 'forget' && user !== null) await erasePerson(context, place, user);
    await cancelJob(context.tx, place, { kind: 'remove', ...removal });
  });
  if (cause === 'forget') await services.store.scrub();
  return 'done';
}

/** Resets one player's scores, or everyone's if `user` is null. */
export async function resetScores(
  services: Services,
  actor: Actor,
  user: string | null,
): Promise<'done' | Refusal> {
  const removal: Removal = { cause: 'reset', user };
  const refusal = await runRequest(services, actor, async (context) => {
    if (user !== null) await wipePlayer(context.tx, actor.place, user);
    beginRemoval(context, actor.place, removal);
    await logAction(
      context,
      user === null ? { event: 'reset-server' } : { event: 'reset-player', player: user },
    );
  });
  return refusal ?? finishRemoval(services, actor.place, removal);
}

/** Erases a person, with a job for each place that has their data. Other processes run theirs on their next poll. */
export async function forget(services: Services, actor: Actor): Promise<'done' | Refusal> {
  const { user } = actor;
  const removal: Removal = { cause: 'forget', user };
  const places = [...new Set((await services.store.keysOfPerson(user)).map((key) => partsOf(key).place))];
  const refusal = await transactNow(services, [], (context) =>
    answerOnce(context, actor, async () => {
      const marker = { place: actor.place, event: FORGOTTEN, user: hashOfPerson(user) };
      await countUse(context, marker, context.now + MARKER_LIFE);
      for (const place of places) beginRemoval(context, place, removal);
    }),
  );
  if (refusal) return refusal;
  for (const place of places.filter(services.owns)) await finishRemoval(services, place, removal);
  return 'done';
}

/** Adds or removes points on every board of points, and in the running season. Returns the total before and after. */
export async function adjustPoints(
  services: Services,
  actor: Member,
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
      const stored = await loadSeason(context, place);
      const season = runningSeason(stored);
      // Points decide who gets the season's role. A deleted role, or one that only the bot cannot give, is no bar.
      const role = season !== null && stored?.movingRole.role;
      const problem = role && actor.roleProblem(role);
      if (role && (problem === 'above-host' || problem === 'moderates'))
        return { refused: 'season-role', role, problem } satisfies Refusal;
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
    await cancelJob(tx, actor.place, { kind: 'remove', cause: 'block', user });
    scheduleJob(tx, actor.place, { kind: 'unblock', user }, context.now, 'result');
    await refreshSeasonBoard(context, actor.place);
    await logAction(context, { event: 'unblocked', player: user });
    return 'done';
  });
}

export const finishUnblock = (services: Services, place: string, user: string): Promise<void> =>
  transactNow(services, [], async (context) => {
    if ((await context.tx.getIfReadable(keys.player(place, user)))?.blocked) return;
    for (const feature of Object.values(FEATURES)) await feature.unblock?.(context, place, user);
  });
