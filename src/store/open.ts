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
  // Each driver is loaded on demand, so PostgreSQL works even where SQLite's binding was never built.
  if (path === null) return (await import('./postgres/open.ts')).openPostgres(url, options);
  const { openSqlite } = await import('./sqlite/open.ts').catch((error: unknown) => {
    if (!/bindings file|node_sqlite3/.test(messageOf(error))) throw error;
    throw new Fault(
      "SQLite's binding is not built: run `npm install-scripts approve sqlite3 && npm rebuild sqlite3` where you installed guess-bot, or for a global install, install again with --allow-scripts=sqlite3.",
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
    return { database, keyv };
  } catch (error) {
    await database.close();
    throw error;
  }
}
