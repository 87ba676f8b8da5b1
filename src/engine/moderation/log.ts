import { readOptions } from '../../rules/form-values.ts';
import { type LogLine, lineWithout } from '../../rules/log.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { Records } from '../../store/records.ts';
import type { Context } from '../context.ts';
import { nextRevision, requestJob } from '../jobs.ts';
import { forEachRecord, type Services, serverOf, type TxContext } from '../services.ts';

/** Queues a line for the server's log channel, if it has one, in the same commit as the change that it reports. */
export async function writeLog(context: TxContext, place: string, line: LogLine): Promise<void> {
  const { log } = await serverOf(context.tx, place);
  if (log) await queueLine(context, place, { ...log, line, at: context.now });
}

export async function queueLine({ tx, now }: TxContext, place: string, line: Records['line']): Promise<void> {
  tx.put(keys.line(place, nextRevision()), line);
  const task = { kind: 'post-log' } as const;
  // While the channel refuses, a new line waits with the rest, and costs no request.
  const job = await tx.getIfReadable(keys.job(place, task));
  if (job?.waiting) tx.put(keys.job(place, task), { ...job, revision: nextRevision() });
  else await requestJob(tx, place, task, now, 'result');
}

export const logAction = (context: Context, line: Omit<LogLine, 'by'>): Promise<void> =>
  writeLog(context, context.actor.place, { ...line, by: context.actor.user });

/** Removes a person from queued log lines, which can wait for as long as Discord is unreachable. */
export const removeFromQueuedLogs = (services: Services, place: string, user: string): Promise<void> =>
  forEachRecord(services, 'line', place, async ({ tx }, stored, { what }) => {
    if (stored) tx.put(keys.line(place, Number(what)), { ...stored, line: lineWithout(stored.line, user) });
  });

export const checkReason = (reason: string): Refusal | undefined =>
  [readOptions(['reason'], { reason })].find(isRefusal);
