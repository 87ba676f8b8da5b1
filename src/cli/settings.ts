import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod/mini';
import { LOG_LEVELS } from '../discord/log.ts';
import { OperatorError } from '../errors.ts';
import type { BackupFolder } from '../store/backup/folder.ts';
import { IN_CONTAINER, type Shards } from '../store/database.ts';
import { sqlitePathOf } from '../store/open.ts';
import { PROGRAM } from './console.ts';
import { unwrap } from './env-file.ts';

const MOST_SHARDS = 16_384;
const PROXY_NAMES = ['HTTPS_PROXY', 'https_proxy', 'ALL_PROXY', 'all_proxy', 'HTTP_PROXY', 'http_proxy'];

/** discord.js has no way to send its gateway connection through a proxy. */
export const NO_PROXY_SUPPORT = 'guess-bot does not use a proxy, and connects to Discord directly';

/** The user's data folder. It is outside the checkout, so that it survives deleting or cleaning that. */
export const dataFolder = (): string => envPaths('guess-bot', { suffix: '' }).data;

export const noToken = (): OperatorError =>
  new OperatorError(
    `No token: set DISCORD_TOKEN in the environment or in ${resolve('.env')}, checking that the file is not .env.txt and the line not TOKEN= or commented out, or try \`${PROGRAM} sandbox --web\`, which needs none.`,
  );

/** Strips quotes, and the `Bot ` of a pasted header. */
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

function isDecodable(text: string): boolean {
  try {
    // The driver takes a % that begins no escape as it stands.
    decodeURIComponent(text.replace(/%(?![\da-f]{2})/gi, ''));
    return true;
  } catch {
    return false;
  }
}

