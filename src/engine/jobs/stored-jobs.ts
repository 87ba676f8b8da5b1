import { isDeepStrictEqual } from 'node:util';
import type { Job, Task } from '../../store/jobs.ts';
import type { Key } from '../../store/keys.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import type { Services } from '../services.ts';

/** Sets the task's one job to this time, whether or not there was one. */
export function scheduleJob(tx: Transaction, place: string, task: Task, dueAt: number): void {
  tx.put(keys.job(place, task), { ...task, dueAt, revision: 0 });
}

/** Asks for the task by this time at the latest. If it is running now, it runs once more. */
export async function requestJob(tx: Transaction, place: string, task: Task, by: number): Promise<void> {
  const key = keys.job(place, task);
  const waiting = await tx.get(key);
  tx.put(key, { ...task, dueAt: Math.min(waiting?.dueAt ?? by, by), revision: (waiting?.revision ?? 0) + 1 });
}

export async function cancelJob(tx: Transaction, place: string, task: Task): Promise<void> {
  const key = keys.job(place, task);
  if (await tx.get(key)) tx.delete(key);
}

/** Keeps a job that has just run from being deleted, and makes it wait this long. */
export function postponeJob({ store, now }: Services, place: string, task: Task, by: number): Promise<void> {
  const key = keys.job(place, task);
  return store.transact([key], async (tx) => {
    const job = await tx.get(key);
    if (job) tx.put(key, { ...job, dueAt: now() + by });
  });
}

/** Deletes a job that has run, unless it was set anew or asked for again meanwhile. */
export function completeJob({ store, now }: Services, key: Key<'job'>, ran: Job): Promise<void> {
  return store.transact([key], async (tx) => {
    if (ran.dueAt <= now() && isDeepStrictEqual(await tx.get(key), ran)) tx.delete(key);
  });
}
