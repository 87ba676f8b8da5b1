import manifest from '../../package.json' with { type: 'json' };
import { createRest } from '../discord/connection/client.ts';
import type { Lifecycle } from '../discord/connection/lifecycle.ts';
import { checkBeforeLogin, mayReadChat } from '../discord/connection/login.ts';
import { retrying } from '../discord/connection/retry.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { checkOwner } from '../engine/registration.ts';
import type { BackupFolder } from '../store/backup/folder.ts';
import type { Inspection } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { counted, PROGRAM } from './console.ts';
import { type BackupTarget, describeCopy, newestCopyOf } from './daily-backups.ts';
import { confirmFreshStart, describeLoss, hasRunBefore } from './lost-database.ts';
import type { Settings } from './settings.ts';

/** What Discord must confirm before the database is made, upgraded or written to. */
export async function checkStart(
  settings: Settings & { token: string },
  { meta }: Inspection,
  backups: BackupFolder | null,
  registry: Registry,
  lifecycle: Lifecycle,
) {
  const rest = createRest(settings);
  const { gateway, application } = await checkBeforeLogin(rest, settings.typedGuesses === true, lifecycle);
  const { id = null } = application;
  if (meta) {
    if (id) checkOwner(meta, id, PROGRAM);
    if (settings.allowsEmptyDatabase) {
      console.error(
        'The database is there now, so remove ALLOW_EMPTY_DATABASE: while it is set, losing the data would go unnoticed.',
      );
    }
  } else if (id && !settings.allowsEmptyDatabase) {
    const hasRun = await retrying(() => hasRunBefore(rest, id, settings, registry), lifecycle);
    const loss = hasRun && (await describeLoss(settings, id, backups));
    if (loss) await confirmFreshStart(loss);
  }
  const typedGuesses = settings.typedGuesses === 'auto' ? mayReadChat(application) : settings.typedGuesses;
  return { gateway, application: id, typedGuesses };
}

async function describeBackups(target: BackupTarget | null): Promise<string> {
  if (!target) return 'Backups are off.';
  const newest = await newestCopyOf(target).catch(() => undefined);
  return `Backups go to ${target.folder.path}, and ${newest ? `the last backup is from ${describeCopy(newest)}` : 'there is no backup yet'}.`;
}

export async function describeStart(
  store: Store,
  location: string,
  backups: BackupTarget | null,
): Promise<string> {
  const contents = await store.census().then(
    ({ servers, players }) => `, with ${counted(servers, 'server')} and ${counted(players, 'player')}`,
    () => '',
  );
  return `guess-bot ${manifest.version} is starting on ${location}${contents}.\n${await describeBackups(backups)}`;
}
