import type { LogLine } from '../../rules/log.ts';
import type { Refusal } from '../../rules/refusal.ts';

import { type Context, serverOf } from '../context.ts';
import { scheduleJob } from '../jobs.ts';
import type { TxContext } from '../services.ts';

/** Has a line posted in the server's log channel, if it has one. It is saved in the same commit as what it tells of. */
export async function writeLog({ tx, now, dice }: TxContext, place: string, line: LogLine): Promise<void> {
  const { log } = await serverOf(tx, place);
  if (log) scheduleJob(tx, place, { kind: 'log', id: dice.salt(), line, ...log }, now, 'result');
}

export const logAction = (context: Context, line: Omit<LogLine, 'by'>): Promise<void> =>
  writeLog(context, context.actor.place, { ...line, by: context.actor.user });

export const LONGEST_REASON = 200;

export const checkReason = (reason: string): Refusal | undefined =>
  [...reason].length > LONGEST_REASON ? { refused: 'reason-too-long', limit: LONGEST_REASON } : undefined;
