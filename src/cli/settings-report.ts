import { resolve } from 'node:path';
import { messageOf } from '../errors.ts';
import type { Shards } from '../store/database.ts';
import { sqlitePathOf } from '../store/open.ts';
import { sslModeOf } from '../store/postgres/tls.ts';
import { isDriverSetting } from './env-file.ts';
import { NO_PROXY_SUPPORT, parseSettings, type SettingName, type Settings } from './settings.ts';

/** Names that are safe to print. A longer one may be a secret that was pasted in the wrong place. */
const SHOWABLE_NAME = /^[\w-]{1,24}$/;

/** Formats a URL without its password or its query, which may hold a password too. */
function describeUrl({ protocol, username, password, host, pathname }: URL, showsUser: boolean): string {
  const user = showsUser && username ? `${username}${password ? ':(hidden)' : ''}@` : '';
  return `${protocol}//${user}${host}${pathname}`;
}

function describeDatabase(text: string): string {
  const path = sqlitePathOf(text);
  if (path !== null) return `SQLite, in ${resolve(path)}`;
  const url = new URL(text);
  try {
    return `${describeUrl(url, true)}, with sslmode=${sslModeOf(url)}`;
  } catch (error) {
    return `${describeUrl(url, true)}, but ${messageOf(error)}`;
  }
}

function describeShards(shards: Shards): string {
  if (shards === 'auto') return 'auto, so this process runs every shard';
  const { ids, count } = shards;
  return ids.length === 1 ? `shard ${ids[0]} of ${count}` : `shards ${ids[0]} to ${ids.at(-1)} of ${count}`;
}

function describePort({ hostPort, health }: Settings, given?: string): string {
  if (hostPort) return `/healthz alone is served on port ${hostPort}, at every address`;
  if (!given) return 'none';
  return Number(given) === health?.port
    ? 'left to HEALTH_PORT, which is the same'
    : 'ignored, since it is no port number';
}

function describe(settings: Settings, given: Record<string, string>): Record<SettingName, string> {
  const { token, commandScope, apiUrl, health } = settings;
  return {
    DISCORD_TOKEN: token ? `hidden, ${token.length} characters long` : 'none',
    TYPED_GUESSES:
      settings.typedGuesses === 'auto'
        ? "auto, so on if the portal's Message Content switch is"
        : String(settings.typedGuesses),
    DATABASE_URL: describeDatabase(settings.databaseUrl),
    BACKUP_DIR: settings.backupPath ?? 'off, so the bot makes no backups',
    ALLOW_EMPTY_DATABASE: String(settings.allowsEmptyDatabase),
    LOG_LEVEL: settings.logLevel,
    PORT: describePort(settings, given.PORT),
    HEALTH_PORT: health ? `/healthz and /metrics are served on port ${health.port}` : 'none',
    HEALTH_HOST: health?.host ?? 'unused without HEALTH_PORT',
    SHARDS: describeShards(settings.shards),
    DISCORD_GUILD_ID: commandScope
      ? `commands are in server ${commandScope} only`
      : 'none, so commands are in every server',
    DISCORD_API_URL: apiUrl ? describeUrl(new URL(apiUrl), false) : "Discord's own",
  };
}

/** Every setting as it was understood and where it came from, fit to be pasted where others can read it. */
export function reportSettings(file: Record<string, string>, environment: Record<string, string>): string {
  const given = { ...file, ...environment };
  const settings = parseSettings(given);
  const described = describe(settings, given);
  function sourceOf(name: string): string {
    if (name in environment)
      return name in file ? 'the environment, which overrides .env' : 'the environment';
    return name in file ? '.env' : 'the default';
  }
  const rows = Object.entries(described).map(([name, value]): [string, string] => [
    name,
    `${value} (${sourceOf(name)})`,
  ]);
  if (settings.ignoredProxy) rows.push([settings.ignoredProxy, `ignored, since ${NO_PROXY_SUPPORT}`]);
  for (const name of Object.keys(file).filter((found) => !rows.some(([known]) => known === found))) {
    const use = isDriverSetting(name)
      ? "passed on to PostgreSQL's driver"
      : 'ignored, since it is in .env but is no setting';
    rows.push([SHOWABLE_NAME.test(name) ? name : 'A long name', use]);
  }
  const lines = rows.map(([name, value]) => `  ${name.padEnd(20)} ${value}`);
  return [`Settings, from the environment and ${resolve('.env')}:`, ...lines, ''].join('\n');
}
