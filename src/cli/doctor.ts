import { once } from 'node:events';
import { createServer } from 'node:net';
import { type APIApplication, ApplicationFlags, ApplicationIntegrationType, OAuth2Scopes } from 'discord.js';
import { createRest, ownerOf } from '../discord/connection/client.ts';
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
import { codeOf, messageOf, OperatorError } from '../errors.ts';
import { checkRoomForBackup } from '../store/backup/file.ts';
import { backupsIn, sourceOf } from '../store/backup/folder.ts';
import { isOf } from '../store/backup/retention.ts';
import { FORMAT_VERSION } from '../store/codec.ts';
import { checkFolder, checkRoom } from '../store/disk.ts';
import { DIRECT } from '../store/keys.ts';
import { countPurges, findRival, type Inspection, inspect, sqlitePathOf } from '../store/open.ts';
import { pluralize } from './console.ts';
import { describeBackup, missingBackup } from './daily-backups.ts';
import { cannotListen } from './health.ts';
import { backupFolderOf, noToken, type Settings } from './settings.ts';
import { type Checking, checkData, lostDatabaseError } from './start.ts';

// Checks a switch in Discord's portal that lets the bot start, but keeps anyone from adding it.

async function checkInvites({ id, bot_require_code_grant: needsGrant }: APIApplication): Promise<string> {
  const { basic, withPrizes } = inviteLinks(id);
  if (!needsGrant)
    return `The second link also lets the bot give roles.\n        ${basic}\n        ${withPrizes}`;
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
interface DoctorContext extends Checking {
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
  const { application, settings } = context;
  const { databaseUrl, shards } = settings;
  context.database = await inspect(databaseUrl);
  const { location, meta } = context.database;
  const file = sqlitePathOf(databaseUrl);
  if (file !== null) await checkRoom(file);
  const loss = application && (await checkData(context, context.database, application.id));
  if (loss) throw lostDatabaseError(loss);
  if (!meta) return `${location} is new, and will be set up at the first start.`;
  const rival = await findRival(databaseUrl, shards);
  if (rival && !rival.isSame) throw rival.refusal;
  context.isRunning = rival !== null;
  const purges = await countPurges(databaseUrl);
  return [
    `${location} is sound${meta.format < FORMAT_VERSION ? ', and will be upgraded at the next start' : ''}.`,
    rival && 'A bot is running on it, so a second start would be refused.',
    purges > 0 && `The data of ${pluralize(purges, 'server')} that removed the bot waits to be deleted.`,
  ]
    .filter(Boolean)
    .join(' ');
}

async function checkBackups({ settings, backups, database }: DoctorContext): Promise<string> {
  if (!backups) return 'They are off, so back up by other means.';
  const nearest = await checkFolder(backups.path).catch((error: unknown) => {
    throw new OperatorError(
      `Cannot write to ${backups.path} (${codeOf(error) || messageOf(error)}): set BACKUP_DIR to a folder that this user may write to.`,
    );
  });
  if (!ownerOf(settings.shards)(DIRECT)) return 'The process with shard 0 makes them.';
  const meta = database?.meta;
  await checkRoomForBackup(nearest, meta ? sqlitePathOf(settings.databaseUrl) : null);
  const missing = meta && missingBackup(backups, meta);
  if (missing) throw new OperatorError(missing);
  const isOwn = meta ? isOf({ id: meta.id ?? '', source: sourceOf(database) }) : () => true;
  const copies = (await backupsIn(backups)).filter((copy) => copy.isComplete && isOwn(copy));
  const [newest] = copies;
  if (!newest) return `There is none yet in ${backups.path}.`;
  if (meta) return `The last is from ${describeBackup(newest)}, in ${newest.file}.`;
  // With no database to say which are its own, the operator is shown them all.
  const listed = copies.map(
    (copy) => `        ${describeBackup(copy)}  ${copy.file}${copy.hasPlayers ? '' : ' (no players)'}`,
  );
  return [`${backups.path} holds these, newest first:`, ...listed].join('\n');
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
  const backups = backupFolderOf(settings, now);
  const context: DoctorContext = { settings, registry, rest, backups, retry: retryingQuickly };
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
  const lastProblem = context.backups && context.database?.meta?.backupProblem;
  if (lastProblem) console.log(`note  ${lastProblem}`);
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
