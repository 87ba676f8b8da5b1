import { fileURLToPath } from 'node:url';
import type { Bot, Identity } from '../discord/bot.ts';
import { ownerOf } from '../discord/connection/shards.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { createLog } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import type { Fault } from '../fault.ts';
import { openStore } from '../store/store.ts';
import { isInteractive } from './console.ts';
import { showMigration } from './migration.ts';
import { ownCommand } from './own-command.ts';
import { NO_PROXY_SUPPORT, type Settings } from './settings.ts';

/** Found from the built program, which is in dist. */
const MANUAL = fileURLToPath(new URL('../docs/hosting.md', import.meta.url));

function greet({ name, invites: { basic, withPrizes } }: Identity): void {
  console.log(`${name} is ready. Invite it to a server, then type /guess start:
  ${basic}
Or, to let it give roles to finders and champions, and as tournament prizes:
  ${withPrizes}`);
  if (!isInteractive()) return;
  const how = process.platform === 'linux' ? `run \`${ownCommand()} systemd\`, or see` : 'see';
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
  const log = createLog(settings.logLevel);
  if (settings.ignoredProxy) console.error(`${settings.ignoredProxy} is set, but ${NO_PROXY_SUPPORT}.`);
  let end: (fault?: Error) => void = () => {};
  const ended = new Promise<Error | undefined>((resolve) => {
    end = resolve;
  });
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => end());

  // The store comes first: its lock refuses a second copy before that costs a login.
  const opening = openStore(settings.databaseUrl, {
    shards: settings.shards,
    onFault: end,
    onMigration: showMigration(),
  });
  // An upgrade of the stored data may take minutes, and is safe to stop at any point.
  const store = await Promise.race([opening, ended.then((fault) => (fault ? opening : null))]);
  if (!store) return;
  let bot: Bot | undefined;
  try {
    const isConnected = (): boolean => Boolean(bot?.isConnected() && bot.hasCommands());
    const vitals = { isConnected, isShedding: () => bot?.isShedding() ?? false, probeDatabase: store.probe };
    const isWatched = settings.health || settings.hostPort;
    const health = isWatched ? await (await import('./health.ts')).serveHealth(settings, vitals) : undefined;
    const services = { ...outside, store, owns: ownerOf(settings.shards) };
    // Loaded only now, so that a fault above is reported without first waiting a second for discord.js.
    const [{ startBot }, registry] = await Promise.all([import('../discord/bot.ts'), loadRegistry()]);
    // Whoever started the bot is told in plain words what it is waiting for. Later there is only the log.
    let told: Set<string> | null = new Set();
    function tell({ message }: Fault): void {
      if (told?.has(message) === false) console.error(message);
      told?.add(message);
    }
    bot = startBot({
      ...settings,
      registry,
      services,
      log,
      onFault: end,
      onObstacle: tell,
      onHandled: health?.observe,
      onShed: health?.countShed,
    });
    bot.ready.then((identity) => {
      told = null;
      log.info({ shards: settings.shards }, 'ready');
      greet(identity);
    }, end);
    const fault = await ended;
    if (!told) log.info('stopping');
    health?.close();
    await bot.stop();
    if (fault) throw fault;
  } finally {
    await store.close();
  }
}
