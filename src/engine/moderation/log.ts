import { readOptions } from '../../rules/form-values.ts';
import { type LogLine, lineWithout } from '../../rules/log.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { Records } from '../../store/records.ts';
import type { Context } from '../context.ts';
import { nextRevision, requestJob } from '../jobs.ts';
import { forEachRecord, type Scope, serverOf, type TxContext } from '../services.ts';

/** Queues a line for the server's log channel, if it has one, in the same commit as the change that it reports. */
export async function writeLog(context: TxContext, line: LogLine): Promise<void> {
  const { log } = await serverOf(context);
  if (log) await queueLine(context, { ...log, line, at: context.now });
}

export async function queueLine(context: TxContext, line: Records['line']): Promise<void> {
  const { tx, now, place } = context;
  tx.put(keys.line(place, nextRevision()), line);
  const task = { kind: 'post-log' } as const;
  // While the channel refuses, a new line waits with the rest, and costs no request.
  const job = await tx.getIfReadable(keys.job(place, task));
  if (job?.waiting) tx.put(keys.job(place, task), { ...job, revision: nextRevision() });
  else await requestJob(context, task, now, 'result');
}

export const logAction = (context: Context, line: Omit<LogLine, 'by'>): Promise<void> =>
  writeLog(context, { ...line, by: context.actor.user });

/** Removes a person from queued log lines, which can wait for as long as Discord is unreachable. */
export const removeFromQueuedLogs = (scope: Scope, user: string): Promise<void> =>
  forEachRecord(scope, 'line', async ({ tx }, stored, { what }) => {
    if (stored)
      tx.put(keys.line(scope.place, Number(what)), { ...stored, line: lineWithout(stored.line, user) });
  });

export const checkReason = (reason: string): Refusal | undefined =>
  [readOptions(['reason'], { reason })].find(isRefusal);
