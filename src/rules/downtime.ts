import * as z from 'zod/mini';
import { type Calendar, nextDayAt, todayOn } from './calendar.ts';
import { type Range, rangeSchema } from './range.ts';
import { int } from './schema.ts';
import { DAY, HOUR, MINUTE } from './time.ts';

// A day on which the bot was out breaks no day streak.

/** When a process last heard from Discord, and the times before that at which it was out. */
export const uptimeSchema = z.object({ seenAt: int, downtimes: z.array(rangeSchema) });

const OUT_FOR = 12 * HOUR;
export const MOST_DAYS_OUT = 3;
/** Long enough for the days out, and for a puzzle that is finished on the day after it was opened. */
const REMEMBERED_FOR = (MOST_DAYS_OUT + 4) * DAY;
const MOST_REMEMBERED = 200;

export function withDowntime(downtimes: Range[], from: number, now: number): Range[] {
  const all = now - from < MINUTE ? downtimes : [...downtimes, { min: from, max: now }];
  const earliest = now - REMEMBERED_FOR;
  return all
    .filter(({ max }) => max > earliest)
    .map(({ min, max }) => ({ min: Math.max(min, earliest), max }))
    .slice(-MOST_REMEMBERED);
}

/** The puzzle days on which the bot was out for twelve hours or more. */
export function daysOut(calendar: Calendar, downtimes: Range[] = []): number[] {
  if (downtimes.reduce((total, { min, max }) => total + max - min, 0) < OUT_FOR) return [];
  const byDay = new Map<number, number>();
  for (const { min, max } of downtimes) {
    for (let from = min; from < max; from = nextDayAt(calendar, from)) {
      const { day } = todayOn(calendar, from);
      byDay.set(day, (byDay.get(day) ?? 0) + Math.min(max, nextDayAt(calendar, from)) - from);
    }
  }
  return [...byDay].filter(([, length]) => length >= OUT_FOR).map(([day]) => day);
}
