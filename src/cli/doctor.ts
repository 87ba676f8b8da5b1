import { once } from 'node:events';
import { createServer } from 'node:net';
import {
  type APIApplication,
  ApplicationFlags,
  ApplicationIntegrationType,
  OAuth2Scopes,
  type REST,
} from 'discord.js';
import { createRest } from '../discord/connection/client.ts';
import {
  GLOBAL,
  isNotInServer,
  listCommands,
  notInServer,
  pathsOf,
  wantedPaths,
} from '../discord/connection/commands.ts';
import { PORTAL, tooFewLogins } from '../discord/connection/errors.ts';
import {
  checkApplication,
  fetchApplication,
  fetchGateway,
  mayReadChat,
  retryingQuickly,
  spareLogins,
} from '../discord/connection/login.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { inviteLinks } from '../discord/permissions.ts';
import { checkOwner } from '../engine/registration.ts';
import { codeOf, messageOf, OperatorError } from '../errors.ts';
import { checkRoomForBackup } from '../store/backup/file.ts';
import { type BackupFolder, newestOfDatabase, sourceOf } from '../store/backup/folder.ts';
import { FORMAT_VERSION } from '../store/codec.ts';
import { checkFolder, checkRoom } from '../store/disk.ts';
import { type Inspection, inspect, isInUse, sqlitePathOf } from '../store/open.ts';
import { PROGRAM } from './console.ts';
import { describeBackup } from './daily-backups.ts';
import { cannotListen } from './health.ts';
import { backupFolderOf, noToken, type Settings } from './settings.ts';
import { describeLoss, hasRunBefore, lostDatabaseError } from './start.ts';

// Checks a switch in Discord's portal that lets the bot start, but keeps anyone from adding it.

async function checkInvites({ bot_require_code_grant: needsGrant }: APIApplication): Promise<string> {
  if (!needsGrant) return 'The links that the bot prints will work.';
  throw new OperatorError(
    `Requires OAuth2 Code Grant is on, so no invite link adds the bot: turn it off under Bot at ${PORTAL}.`,
  );
}

function portalNotes(application: APIApplication): string[] {
  const install =
    application.integration_types_config?.[ApplicationIntegrationType.GuildInstall]?.oauth2_install_params ??
    application.install_params;
  return [
    application.bot_public &&
      'Public Bot is on, so anyone can add this bot to their own server, and their games fill your database. To keep it to your servers, turn it off under Bot.',
    install &&
      !install.scopes.includes(OAuth2Scopes.Bot) &&
      'The default install settings lack the scope `bot`, so Add App gives a server the commands but not the bot, which then cannot run tournaments or give roles. Add it under Installation.',
    application.flags & ApplicationFlags.Embedded &&
      'Activities are on, which adds a Launch command that does nothing for this bot and must be kept beside its own (50240). Turn them off under Activities.',
  ].filter((note) => typeof note === 'string');
}

/** What the checks are given, and what the earlier ones have found out. */
interface DoctorContext {
  settings: Settings;
  registry: Registry;
  rest: REST;
  backups: BackupFolder | null;
  application?: APIApplication;
  database?: Inspection;
  isRunning?: boolean;
}

async function checkToken(context: DoctorContext): Promise<string> {
  const { settings, rest } = context;
  if (!settings.token) throw noToken();
  const gateway = await retryingQuickly(() => fetchGateway(rest));
  context.application = await retryingQuickly(() => fetchApplication(rest));
  const { remaining, total, reset_after: renewal } = gateway.session_start_limit;
  const needed = settings.shards === 'auto' ? gateway.shards : settings.shards.ids.length;
  if (spareLogins(gateway) < needed) throw tooFewLogins(remaining, renewal);
  return `It is ${context.application.name}'s, with ${remaining} of ${total} logins left today.`;
}

async function checkIntents(application: APIApplication, { typedGuesses }: Settings): Promise<string> {
  checkApplication(application, typedGuesses === true);
  if (typedGuesses === false) return 'No privileged intent is needed.';
  return mayReadChat(application)
    ? 'Message Content is on, for typed guesses.'
    : 'Message Content is off, so typed guesses are too. Nothing else needs it.';
}

