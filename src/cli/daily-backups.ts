import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Log } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { messageOf, OperatorError } from '../errors.ts';
import { shareWhileRunning } from '../pacing.ts';
import { DAY, MINUTE, SECOND } from '../rules/time.ts';
import {
  type BackupFile,
  type BackupFolder,
  hasPlayers,
  newestOfDatabase,
  prune,
  saveBackup,
  sourceOf,
} from '../store/backup/folder.ts';
import { markerIn, syncMarkers, writeMarkerFile } from '../store/backup/markers.ts';
import type { Owner } from '../store/backup/retention.ts';
import { DIRECT } from '../store/keys.ts';
import { openWithoutUpgrade } from '../store/open.ts';
import type { Meta } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { PROGRAM } from './console.ts';

export const describeBackup = ({ madeAt }: BackupFile): string =>
  `${new Date(madeAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

export interface BackupTarget {
  url: string;
  location: string;
  meta: Meta;
  folder: BackupFolder;
}

const ownerOf = ({ meta, location }: BackupTarget): Owner => ({
  id: meta.id ?? '',
  source: sourceOf({ location }),
});

export const newestBackupOf = (target: BackupTarget): Promise<BackupFile | undefined> =>
  newestOfDatabase(target.folder, ownerOf(target));

/** Says so if the database's last backup is no longer in the folder. */
export const missingBackup = ({ path }: BackupFolder, { lastBackup }: Meta): string | null =>
  lastBackup && !existsSync(join(path, lastBackup))
    ? `The last backup, ${lastBackup}, is no longer in ${path}: check that its drive is there, and that nothing else deletes from it.`
    : null;

/** Short enough for the first backup with a player to come within an hour of the first play. */
const LOOK_GAP = 30 * MINUTE;

/** Keeps BACKUP_DIR up to date for as long as the bot runs. Returns a function that stops this. */
export function startDailyBackups(
  { store, now, owns }: Pick<Services, 'store' | 'now' | 'owns'>,
  target: BackupTarget,
  log: Log,
): () => Promise<void> {
  const { url, folder } = target;
  const id = target.meta.id ?? '';
  const stopping = new AbortController();
  let nextLookAt = 0;

  // The copy made before an upgrade or a restore is of other data, so a daily one follows it.
  const isFresh = (copy?: BackupFile): copy is BackupFile =>
    copy?.kind === 'daily' && now() - copy.madeAt < DAY;

  async function backUpIfDue(): Promise<void> {
    // Use a separate connection, so that the snapshot blocks neither moves nor leaderboards.
    const { database, meta } = await openWithoutUpgrade(url, { shards: null, skipsIntegrityCheck: true });
    try {
      const last = await newestBackupOf(target);
      const missing = meta && missingBackup(folder, meta);
      if (missing) log.warn(missing);
      if (missing || !isFresh(last) || (!last.hasPlayers && (await hasPlayers(database)))) {
        const identity = { id, application: meta?.application ?? null };
        const { file, damaged } = await saveBackup(folder, database, 'daily', {
          identity,
          signal: stopping.signal,
        });
        await store.changeMeta(() => ({ lastBackup: basename(file), backupProblem: missing ?? null }));
        if (damaged.length === 0) log.info({ file }, 'the daily backup was made');
        else
          log.warn(
            { file, damaged: damaged.slice(0, 5) },
            'the daily backup was made without some damaged records',
          );
      }
      await prune(folder, ownerOf(target));
      await syncMarkers(folder, database, id);
    } finally {
      await database.close();
    }
    const newest = await newestBackupOf(target);
    if (newest) nextLookAt = Math.min(nextLookAt, newest.madeAt + DAY);
  }

  const keepUp = shareWhileRunning(async () => {
    nextLookAt = now() + LOOK_GAP;
    const problem = await backUpIfDue().then(() => null, messageOf);
    if (stopping.signal.aborted || !problem) return;
    log.error({ problem }, 'the daily backup failed, and will be tried again in half an hour');
    await store
      .changeMeta(() => ({ backupProblem: `The latest daily backup failed. ${problem}` }))
      .catch(() => {});
  });

  function tick(): void {
    // A longer wait than that means that the clock has stepped back.
    if (owns(DIRECT) && (now() >= nextLookAt || nextLookAt - now() > LOOK_GAP)) void keepUp();
  }

  const stopListening = store.onCommit((key, record) => {
    const marker = markerIn(key, record);
    try {
      if (marker) writeMarkerFile(folder, id, marker);
    } catch (error) {
      log.error(
        { problem: messageOf(error) },
        'the marker of a forgotten player could not be put in BACKUP_DIR',
      );
    }
  });
  const timer = setInterval(tick, SECOND);
  tick();
  return async () => {
    clearInterval(timer);
    stopListening();
    stopping.abort();
    await keepUp.idle();
  };
}

/** Saves a deleted SQLite file's data through the connection that still has it open, and says how to get it back. */
export async function rescue(
  { database }: Store,
  folder: BackupFolder,
  { id, application }: Meta,
): Promise<OperatorError> {
  const { file } = await saveBackup(folder, { ...database, file: null }, 'daily', {
    identity: { id, application },
  });
  const force = existsSync(database.location) ? ' --force' : '';
  return new OperatorError(
    `The database ${database.location} was deleted or replaced while the bot was running. Every move was saved in a backup first. To get them back, run this and start again:\n  ${PROGRAM} restore "${file}"${force}`,
  );
}
