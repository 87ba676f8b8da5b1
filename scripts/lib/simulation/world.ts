import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { registry } from '../../../commands/index.ts';
import { type Bot, startBot } from '../../../src/discord/bot.ts';
import { createLog } from '../../../src/discord/log.ts';
import { fairDice } from '../../../src/engine/services.ts';
import { startLoopback } from '../../../src/sandbox/loopback/index.ts';
import type { Interceptor } from '../../../src/sandbox/loopback/rest.ts';
import { openStore, type Store } from '../../../src/store/store.ts';

/** Every number is this, so that the players know how to win. */
export const SECRET = 8;

/** A Sunday, four minutes before a weekly season ends. */
const BEGINS = Date.parse('2027-03-14T23:56:00Z');

/** The real bot and client on a loopback Discord, with a clock that moves only when it is told to. */
export async function openWorld() {
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-simulation-'));
  const url = `sqlite://${folder}/guess.sqlite`;
  const weather = { time: BEGINS, interfere: null as Interceptor | null };
  const now = (): number => weather.time;
  const discord = await startLoopback({
    now,
    intercept: async (request, proceed) =>
      weather.interfere ? weather.interfere(request, proceed) : proceed(),
  });
  discord.state.channelLimit = null;
  const guild = discord.addGuild('Simulation');
  let running: { bot: Bot; store: Store } | null = null;

  async function start(): Promise<void> {
    const store = await openStore(url, { shards: 'auto' });
    const bot = startBot({
      token: discord.state.token,
      apiUrl: discord.apiUrl,
      shards: 'auto',
      typedGuesses: false,
      commandScope: null,
      registry,
      services: { store, now, dice: { ...fairDice, secret: () => SECRET }, owns: () => true },
      log: createLog('silent'),
      onFault: () => {},
    });
    running = { bot, store };
    await bot.ready;
  }

  async function stop(): Promise<void> {
    await running?.bot.stop();
    await running?.store.close();
    running = null;
  }

  await start();
  return {
    url,
    weather,
    discord,
    guild,
    start,
    stop,
    catchUp: async () => running?.bot.catchUp(),
    async untilConnected(): Promise<void> {
      while (running && !running.bot.isConnected()) await sleep(20);
    },
    async close(): Promise<void> {
      await stop();
      await discord.close();
      rmSync(folder, { recursive: true });
    },
  };
}

export type World = Awaited<ReturnType<typeof openWorld>>;
