import { DiscordAPIError, type REST } from 'discord.js';
import manifest from '../../package.json' with { type: 'json' };
import { createRest } from '../discord/connection/client.ts';
import { listCommands, listsAnyOf } from '../discord/connection/commands.ts';
import type { Lifecycle } from '../discord/connection/lifecycle.ts';
import { checkBeforeLogin, mayReadChat, retrying } from '../discord/connection/login.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { checkOwner } from '../engine/registration.ts';
import { OperatorError } from '../errors.ts';
import { type BackupFolder, backupToOffer, sourceOf } from '../store/backup/folder.ts';
import { type Inspection, inspect } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { isInteractive, openConsole, PROGRAM, pluralize } from './console.ts';
import { type BackupTarget, describeBackup, newestBackupOf } from './daily-backups.ts';
import { type Settings, USUAL_DATABASE } from './settings.ts';

// Detects an empty database for a bot that has run before: usually a wiped disk, or a start in the wrong folder.

/** Whether Discord lists the bot's commands where this copy would put them. */
async function hasRunBefore(
  rest: REST,
  application: string,
  { commandScope }: Settings,
  { commands }: Registry,
): Promise<boolean> {
  const listed = await listCommands(rest, application, commandScope).catch((error: unknown) => {
    if (error instanceof DiscordAPIError && [403, 404].includes(error.status) && error.code) return [];
    throw error;
  });
  return listsAnyOf(listed, commands);
}

async function remedyFor(
  location: string,
  application: string,
  backups: BackupFolder | null,
): Promise<string> {
  const usual = await inspect(USUAL_DATABASE).catch(() => null);
  if (usual?.meta && (usual.meta.application ?? application) === application) {
    return `Its data is still in the SQLite file ${usual.location}. To move it here, run these and start again:\n  ${PROGRAM} backup moved.backup --from "${usual.location}"\n  ${PROGRAM} restore moved.backup`;
  }
  const copy =
    backups && (await backupToOffer(backups, application, sourceOf({ location })).catch(() => null));
  return copy
    ? `Its newest backup with players has ${pluralize(copy.players, 'player')}, and is from ${describeBackup(copy)}. To get that back, run this and start again:\n  ${PROGRAM} restore "${copy.file}"`
    : `${backups ? `${backups.path} holds no backup of it with players. ` : ''}If you have a backup, run this and start again:\n  ${PROGRAM} restore FILE`;
}

/** Says where the data was looked for and how to get it back. Null if another process has just made the database. */
async function describeLoss(
  { databaseUrl }: Settings,
  application: string,
  backups: BackupFolder | null,
): Promise<string | null> {
  const { location, meta } = await inspect(databaseUrl);
  if (meta) return null;
  const remedy = await remedyFor(location, application, backups);
  return `This bot has run before, but there is no data at ${location}. If the data is elsewhere, start in that folder or correct DATABASE_URL.\n${remedy}`;
}

export const lostDatabaseError = (loss: string): OperatorError =>
  new OperatorError(
    `${loss}\nTo start afresh, with no games or scores, set ALLOW_EMPTY_DATABASE=true for one start.`,
  );

/** Throws unless someone at a terminal says to start afresh. */
async function confirmFreshStart(loss: string): Promise<void> {
  if (!isInteractive()) throw lostDatabaseError(loss);
  const terminal = openConsole();
  terminal.print(loss);
  const answer = await terminal.ask('Start afresh instead, with no games or scores? [y/N] ');
  terminal.close();
  if (!/^\s*y(es)?\s*$/i.test(answer ?? ''))
    throw new OperatorError('Nothing was started, and nothing was changed.');
}

/** What the start and `doctor` both check with. They differ only in how long they wait for Discord. */
export interface Checking {
  settings: Settings;
  registry: Registry;
  rest: REST;
  backups: BackupFolder | null;
  retry<Result>(request: () => Promise<Result>): Promise<Result>;
}

/** Throws if the database is another application's. Returns the advice for one that is empty, though the bot has run before. */
export async function checkData(
  { settings, registry, rest, backups, retry }: Checking,
  { meta }: Inspection,
  application: string,
): Promise<string | null> {
  if (meta) checkOwner(meta, application, PROGRAM);
  if (meta || settings.allowsEmptyDatabase) return null;
  const hasRun = await retry(() => hasRunBefore(rest, application, settings, registry));
  return hasRun ? describeLoss(settings, application, backups) : null;
}

/** Runs the checks with Discord that must pass before the database is created, upgraded or written to. */
export async function checkStart(
  settings: Settings & { token: string },
  found: Inspection,
  backups: BackupFolder | null,
  registry: Registry,
  lifecycle: Lifecycle,
) {
  const rest = createRest(settings);
  const { gateway, application } = await checkBeforeLogin(rest, settings.typedGuesses === true, lifecycle);
  const { id = null } = application;
  const retry: Checking['retry'] = (request) => retrying(request, lifecycle);
  const loss = id && (await checkData({ settings, registry, rest, backups, retry }, found, id));
  if (loss) await confirmFreshStart(loss);
  if (found.meta && settings.allowsEmptyDatabase) {
    console.error(
      'The database is there now, so remove ALLOW_EMPTY_DATABASE: while it is set, losing the data would go unnoticed.',
    );
  }
  const typedGuesses = settings.typedGuesses === 'auto' ? mayReadChat(application) : settings.typedGuesses;
  return { gateway, application: id, typedGuesses };
}

async function describeBackups(target: BackupTarget | null): Promise<string> {
  if (!target) return 'Backups are off.';
  const newest = await newestBackupOf(target).catch(() => undefined);
  return `Backups go to ${target.folder.path}, and ${newest ? `the last backup is from ${describeBackup(newest)}` : 'there is no backup yet'}.`;
}

export async function describeStart(
  store: Store,
  location: string,
  backups: BackupTarget | null,
): Promise<string> {
  const contents = await store.census().then(
    ({ servers, players }) => `, with ${pluralize(servers, 'server')} and ${pluralize(players, 'player')}`,
    () => '',
  );
  return `guess-bot ${manifest.version} is starting on ${location}${contents}.\n${await describeBackups(backups)}`;
}
