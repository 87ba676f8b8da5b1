import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openHarness } from '../../src/sandbox/harness.ts';
import { openStore } from '../../src/store/store.ts';
import { channelLoad } from './loads/channel.ts';
import { duelLoad } from './loads/duels.ts';
import type { Hear, Load } from './loads/load.ts';
import { seasonLoad } from './loads/seasons.ts';
import { soloLoad } from './loads/solo.ts';
import { builtBot } from './processes.ts';

const SERVERS = 4;
const DUELS_AT_ONCE = 3;
const LONGEST_CATCH_UP = 30_000;

interface CrashReport {
  /** The moves that players were told of. */
  announced: Record<'solo' | 'duels' | 'channel' | 'seasons', number>;
  problems: string[];
}

/** People play without pause, while the built program is killed again and again. `players` are those who play solo. */
export async function crashUnderLoad(
  url: string,
  size: { kills: number; players: number },
): Promise<CrashReport> {
  const harness = await openHarness();
  const { discord } = harness;
  discord.state.channelLimit = null;
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-crash-'));
  const { start } = builtBot(harness, { folder, env: { DATABASE_URL: url } });
  const announced = { solo: 0, duels: 0, channel: 0, seasons: 0 };
  const problems: string[] = [];
  const loads = Array.from({ length: SERVERS }, () => harness.addServer('Load')).flatMap((server): Load[] => {
    const venue = (kind: keyof typeof announced) => ({
      ...server,
      discord,
      onMove() {
        announced[kind] += 1;
      },
      complain(problem: string) {
        problems.push(problem);
      },
    });
    return [
      soloLoad(venue('solo'), size.players / SERVERS),
      ...Array.from({ length: DUELS_AT_ONCE }, () => duelLoad(venue('duels'))),
      channelLoad(venue('channel')),
      seasonLoad(venue('seasons')),
    ];
  });

  let spareRounds = 3;
  for (let kill = 0; kill < size.kills; kill++) {
    const bot = await start();
    // The wait after death lets the replies that were already on the wire arrive, and count as announced.
    const dead = bot.exited.then(() => sleep(100, null));
    // A player who gets no answer stops for this round, as when a slow machine misses Discord's three seconds.
    let hasSomeoneStopped = false;
    const hear: Hear = async ({ shown }) => {
      const heard = await Promise.race([shown.catch(() => null), dead]);
      if (!heard) hasSomeoneStopped = true;
      return heard?.message?.content;
    };
    const playing = Promise.all(loads.map((load) => load.play(hear)));
    const enough = announced.solo + 2 * size.players;
    const isUnderWay = (): boolean => announced.solo >= enough && Object.values(announced).every(Boolean);
    while (!isUnderWay() && !hasSomeoneStopped && problems.length === 0) await sleep(10);
    if (hasSomeoneStopped && spareRounds-- > 0) kill -= 1;
    // Spread over the phases of a commit, and the same on every run.
    await sleep(Math.abs(kill * 137) % 400);
    await bot.stop('SIGKILL');
    await playing;
    const store = await openStore(url, { shards: 'auto' });
    for (const load of loads) await load.audit(store);
    await store.close();
  }

  const owed = (): string[] => loads.flatMap((load) => load.owed?.() ?? []);
  const bot = owed().length > 0 ? await start() : null;
  for (let waited = 0; owed().length > 0 && waited < LONGEST_CATCH_UP; waited += 100) await sleep(100);
  await bot?.stop();
  await discord.close();
  rmSync(folder, { recursive: true });
  return { announced, problems: [...problems, ...owed()] };
}
