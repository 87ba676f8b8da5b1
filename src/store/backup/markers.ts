import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeIfReadable } from '../codec.ts';
import type { Database } from '../database.ts';
import { ofKind } from '../indexes.ts';
import { type Key, partsOf } from '../keys.ts';
import { type BackupFolder, backupsIn, fileNamesIn, lastSerialIn } from './folder.ts';
import { KEPT_FOR, mayHold } from './retention.ts';

/*
 * `/guess forget` leaves a marker, so that restoring an older backup can forget that person again. In the database it
 * is a limit's record, under a hash of their id. In BACKUP_DIR it is a file, which outlives the database.
 * Its name is the one that release 1.2.0 looks for, so that going back forgets them too, and it holds a backup's serial.
 */

export const FORGOTTEN = 'forgotten';

/** How long a marker lasts in the database. Its file also stays for as long as any backup that may hold the person. */
export const MARKER_LIFE = KEPT_FOR;

interface Marker {
  hash: string;
  until: number;
}

export const hashOfPerson = (user: string): string =>
  createHash('sha256').update(`guess-bot ${FORGOTTEN} ${user}`).digest('hex');

export function markerIn(key: Key, record: object | null): Marker | null {
  if (!key.includes(`:${FORGOTTEN}@`) || !record || !('until' in record)) return null;
  return { hash: partsOf(key).user, until: Number(record.until) };
}

export async function markersInDatabase({ read }: Database): Promise<Marker[]> {
  const rows = await read(
    `SELECT key, value FROM keyv WHERE ${ofKind('bar')} AND key LIKE '%:${FORGOTTEN}@%'`,
  );
  return rows.flatMap(({ key, value }) => markerIn(key as Key, decodeIfReadable(key as Key, value)) ?? []);
}

export async function markersInFolder(folder: Pick<BackupFolder, 'path'>) {
  return (await fileNamesIn(folder)).flatMap((name) => {
    const [, id, until, hash] = /^forgotten-(\w{12})-(\d+)-(\w{64})$/.exec(name) ?? [];
    if (!id || !hash) return [];
    const file = join(folder.path, name);
    return [{ id, hash, until: Number(until), serial: Number(readFileSync(file, 'utf8')), file }];
  });
}

/** Writes a marker's file. It is synchronous, so that it exists before the person is told they are forgotten. */
export function writeMarkerFile({ path }: BackupFolder, id: string, { hash, until }: Marker): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const names = readdirSync(path);
  const name = `forgotten-${id}-${until}-${hash}`;
  if (!names.includes(name)) writeFileSync(join(path, name), `${lastSerialIn(names)}`, { mode: 0o600 });
}

/** Writes files for the markers that other machines made, and deletes those that have expired. */
export async function syncMarkers(folder: BackupFolder, database: Database, id: string): Promise<void> {
  for (const marker of await markersInDatabase(database)) writeMarkerFile(folder, id, marker);
  const copies = await backupsIn(folder);
  for (const marker of await markersInFolder(folder)) {
    if (marker.until <= folder.now() && !copies.some((copy) => mayHold(copy, marker)))
      await rm(marker.file, { force: true });
  }
}
