import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type Keyv from 'keyv';
import { ignoreDamage, OperatorError } from '../../errors.ts';
import { FORMAT_VERSION, upgrade } from '../codec.ts';
import type { Database } from '../database.ts';
import type { Task } from '../jobs.ts';
import { DIRECT, type Key, keys, partsOf } from '../keys.ts';
import { newMeta, readMeta, writeMeta } from '../meta.ts';
import { dropOldIndexes } from '../migrations/migrate.ts';
import { openToReplace } from '../open.ts';
import type { Meta } from '../records.ts';
import { explainFileError, identityOf, readBackup, type WriteOptions } from './file.ts';
import { type BackupFolder, backupNamed, saveBackup } from './folder.ts';
import { FORGOTTEN, hashOfPerson, markerIn, markersInDatabase, markersInFolder } from './markers.ts';
import { mayHold } from './retention.ts';

interface RestoreOptions extends Pick<WriteOptions, 'onProgress'> {
  force?: boolean;
  backups?: BackupFolder | null;
  /** Called with the file in which the replaced data was saved. */
  onSaved?(file: string): void;
}

/** Someone in the backup who has since asked to be forgotten. A job to erase them is restored with the rest. */
interface Erasure {
  place: string;
  user: string;
}

/** When each marker runs out, by its hash. */
type Markers = Map<string, number>;

/** Validates the whole file before anything is changed, and returns its meta record and markers. */
async function readSummary(file: string): Promise<{ meta: Meta | null; markers: Markers }> {
  const found = await stat(file).catch((error: unknown) => {
    throw explainFileError(error, `read ${file}`);
  });
  if (!found.isFile()) {
    throw new OperatorError(
      `${file} is not an ordinary file. A backup is read twice, so it cannot be a folder or a pipe.`,
    );
  }
  if (found.size > 0 && !(await identityOf(file))) {
    throw new OperatorError(`${file} is not a guess-bot backup: name a file made by \`guess-bot backup\`.`);
  }
  let meta: Meta | null = null;
  const markers: Markers = new Map();
  for await (const rows of readBackup(file)) {
    for (const { key, value } of rows.flatMap(upgrade)) {
      if (key === keys.meta) meta = value as Meta;
      const marker = markerIn(key, value);
      if (marker) markers.set(marker.hash, Math.max(marker.until, markers.get(marker.hash) ?? 0));
    }
  }
  return { meta, markers };
}

/** The markers that are newer than the backup. A backup with no id may be of any database in the folder. */
async function newerMarkers(
  database: Database,
  { backups }: RestoreOptions,
  [backupId, targetId]: (string | null | undefined)[],
  inBackup: Markers,
  file: string,
): Promise<Markers> {
  const copy = backupNamed(file);
  // A backup that was carried to another computer with its folder has its markers beside it.
  const paths = [dirname(file), ...(backups ? [backups.path] : [])];
  const filed = (await Promise.all(paths.map((path) => markersInFolder({ path }))))
    .flat()
    .filter(({ id }) => !backupId || id === backupId || id === targetId);
  const now = backups?.now() ?? Date.now();
  const guarding = filed.filter((marker) => marker.until > now || (copy && mayHold(copy, marker)));
  const markers = [...guarding, ...(await markersInDatabase(database)).filter(({ until }) => until > now)]
    .filter(({ hash, until }) => until > (inBackup.get(hash) ?? 0))
    .sort((one, other) => one.until - other.until);
  return new Map(markers.map(({ hash, until }) => [hash, until]));
}

const jobFor = (place: string, task: Task, dueAt: number) => ({
  key: keys.job(place, task),
  value: { ...task, dueAt, priority: 'background', revision: 0 },
});

async function load(
  keyv: Keyv,
  file: string,
  markers: Markers,
  { onProgress }: RestoreOptions,
): Promise<Erasure[]> {
  const erasures = new Map<string, Erasure>();
  let count = 0;
  for await (const rows of readBackup(file)) {
    await keyv.setMany(rows.flatMap(upgrade));
    for (const { place, user } of markers.size > 0 ? rows.map(({ key }) => partsOf(key as Key)) : []) {
      if (markers.has(hashOfPerson(user))) erasures.set(`${place}@${user}`, { place, user });
    }
    count += rows.length;
    await onProgress?.(count);
  }
  for (const [user, until] of markers) {
    await keyv.setMany([
      { key: keys.limit(DIRECT, FORGOTTEN, user), value: { until, times: 1 } },
      jobFor(DIRECT, { kind: 'lift-limit', event: FORGOTTEN, user }, until),
    ]);
  }
  for (const { place, user } of erasures.values())
    await keyv.setMany([jobFor(place, { kind: 'remove', cause: 'forget', user }, 0)]);
  return [...erasures.values()];
}

/** Restores atomically, in the current format. It takes every shard's lock, so it cannot run beside a bot. */
export async function restore(url: string, file: string, options: RestoreOptions = {}): Promise<Erasure[]> {
  const { force = false, backups, onSaved } = options;
  const backup = await readSummary(file);
  const { database, keyv } = await openToReplace(url, force ? (aside) => onSaved?.(aside) : null);
  // Closing without a COMMIT rolls everything back.
  try {
    const target = (await readMeta(keyv).catch(ignoreDamage))?.meta;
    const fresh = newMeta(null);
    const meta: Meta = {
      format: FORMAT_VERSION,
      // A copy for development must not think that it registered the commands of the bot that made the backup.
      commandsIn: target?.commandsIn ?? null,
      id: backup.meta?.id ?? target?.id ?? fresh.id,
      application: backup.meta?.application ?? target?.application ?? null,
      predatesIds: backup.meta?.predatesIds ?? true,
      backupProblem: null,
      lastBackup: null,
    };
    if ((await database.read('SELECT key FROM keyv WHERE key <> $1 LIMIT 1', [keys.meta])).length > 0) {
      if (!force)
        throw new OperatorError(
          `The database ${database.name} already holds data: add --force to overwrite all of it.`,
        );
      const identity = { id: target?.id ?? meta.id, application: target?.application ?? null };
      // Filed under the id that the database will have, since that is whose old copies it deletes.
      const saved = backups && (await saveBackup(backups, database, 'before-restore', { identity }, meta.id));
      if (saved) onSaved?.(saved.file);
    }
    const ids = [backup.meta?.id, target?.id];
    const markers = await newerMarkers(database, options, ids, backup.markers, file);
    await database.write('BEGIN');
    await database.write(database.dialect.deleteAll);
    await dropOldIndexes(database, 0);
    const erasures = await load(keyv, file, markers, options);
    await writeMeta(keyv, meta);
    await database.write('COMMIT');
    await database.createIndexes();
    return erasures;
  } catch (error) {
    throw database.explain(error);
  } finally {
    await database.close();
  }
}
