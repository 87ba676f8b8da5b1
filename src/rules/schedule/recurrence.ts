import { DAY } from '../time.ts';
import { momentsAt, wallTime } from './wall-clock.ts';

export const REPEATS = ['daily', 'weekly'] as const;
export type Repeat = (typeof REPEATS)[number];

const PERIODS: Record<Repeat, number> = { daily: DAY, weekly: 7 * DAY };

/**
 * The first run later than `after` that keeps the wall time of `first`. A time that comes twice runs at the
 * first of them, and a skipped 02:30 runs at 03:30, so `first` has to stay the schedule's very first run.
 */
export function nextRun(first: number, repeat: Repeat, zone: string, after: number): number {
  if (first > after) return first;
  const period = PERIODS[repeat];
  const start = wallTime(first, zone);
  // One period early, because a skipped time runs later than the wall says.
  for (let count = Math.floor((wallTime(after, zone) - start) / period) - 1; ; count++) {
    const [run] = momentsAt(start + count * period, zone);
    if (run > after) return run;
  }
}
