import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY } from '../../rules/time.ts';
import { decodeIfReadable } from '../codec.ts';
import type { Database } from '../database.ts';
import { ofKind } from '../indexes.ts';
import { type Key, partsOf } from '../keys.ts';
import { type BackupFolder, namesIn } from './folder.ts';

/*
 * `/guess forget` leaves a marker, so that restoring an older backup can forget that person again. In the database
 * it is a limit's record, under a hash of their id. In BACKUP_DIR it is an empty file, which outlives the database.
 */

export const FORGOTTEN = 'forgotten';
/** As long as any backup that the bot makes is kept. */
export const MARKER_LIFE = 30 * DAY;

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

export async function markersInFolder(
  folder: BackupFolder,
): Promise<(Marker & { id: string; file: string })[]> {
  return (await namesIn(folder)).flatMap((name) => {
    const [, id, until, hash] = /^forgotten-(\w{12})-(\d+)-(\w{64})$/.exec(name) ?? [];
    return id && hash ? [{ id, hash, until: Number(until), file: join(folder.path, name) }] : [];
  });
}

/** Synchronous, so that it is there before the person is told that they are forgotten. */
export function fileMarker({ path }: BackupFolder, id: string, { hash, until }: Marker): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  writeFileSync(join(path, `forgotten-${id}-${until}-${hash}`), '', { mode: 0o600 });
}

/** Files the markers that other machines wrote, and deletes those that have run out. */
export async function syncMarkers(folder: BackupFolder, database: Database, id: string): Promise<void> {
  for (const marker of await markersInDatabase(database)) fileMarker(folder, id, marker);
  for (const marker of await markersInFolder(folder)) {
    if (marker.id === id && marker.until <= folder.now()) await rm(marker.file, { force: true });
  }
}
