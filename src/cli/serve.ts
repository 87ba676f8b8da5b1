import { fileURLToPath } from 'node:url';
import type { Bot } from '../discord/bot.ts';
import { ownerOf } from '../discord/connection/client.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { createLog, openLogOutput } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { DeletedDatabase, type OperatorError } from '../errors.ts';
import { inspect } from '../store/open.ts';
import { openStore, type Store } from '../store/store.ts';
import { isInteractive, onStopRequest, PROGRAM, showMigration } from './console.ts';
import { type BackupTarget, newestBackupOf, rescue, startDailyBackups } from './daily-backups.ts';
import type { Health } from './health.ts';
import { backupFolderOf, NO_PROXY_SUPPORT, type Settings, usualBackupPath } from './settings.ts';

/** The hosting guide's path, relative to the built program in dist. */
const MANUAL = fileURLToPath(new URL('../docs/hosting.md', import.meta.url));

function greet({ name, readsChat, invites: { basic, withPrizes } }: Awaited<Bot['ready']>): void {
  console.log(`${name} is ready, with typed guesses ${readsChat ? 'on' : 'off'}. Invite it to a server, then type /guess start:
  ${basic}
Or, to let it give roles to finders and champions, and as tournament prizes:
  ${withPrizes}`);
  if (!isInteractive()) return;
  const how = process.platform === 'linux' ? `run \`${PROGRAM} systemd\`, or see` : 'see';
  console.log(`
Closing this terminal stops the bot, and so does Ctrl-C. Games and scores are kept.
To keep it running, ${how} "Keep it running" in ${MANUAL}`);
}

/** Runs the bot until a signal asks it to stop, or a fault makes it. */
export async function serve(
  settings: Settings & { token: string },
  loadRegistry: () => Promise<Registry>,
  outside: Pick<Services, 'now' | 'dice'>,
): Promise<void> {
  const { databaseUrl: url, shards } = settings;
  const log = createLog(settings.logLevel, await openLogOutput());
  if (settings.ignoredProxy) console.error(`${settings.ignoredProxy} is set, but ${NO_PROXY_SUPPORT}.`);
  const stopping = new AbortController();
  let end: (fault?: Error) => void = () => {};
  const ended = new Promise<Error | undefined>((resolve) => {
    end = resolve;
  }).finally(() => stopping.abort());
  onStopRequest(end);
  /** Awaits a startup step, or returns null if a stop comes first. Every step is safe to abandon at any point. */
  const unlessStopped = <Result>(step: Promise<Result>): Promise<Result | null> =>
    Promise.race([step, ended.then((fault) => (fault ? Promise.reject(fault) : null))]);

  // The warnings printed during startup, each only once. Null once the bot is ready, when they go only to the log.
  let printedWarnings: Set<string> | null = new Set();
  function showOperator({ message }: OperatorError): void {
    if (printedWarnings?.has(message) === false) console.error(message);
    printedWarnings?.add(message);
  }

  let store: Store | null = null;
  let bot: Bot | undefined;
  let backups: BackupTarget | null = null;
  let health: Health | undefined;
  let stopBackups: (() => Promise<void>) | undefined;

  async function openHealth(): Promise<Health | undefined> {
    if (!settings.health && !settings.hostPort) return undefined;
    return (await import('./health.ts')).serveHealth(settings, {
      isConnected: () => Boolean(bot?.isConnected() && bot.hasCommands()),
      isShedding: () => bot?.isShedding() ?? false,
      countServers: () => bot?.countServers() ?? 0,
      probeDatabase: () => store?.probe() ?? Promise.reject(new Error('The database is not open yet.')),
      async backupAge() {
        const newest = backups && (await newestBackupOf(backups));
        return newest ? outside.now() - newest.madeAt : null;
      },
    });
  }

  try {
    const found = await unlessStopped(inspect(url));
    if (!found) return;
    // If the port is taken by a copy that is running, the database's lock will say so more clearly.
    health = await openHealth().catch(() => undefined);
    // Loaded only now, so that a fault above is reported without first waiting a second for discord.js.
    const [{ startBot, startBotWithOptionalChat }, { checkStart, describeStart }, registry] =
      await Promise.all([import('../discord/bot.ts'), import('./start.ts'), loadRegistry()]);
    const folder = backupFolderOf(settings, outside.now);
    const lifecycle = { signal: stopping.signal, onWarning: showOperator, onFault: end };
    const checked = await unlessStopped(checkStart(settings, found, folder, registry, lifecycle));
    if (!checked) return;
    const { application } = checked;
    const opening = { shards, application, skipsIntegrityCheck: true, backups: folder, onFault: end };
    store = await unlessStopped(openStore(url, { ...opening, onMigration: showMigration() }));
    if (!store) return;
    health ??= await openHealth();
    const services = { ...outside, store, owns: ownerOf(shards) };
    const meta = await store.changeMeta((known) => ({ application: known.application ?? application }));
    backups = folder && { url, location: found.location, meta, folder };
    console.log(await describeStart(store, found.location, backups));
    if (backups) stopBackups = startDailyBackups(services, backups, log);

    const isChatOptional = settings.typedGuesses === 'auto' && checked.typedGuesses;
    bot = (isChatOptional ? startBotWithOptionalChat : startBot)({
      ...settings,
      ...checked,
      registry,
      services,
      log,
      onFault: end,
      onWarning: showOperator,
      onHandled: health?.observe,
      onShed: health?.countShed,
    });
    bot.ready.then((identity) => {
      printedWarnings = null;
      log.info({ shards }, 'ready');
      greet(identity);
    }, end);
    const fault = await ended;
    if (!printedWarnings) log.info('stopping');
    if (fault instanceof DeletedDatabase) {
      await Promise.all([bot.stop(), stopBackups?.()]);
      bot = undefined;
      throw await rescue(store, folder ?? { path: usualBackupPath(), now: outside.now }, meta);
    }
    if (fault) throw fault;
  } finally {
    health?.close();
    await Promise.all([bot?.stop(), stopBackups?.()]);
    await store?.close();
  }
}
