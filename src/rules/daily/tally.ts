import type { IsGone, Person } from '../hunt.ts';

const BEST_KEPT = 3;
/** Yesterday's puzzle may still be finished today, and its run needs the day before. */
const DAYS_KEPT = 3;

export interface Solver extends Person {
  guesses: number;
  time: number;
}

export interface TalliedDay {
  day: number;
  date: string;
  played: number;
  best: Solver[];
  /** The days in a row, up to this one, on which someone played. */
  run: number;
}

/** How a server's latest puzzles went. A player's own record forgets yesterday as soon as they play today. */
export interface Tally {
  days: TalliedDay[];
}

export function withPlayer({ days }: Tally, { day, date }: Pick<TalliedDay, 'day' | 'date'>): Tally {
  const known = days.find((one) => one.day === day) ?? { day, date, played: 0, best: [], run: 1 };
  const sorted = [...days.filter((one) => one !== known), { ...known, played: known.played + 1 }].sort(
    (one, other) => one.day - other.day,
  );
  const counted: TalliedDay[] = [];
  for (const one of sorted) {
    const before = counted.at(-1);
    counted.push(before?.day === one.day - 1 ? { ...one, run: before.run + 1 } : one);
  }
  return { days: counted.slice(-DAYS_KEPT) };
}

export const withSolver = ({ days }: Tally, day: number, solver: Solver): Tally => ({
  days: days.map((one) => {
    const best = [...one.best, solver].sort((a, b) => a.guesses - b.guesses || a.time - b.time);
    return one.day === day ? { ...one, best: best.slice(0, BEST_KEPT) } : one;
  }),
});

export const tallyWithout = ({ days }: Tally, isGone: IsGone): Tally => ({
  days: days.map((one) => ({ ...one, best: one.best.filter(({ user }) => !isGone(user)) })),
});
