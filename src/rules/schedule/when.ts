import { parseDuration } from '../input/duration.ts';
import type { MomentRefusal } from '../refusal.ts';
import { DAY, HOUR, SECOND } from '../time.ts';
import { type Day, daysMeant } from './day.ts';
import { timesMeant } from './time-of-day.ts';
import { momentsAt, wallTime } from './wall-clock.ts';

type Reading = { at: number } | MomentRefusal;

const FURTHEST = 366 * DAY;
const LONGEST_TEXT = 100;
const EVENING = 17 * HOUR;

const INSTANT = /^(\d{4}-\d\d-\d\d) \d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:?\d\d)$/;
const DISCORD_TIMESTAMP = /^<t:(\d{1,12})(?::[a-z])?>$/;

/** Lower case, single spaces, and none of the words and marks that carry no meaning. */
const tidy = (typed: string): string =>
  typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<![a-z])([ap])\.m\b\.?/g, '$1m')
    .replace(/\b(?:at|on|the|of)\b|@|(?<!\d),|,(?!\d)|(?<=[a-z])\.|(?<=\d)t(?=\d)/g, ' ')
    .replace(/\bin\s+an?\b/g, 'in 1')
    .replace(/\s+/g, ' ')
    .trim();

/** Moments that are the same in every time zone. */
function exactMoment(text: string, now: number): number {
  const [, seconds] = DISCORD_TIMESTAMP.exec(text) ?? [];
  if (seconds) return Number(seconds) * SECOND;
  const [, date] = INSTANT.exec(text) ?? [];
  // Date.parse alone would take the 30th of February.
  if (date && daysMeant(date, now).length > 0) return Date.parse(text.replace(' ', 'T').toUpperCase());
  const [, wait] = /^in (.*\p{L}.*)$/u.exec(text) ?? [];
  return now + parseDuration(wait ?? '');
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

/** A reading in the past is ruled out by one that is still to come. */
function choose(moments: number[], now: number): Reading {
  const readings = [...new Set(moments)].filter((moment) => moment > now).sort((a, b) => a - b);
  const [at] = readings;
  if (at === undefined) return { refused: 'past-time', at: Math.max(...moments) };
  if (at > now + FURTHEST) return { refused: 'time-too-far' };
  return readings.length > 1 ? { refused: 'ambiguous-time', readings } : { at };
}

/** Reads a moment to come, as it is typed in that zone. Every word has to be understood. */
export function readMoment(typed: string, zone: string, now: number): Reading {
  const text = tidy(typed);
  if (text === '' || text.length > LONGEST_TEXT) return { refused: 'unreadable-time' };
  const wall = wallTime(now, zone);
  const today = wall - (wall % DAY);

  function chooseAmong(days: Day[], times: number[]): Reading {
    // Checked early, since a day far enough off has no date to look up.
    if (days.every(({ starts }) => starts > wall + FURTHEST)) return { refused: 'time-too-far' };
    const moments = days.flatMap((day) => times.flatMap((time) => momentsOn(day, time, zone, now)));
    return choose(moments, now);
  }

  for (const { day, time } of splits(text)) {
    const days = daysMeant(day, today);
    const times = timesMeant(time).filter((since) => day !== 'tonight' || since >= EVENING);
    if (days.length > 0 && times.length > 0) return chooseAmong(days, times);
  }

  const days = daysMeant(text, today);
  // `in 2 days` keeps the time on the wall, though the clocks may change before then.
  if (days.length > 0 && text.startsWith('in ')) return chooseAmong(days, [wall - today]);
  if (days.length > 1) {
    const readings = days.map(({ starts }) => momentsAt(starts + 12 * HOUR, zone)[0]);
    return { refused: 'ambiguous-time', readings: readings.sort((a, b) => a - b) };
  }
  if (days.length === 1) return { refused: 'needs-time-of-day' };

  const exact = exactMoment(text, now);
  return Number.isNaN(exact) ? { refused: 'unreadable-time' } : choose([exact], now);
}
