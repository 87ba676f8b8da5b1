import * as z from 'zod/mini';
import { LOG_LEVELS } from '../discord/log.ts';
import { Fault } from '../fault.ts';
import type { Shards } from '../store/database.ts';
import { unwrap } from './env-file.ts';

const MOST_SHARDS = 16_384;
const PROXY_NAMES = ['HTTPS_PROXY', 'https_proxy', 'ALL_PROXY', 'all_proxy', 'HTTP_PROXY', 'http_proxy'];

/** discord.js has no way to send its gateway connection through a proxy. */
export const NO_PROXY_SUPPORT = 'guess-bot does not use a proxy, and connects to Discord directly';

/** Forgives quotes, and the `Bot ` of a pasted header. */
export const cleanToken = (pasted: string): string => unwrap(pasted).replace(/^Bot\s+/i, '');

export const isTokenShaped = (token: string): boolean => /^[\x21-\x7e]+$/.test(token);

function parseShards(text: string): Shards | null {
  if (text.toLowerCase() === 'auto') return 'auto';
  const [, from, to = from, total] = /^(\d+)(?:-(\d+))?\/(\d+)$/.exec(text.replaceAll(' ', '')) ?? [];
  const [first, last, count] = [Number(from), Number(to), Number(total)];
  if (!(first <= last && last < count && count <= MOST_SHARDS)) return null;
  return { ids: Array.from({ length: last - first + 1 }, (_, index) => first + index), count };
}

const isUrlOf = (protocols: RegExp) => (text: string) =>
  URL.canParse(text) && protocols.test(new URL(text).protocol);

/** A password with a bare `/`, `?` or `#` is cut there, and its parts would be printed as the host and the database. */
const isPostgresUrl = (text: string): boolean =>
  isUrlOf(/^postgres(ql)?:$/)(text) && !/^[^/]*\/\/[^/?#]*(\/[^?]*|\?[^=]*|#.*)@/.test(text);

const isDatabaseUrl = (text: string): boolean =>
  /^sqlite:\/\/(?!:memory:$).*[^/\\]$/.test(text) || isPostgresUrl(text);

/** A setting that is tidied, and then has to pass a test. */
function text<Value>(read: (given: string) => Value, isValid: (value: Value) => boolean) {
  return z.optional(z.pipe(z.string(), z.transform(read)).check(z.refine(isValid)));
}

const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1 && port <= 65_535;

const asIs = (given: string): string => given;

const SCHEMA = z.object({
  DISCORD_TOKEN: text(cleanToken, isTokenShaped),
  DATABASE_URL: text(asIs, isDatabaseUrl),
  DISCORD_GUILD_ID: text(asIs, (id) => /^\d{17,20}$/.test(id)),
  DISCORD_API_URL: text((url) => url.replace(/(\/v10)?\/*$/, ''), isUrlOf(/^https?:$/)),
  TYPED_GUESSES: z.optional(z.stringbool()),
  SHARDS: text(parseShards, (shards) => shards !== null),
  HEALTH_PORT: text(Number, isPort),
  HEALTH_HOST: z.optional(z.string()),
  LOG_LEVEL: z.optional(z.pipe(z.string().check(z.toLowerCase()), z.enum(LOG_LEVELS))),
});

// No message repeats the value: it may be a token or a password, pasted on the wrong line.
const ADVICE: Record<keyof z.infer<typeof SCHEMA>, string> = {
  DISCORD_TOKEN: 'the token alone, with no spaces or other text',
  DATABASE_URL:
    'sqlite://path/to/file.sqlite or postgres://user:password@host/database, with any #, / or ? in a password written as %23, %2F or %3F',
  DISCORD_GUILD_ID: "a server's id, of 17 to 20 digits",
  DISCORD_API_URL: 'a web address such as http://127.0.0.1:3000/api',
  TYPED_GUESSES: 'true or false',
  SHARDS: "auto, or this process's part counted from 0, such as 0-3/16 or 1/2",
  HEALTH_PORT: 'a port number from 1 to 65535',
  HEALTH_HOST: 'an address of this machine',
  LOG_LEVEL: `one of ${LOG_LEVELS.join(', ')}`,
};

export type SettingName = keyof typeof ADVICE | 'PORT';

export const isSettingName = (name: string): boolean => name in ADVICE || name === 'PORT';

export function parseSettings(environment: Record<string, string>) {
  const { data, error } = SCHEMA.safeParse(environment);
  if (!data) {
    const name = error.issues[0]?.path[0] as keyof typeof ADVICE;
    throw new Fault(`${name} is not valid: set it to ${ADVICE[name]}.`);
  }
  const hostPort = Number(environment.PORT);
  return {
    token: data.DISCORD_TOKEN,
    databaseUrl: data.DATABASE_URL ?? 'sqlite://data/guess.sqlite',
    commandScope: data.DISCORD_GUILD_ID ?? null,
    apiUrl: data.DISCORD_API_URL,
    typedGuesses: data.TYPED_GUESSES ?? false,
    shards: data.SHARDS ?? 'auto',
    health: data.HEALTH_PORT ? { port: data.HEALTH_PORT, host: data.HEALTH_HOST ?? '127.0.0.1' } : null,
    // PORT is the host's and may be meant for another program, so no value of it stops the bot.
    hostPort: isPort(hostPort) && hostPort !== data.HEALTH_PORT ? hostPort : null,
    ignoredProxy: PROXY_NAMES.find((name) => environment[name]) ?? null,
    logLevel: data.LOG_LEVEL ?? 'info',
  };
}

export type Settings = ReturnType<typeof parseSettings>;
