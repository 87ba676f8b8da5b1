import pino, { type Logger } from 'pino';
import { codeOf, messageOf } from '../errors.ts';

export type Log = Logger;

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

/** What discord.js adds to its errors. It is not imported, so that a log can be had before it has loaded. */
interface RequestFailure extends Error {
  status?: number;
  rawError?: unknown;
  retryAfter?: number;
}

/** Matches the interaction token in a reply's URL. */
const INTERACTION_TOKEN = /(\/(?:interactions|webhooks)\/\d+\/)[^\s/?]+/g;

const withoutTokens = (text?: string): string | undefined => text?.replace(INTERACTION_TOKEN, '$1:token');

function explanationOf(error: RequestFailure): string {
  if (error.rawError instanceof ArrayBuffer) return "An error page came in place of Discord's answer.";
  return messageOf(error) || (error.retryAfter === undefined ? '' : 'Discord is rate limiting this request.');
}

/** Picks an error's safe fields. Others of a Discord or database error hold tokens, request bodies and whole rows. */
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

const MOST_UNWRITTEN = 2 ** 20;

/** Standard error. While whatever reads it has stalled, lines are dropped, so that play goes on. */
const standardError = (format = (line: string): string => line): pino.DestinationStream => ({
  write: (line) => process.stderr.writableLength < MOST_UNWRITTEN && process.stderr.write(format(line)),
});

/** Standard error, with readable lines on a terminal and JSON elsewhere. */
export async function openLogOutput(): Promise<pino.DestinationStream> {
  if (!process.stderr.isTTY) return standardError();
  const { prettyFactory } = await import('pino-pretty');
  return standardError(prettyFactory({ singleLine: true, translateTime: 'SYS:HH:MM:ss' }));
}

export function createLog(level: (typeof LOG_LEVELS)[number], destination = standardError()): Log {
  const formatters = { level: (label: string) => ({ level: label }) };
  const timestamp = pino.stdTimeFunctions.isoTime;
  return pino({ level, base: null, formatters, timestamp, serializers: { err: describe } }, destination);
}
