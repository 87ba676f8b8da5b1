import pino, { type Logger } from 'pino';
import { codeOf, messageOf } from '../fault.ts';

export type Log = Logger;

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

/** Only these fields: the others of a Discord or database error hold tokens, request bodies and whole rows. */
function describe(error: unknown): object {
  const { name, stack } = error instanceof Error ? error : { name: undefined, stack: undefined };
  return { name, code: codeOf(error) || undefined, message: messageOf(error), stack };
}

const STANDARD_ERROR = 2;

/** JSON lines on standard error, which leaves standard output to what a person reads. */
export function createLog(level: (typeof LOG_LEVELS)[number], to?: pino.DestinationStream): Log {
  // A log that cannot be written, on a full disk say, is no reason to stop playing.
  const destination =
    to ?? pino.destination({ fd: STANDARD_ERROR, sync: true, maxLength: 1 << 20 }).on('error', () => {});
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino(
    {
      level,
      base: null,
      formatters,
      timestamp: pino.stdTimeFunctions.isoTime,
      serializers: { err: describe },
    },
    destination,
  );
}
