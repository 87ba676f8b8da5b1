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
import { runRequest } from '../context.ts';
import { FEATURES } from '../features/index.ts';
import { cancelJob, scheduleJob } from '../jobs.ts';
import { answerOnce, countUse } from '../limits.ts';
import { loadSeason, refreshSeasonBoard } from '../season/records.ts';
import {
  type Caller,
  forEachRecord,
  type Member,
  type Scope,
  serverOf,
  type TxContext,
  transactNow,
} from '../services.ts';
import { checkReason, logAction, removeFromQueuedLogs } from './log.ts';

// A block, a reset and `/guess forget` each take several commits. The first leaves a job, which the last deletes.

/** The delay of a removal's job: long enough for a removal in progress to end before the scheduler retries it. */
const RETRY_AFTER = 10 * SECOND;

function beginRemoval(context: TxContext, removal: Removal): void {
  const wait = context.services.owns(context.place) ? RETRY_AFTER : 0;
  scheduleJob(context, { kind: 'remove', ...removal }, context.now + wait, 'result');
}

/** Drops a player's name and scores. A blocked player keeps a record with only their id and the block. */
async function wipePlayer({ tx, place }: TxContext, user: string): Promise<void> {
  const key = keys.player(place, user);
  if ((await tx.getIfReadable(key))?.blocked) tx.put(key, { ...newPlayer(place, user), blocked: true });
  else tx.delete(key);
}

async function wipeServer(scope: Scope): Promise<void> {
  await forEachRecord(scope, 'player', (context, _player, { user }) => wipePlayer(context, user));
  await transactNow(scope, [], async (context) =>
    context.tx.put(keys.server(scope.place), { ...(await serverOf(context)), streak: NEW_SERVER.streak }),
  );
}

async function erasePerson(context: TxContext, user: string): Promise<void> {
  const { place, tx, now } = context;
  // Keep their id until midnight, or `/guess forget` would allow a second try at today's puzzle.
  const { day } = todayOn((await serverOf(context)).calendar, now);
  const session = await tx.getIfReadable(keys.session(place, user));
  if (session?.daily?.daily?.day === day) await countUse(context, { event: 'daily', user });
  await wipePlayer(context, user);
  tx.delete(keys.session(place, user));
  tx.delete(keys.past(place, user));
  tx.delete(keys.job(place, { kind: 'lapse', user }));
}

export async function finishRemoval(scope: Scope, removal: Removal): Promise<'done'> {
  const { cause, user } = removal;
  if (user === null) await wipeServer(scope);
  for (const feature of Object.values(FEATURES)) await feature.remove(scope, removal);
  if (cause === 'forget' && user !== null) await removeFromQueuedLogs(scope, user);
  await transactNow(scope, [], async (context) => {
    if (cause === 'forget' && user !== null) await erasePerson(context, user);
    await cancelJob(context, { kind: 'remove', ...removal });
  });
  if (cause === 'forget') await scope.services.store.scrub();
  return 'done';
}

/** Resets one player's scores, or everyone's if `user` is null. */
export async function resetScores(caller: Caller, user: string | null): Promise<'done' | Refusal> {
  const removal: Removal = { cause: 'reset', user };
  const refusal = await runRequest(caller, async (context) => {
    if (user !== null) await wipePlayer(context, user);
    beginRemoval(context, removal);
    await logAction(context, user ? { event: 'reset-player', player: user } : { event: 'reset-server' });
  });
  return refusal ?? finishRemoval(caller, removal);
}

/** Erases a person, with a job for each place that has their data. Other processes run theirs on their next poll. */
export async function forget(caller: Caller): Promise<'done' | Refusal> {
  const { services, actor } = caller;
  const { user } = actor;
  const removal: Removal = { cause: 'forget', user };
  const places = [...new Set((await services.store.keysOfPerson(user)).map((key) => partsOf(key).place))];
  const refusal = await transactNow(caller, [], (context) =>
    answerOnce(context, actor, async () => {
      const marker = { event: FORGOTTEN, user: hashOfPerson(user) };
      await countUse(context, marker, context.now + MARKER_LIFE);
      for (const place of places) beginRemoval({ ...context, place }, removal);
    }),
  );
  if (refusal) return refusal;
  for (const place of places.filter(services.owns)) await finishRemoval({ services, place }, removal);
  return 'done';
}

/** Adds or removes points on every board of points, and in the running season. Returns the total before and after. */
export async function adjustPoints(
  caller: Caller<Member>,
  { user, name, isBot }: Person & { isBot: boolean },
  points: number,
  reason = '',
): Promise<{ before: number; after: number } | Refusal> {
  const { place } = caller;
  if (isBot) return { refused: 'not-a-player' };
  return (
    checkWhole('points', points, OPTIONS.points.range) ??
    checkReason(reason) ??
    runRequest(caller, async (context) => {
      const { tx, now, server } = context;
      const before = (await tx.get(keys.player(place, user))) ?? newPlayer(place, user);
      const stored = await loadSeason(context);
      const season = runningSeason(stored);
      // Points decide who gets the season's role. A deleted role, or one that only the bot cannot give, is no bar.
      const role = season !== null && stored?.movingRole.role;
      const problem = role && caller.actor.roleProblem(role);
      if (role && (problem === 'above-host' || problem === 'moderates'))
        return { refused: 'season-role', role, problem } satisfies Refusal;
      const paid = addPoints({ ...before, name }, points, todayOn(server.calendar, now));
      tx.put(keys.player(place, user), season === null ? paid : adjustSeason(paid, season, points, now));
      await refreshSeasonBoard(context);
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

export async function blockPlayer(caller: Caller, user: string, reason = ''): Promise<'done' | Refusal> {
  const { place } = caller;
  const removal: Removal = { cause: 'block', user };
  const refusal =
    checkReason(reason) ??
    (await runRequest(caller, async (context) => {
      const player = (await context.tx.get(keys.player(place, user))) ?? newPlayer(place, user);
      context.tx.put(keys.player(place, user), { ...player, blocked: true });
      beginRemoval(context, removal);
      await logAction(context, { event: 'blocked', player: user, after: { reason } });
    }));
  return refusal ?? finishRemoval(caller, removal);
}

export function unblockPlayer(caller: Caller, user: string): Promise<'done' | 'not-blocked' | Refusal> {
  return runRequest(caller, async (context) => {
    const { tx } = context;
    const key = keys.player(caller.place, user);
    const player = await tx.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') tx.delete(key);
    else tx.put(key, { ...player, blocked: false });
    await cancelJob(context, { kind: 'remove', cause: 'block', user });
    scheduleJob(context, { kind: 'unblock', user }, context.now, 'result');
    await refreshSeasonBoard(context);
    await logAction(context, { event: 'unblocked', player: user });
    return 'done';
  });
}

export const finishUnblock = (scope: Scope, user: string): Promise<void> =>
  transactNow(scope, [], async (context) => {
    if ((await context.tx.getIfReadable(keys.player(scope.place, user)))?.blocked) return;
    for (const feature of Object.values(FEATURES)) await feature.unblock?.(context, user);
  });
