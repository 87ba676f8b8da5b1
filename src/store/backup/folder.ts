import { mkdir, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { codeOf, OperatorError } from '../../errors.ts';
import type { Database } from '../database.ts';
import { ofKind } from '../indexes.ts';
import { shortHash } from '../meta.ts';
import { countPlayersIn, explainFileError, identityOf, type WriteOptions, writeBackup } from './file.ts';
import { type Dated, expiredBackups, inOrderOfMaking, isInFuture, isOf, type Owner } from './retention.ts';

// The backups that the bot makes by itself, in BACKUP_DIR. Several databases may share the folder.

export interface BackupFolder {
  path: string;
  now(): number;
}

/** What a file's name says of it. */
export interface BackupFile extends Dated {
  file: string;
  isComplete: boolean;
}

const NAME =
  /^guess-(\d{4}-\d\d-\d\dT\d\d)\.(\d\d)\.([\d.]{6})Z-(daily|before-upgrade|before-restore)-(\w{12})-(\w{12})(?:-(\d+)(-empty)?)?\.backup(?:\.gz)?(\.\d+\.partial)?$/;

/** Reads an automatic backup's name. Release 1.2.0 wrote no serial. */
export function backupNamed(file: string): BackupFile | undefined {
  const [, hour, minute, second, kind, id = '', source = '', serial = 0, empty, partial] =
    NAME.exec(basename(file)) ?? [];
  if (!kind) return undefined;
  return {
    file,
    madeAt: Date.parse(`${hour}:${minute}:${second}Z`),
    serial: Number(serial),
    kind: kind as Dated['kind'],
    id,
    source,
    hasPlayers: !empty,
    isComplete: !partial,
  };
}

export const lastSerialIn = (names: string[]): number =>
  Math.max(0, ...names.map((name) => backupNamed(name)?.serial ?? 0));

export const sourceOf = ({ location }: Pick<Database, 'location'>): string => shortHash(location);

/** Lists the folder. One that does not exist yet counts as empty. */
export const fileNamesIn = ({ path }: Pick<BackupFolder, 'path'>): Promise<string[]> =>
  readdir(path).catch((error: unknown) => {
    if (/^(ENOENT|ENOTDIR)$/.test(codeOf(error))) return [];
    throw explainFileError(error, `read ${path}`);
  });

/** Newest first, but for those that are dated in the future, which come last. */
export async function backupsIn(folder: BackupFolder): Promise<BackupFile[]> {
  const isFuture = (copy: Dated): number => Number(isInFuture(copy, folder.now()));
  return (await fileNamesIn(folder))
    .flatMap((name) => backupNamed(join(folder.path, name)) ?? [])
    .sort((one, other) => isFuture(one) - isFuture(other) || inOrderOfMaking(other, one));
}

export const newestOfDatabase = async (folder: BackupFolder, owner: Owner): Promise<BackupFile | undefined> =>
  (await backupsIn(folder)).find(
    (copy) => copy.isComplete && isOf(owner)(copy) && !isInFuture(copy, folder.now()),
  );

/** The application's newest sound backup that has players, preferring one from this location to any from another copy of the bot. */
export async function backupToOffer(
  folder: BackupFolder,
  application: string,
  source: string,
): Promise<(BackupFile & { players: number }) | undefined> {
  const copies = (await backupsIn(folder)).filter(({ isComplete, hasPlayers }) => isComplete && hasPlayers);
  copies.sort((one, other) => Number(other.source === source) - Number(one.source === source));
  for (const copy of copies) {
    const isOwn = (await identityOf(copy.file).catch(() => null))?.application === application;
    const players = isOwn ? await countPlayersIn(copy.file).catch(() => 0) : 0;
    if (players > 0) return { ...copy, players };
  }
  return undefined;
}

/** Whether anyone has a score or a game. A moderator who has only set things up has neither. */
export const hasPlayers = async ({ read }: Database): Promise<boolean> =>
  (
    await read(
      `SELECT key FROM keyv WHERE (${ofKind('player')}) OR (${ofKind('seat')} AND value LIKE '%"focus":[{%') LIMIT 1`,
    )
  ).length > 0;

export async function saveBackup(
  folder: BackupFolder,
  database: Database,
  kind: Dated['kind'],
  options: WriteOptions & Required<Pick<WriteOptions, 'identity'>>,
  filedUnder = options.identity.id,
): Promise<{ file: string; damaged: string[] }> {
  const time = new Date(folder.now()).toISOString().replaceAll(':', '.');
  const source = sourceOf(database);

  try {
    await mkdir(folder.path, { recursive: true, mode: 0o700 });
    const ending = `${lastSerialIn(await fileNamesIn(folder)) + 1}${(await hasPlayers(database)) ? '' : '-empty'}`;
    const file = join(folder.path, `guess-${time}-${kind}-${filedUnder}-${source}-${ending}.backup.gz`);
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

/** Deletes the backups that are no longer to be kept, but never the last that was made. */
export async function prune(folder: BackupFolder, present: Owner): Promise<void> {
  const copies = await backupsIn(folder);
  const last = copies.filter(isOf(present)).sort(inOrderOfMaking).at(-1);
  for (const { file } of expiredBackups(copies, present, folder.now()))
    if (file !== last?.file) await rm(file, { force: true });
}
