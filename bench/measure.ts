/** A line of the results table. */
export interface Finding {
  measure: string;
  result: string;
  target?: string;
  met?: boolean;
}

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Runs `work` for each of `count` items, `atOnce` at a time. */
export async function inParallel(
  count: number,
  atOnce: number,
  work: (item: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  await Promise.all(
    upTo(atOnce).map(async () => {
      while (next < count) await work(next++);
    }),
  );
}

/** The median time of each side. They take turns, so that a slow spell of the machine falls on all alike. */
export async function medianTimes<Side>(
  sides: Side[],
  turns: number,
  work: (side: Side, turn: number) => Promise<unknown>,
): Promise<number[]> {
  const times = sides.map((): number[] => []);
  for (const turn of upTo(turns)) {
    for (const [index, side] of sides.entries()) times[index]?.push(await timed(() => work(side, turn)));
  }
  return times.map(median);
}

export const ms = (milliseconds: number): string => `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

export const share = (ours: number, name: string, theirs: number): string =>
  `${ours} against ${name}'s ${theirs}: ${(ours / theirs).toFixed(2)} times`;

/** Two times, and whether the second is within `limit` times the first. */
export function growth(measure: string, [small = 0, large = 0]: number[], limit: number): Finding {
  const result = `${ms(large)} against ${ms(small)}: ${(large / small).toFixed(2)} times`;
  return { measure, result, target: `within ${limit} times`, met: large / small <= limit };
}

/** A range so wide, and lives so many, that no game ends while it is being measured. */
export const LONG_GAME = 'min:1 max:1000000000 lives:100';
