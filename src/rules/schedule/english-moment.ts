import { parseWait } from '../input/duration.ts';
import type { MomentRefusal } from '../refusal.ts';
import { DAY, HOUR, SECOND } from '../time.ts';
import { type Day, daysMeant } from './day.ts';
import type { Habits } from './habits.ts';
import { timesMeant } from './time-of-day.ts';
import { momentsAt, wallTime } from './wall-clock.ts';
import { momentsStamped } from './written-moment.ts';

export const FURTHEST = 366 * DAY;
const EVENING = 17 * HOUR;

const DISCORD_TIMESTAMP = /^<t:(\d{1,12})(?::[a-z])?>$/;
const PART_OF_DAY_FIRST = /\b(morning|afternoon|evening) (\d.*)$/;

/** Moments that are the same in every time zone. */
function exactMoment(text: string, now: number): number {
  const [, seconds] = DISCORD_TIMESTAMP.exec(text) ?? [];
  if (seconds) return Number(seconds) * SECOND;
  const [, wait] = /^in (.*\p{L}.*)$/u.exec(text) ?? [];
  return now + parseWait(wait ?? '');
}

/** Every way to take the words as a day and a time, in either order. */
function* splits(text: string): Generator<{ day: string; time: string }> {
  const words = text.split(' ');
  for (let cut = 0; cut < words.length; cut++) {
    const head = words.slice(0, cut).join(' ');
    const tail = words.slice(cut).join(' ');
    yield { day: head, time: tail };
    // A bare number in front is part of a date, as in `8 jan 20`.
    if (/\D/.test(head)) yield { day: tail, time: head };
  }
}

function momentsOn({ starts, recursAfter }: Day, time: number, zone: string, now: number): number[] {
  const moments = momentsAt(starts + time, zone);
  const hasPassed = moments.every((moment) => moment <= now);
  return hasPassed && recursAfter ? momentsAt(starts + recursAfter + time, zone) : moments;
}

/** The moments, past or to come, that English words can mean in a zone. There are none if a word is not understood. */
export function momentsMeant(
  text: string,
  zone: string,
  habits: Habits,
  now: number,
): number[] | MomentRefusal {
  if (text === '') return [];
  const stamped = momentsStamped(text, zone);
  if (stamped.length > 0) return stamped;
  const wall = wallTime(now, zone);
  const today = wall - (wall % DAY);

  function combine(days: Day[], times: number[]): number[] | MomentRefusal {
    // Checked early, since a day far enough off has no date to look up.
    if (days.every(({ starts }) => starts > wall + FURTHEST)) return { refused: 'time-too-far' };
    return days.flatMap((day) => times.flatMap((time) => momentsOn(day, time, zone, now)));
  }

  for (const { day, time } of splits(text.replace(PART_OF_DAY_FIRST, '$2 $1'))) {
    const days = daysMeant(day, today, habits.dotsPutDayFirst);
    const times = timesMeant(time, habits.twelveHourClock).filter(
      (since) => day !== 'tonight' || since >= EVENING,
    );
    if (days.length > 0 && times.length > 0) return combine(days, times);
  }

  const days = daysMeant(text, today, habits.dotsPutDayFirst);
  // `in 2 days` keeps the time on the wall, though the clocks may change before then.
  if (days.length > 0 && text.startsWith('in ')) return combine(days, [wall - today]);
  if (days.length > 1) {
    const readings = days.map(({ starts }) => momentsAt(starts + 12 * HOUR, zone)[0]);
    return { refused: 'ambiguous-time', readings: readings.sort((a, b) => a - b) };
  }
  if (days.length === 1) return { refused: 'needs-time-of-day' };

  const exact = exactMoment(text, now);
  return Number.isNaN(exact) ? [] : [exact];
}
