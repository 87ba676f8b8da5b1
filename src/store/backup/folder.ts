import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, OperatorError } from '../../errors.ts';
import { DAY } from '../../rules/time.ts';
import { decodeIfReadable } from '../codec.ts';
import type { Database } from '../database.ts';
import { ofKind } from '../indexes.ts';
import { type Key, partsOf } from '../keys.ts';
import { shortHash } from '../meta.ts';
import { explainFileError, identityOf, type WriteOptions, writeBackup } from './file.ts';

// The backups that the bot makes by itself, in BACKUP_DIR. Several databases may share the folder.

const DAILIES_KEPT = 7;
const OTHERS_KEPT_FOR = 30 * DAY;

export interface BackupFolder {
  path: string;
  now(): number;
}

type BackupKind = 'daily' | 'before-upgrade' | 'before-restore';

/** What a file's name says of it. */
export interface BackupFile {
  file: string;
  madeAt: number;
  kind: BackupKind;
  id: string;
  /** A hash of the database's location. A backup restored elsewhere makes a second database with the same id. */
  source: string;
  isComplete: boolean;
}

const NAME =
  /^guess-(\d{4}-\d\d-\d\dT\d\d)\.(\d\d)\.([\d.]{6})Z-(daily|before-upgrade|before-restore)-(\w{12})-(\w{12})\.backup(?:\.gz)?(\.\d+\.partial)?$/;

export const sourceOf = ({ location }: Pick<Database, 'location'>): string => shortHash(location);

/** Lists the folder. One that does not exist yet counts as empty. */
const fileNamesIn = ({ path }: BackupFolder): Promise<string[]> =>
  readdir(path).catch((error: unknown) => {
    if (/^(ENOENT|ENOTDIR)$/.test(codeOf(error))) return [];
    throw explainFileError(error, `read ${path}`);
  });

/** Newest first. */
async function backupsIn(folder: BackupFolder): Promise<BackupFile[]> {
  return (await fileNamesIn(folder))
    .flatMap((name) => {
      const [, hour, minute, second, kind, id = '', source = '', partial] = NAME.exec(name) ?? [];
      const madeAt = Date.parse(`${hour}:${minute}:${second}Z`);
      const file = join(folder.path, name);
      return kind ? [{ file, madeAt, kind: kind as BackupKind, id, source, isComplete: !partial }] : [];
    })
    .sort((one, other) => other.madeAt - one.madeAt);
}

export const newestOfDatabase = async (
  folder: BackupFolder,
  id: string | null,
  source: string,
): Promise<BackupFile | undefined> =>
  (await backupsIn(folder)).find((copy) => copy.isComplete && copy.id === id && copy.source === source);

/** The application's newest backup, preferring one from this location to any from another copy of the bot. */
export async function newestOfApplication(
  folder: BackupFolder,
  application: string,
  source: string,
): Promise<BackupFile | undefined> {
  const own: BackupFile[] = [];
  for (const copy of await backupsIn(folder)) {
    if (copy.isComplete && (await identityOf(copy.file).catch(() => null))?.application === application)
      own.push(copy);
  }
  return own.find((copy) => copy.source === source) ?? own[0];
}

export async function saveBackup(
  folder: BackupFolder,
  database: Database,
  kind: BackupKind,
  options: WriteOptions & Required<Pick<WriteOptions, 'identity'>>,
  filedUnder = options.identity.id,
): Promise<{ file: string; damaged: string[] }> {
  const time = new Date(folder.now()).toISOString().replaceAll(':', '.');
  const source = sourceOf(database);

  const file = join(folder.path, `guess-${time}-${kind}-${filedUnder}-${source}.backup.gz`);
  try {
    await mkdir(folder.path, { recursive: true, mode: 0o700 });
    for (const copy of await backupsIn(folder)) {
      if (!copy.isComplete && copy.id === filedUnder && copy.source === source)
        await rm(copy.file, { force: true });
    }
    return { file, damaged: await writeBackup(database, file, options) };
  } catch (error) {
    const cause = explainFileError(error, `write to ${folder.path}`);
    if (kind === 'daily' || !(cause instanceof OperatorError)) throw cause;
    throw new OperatorError(
      `Nothing was changed, since the data must first be backed up. ${cause.message} Or set BACKUP_DIR to another folder, or to off.`,
      cause,
    );
  }
}

/** Deletes this database's old copies. Call it only once a daily one is complete. */
export async function prune(folder: BackupFolder, newest: BackupFile): Promise<void> {
  const own = (await backupsIn(folder)).filter(({ id, file }) => id === newest.id && file !== newest.file);
  const dailies = own.filter(({ kind, source }) => kind === 'daily' && source === newest.source);
  const others = own.filter((copy) => !dailies.includes(copy));
  const old = [
    ...dailies.slice(DAILIES_KEPT - 1),
    ...others.filter(({ madeAt }) => folder.now() - madeAt > OTHERS_KEPT_FOR),
  ];
  for (const { file } of old) await rm(file, { force: true });
}

/*
 * `/guess forget` leaves a marker, so that restoring an older backup can forget that person again. In the database
 * it is a limit's record, under a hash of their id. In BACKUP_DIR it is an empty file, which outlives the database.
 */

export const FORGOTTEN = 'forgotten';
/** How long a marker lasts: as long as any automatic backup is kept. */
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
  return (await fileNamesIn(folder)).flatMap((name) => {
    const [, id, until, hash] = /^forgotten-(\w{12})-(\d+)-(\w{64})$/.exec(name) ?? [];
    return id && hash ? [{ id, hash, until: Number(until), file: join(folder.path, name) }] : [];
  });
}

/** Writes a marker's file. It is synchronous, so that it exists before the person is told they are forgotten. */
export function writeMarkerFile({ path }: BackupFolder, id: string, { hash, until }: Marker): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  writeFileSync(join(path, `forgotten-${id}-${until}-${hash}`), '', { mode: 0o600 });
}

/** Writes files for the markers that other machines made, and deletes those that have expired. */
export async function syncMarkers(folder: BackupFolder, database: Database, id: string): Promise<void> {
  for (const marker of await markersInDatabase(database)) writeMarkerFile(folder, id, marker);
  for (const marker of await markersInFolder(folder)) {
    if (marker.id === id && marker.until <= folder.now()) await rm(marker.file, { force: true });
  }
}
