import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase, startPostgres } from '../scripts/lib/postgres.ts';
import { DAY } from '../src/rules/time.ts';
import type { Channel } from '../src/sandbox/loopback/model.ts';
import { openArena, scratchFolder } from './arena.ts';
import { type Finding, LONG_GAME, ms, seconds, timed, upTo } from './measure.ts';
import { seed } from './scale.ts';

const PLAYERS = 200_000;
const GUESSERS = 20;
const THINKING_TIME = 50;

/** Twenty people guess without a break while a day turns, and with it the daily backup comes due. */
async function duringBackup(name: string, databaseUrl: string): Promise<Finding[]> {
  const backupPath = scratchFolder();
  const complete = (): string[] => readdirSync(backupPath).filter((file) => file.endsWith('.gz'));
  await seed(databaseUrl, PLAYERS);
  const first = await openArena('guess-bot', 10, { databaseUrl, backupPath });
  while (complete().length < 1) await sleep(100);
  await first.close();

  const arena = await openArena('guess-bot', 10, { databaseUrl, backupPath });
  const channels = upTo(10).map(arena.newChannel);
  let slowest = 0;
  let isOver = false;
  const playing = upTo(GUESSERS).map(async (index) => {
    while (!isOver) {
      const player = arena.newPlayer(channels[index % 10] as Channel);
      await arena.command(player, `/guess start ${LONG_GAME}`);
      for (let guess = 1; guess < 100 && !isOver; guess++) {
        const time = await timed(() => arena.guess(player, guess));
        slowest = Math.max(slowest, time);
        await sleep(THINKING_TIME);
      }
    }
  });
  await sleep(5000);
  const [usual, before] = [slowest, arena.residentMegabytes()];
  slowest = 0;
  const took = await timed(async () => {
    arena.skip(DAY);
    while (complete().length < 2) await sleep(100);
  });
  isOver = true;
  await Promise.all(playing);
  const peak = arena.peakMegabytes();
  const size = statSync(join(backupPath, complete()[0] ?? '')).size / 2 ** 20;
  await arena.close();
  rmSync(backupPath, { recursive: true });
  return [
    {
      measure: `The slowest guess during the daily backup of 200,000 players, on ${name}`,
      result: `${ms(slowest)}, and ${ms(usual)} before it; it took ${seconds(took)}, and made ${size.toFixed(1)} MB`,
      target: 'under 250 ms',
      met: slowest < 250,
    },
    {
      measure: 'Memory at the peak of that play and backup',
      result: `${peak} MB, and ${Math.round(before)} MB before the backup`,
      target: 'within 256 MB',
      met: peak <= 256,
    },
  ];
}

export async function backup(): Promise<Finding[]> {
  const folder = scratchFolder();
  const findings = await duringBackup('SQLite', `sqlite://${folder}/bench.sqlite`);
  rmSync(folder, { recursive: true });
  if (!process.env.POSTGRES_BIN) return findings;
  const postgres = await startPostgres(process.env.POSTGRES_BIN);
  return [
    ...findings,
    ...(await duringBackup('PostgreSQL', await createDatabase(postgres.url)).finally(postgres.remove)),
  ];
}
