import * as z from 'zod/mini';
import { int, text } from './schema.ts';
import { DAY, wallTime } from './time.ts';

/** A server's days. Puzzle days are numbered without gap or repeat, whatever happens to the time zone. */
export const calendarSchema = z.object({
  zone: text,
  /** Set by a change of zone: puzzle day `day` runs from `beginsAt` to the first midnight at or after `lastsUntil`. */
  pinned: z.nullable(z.object({ day: int, beginsAt: z._default(int, 0), lastsUntil: int })),
});
export type Calendar = z.infer<typeof calendarSchema>;

/** Days from 1970-01-01 to the local date in that zone. */
const localDay = (moment: number, zone: string): number => Math.floor(wallTime(moment, zone) / DAY);

function puzzleDay({ zone, pinned }: Calendar, moment: number): number {
  if (pinned && moment < pinned.beginsAt) return pinned.day - 1;
  const local = localDay(moment, zone);
  return pinned ? pinned.day + Math.max(0, local - localDay(pinned.lastsUntil - 1, zone)) : local;
}

export function todayOn(calendar: Calendar, now: number) {
  const local = localDay(now, calendar.zone);
  const date = new Date(local * DAY);
  return {
    day: puzzleDay(calendar, now),
    // Day 0 was a Thursday, and weeks start on Monday.
    week: Math.floor((local + 3) / 7),
    month: date.getUTCFullYear() * 12 + date.getUTCMonth(),

    /** The local date, as `2026-12-25`. */
    date: date.toISOString().slice(0, 10),
  };
}
/** Where one moment falls on a calendar. */
export type Today = ReturnType<typeof todayOn>;

/** Bisects for the first moment at which `hasCome` is true, because a day may have 23 or 25 hours, or no 00:00. */
export function firstMoment(after: number, by: number, hasCome: (moment: number) => boolean): number {
  let early = after;
  let late = by;
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (hasCome(middle)) late = middle;
    else early = middle;
  }
  return late;
}

/** When the next puzzle day begins. */
export function nextDayAt(calendar: Calendar, now: number): number {
  const today = puzzleDay(calendar, now);
  return firstMoment(now, now + 3 * DAY, (moment) => puzzleDay(calendar, moment) > today);
}

/** Changes the calendar's time zone. Today is never cut short, so nobody gains a puzzle or misses one. */
export function moveToZone(calendar: Calendar, zone: string, now: number): Calendar {
  if (zone === calendar.zone) return calendar;
  const day = puzzleDay(calendar, now);
  const { pinned } = calendar;
  const planned = nextDayAt(calendar, now);
  const lastsUntil = pinned?.day === day ? Math.max(pinned.lastsUntil, now + 1) : planned;
  const stretched = { zone, pinned: { day, beginsAt: 0, lastsUntil } };
  if (nextDayAt(stretched, now) - planned <= DAY / 2) return stretched;
  // The new zone's next midnight is far off, so today ends as planned, and tomorrow is the shorter for it.
  return { zone, pinned: { day: day + 1, beginsAt: planned, lastsUntil: planned + DAY / 2 } };
}
