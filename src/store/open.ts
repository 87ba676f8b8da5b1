import Keyv from 'keyv';
import { Fault, messageOf } from '../fault.ts';
import { deserialize, serialize } from './codec.ts';
import type { Database, OpenOptions, Shards } from './database.ts';
import { FORMAT_VERSION } from './migrations/index.ts';
import type { OnMigration } from './migrations/migrate.ts';
import { migrate, readMeta } from './migrations/migrate.ts';

const SQLITE = 'sqlite://';

export const sqlitePathOf = (url: string): string | null =>
  url.startsWith(SQLITE) ? url.slice(SQLITE.length) : null;

async function connect(url: string, options: OpenOptions): Promise<Database> {
  const path = sqlitePathOf(url);
  // Each driver is loaded on demand, so PostgreSQL works even where SQLite's driver does not load.
  if (path === null) return (await import('./postgres/open.ts')).openPostgres(url, options);
  const { openSqlite } = await import('./sqlite/open.ts').catch((error: unknown) => {
    throw new Fault(
      `SQLite's driver does not load here (${messageOf(error).split('\n')[0]}). It needs x64 or arm64, and on Linux glibc 2.34 or musl: use such a system, or PostgreSQL.`,
    );
  });
  return openSqlite(path, options);
}

export interface Opened {
  database: Database;
  keyv: Keyv;
}

/** Connects, locks, and refuses a newer format. An older one is left as it is. */
export async function openAsItIs(
  url: string,
  options: OpenOptions,
): Promise<Opened & { format: number | null }> {
  const database = await connect(url, options);
  // Without throwOnErrors a failed read looks like a new player, who would then be overwritten.
  const keyv = new Keyv({
    store: database.adapter,
    serialize,
    deserialize,
    useKeyPrefix: false,
    throwOnErrors: true,
    emitErrors: false,
  });
  const found = await orClose(database, readMeta(keyv));
  return { database, keyv, format: found?.meta.format ?? null };
}

export async function orClose<Result>(database: Database, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    await database.close();
    throw database.explain(error);
  }
}

export interface StartOptions extends OpenOptions {
  shards: Shards;
  onMigration?: OnMigration;
}

/** No process may play while records change their shape, so this takes every shard's lock. */
async function migrateAlone(url: string, options: StartOptions): Promise<void> {
  const { database, keyv } = await openAsItIs(url, { shards: 'auto' }).catch((error: unknown) => {
    const why = 'The data must first be upgraded, with every other guess-bot process stopped.';
    throw new Fault(`${why} ${messageOf(error)}`, { retryable: true });
  });
  await orClose(database, migrate(database, keyv, options.onMigration ?? (() => {})));
  await database.close();
}

/** Opens it for play, in today's format and with all its indexes. */
export async function openDatabase(url: string, options: StartOptions): Promise<Opened> {
  const { database, keyv, format } = await openAsItIs(url, options);
  if (format !== null && format < FORMAT_VERSION) {
    await database.close();
    await migrateAlone(url, options);
    return openDatabase(url, options);
  }
  await orClose(database, database.createIndexes());
  return { database, keyv };
}