async function checkCommands(
  { rest, settings, registry, database }: DoctorContext,
  application: string,
): Promise<string> {
  const { commandScope: scope } = settings;
  const listed = await retryingQuickly(() =>
    listCommands(rest, application, scope).catch((error: unknown) => {
      if (scope && isNotInServer(error)) return null;
      throw error;
    }),
  );
  if (!listed) throw notInServer(inviteLinks(application).basic);
  const wanted = [
    ...wantedPaths(registry.commands),
    ...registry.plainCommands.map(({ definition }) => `/${definition.name}`),
  ];
  const registered = [...pathsOf(listed), ...listed.map(({ name }) => `/${name}`)];
  const missing = wanted.filter((command) => !registered.includes(command));
  if (missing.length > 0) {
    const which = missing.length === wanted.length ? 'None is' : `${missing.join(', ')}: not`;
    throw new OperatorError(`${which} registered yet: start guess-bot, which registers them.`);
  }
  const recorded = database?.meta?.commandsIn;
  if (recorded && recorded !== (scope ?? GLOBAL)) {
    throw new OperatorError(
      'They are listed twice, in one server and globally: start guess-bot, which clears one list.',
    );
  }
  return `All ${wanted.length} are registered ${scope ? 'in one server' : 'globally'}.`;
}

async function checkDatabase(context: DoctorContext): Promise<string> {
  const { settings, registry, rest, backups, application } = context;
  context.database = await inspect(settings.databaseUrl);
  const { location, meta } = context.database;
  const file = sqlitePathOf(settings.databaseUrl);
  if (file !== null) await checkRoom(file);
  if (!meta) {
    if (application && !settings.allowsEmptyDatabase) {
      const hasRun = await retryingQuickly(() => hasRunBefore(rest, application.id, settings, registry));
      const loss = hasRun && (await describeLoss(settings, application.id, backups));
      if (loss) throw lostDatabaseError(loss);
    }
    return `${location} is new, and will be set up at the first start.`;
  }
  if (application) checkOwner(meta, application.id, PROGRAM);
  context.isRunning = await isInUse(settings.databaseUrl);
  const upgrade = meta.format < FORMAT_VERSION ? ', and will be upgraded at the next start' : '';
  return `${location} is sound${upgrade}.${context.isRunning ? ' A bot is running on it, so a second start would be refused.' : ''}`;
}

async function checkBackups({ settings, backups, database }: DoctorContext): Promise<string> {
  if (!backups) return 'They are off, so back up by other means.';
  const nearest = await checkFolder(backups.path).catch((error: unknown) => {
    throw new OperatorError(
      `Cannot write to ${backups.path} (${codeOf(error) || messageOf(error)}): set BACKUP_DIR to a folder that this user may write to.`,
    );
  });
  const meta = database?.meta;
  await checkRoomForBackup(nearest, meta ? sqlitePathOf(settings.databaseUrl) : null);
  if (meta?.backupProblem) throw new OperatorError(`The latest daily backup failed. ${meta.backupProblem}`);
  const newest = meta && (await newestOfDatabase(backups, meta.id, sourceOf(database)));
  return newest
    ? `The last is from ${describeBackup(newest)}, in ${newest.file}.`
    : `There is none yet in ${backups.path}.`;
}

async function checkPort(address: { host: string; port: number }, isRunning = false): Promise<string> {
  const server = createServer();
  try {
    await once(server.listen(address), 'listening');
    server.close();
    return `Port ${address.port} is free.`;
  } catch (error) {
    if (isRunning && codeOf(error) === 'EADDRINUSE')
      return `Port ${address.port} is in use, as the running bot's would be.`;
    throw cannotListen(address, error);
  }
}

/** Runs every check. It changes nothing and never logs in to the gateway, so it is safe beside a running bot. */
export async function runDoctor(settings: Settings, registry: Registry, now: () => number): Promise<boolean> {
  const rest = createRest({ token: settings.token ?? '', apiUrl: settings.apiUrl });
  const context: DoctorContext = { settings, registry, rest, backups: backupFolderOf(settings, now) };
  let isWell = true;
  async function report(what: string, finding: Promise<string>): Promise<void> {
    try {
      console.log(`ok    ${what}: ${await finding}`);
    } catch (error) {
      console.log(`FAIL  ${what}: ${messageOf(error)}`);
      isWell = false;
    }
  }

  await report('Token', checkToken(context));
  await report('Database', checkDatabase(context));
  await report('Backups', checkBackups(context));
  if (settings.health) await report('Health', checkPort(settings.health, context.isRunning));
  const { application } = context;
  if (!application) {
    console.log("skip  The portal's switches and the commands: these need Discord to accept the token.");
    return false;
  }
  await report('Intents', checkIntents(application, settings));
  await report('Commands', checkCommands(context, application.id));
  await report('Invites', checkInvites(application));
  for (const note of portalNotes(application)) console.log(`note  ${note}`);
  return isWell;
}
