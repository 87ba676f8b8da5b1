import { constants } from 'node:os';
import { createRest } from '../discord/connection/client.ts';
import { fetchApplication, retryingQuickly } from '../discord/connection/login.ts';
import { finishRemoval } from '../engine/moderation/players.ts';
import { type Services, withoutDiscord } from '../engine/services.ts';
import { OperatorError } from '../errors.ts';
import { backUp } from '../store/backup/manual.ts';
import { restore } from '../store/backup/restore.ts';
import { inspect } from '../store/open.ts';
import { openStore } from '../store/store.ts';
import { pluralize, showMigration } from './console.ts';
import { backupFolderOf, noToken, type Settings } from './settings.ts';

/** Runs a transfer with a running count on a terminal. Returns its result, and the number of records in words. */
async function withProgress<Result>(transfer: (onProgress: (records: number) => void) => Promise<Result>) {
  const showsProgress = process.stderr.isTTY;
  let records = pluralize(0, 'record');
  try {
    const result = await transfer((count) => {
      records = pluralize(count, 'record');
      if (showsProgress) process.stderr.write(`\r${records}…`);
    });
    return { result, records };
  } finally {
    if (showsProgress) process.stderr.write('\r\x1b[K');
  }
}

export async function runBackup(url: string, file: string): Promise<void> {
  // Left to their default, these signals would skip the handler that removes an unfinished file.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const { result: aside, records } = await withProgress((onProgress) => backUp(url, file, onProgress));
  if (aside)
    console.log(`The earlier ${file} does not say which database it is of, so it was kept as ${aside}.`);
  console.log(`Backed up ${records} to ${file}.`);
}

export async function runRestore(
  settings: Settings,
  { file, force }: { file: string; force: boolean },
  outside: Pick<Services, 'now' | 'dice'>,
): Promise<void> {
  const backups = backupFolderOf(settings, outside.now);
  const onSaved = (saved: string): void => console.log(`The data that was there is kept in ${saved}.`);
  const { result: erasures, records } = await withProgress((onProgress) =>
    restore(settings.databaseUrl, file, { force, backups, onSaved, onProgress }),
  );
  console.log(`Restored ${records} from ${file}.`);
  if (erasures.length === 0) return;
  const store = await openStore(settings.databaseUrl, { shards: 'auto', skipsIntegrityCheck: true });
  try {
    for (const { place, user } of erasures)
      await finishRemoval({ services: withoutDiscord(store, outside), place }, { cause: 'forget', user });
  } finally {
    await store.close();
  }
  const people = new Set(erasures.map(({ user }) => user)).size;
  console.log(`Left out ${pluralize(people, 'player')} who had since asked to be forgotten.`);
}

/** Makes the database belong to the application whose token is set. */
export async function handOver(settings: Settings, now: () => number): Promise<void> {
  const { token, apiUrl, databaseUrl } = settings;
  if (!token) throw noToken();
  const { location, meta } = await inspect(databaseUrl);
  if (!meta) throw new OperatorError(`There is no data at ${location} to hand over: check DATABASE_URL.`);
  const rest = createRest({ token, apiUrl });
  const { id, name } = await retryingQuickly(() => fetchApplication(rest));
  const store = await openStore(databaseUrl, {
    shards: 'auto',
    skipsIntegrityCheck: true,
    application: id,
    backups: backupFolderOf(settings, now),
    onMigration: showMigration(),
  });
  await store
    .changeMeta(({ application }) => (application === id ? {} : { application: id, commandsIn: null }))
    .finally(store.close);
  console.log(
    `The data at ${location} now belongs to ${name}. Invite it to the same servers: one that it is not in loses its data 30 days after the next start.`,
  );
}
