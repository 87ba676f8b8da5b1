import { rmSync, statSync } from 'node:fs';
import { todayOn } from '../src/rules/calendar.ts';
import { NO_SEASON, newPlayer } from '../src/rules/scoring.ts';
import type { Channel } from '../src/sandbox/loopback/model.ts';
import { keys } from '../src/store/keys.ts';
import { openDatabase } from '../src/store/open.ts';
import { openArena, scratchFolder, serverId, userId } from './arena.ts';
import { type Finding, growth, medianTimes, ms, upTo } from './measure.ts';

const SERVERS = 10;
const SEED_CHUNK = 1000;
const TURNS = 300;

/** Player `n` is in server `n % servers`, and has fewer points than every player before, in its first season too. The last are blocked. */
export async function seed(url: string, players: number, servers = SERVERS, blocked = 0): Promise<void> {
  const { database, keyv } = await openDatabase(url, { shards: 'auto' });
  const { week, month } = todayOn({ zone: 'UTC', pinned: null }, Date.now());
  if (database.file) await database.write('PRAGMA cache_size = -1000000');
  await database.write('BEGIN');
  for (let first = 0; first < players; first += SEED_CHUNK) {
    const entries = upTo(SEED_CHUNK).map((offset) => {
      const index = first + offset;
      const [place, user, points, wins] = [
        serverId(index % servers),
        userId(index),
        players - index,
        1 + (index % 97),
      ];
      const scores = {
        points,
        wins,
        played: wins,
        bestStreak: 1 + (index % 13),
        distribution: [0, 0, 0, wins],
      };
      const seasons = {
        odd: { season: 1, points, reachedAt: 1, days: [] },
        even: NO_SEASON,
      };
      const periods = { week: { id: week, points }, month: { id: month, points }, seasons };
      return {
        key: keys.player(place, user),
        value: {
          ...newPlayer(place, user),
          name: `player ${index}`,
          blocked: index >= players - blocked,
          ...scores,
          ...periods,
        },
      };
    });
    await keyv.setMany(entries);
  }
  await database.write('COMMIT');
  await database.close();
}

async function seededBot(folder: string, size: number) {
  const path = `${folder}/${size}.sqlite`;
  await seed(`sqlite://${path}`, size);
  const arena = await openArena('guess-bot', SERVERS, { databaseUrl: `sqlite://${path}` });
  const channels = upTo(SERVERS).map(arena.newChannel);
  const stored = (index: number) => arena.newPlayer(channels[index % SERVERS] as Channel, userId(index));
  // Spread over the whole table, and each used once, so that none is in memory.
  const spread = (turn: number) => stored(Math.floor((turn * size) / TURNS) + (turn % SERVERS));
  return { arena, size, stored, spread, megabytes: statSync(path).size / 2 ** 20 };
}

export async function scale(): Promise<Finding[]> {
  const folder = scratchFolder();
  const sides = [await seededBot(folder, 10_000), await seededBot(folder, 1_000_000)];
  // Neighbours take turns, because one person may not ask for so many boards.
  const topTen = await medianTimes(sides, TURNS, ({ arena, stored }, turn) =>
    arena.command(stored(turn % (10 * SERVERS)), '/guess leaderboard'),
  );
  const rankAt = (depth: number) =>
    medianTimes(sides.slice(1), 50, ({ arena, stored, size }, turn) =>
      arena.command(stored(size * depth - 1 - turn * SERVERS), '/guess leaderboard'),
    );
  const ownRank = (who: string, [time = 0]: number[]): Finding => ({
    measure: `Leaderboard with own rank, for the ${who} of 100,000`,
    result: ms(time),
    target: 'under 20 ms',
    met: time < 20,
  });
  const ranks = [ownRank('middle', await rankAt(0.5)), ownRank('last', await rankAt(1))];
  const start = await medianTimes(sides, TURNS, ({ arena, spread }, turn) =>
    arena.command(spread(turn), '/guess start max:1000'),
  );
  const guess = await medianTimes(sides, TURNS, ({ arena, spread }, turn) => arena.guess(spread(turn), 1));
  for (const { arena } of sides) await arena.close();
  rmSync(folder, { recursive: true });
  const large = sides[1];
  return [
    growth('Guess latency, at 1,000,000 stored players against 10,000', guess, 1.5),
    growth("The same for a start, which reads the player's record from disk", start, 1.5),
    growth('The same for the top ten', topTen, 1.5),
    ...ranks,
    {
      measure: 'File size and start-up, at 1,000,000 stored players',
      result: `${large?.megabytes.toFixed(0)} MB, ${ms(large?.arena.startUp ?? 0)}`,
    },
  ];
}
