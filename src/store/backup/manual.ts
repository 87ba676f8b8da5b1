import { realpath, rename, stat } from 'node:fs/promises';
import { OperatorError } from '../../errors.ts';
import { openWithoutUpgrade } from '../open.ts';
import type { Meta } from '../records.ts';
import { identityOf, type WriteOptions, writeBackup } from './file.ts';

// `guess-bot backup FILE`.

/** Checks where a backup is to go. It follows a symlink, so that the target is replaced and the link stays. */
async function checkTarget(file: string): Promise<{ path: string; isTaken: boolean }> {
  const found = await stat(file).catch(() => null);
  if (file === '-' || found?.isFile() === false || /^\/(dev|proc\/self)\/(std|fd\/)/.test(file)) {
    throw new OperatorError(
      `A backup goes to an ordinary file, and ${file} is not one: name a file, and send that on.`,
    );
  }
  return found ? { path: await realpath(file), isTaken: found.size > 0 } : { path: file, isTaken: false };
}

/** Throws unless the file may be replaced. If it is unclear whose backup it is, renames it and returns the new name. */
async function checkMayReplaceFile(file: string, meta: Meta | null): Promise<string | null> {
  const earlier = await identityOf(file);
  if (!earlier)
    throw new OperatorError(
      `${file} already exists and is not a backup: choose another name, or move it aside.`,
    );
  if (meta && earlier.id === meta.id) return null;
  if (earlier.id !== null || !meta?.predatesIds) {
    throw new OperatorError(
      `${file} is another database's backup, so it was kept. If this database has lost its data, restore that file. Otherwise choose another name.`,
    );
  }
  const aside = `${file}.${(await stat(file)).mtime.toISOString().replaceAll(':', '.')}`;
  await rename(file, aside);
  return aside;
}

/** Backs up without a lock, so the bot plays on. Returns an earlier file's new name, if it was moved aside. */
export async function backUp(
  url: string,
  file: string,
  onProgress?: WriteOptions['onProgress'],
): Promise<string | null> {
  const { path, isTaken } = await checkTarget(file);
  const { database, meta } = await openWithoutUpgrade(url, { shards: null });
  try {
    const aside = isTaken ? await checkMayReplaceFile(path, meta) : null;
    const damaged = await writeBackup(database, path, { onProgress });
    if (damaged.length === 0) return aside;
    const names = damaged.slice(0, 5).join(', ');
    throw new OperatorError(
      `${file} holds all but ${damaged.length} damaged (${names}): restore it to carry on without them.`,
    );
  } finally {
    await database.close();
  }
}
