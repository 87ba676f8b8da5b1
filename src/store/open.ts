import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import Keyv from 'keyv';
import { DamagedDatabase, EmptyDatabase, messageOf, OperatorError, TemporaryError } from '../errors.ts';
import { deserialize, FORMAT_VERSION, serialize } from './codec.ts';
import type { Database, OpenOptions, Rival, Shards } from './database.ts';
import { alreadyRunning } from './disk.ts';
import { ofKind } from './indexes.ts';
import { createMeta, readMeta } from './meta.ts';
import { type MigrationOptions, migrate } from './migrations/migrate.ts';
import { countRows } from './queries.ts';
import type { Meta } from './records.ts';

const SQLITE = 'sqlite://';

export const sqlitePathOf = (url: string): string | null =>
  url.startsWith(SQLITE) ? url.slice(SQLITE.length) : null;

// Each driver is loaded on demand, so PostgreSQL works even where SQLite's driver does not load.
const postgres = () => import('./postgres/open.ts');
const sqlite = () =>
  import('./sqlite.ts').catch((error: unknown) => {
    throw new OperatorError(
      `SQLite's driver does not load here (${messageOf(error).split('\n')[0]}). It needs x64 or arm64, and on Linux glibc 2.34 or musl: use such a system, or PostgreSQL.`,
    );
  });

interface Opened {
  database: Database;
  keyv: Keyv;
}

async function connect(url: string, options: OpenOptions): Promise<Opened> {
  const path = sqlitePathOf(url);
  const database = await (path === null
    ? (await postgres()).openPostgres(url, options)
    : (await sqlite()).openSqlite(path, options));
  // Without throwOnErrors a failed read looks like a new player, who would then be overwritten.
  const keyv = new Keyv({
    store: database.adapter,
    serialize,
    deserialize,
    useKeyPrefix: false,
    throwOnErrors: true,
    emitErrors: false,
  });
  return { database, keyv };
}

async function orClose<Result>(database: Database, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    await database.close();
    throw database.explain(error);
  }
}

/** Connects, locks, and refuses a newer format. An older one is left as it is. */
export async function openWithoutUpgrade(
  url: string,
  options: OpenOptions,
): Promise<Opened & { meta: Meta | null }> {
  const opened = await connect(url, options);
  const found = await orClose(opened.database, readMeta(opened.keyv));
  return { ...opened, meta: found?.meta ?? null };
}

export interface Inspection extends Pick<Database, 'location'> {
  /** Null for a new database. */
  meta: Meta | null;
}

/** Throws whatever would keep a start from using this database, and makes or changes nothing in it. */
export async function inspect(url: string): Promise<Inspection> {
  const path = sqlitePathOf(url);
  const meta = await (path === null
    ? (await postgres()).checkCanOpen(url, metaOf)
    : (await sqlite()).checkCanOpen(path, metaOf));
  return { location: path === null ? (await postgres()).nameOf(url) : resolve(path), meta };

  async function metaOf(): Promise<Meta | null> {
    try {
      const opened = await openWithoutUpgrade(url, { shards: null });
      await opened.database.close();
      return opened.meta;
    } catch (error) {
      if (error instanceof EmptyDatabase) return null;
      throw error;
    }
  }
}

export async function findRival(url: string, shards: Shards): Promise<Rival | null> {
  const path = sqlitePathOf(url);
  if (path === null) return (await postgres()).findRival(url, shards);
  const isLocked = existsSync(`${path}.lock`) && (await (await sqlite()).isLocked(path));
  return isLocked ? { isSame: true, refusal: alreadyRunning(path) } : null;
}

/** How many servers have removed the bot, and wait to have their data deleted. */
export async function countPurges(url: string): Promise<number> {
  const { database } = await openWithoutUpgrade(url, { shards: null, skipsIntegrityCheck: true });
  return countRows(database, `${ofKind('job')} AND key LIKE '%:purge'`).finally(database.close);
}

/** Opens the database for a restore, without reading it. With `onAside`, a damaged SQLite file is renamed. */
export async function openToReplace(url: string, onAside: ((file: string) => void) | null): Promise<Opened> {
  const path = sqlitePathOf(url);
  if (path === null) await (await postgres()).checkCanOpen(url, async () => null);
  return connect(url, { shards: 'auto' }).catch(async (error: unknown) => {
    if (!(error instanceof DamagedDatabase && path && onAside)) throw error;
    onAside(await (await sqlite()).setAside(path));
    return connect(url, { shards: 'auto' });
  });
}

export interface StartOptions extends OpenOptions, MigrationOptions {
  shards: Shards;
}

/** Migrates under every shard's lock, since no process may play while records change shape. */
async function migrateAlone(url: string, options: StartOptions): Promise<void> {
  const { database, keyv } = await openWithoutUpgrade(url, {
    shards: 'auto',
    skipsIntegrityCheck: true,
  }).catch((error: unknown) => {
    const why = 'The data must first be upgraded, with every other guess-bot process stopped.';
    throw new TemporaryError(`${why} ${messageOf(error)}`);
  });
  await orClose(database, migrate(database, keyv, options));
  await database.close();
}

/** Opens the database for play, migrating it and creating missing indexes first. */
export async function openDatabase(url: string, options: StartOptions): Promise<Opened> {
  const { database, keyv, meta } = await openWithoutUpgrade(url, options);
  if (meta && meta.format < FORMAT_VERSION) {
    await database.close();
    await migrateAlone(url, options);
    return openDatabase(url, { ...options, skipsIntegrityCheck: true });
  }
  await orClose(database, database.createIndexes());
  if (!meta) await orClose(database, createMeta(database, options.application ?? null));
  return { database, keyv };
}
