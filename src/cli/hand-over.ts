import { createRest } from '../discord/connection/client.ts';
import { fetchApplication, retryingQuickly } from '../discord/connection/login.ts';
import { OperatorError } from '../errors.ts';
import { inspect } from '../store/open.ts';
import { openStore } from '../store/store.ts';
import { showMigration } from './console.ts';
import { backupFolderOf, noToken, type Settings } from './settings.ts';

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
