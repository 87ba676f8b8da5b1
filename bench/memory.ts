import type { Channel } from '../src/sandbox/loopback/model.ts';
import { type Contestant, openArena } from './arena.ts';
import { type Finding, inParallel, median, upTo } from './measure.ts';

const PLAYERS = 200_000;
const SERVERS = 50;
const SAMPLES = 40;

/** Resident memory in each quarter of the run. It is a median, since a garbage collector makes it saw up and down. */
async function quarters(contestant: Contestant): Promise<number[]> {
  const arena = await openArena(contestant, SERVERS);
  const channels = upTo(SERVERS).map(arena.newChannel);
  const samples: number[] = [];
  while (samples.length < SAMPLES) {
    await inParallel(PLAYERS / SAMPLES, 100, async (index) => {
      const player = arena.newPlayer(channels[index % SERVERS] as Channel);
      await arena.command(player, '/guess start');
      await arena.guess(player, 10);
    });
    samples.push(arena.residentMegabytes());
  }
  await arena.close();
  return upTo(4).map((quarter) =>
    Math.round(median(samples.slice((quarter * SAMPLES) / 4, ((quarter + 1) * SAMPLES) / 4))),
  );
}

export async function memory(): Promise<Finding[]> {
  const ours = await quarters('guess-bot');
  const bare = await quarters('bare');
  const [, half = 0, , end = 0] = ours;
  const ratio = end / (bare[3] ?? 0);
  return [
    {
      measure: 'Memory after 200,000 different players',
      result: `${end} MB against the bare bot's ${bare[3]}: ${ratio.toFixed(2)} times`,
      target: 'within 1.3 times',
      met: ratio <= 1.3,
    },
    {
      measure: 'The same, by quarters of the run',
      result: `${ours.join(', ')} MB`,
      target: 'flat (within 5% from halfway)',
      met: end <= half * 1.05,
    },
  ];
}
