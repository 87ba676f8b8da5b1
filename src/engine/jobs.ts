import { DAY, HOUR } from '../rules/time.ts';
import type { Job, Priority, Subject, Task } from '../store/jobs.ts';
import { type Key, keys, partsOf } from '../store/keys.ts';
import type { DueJob } from '../store/queries.ts';
import { type Scope, type Services, type TxContext, transactNow } from './services.ts';

/** The last job revision used. It starts from the current time, so that none is reused after a restart. */
let lastRevision = Date.now();

export const nextRevision = (): number => ++lastRevision;

/** Schedules a task for this time, replacing its existing job if there is one. */
export function scheduleJob(
  { tx, place }: TxContext,
  task: Task,
  dueAt: number,
  priority: Priority = 'background',
): void {
  tx.put(keys.job(place, task), { ...task, dueAt, priority, revision: nextRevision() });
}

/** Schedules a task for this time at the latest. If it is running now, it runs once more. */
export async function requestJob(
  context: TxContext,
  task: Task,
  by: number,
  priority: Priority,
): Promise<void> {
  const { tx, place } = context;
  const key = keys.job(place, task);
  const { dueAt = by, triedAt } = (await tx.getIfReadable(key)) ?? {};
  tx.put(key, { ...task, dueAt: Math.min(dueAt, by), priority, revision: nextRevision(), triedAt });
}

export async function cancelJob({ tx, place }: TxContext, task: Task): Promise<void> {
  const key = keys.job(place, task);
  if (await tx.getIfReadable(key)) tx.delete(key);
}

const KEPT_AFTER_END = 30 * DAY;

/** Has a record deleted 30 days after it ended, unless that is planned already. */
export async function retireAfter(context: TxContext, subject: Subject, endedAt: number): Promise<void> {
  const task = { kind: 'retire', subject } as const;
  if (!(await context.tx.getIfReadable(keys.job(context.place, task))))
    scheduleJob(context, task, endedAt + KEPT_AFTER_END);
}

type JobChange = Partial<Pick<Job, 'dueAt' | 'revision' | 'triedAt' | 'tried' | 'waiting'>>;

/** With `asRead`, a job that has been asked for again since is left as it is, since it is due already. */
export function changeJob(scope: Scope, task: Task, change: JobChange, asRead?: Job): Promise<void> {
  const key = keys.job(scope.place, task);
  return transactNow(scope, [key], async ({ tx }) => {
    const job = await tx.getIfReadable(key);
    if (job && isUnchanged(job, asRead ?? job)) tx.put(key, { ...job, ...change });
  });
}

/** Keeps a job that has just run from being deleted, and makes it wait this long. */
export const postponeJob = (scope: Scope, task: Task, by: number): Promise<void> =>
  changeJob(scope, task, { dueAt: scope.services.now() + by });

/** Returns whether a job has not been rescheduled or requested again since it was read. */
export const isUnchanged = (stored: Job | undefined, asRead: Job): boolean =>
  stored?.dueAt === asRead.dueAt && stored.revision === asRead.revision;

export function completeJob({ store, now }: Services, key: Key<'job'>, ran: Job): Promise<void> {
  return store.transact([key], async (tx) => {
    if (ran.dueAt <= now() && isUnchanged(await tx.getIfReadable(key), ran)) tx.delete(key);
  });
}

/** After an outage, runs the next hour's deadline jobs now, so that their cards show the new time at once. */
export async function restartClocks(services: Services): Promise<void> {
  const now = services.now();
  function runNow({ key, job }: DueJob): unknown {
    const { place } = partsOf(key);
    return (
      job?.kind === 'advance' && services.owns(place) && changeJob({ services, place }, job, { dueAt: now })
    );
  }
  for (const priority of ['live', 'running', 'opening'] as const) {
    let page = await services.store.dueJobs(priority, now + HOUR, { dueAt: now + 1, key: 'job:' });
    for (; page.length > 0; page = await services.store.dueJobs(priority, now + HOUR, page.at(-1)))
      await Promise.all(page.map(runNow));
  }
}
