import Keyv from 'keyv';
import { Fault, messageOf } from '../fault.ts';
import { decode, deserialize, serialize } from './codec.ts';
import type { Database, OpenOptions } from './database.ts';
import { keys } from './keys.ts';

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

/** Connects, locks and checks the format in one awaited step, so that no failure arrives out of band. */
export async function openDatabase(
  url: string,
  options: OpenOptions,
): Promise<{ database: Database; keyv: Keyv }> {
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
  try {
    const meta = await keyv.get(keys.meta);
    if (meta !== undefined) decode(keys.meta, meta);
    if (options.shards) await database.createIndexes();
    return { database, keyv };
  } catch (error) {
    await database.close();
    throw database.explain(error);
  }
}
