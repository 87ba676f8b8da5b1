import * as z from 'zod/mini';
import type { IsGone } from '../hunt.ts';
import { int, locationSchema, maybeInt, personSchema, text } from '../schema.ts';
import { DAY, HOUR, momentsAt, wallTime } from '../time.ts';

export const USUAL_TIME = 9 * HOUR;
export const MOST_REMINDED = 50;
export const REMINDED_FOR_DAYS = 7;
export const RESTS_AFTER_DAYS = 3;

/** The message that calls a server to the puzzle each day. */
export const dailyPostSchema = z.extend(locationSchema, {
  /** When it was started, which tells it from an earlier one. */
  since: z._default(int, 0),
  /** The language of whoever started it. */
  language: text,
  /** The time of day to post, in milliseconds since midnight in the server's time zone. */
  time: int,
  /** When it is next posted. Null while paused for inactivity, and 0 if an upgrade has left it to be computed. */
  nextAt: maybeInt,
  /** The puzzle day of its latest message. */
  postedOn: int,
  /** The latest puzzle day on which it was started, or someone played. */
  activeOn: int,
  /** `day` is when they asked or last played. It is kept here, since a reset wipes a player's own record. */
  reminders: z.array(z.object({ user: text, day: int })),
});
export type DailyPost = z.infer<typeof dailyPostSchema>;

/** The first moment after now at which a zone's clocks show this time. */
export function nextTimeOfDay(time: number, zone: string, now: number): number {
  const midnight = Math.floor(wallTime(now, zone) / DAY) * DAY;
  const [today] = momentsAt(midnight + time, zone);
  return today > now ? today : momentsAt(midnight + DAY + time, zone)[0];
}

/** Formats a time of day, such as `09:00`. */
export const writeTimeOfDay = (time: number): string => new Date(time).toISOString().slice(11, 16);

const BEST_KEPT = 3;
/** How many days the tally keeps. Yesterday's puzzle may still be finished today, and `run` needs the day before. */
const DAYS_KEPT = 3;

const solverSchema = z.extend(personSchema, { guesses: int, time: int });
type Solver = z.infer<typeof solverSchema>;

const talliedDaySchema = z.object({
  day: int,
  date: text,
  played: int,
  best: z.array(solverSchema),
  /** The days in a row, up to this one, on which someone played. */
  run: int,
});
export type TalliedDay = z.infer<typeof talliedDaySchema>;

/** How a server's latest puzzles went. A player's own record forgets yesterday as soon as they play today. */
export const tallySchema = z.object({ days: z.array(talliedDaySchema) });
export type Tally = z.infer<typeof tallySchema>;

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
