import type { Log } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { messageOf } from '../errors.ts';
import { shareWhileRunning } from '../pacing.ts';
import { DAY, HOUR, SECOND } from '../rules/time.ts';
import {
  type BackupFile,
  type BackupFolder,
  markerIn,
  newestOfDatabase,
  prune,
  saveBackup,
  sourceOf,
  syncMarkers,
  writeMarkerFile,
} from '../store/backup/folder.ts';
import { DIRECT } from '../store/keys.ts';
import { openWithoutUpgrade } from '../store/open.ts';
import type { Meta } from '../store/records.ts';

export const describeBackup = ({ madeAt }: BackupFile): string =>
  `${new Date(madeAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

export interface BackupTarget {
  url: string;
  location: string;
  meta: Meta;
  folder: BackupFolder;
}

export const newestBackupOf = ({ folder, meta, location }: BackupTarget): Promise<BackupFile | undefined> =>
  newestOfDatabase(folder, meta.id, sourceOf({ location }));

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
  const isFresh = (copy?: BackupFile): boolean =>
    copy?.kind === 'daily' && Math.abs(now() - copy.madeAt) < DAY;

  async function backUpIfDue(): Promise<void> {
    // Use a separate connection, so that the snapshot blocks neither moves nor leaderboards.
    const { database, meta } = await openWithoutUpgrade(url, { shards: null, skipsIntegrityCheck: true });
    try {
      if (!isFresh(await newestBackupOf(target))) {
        const identity = { id, application: meta?.application ?? null };
        const { file, damaged } = await saveBackup(folder, database, 'daily', {
          identity,
          signal: stopping.signal,
        });
        if (damaged.length === 0) log.info({ file }, 'the daily backup was made');
        else
          log.warn(
            { file, damaged: damaged.slice(0, 5) },
            'the daily backup was made without some damaged records',
          );
      }
      await syncMarkers(folder, database, id);
    } finally {
      await database.close();
    }
    const newest = await newestBackupOf(target);
    if (!newest) return;
    await prune(folder, newest);
    nextLookAt = Math.min(nextLookAt, newest.madeAt + DAY);
  }

  const keepUp = shareWhileRunning(async () => {
    nextLookAt = now() + HOUR;
    const problem = await backUpIfDue().then(() => null, messageOf);
    if (stopping.signal.aborted) return;
    if (problem) log.error({ problem }, 'the daily backup failed, and will be tried again in an hour');
    await store.changeMeta(() => ({ backupProblem: problem })).catch(() => {});
  });

  function tick(): void {
    // A wait of over an hour means that the clock has stepped back.
    if (owns(DIRECT) && (now() >= nextLookAt || nextLookAt - now() > HOUR)) void keepUp();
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