/** Rejects a password with an unescaped `/`, `?` or `#`, whose parts would be printed as host and database. */
const isPostgresUrl = (text: string): boolean =>
  isUrlOf(/^postgres(ql)?:$/)(text) &&
  isDecodable(text) &&
  !/^[^/]*\/\/[^/?#]*(\/[^?]*|\?[^=]*|#.*)@/.test(text);

const isDatabaseUrl = (text: string): boolean =>
  /^sqlite:\/\/(?!:memory:$).*[^/\\]$/.test(text) || isPostgresUrl(text);

/** The schema of an optional setting that is converted by `read`, then validated. */
function text<Value>(read: (given: string) => Value, isValid: (value: Value) => boolean) {
  return z.optional(z.pipe(z.string(), z.transform(read)).check(z.refine(isValid)));
}

const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1 && port <= 65_535;

const asIs = (given: string): string => given;

export const usualBackupPath = (): string => join(dataFolder(), 'backups');

export const USUAL_DATABASE = IN_CONTAINER ? 'sqlite:///data/guess.sqlite' : 'sqlite://data/guess.sqlite';
/** The image's health check asks this port, unless another is set. */
const USUAL_HEALTH_PORT = IN_CONTAINER ? 9100 : undefined;

/** Expands `~`, since no shell does that in `.env`, and refuses what only a shell could have made sense of. */
function pathIn(name: string, given: string): string {
  if (/\$[{(]?[a-z_]|%\w+%|^~[^/\\]/i.test(given))
    throw new OperatorError(
      `${name} names a variable or a user, which nothing fills in here: write the whole path, or ~ for your home folder.`,
    );
  return given.replace(/^~(?=$|[/\\])/, homedir);
}

const backupPathOf = (given: string): string | null =>
  given.toLowerCase() === 'off' ? null : resolve(pathIn('BACKUP_DIR', given));

function databaseUrlOf(given: string, shards: Shards): string {
  const path = sqlitePathOf(given);
  if (path === null) return given;
  if (shards !== 'auto' && shards.ids.length < shards.count)
    throw new OperatorError(
      'SHARDS names only some shards, and SQLite serves one process, so the rest would get no answer: set SHARDS=auto, or use PostgreSQL.',
    );
  return `sqlite://${pathIn('DATABASE_URL', path)}`;
}

/** On/off words, which BACKUP_DIR rejects because they would make a folder of that name. */
const SWITCH_WORD = /^(true|false|yes|no|on|none|null|disabled?|[01])$/i;

const SCHEMA = z.object({
  DISCORD_TOKEN: text(cleanToken, isTokenShaped),
  DATABASE_URL: text(asIs, isDatabaseUrl),
  DISCORD_GUILD_ID: text(asIs, (id) => /^\d{17,20}$/.test(id)),
  DISCORD_API_URL: text((url) => url.replace(/(\/v10)?\/*$/, ''), isUrlOf(/^https?:$/)),
  BACKUP_DIR: text(asIs, (given) => !SWITCH_WORD.test(given)),
  ALLOW_EMPTY_DATABASE: z.optional(z.stringbool()),
  TYPED_GUESSES: z.optional(
    z.union([z.stringbool(), z.pipe(z.string().check(z.toLowerCase()), z.literal('auto'))]),
  ),
  SHARDS: text(parseShards, (shards) => shards !== null),
  HEALTH_PORT: text(Number, isPort),
  HEALTH_HOST: z.optional(z.string()),
  LOG_LEVEL: z.optional(z.pipe(z.string().check(z.toLowerCase()), z.enum(LOG_LEVELS))),
});

// No message repeats the value: it may be a token or a password, pasted on the wrong line.
const ADVICE: Record<keyof z.infer<typeof SCHEMA>, string> = {
  DISCORD_TOKEN: 'the token alone, with no spaces or other text',
  DATABASE_URL:
    'sqlite://path/to/file.sqlite or postgres://user:password@host/database, with any %, #, / or ? in a password written as %25, %23, %2F or %3F',
  DISCORD_GUILD_ID: "a server's id, of 17 to 20 digits",
  DISCORD_API_URL: 'a web address such as http://127.0.0.1:3000/api',
  BACKUP_DIR: 'the path of a folder, or off',
  ALLOW_EMPTY_DATABASE: 'true or false',
  TYPED_GUESSES: 'auto, true or false',
  SHARDS: "auto, or this process's part counted from 0, such as 0-3/16 or 1/2",
  HEALTH_PORT: 'a port number from 1 to 65535',
  HEALTH_HOST: 'an address of this machine',
  LOG_LEVEL: `one of ${LOG_LEVELS.join(', ')}`,
};

export type SettingName = keyof typeof ADVICE | 'PORT';

export const isSettingName = (name: string): boolean => name in ADVICE || name === 'PORT';

export function parseSettings(environment: Record<string, string>) {
  const broken = Object.keys(ADVICE).find((name) => /[\n\r]/.test(environment[name] ?? ''));
  if (broken)
    throw new OperatorError(
      `${broken} holds a line break, which is what \\n and \\r become between double quotes: use single quotes, or none.`,
    );
  const { data, error } = SCHEMA.safeParse(environment);
  if (!data) {
    const name = error.issues[0]?.path[0] as keyof typeof ADVICE;
    throw new OperatorError(`${name} is not valid: set it to ${ADVICE[name]}.`);
  }
  const hostPort = Number(environment.PORT);
  const healthPort = data.HEALTH_PORT ?? USUAL_HEALTH_PORT;
  const shards = data.SHARDS ?? 'auto';
  return {
    token: data.DISCORD_TOKEN,
    databaseUrl: databaseUrlOf(data.DATABASE_URL ?? USUAL_DATABASE, shards),
    commandScope: data.DISCORD_GUILD_ID ?? null,
    apiUrl: data.DISCORD_API_URL,
    backupPath: data.BACKUP_DIR ? backupPathOf(data.BACKUP_DIR) : usualBackupPath(),
    allowsEmptyDatabase: data.ALLOW_EMPTY_DATABASE ?? false,
    typedGuesses: data.TYPED_GUESSES ?? 'auto',
    shards,
    health: healthPort ? { port: healthPort, host: data.HEALTH_HOST ?? '127.0.0.1' } : null,
    // PORT is the host's and may be meant for another program, so no value of it stops the bot.
    hostPort: isPort(hostPort) && hostPort !== healthPort ? hostPort : null,
    ignoredProxy: PROXY_NAMES.find((name) => environment[name]) ?? null,
    logLevel: data.LOG_LEVEL ?? 'info',
  };
}

export type Settings = ReturnType<typeof parseSettings>;

export const backupFolderOf = ({ backupPath: path }: Settings, now: () => number): BackupFolder | null =>
  path === null ? null : { path, now };
