import { type Arena, EARLIER_PROGRAM, type Player } from './arena.ts';
import { type Finding, median, share, upTo } from './measure.ts';
import { guessesPerSecond, rates, side } from './throughput.ts';

/** Processes of one build differ by a few hundredths, so each build is started this many times. */
const STARTS = 3;

async function measureOnce(): Promise<{ rate: number; megabytes: number }[]> {
  const sides = [await side('guess-bot'), await side('earlier')];
  const samples = new Map<Arena, number[]>(sides.map(({ arena }) => [arena, []]));
  async function play(arena: Arena, players: Player[], round: number): Promise<number> {
    const rate = await guessesPerSecond(arena, players, round);
    samples.get(arena)?.push(arena.residentMegabytes());
    return rate;
  }
  try {
    const measured = await rates(sides, play);
    return sides.map(({ arena }, index) => ({
      rate: measured[index] ?? 0,
      megabytes: Math.round(median(samples.get(arena) ?? [])),
    }));
  } finally {
    for (const { arena } of sides) await arena.close();
  }
}

/** What the other languages cost those who play in English, beside a build from before there were any. */
export async function languages(): Promise<Finding[]> {
  if (!EARLIER_PROGRAM) return [];
  const runs: Awaited<ReturnType<typeof measureOnce>>[] = [];
  for (const _start of upTo(STARTS)) runs.push(await measureOnce());
  const mediansOf = (figure: 'rate' | 'megabytes') =>
    upTo(2).map((index) => median(runs.map((run) => run[index]?.[figure] ?? 0)));
  const [rate = 0, earlierRate = 0] = mediansOf('rate');
  const [memory = 0, earlierMemory = 0] = mediansOf('megabytes');
  return [
    {
      measure: 'Guesses a second in English, beside a build with no other language',
      result: share(rate, 'that build', earlierRate),
      target: 'at least 0.95',
      met: rate / earlierRate >= 0.95,
    },
    {
      measure: 'Megabytes of memory meanwhile',
      result: share(memory, 'that build', earlierMemory),
      target: 'within 1.05 times',
      met: memory / earlierMemory <= 1.05,
    },
  ];
}
