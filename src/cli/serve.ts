import type { Bot } from '../discord/bot.ts';
import { ownerOf } from '../discord/connection/shards.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { createLog } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { messageOf } from '../fault.ts';
import { openStore } from '../store/store.ts';
import type { Settings } from './settings.ts';

function greet({ name, invites, registrationError }: Bot, { commandScope }: Settings): void {
  const { basic, withPrizes } = invites;
  if (registrationError) {
    const advice = commandScope
      ? 'invite the bot to the server in DISCORD_GUILD_ID, or correct that setting'
      : 'start again later';
    console.error(`The commands could not be registered (${messageOf(registrationError)}): ${advice}.`);
  }
  console.log(`${name} is ready. Invite it to a server, then type /guess start:
  ${basic}
Or, to let it give roles as tournament prizes:
  ${withPrizes}`);
}

/** Runs the bot until a signal asks it to stop, or a fault makes it. */
export async function serve(
  settings: Settings & { token: string },
  loadRegistry: () => Promise<Registry>,
  outside: Pick<Services, 'now' | 'dice'>,
): Promise<void> {
  const log = createLog(settings.logLevel);
  let end: (fault?: Error) => void = () => {};
  const ended = new Promise<Error | undefined>((resolve) => {
    end = resolve;
  });
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => end());

  // The store comes first: its lock refuses a second copy before that costs a login.
  const store = await openStore(settings.databaseUrl, { shards: settings.shards, onFault: end });
  let bot: Bot | undefined;
  try {
    const vitals = { isConnected: () => bot?.isConnected() ?? false, probeDatabase: store.probe };
    const health =
      settings.health && (await (await import('./health.ts')).serveHealth(settings.health, vitals));
    const services = { ...outside, store, owns: ownerOf(settings.shards) };
    // Loaded only now, so that a fault above is reported without first waiting a second for discord.js.
    const [{ startBot }, registry] = await Promise.all([import('../discord/bot.ts'), loadRegistry()]);
    const starting = startBot({
      ...settings,
      registry,
      services,
      log,
      onFault: end,
      onHandled: health?.observe,
    });
    bot = await Promise.race([starting, ended.then(() => undefined)]);
    if (bot) {
      log.info({ shards: settings.shards }, 'ready');
      greet(bot, settings);
    }
    const fault = await ended;
    log.info('stopping');
    health?.close();
    await bot?.stop();
    if (fault) throw fault;
  } finally {
    await store.close();
  }
}
