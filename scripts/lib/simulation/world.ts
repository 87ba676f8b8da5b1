import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { registry } from '../../../commands/index.ts';
import { createLog } from '../../../src/discord/log.ts';
import { fairDice } from '../../../src/engine/services.ts';
import { inProcessBot, openHarness } from '../../../src/sandbox/harness.ts';
import type { Interceptor } from '../../../src/sandbox/loopback/rest.ts';
import { withUpheavals } from '../upheavals.ts';

/** Every number is this, so that the players know how to win. */
export const SECRET = 8;

/** A Sunday, four minutes before a weekly season ends. */
const BEGINS = Date.parse('2027-03-14T23:56:00Z');

/** The real bot and client on a loopback Discord, with a clock that moves only when it is told to. */
export async function openWorld() {
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-simulation-'));
  const url = `sqlite://${folder}/guess.sqlite`;
  const network = { interfere: null as Interceptor | null };
  const harness = await openHarness({
    now: () => BEGINS,
    intercept: async (request, proceed) =>
      network.interfere ? network.interfere(request, proceed) : proceed(),
  });
  const discord = withUpheavals(harness.discord);
  discord.state.channelLimit = null;
  const server = harness.addServer('Simulation');
  const dice = { ...fairDice, secret: () => SECRET };
  const bot = inProcessBot(harness, { databaseUrl: url, registry, dice, log: createLog('silent') });
  await bot.start();
  return {
    ...harness,
    discord,
    ...server,
    ...bot,
    url,
    network,
    async close(): Promise<void> {
      await bot.stop();
      await discord.close();
      rmSync(folder, { recursive: true });
    },
  };
}

export type World = Awaited<ReturnType<typeof openWorld>>;
