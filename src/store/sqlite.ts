import { existsSync, statSync } from 'node:fs';
import { appendFile, mkdir, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import KeyvSqlite from '@keyv/sqlite';
import type { KeyvEntry } from 'keyv';
import { Database as Driver } from 'sqlite3';
import {
  codeOf,
  DamagedDatabase,
  DeletedDatabase,
  EmptyDatabase,
  OperatorError,
  TemporaryError,
} from '../errors.ts';
import { DELETED } from './codec.ts';
import type { Database, Dialect, OpenOptions, Query } from './database.ts';
import { alreadyRunning, checkRoom, checkWritable, diskFull, unwritable } from './disk.ts';
import { indexesFor } from './indexes.ts';
import type { Meta } from './records.ts';

/** How long to wait for the lock: enough for a process that is shutting down to release it. */
const LOCK_WAIT = 3000;
/** SQLite's flags for opening a file. The driver's types name them, but its module does not export them. */
const READ_ONLY = 0x1;
const READ_WRITE_CREATE = 0x6;

const isDamage = (error: unknown): boolean => ['SQLITE_CORRUPT', 'SQLITE_NOTADB'].includes(codeOf(error));

const damaged = (path: string): OperatorError =>
  new DamagedDatabase(
    `The database ${path} is damaged and was left untouched: restore a backup with --force, which renames it aside.`,
  );

/** Whether the disk is full. SQLite reports an I/O error when it is the write-ahead log's index that cannot grow. */
const isOutOfRoom = (error: unknown): boolean =>
  ['SQLITE_FULL', 'SQLITE_IOERR', 'ENOSPC', 'EDQUOT'].includes(codeOf(error));

export function explain(error: unknown, path: string): OperatorError {
  if (error instanceof OperatorError) return error;
  if (isDamage(error)) return damaged(path);
  if (codeOf(error) === 'SQLITE_BUSY') {
    return new TemporaryError(`Another program has the database ${path} locked: close it and try again.`);
  }
  return isOutOfRoom(error) ? diskFull(path) : unwritable(path, error);
}

async function connect(path: string, mode: number, wait = LOCK_WAIT) {
  const connection = await new Promise<Driver>((resolve, reject) => {
    const opened: Driver = new Driver(path, mode, (error) => (error ? reject(error) : resolve(opened)));
  });
  connection.configure('busyTimeout', wait);
  return {
    all: promisify<string, Record<string, unknown>[]>(connection.all.bind(connection)),
    close: promisify(connection.close.bind(connection)),
  };
}

/** Creates the folder and returns the file's real path, so that a symlink to it uses the same lock. */
async function prepareFolder(path: string): Promise<string> {
  await checkWritable(path);
  await mkdir(dirname(path), { recursive: true });
  return existsSync(path) ? realpath(path) : join(await realpath(dirname(path)), basename(path));
}

/** Creates the file for its owner only, since it will hold live secrets and names. SQLite's log gets the same mode. */
const createFile = (path: string): Promise<void> => appendFile(path, '', { mode: 0o600 });

/** Locks a file beside the database: the system frees it after SIGKILL, and a backup can still read. */
async function lockFile(path: string, wait?: number): Promise<() => Promise<void>> {
  const lock = await connect(`${path}.lock`, READ_WRITE_CREATE, wait);
  try {
    await lock.all('BEGIN EXCLUSIVE');
    return lock.close;
  } catch (error) {
    await lock.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw alreadyRunning(path);
  }
}

/** Reads every page, with no right to write, so that a damaged file is found before anything touches it. */
async function checkFile(path: string): Promise<void> {
  const connection = await connect(path, READ_ONLY);
  try {
    const [result] = await connection.all('PRAGMA quick_check(1)');
    if (result?.quick_check !== 'ok') throw damaged(path);
  } finally {
    await connection.close();
  }
}

export const isLocked = (path: string): Promise<boolean> =>
  lockFile(path, 0).then(
    (unlock) => unlock().then(() => false),
    (error: unknown) => error instanceof OperatorError,
  );

/** Renames a file that cannot be read, together with its log, and returns the new name. */
export async function setAside(file: string): Promise<string> {
  const path = await realpath(file);
  const aside = `${path}.damaged-${new Date().toISOString().replaceAll(':', '.')}`;
  for (const ending of ['-wal', '-shm', '']) {
    if (existsSync(path + ending)) await rename(path + ending, aside + ending);
  }
  return aside;
}

const WRITE_LOCK_WAIT = 10_000;
/** Short, because a scrub that waits for a backup holds up transactions meanwhile. */
const BRIEF_LOCK_WAIT = 250;
/** The largest file to VACUUM, 4 MB. A larger one would hold up play while it was rewritten. */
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
  // Without this, a sync on macOS may leave a commit in the drive's cache.
  'PRAGMA fullfsync = ON',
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

async function connectAdapter(path: string, busyTimeout: number, onFault: OpenOptions['onFault']) {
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

const WATCH_GAP = 3000;

/** Reports a file that is deleted or replaced. SQLite would go on writing to it, and lose it all at the next stop. */
function watchFile(path: string, onFault: (fault: Error) => void): () => Promise<void> {
  const inodeOf = () => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  const opened = inodeOf();
  const timer = setInterval(() => inodeOf() !== opened && onFault(new DeletedDatabase()), WATCH_GAP).unref();
  return async () => clearInterval(timer);
}

export async function openSqlite(
  file: string,
  { shards, skipsIntegrityCheck, onFault }: OpenOptions,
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
    else if (!skipsIntegrityCheck) await checkFile(path);
    const writer = await connectAdapter(path, WRITE_LOCK_WAIT, onFault);
    closers.push(writer.adapter.close);
    if (shards) for (const statement of SET_UP) await writer.query(statement);
    const reader = await connectAdapter(path, BRIEF_LOCK_WAIT, onFault);
    closers.push(reader.adapter.close);
    if (shards && onFault) closers.push(watchFile(path, onFault));
    return {
      name: file,
      location: resolve(file),
      file,
      dialect,
      adapter: writer.adapter,
      write: writer.query,
      read: reader.query,
      ensureLocks: async () => 'held',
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
export const checkCanOpen = (path: string, readMeta: () => Promise<Meta | null>): Promise<Meta | null> =>
  checkWritable(path).then(readMeta);
