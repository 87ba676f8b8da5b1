import { existsSync } from 'node:fs';
import { appendFile, mkdir, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Database } from 'sqlite3';
import { codeOf, DamagedDatabase, OperatorError } from '../../errors.ts';
import { checkWritable, diskFull, unwritable } from './writable.ts';

/** Long enough for a copy that is shutting down to let go. */
const LOCK_WAIT = 3000;
/** SQLite's flags for opening a file. The driver's types name them, but its module does not export them. */
const READ_ONLY = 0x1;
const READ_WRITE_CREATE = 0x6;

export const isDamage = (error: unknown): boolean =>
  ['SQLITE_CORRUPT', 'SQLITE_NOTADB'].includes(codeOf(error));

export const damaged = (path: string): OperatorError =>
  new DamagedDatabase(
    `The database ${path} is damaged and was left untouched: restore a backup with --force, which renames it aside.`,
  );

/** SQLite calls it an I/O error when it is the log's index that cannot grow. */
const isOutOfRoom = (error: unknown): boolean =>
  ['SQLITE_FULL', 'SQLITE_IOERR', 'ENOSPC', 'EDQUOT'].includes(codeOf(error));

export function explain(error: unknown, path: string): OperatorError {
  if (error instanceof OperatorError) return error;
  if (isDamage(error)) return damaged(path);
  if (codeOf(error) === 'SQLITE_BUSY') {
    return new OperatorError(`Another program has the database ${path} locked: close it and try again.`, {
      retryable: true,
    });
  }
  return isOutOfRoom(error) ? diskFull(path) : unwritable(path, error);
}

async function connect(path: string, mode: number, wait = LOCK_WAIT) {
  const connection = await new Promise<Database>((resolve, reject) => {
    const opened: Database = new Database(path, mode, (error) => (error ? reject(error) : resolve(opened)));
  });
  connection.configure('busyTimeout', wait);
  return {
    all: promisify<string, Record<string, unknown>[]>(connection.all.bind(connection)),
    close: promisify(connection.close.bind(connection)),
  };
}

/** Makes the folder, and gives the file's one true path, so that a link to it meets the same lock. */
export async function prepareFolder(path: string): Promise<string> {
  await checkWritable(path);
  await mkdir(dirname(path), { recursive: true });
  return existsSync(path) ? realpath(path) : join(await realpath(dirname(path)), basename(path));
}

/** For its owner alone, since it will hold live secrets and names. SQLite gives its log the same mode. */
export const createFile = (path: string): Promise<void> => appendFile(path, '', { mode: 0o600 });

/** Locks a file beside the database: the system frees it after SIGKILL, and a backup can still read. */
export async function lockFile(path: string, wait?: number): Promise<() => Promise<void>> {
  const lock = await connect(`${path}.lock`, READ_WRITE_CREATE, wait);
  try {
    await lock.all('BEGIN EXCLUSIVE');
    return lock.close;
  } catch (error) {
    await lock.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw new OperatorError(
      `Another guess-bot is already running on ${path}: stop it first, or use PostgreSQL to run several.`,
      { retryable: true },
    );
  }
}

/** Reads every page, with no right to write, so that a damaged file is found before anything touches it. */
export async function checkFile(path: string): Promise<void> {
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

/** Renames a file that cannot be read, together with its log, and gives the new name. */
export async function setAside(file: string): Promise<string> {
  const path = await realpath(file);
  const aside = `${path}.damaged-${new Date().toISOString().replaceAll(':', '.')}`;
  for (const ending of ['-wal', '-shm', '']) {
    if (existsSync(path + ending)) await rename(path + ending, aside + ending);
  }
  return aside;
}
