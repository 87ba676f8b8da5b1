import { existsSync } from 'node:fs';
import { access, constants, stat, statfs } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { codeOf, messageOf, OperatorError, TemporaryError } from '../errors.ts';

export const unwritable = (path: string, error: unknown): OperatorError =>
  new OperatorError(
    `Cannot write the database ${path} (${codeOf(error) || messageOf(error)}): make its folder writable, or point DATABASE_URL at one that is.`,
  );

export const diskFull = (path: string): OperatorError =>
  new TemporaryError(`The disk that holds ${path} is full, or failing: free some space, and start again.`);

const LEAST_FREE_BYTES = 1024 * 1024;

/** Throws if the disk is full. A trial write would not show it, since it may fit in the write-ahead log's old pages. */
export async function checkRoom(path: string): Promise<void> {
  const { bavail, bsize } = await statfs(await checkFolder(dirname(path)));
  if (bavail * bsize < LEAST_FREE_BYTES) throw diskFull(path);
}

/** Throws unless the folder could be written, or created. Returns it, or its nearest ancestor that exists. */
export async function checkFolder(path: string): Promise<string> {
  let folder = resolve(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (!(await stat(folder)).isDirectory()) throw new Error(`${folder} is not a folder`);
  await access(folder, constants.W_OK);
  return folder;
}

/** Whether a database file could be written here, without making anything. */
export async function checkWritable(path: string): Promise<void> {
  try {
    await checkFolder(dirname(path));
    for (const file of [path, `${path}.lock`, `${path}-wal`, `${path}-shm`]) {
      if (existsSync(file)) await access(file, constants.W_OK);
    }
  } catch (error) {
    throw unwritable(path, error);
  }
}

export const alreadyRunning = (path: string): OperatorError =>
  new TemporaryError(
    `Another guess-bot is already running on ${path}: stop it first, or use PostgreSQL to run several.`,
  );
