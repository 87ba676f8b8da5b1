import pino, { type Logger } from 'pino';
import { codeOf, messageOf } from '../fault.ts';

export type Log = Logger;

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

/** What discord.js adds to its errors. It is not imported, so that a log can be had before it has loaded. */
interface RequestFailure extends Error {
  status?: number;
  rawError?: unknown;
  retryAfter?: number;
}

/** In the address of a reply. */
const INTERACTION_TOKEN = /(\/(?:interactions|webhooks)\/\d+\/)[^\s/?]+/g;

const withoutTokens = (text?: string): string | undefined => text?.replace(INTERACTION_TOKEN, '$1:token');

function explanationOf(error: RequestFailure): string {
  if (error.rawError instanceof ArrayBuffer) return "An error page came in place of Discord's answer.";
  return messageOf(error) || (error.retryAfter === undefined ? '' : 'Discord is rate limiting this request.');
}

/** Only these fields: the others of a Discord or database error hold tokens, request bodies and whole rows. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { message: withoutTokens(String(error)) };
  const { name, status, retryAfter, stack }: RequestFailure = error;
  return {
    name,
    status,
    code: 'code' in error && error.code !== undefined ? codeOf(error) : undefined,
    message: withoutTokens(explanationOf(error)),
    retryAfterMs: retryAfter,
    stack: withoutTokens(stack),
  };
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
