import { DiscordAPIError, type REST } from 'discord.js';
import { listCommands, pathsOf, wantedPaths } from '../discord/connection/register.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { OperatorError } from '../errors.ts';
import { type BackupFolder, newestOfApplication, sourceOf } from '../store/backup/folder.ts';
import { inspect } from '../store/open.ts';
import { isInteractive, openConsole, PROGRAM } from './console.ts';
import { describeCopy } from './daily-backups.ts';
import type { Settings } from './settings.ts';

// A new database under a bot that has run before: most often a wiped disk, or a start in the wrong folder.

/** Whether Discord lists the bot's commands where this copy would put them. */
export async function hasRunBefore(
  rest: REST,
  application: string,
  { commandScope }: Settings,
  { commands }: Registry,
): Promise<boolean> {
  const listed = await listCommands(rest, application, commandScope).catch((error: unknown) => {
    if (error instanceof DiscordAPIError && [403, 404].includes(error.status) && error.code) return [];
    throw error;
  });
  const wanted = wantedPaths(commands);
  return pathsOf(listed).some((path) => wanted.includes(path));
}

/** Says where the data was looked for and how to get it back. Null if another process has just made the database. */
export async function describeLoss(
  { databaseUrl }: Settings,
  application: string,
  backups: BackupFolder | null,
): Promise<string | null> {
  const { location, meta } = await inspect(databaseUrl);
  if (meta) return null;
  const copy =
    backups && (await newestOfApplication(backups, application, sourceOf({ location })).catch(() => null));
  const remedy = copy
    ? `Its newest backup is from ${describeCopy(copy)}. To get that back, run this and start again:\n  ${PROGRAM} restore "${copy.file}"`
    : `${backups ? `${backups.path} holds no backup of it. ` : ''}If you have a backup, run this and start again:\n  ${PROGRAM} restore FILE`;
  return `This bot has run before, but there is no data at ${location}. If the data is elsewhere, start in that folder or correct DATABASE_URL.\n${remedy}`;
}

export const lostDatabaseError = (loss: string): OperatorError =>
  new OperatorError(
    `${loss}\nTo start afresh, with no games or scores, set ALLOW_EMPTY_DATABASE=true for one start.`,
  );

/** Throws unless someone at a terminal says to start afresh. */
export async function confirmFreshStart(loss: string): Promise<void> {
  if (!isInteractive()) throw lostDatabaseError(loss);
  const terminal = openConsole();
  terminal.print(loss);
  const answer = await terminal.ask('Start afresh instead, with no games or scores? [y/N] ');
  terminal.close();
  if (!/^\s*y(es)?\s*$/i.test(answer ?? ''))
    throw new OperatorError('Nothing was started, and nothing was changed.');
}
