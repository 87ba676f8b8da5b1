import { readOptions } from '../../rules/form-values.ts';
import { type LogLine, lineWithout } from '../../rules/log.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { Context } from '../context.ts';
import { scheduleJob } from '../jobs.ts';
import { forEachRecord, type Services, serverOf, type TxContext } from '../services.ts';

/** Queues a line for the server's log channel, if it has one, in the same commit as the change that it reports. */
export async function writeLog({ tx, now, dice }: TxContext, place: string, line: LogLine): Promise<void> {
  const { log } = await serverOf(tx, place);
  if (log) scheduleJob(tx, place, { kind: 'log', id: dice.salt(), line, ...log }, now, 'result');
}

export const logAction = (context: Context, line: Omit<LogLine, 'by'>): Promise<void> =>
  writeLog(context, context.actor.place, { ...line, by: context.actor.user });

/** Removes a person from queued log lines, which can wait for as long as Discord is unreachable. */
export const removeFromQueuedLogs = (services: Services, place: string, user: string): Promise<void> =>
  forEachRecord(services, 'job', place, async ({ tx }, job) => {
    if (job?.kind === 'log') tx.put(keys.job(place, job), { ...job, line: lineWithout(job.line, user) });
  });

export const checkReason = (reason: string): Refusal | undefined =>
  [readOptions(['reason'], { reason })].find(isRefusal);
