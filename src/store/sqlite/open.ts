import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import KeyvSqlite from '@keyv/sqlite';
import type { KeyvEntry } from 'keyv';
import { codeOf, EmptyDatabase } from '../../errors.ts';
import { DELETED } from '../codec.ts';
import type { Database, Dialect, OpenOptions, Query } from '../database.ts';
import { indexesFor } from '../indexes.ts';
import type { Meta } from '../records.ts';
import { checkFile, createFile, damaged, explain, isDamage, lockFile, prepareFolder } from './file.ts';
import { checkRoom, checkWritable } from './writable.ts';

export { isLocked, setAside } from './file.ts';

const WRITE_LOCK_WAIT = 10_000;
/** Short, because a scrub that waits for a backup holds up transactions meanwhile. */
const BRIEF_LOCK_WAIT = 250;
/** 4 MB. A larger file would hold up play while it was rewritten. */
const MOST_PAGES_TO_REWRITE = 1000;

const field = (path: string): string => `json_extract(value, '$.value.${path}')`;

const dialect: Dialect = {
  text: field,
  number: field,
  isFalse: (path) => `${field(path)} = 0`,
  keyUser: `substr(key, instr(key || '@', '@') + 1)`,
  keyServer: `CAST(substr(key, instr(key, ':') + 1) AS integer)`,
  rowOrder: 'rowid',
  beginSnapshot: 'BEGIN',
  deleteAll: 'DELETE FROM keyv',
};

const deleteTrigger = (event: 'INSERT' | 'UPDATE'): string =>
  `CREATE TRIGGER IF NOT EXISTS keyv_delete_on_${event.toLowerCase()} AFTER ${event} ON keyv
   WHEN new.value IS NULL BEGIN DELETE FROM keyv WHERE key = new.key; END`;

const SET_UP = [
  'PRAGMA journal_mode = WAL',
  'PRAGMA synchronous = FULL',
  'PRAGMA secure_delete = ON',
  deleteTrigger('INSERT'),
  deleteTrigger('UPDATE'),
];

/** @keyv/sqlite writes many entries one statement at a time, and reads many in quadratic time. */
class BatchingSqlite extends KeyvSqlite {
  async setMany(entries: KeyvEntry[]): Promise<void> {
    // Each value is JSON already, so it goes in as it is, and json_each gives it back as text.
    const members = entries.map(
      ({ key, value }) => `${JSON.stringify(key)}:${value === DELETED ? null : value}`,
    );
    await this.query(
      `INSERT INTO keyv (key, value) SELECT key, value FROM json_each(?) WHERE true
       ON CONFLICT (key) DO UPDATE SET value = excluded.value`,
      `{${members.join()}}`,
    );
  }

  override async getMany<Value>(keys: string[]): Promise<(Value | undefined)[]> {
    const rows: { key: string; value: Value }[] = await this.query(
      'SELECT key, value FROM keyv WHERE key IN (SELECT value FROM json_each(?))',
      JSON.stringify(keys),
    );
    const found = new Map(rows.map(({ key, value }) => [key, value]));
    return keys.map((key) => found.get(key));
  }
}

async function connect(path: string, busyTimeout: number, onFault: OpenOptions['onFault']) {
  const adapter = new BatchingSqlite({ uri: `sqlite://${path}`, busyTimeout });
  // A failure to open is emitted as well as thrown by the first query, which is where it is reported.
  adapter.on('error', () => {});
  await adapter.query('SELECT 1');
  const send = adapter.query;
  adapter.query = (...query) =>
    send(...query).catch((error: unknown) => {
      if (isDamage(error)) onFault?.(damaged(path));
      throw error;
    });
  const query: Query = (sql, parameters = []) => adapter.query(sql, ...parameters);
  return { adapter, query };
}

/**
 * Removes the copies of deleted rows that secure_delete leaves: old pages in the write-ahead log, and the odd row
 * in a page that was split, which only rewriting the file removes.
 */
async function scrub(write: Query): Promise<void> {
  await write(`PRAGMA busy_timeout = ${BRIEF_LOCK_WAIT}`);
  try {
    const [size] = await write('PRAGMA page_count');
    if (Number(size?.page_count) <= MOST_PAGES_TO_REWRITE) await write('VACUUM');
    await write('PRAGMA wal_checkpoint(TRUNCATE)');
  } finally {
    await write(`PRAGMA busy_timeout = ${WRITE_LOCK_WAIT}`);
  }
}

export async function openSqlite(
  file: string,
  { shards, isChecked, onFault }: OpenOptions,
): Promise<Database> {
  if (!shards && !existsSync(file)) {
    throw new EmptyDatabase(
      `There is no database at ${file}: check DATABASE_URL, and the folder that you are in.`,
    );
  }
  const closers: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const closeOne of closers.splice(0).reverse()) await closeOne();
  };
  try {
    const path = shards ? await prepareFolder(file) : file;
    if (shards) closers.push(await lockFile(path));
    if (!existsSync(path)) await createFile(path);
    else if (!isChecked) await checkFile(path);
    const writer = await connect(path, WRITE_LOCK_WAIT, onFault);
    closers.push(writer.adapter.close);
    if (shards) for (const statement of SET_UP) await writer.query(statement);
    const reader = await connect(path, BRIEF_LOCK_WAIT, onFault);
    closers.push(reader.adapter.close);
    return {
      name: file,
      location: resolve(file),
      file,
      dialect,
      adapter: writer.adapter,
      write: writer.query,
      read: reader.query,
      claim: async () => 'held',
      // After a fault of the disk itself, the commit may be in the log all the same.
      wasRefused: (error) => /^SQLITE_(?!IOERR)/.test(codeOf(error)),
      async createIndexes() {
        for (const { create } of indexesFor(dialect)) await writer.query(create);
      },
      checkRoom: () => checkRoom(path),
      scrub: () => scrub(writer.query),
      explain: (error) => explain(error, file),
      close,
    };
  } catch (error) {
    await close();
    throw explain(error, file);
  }
}

/** Checks that a start could write here, without making the file. */
export const rehearse = (path: string, readMeta: () => Promise<Meta | null>): Promise<Meta | null> =>
  checkWritable(path).then(readMeta);
