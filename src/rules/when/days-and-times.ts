import { DAY, HOUR, MINUTE } from '../time.ts';

/** The locale if Intl has it, or else English, so that the machine's own locale never counts. */
export function knownLocale(locale: string): string {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale)[0] ?? 'en-US';
  } catch {
    return 'en-US';
  }
}

export function conventionsOf(locale: string) {
  const format = new Intl.DateTimeFormat(locale, { month: 'numeric', day: 'numeric', hour: 'numeric' });
  const order = format.formatToParts(0).map(({ type }) => type);
  return {
    twelveHourClock: format.resolvedOptions().hour12 === true,
    dotsPutDayFirst: order.indexOf('day') < order.indexOf('month'),

    /** Whether `8h` is how they write 08:00, and so is not taken for eight hours. */
    hMarksTheClock: /^(?:de|es|fr|pt|vi)\b/.test(locale),
  };
}
/** How the people of a locale write dates and times in figures. */
export type DateConventions = ReturnType<typeof conventionsOf>;

/** One day that some words can mean. */
export interface Day {
  /** Its midnight, as wall time. */
  starts: number;
  /** How much later it comes round again, if the words name no one date. */
  recursAfter?: number;
}

const WEEK = 7 * DAY;
/** A date with no year that passed this recently is a slip, and not meant for next year. */
const RECENT = 30 * DAY;

export const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
export const MONTHS =
  'january february march april may june july august september october november december'.split(' ');

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const IN_FIGURES = /^(\d\d?)([/.])(\d\d?)(?:\2(\d{4}|\d\d)|\.)?$/;
const DAY_FIRST = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)? ?(?<month>[a-z]+)(?: (?<year>\d{4}))?$/;
const MONTH_FIRST = /^(?<month>[a-z]+) ?(?<day>\d\d?)(?:st|nd|rd|th)?(?: (?<year>\d{4}))?$/;

/** A name may be cut down to three letters. */
const indexOfName = (names: string[], word: string): number =>
  word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word));

function dateOn(year: number, month: number, day: number): number[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? [date.getTime()] : [];
}

/** With no year, it is the first such date from `earliest` on. */
function dateFrom(earliest: number, year: string | undefined, month: number, day: number): number[] {
  if (year) return dateOn(Number(year.padStart(4, '20')), month, day);
  const thisYear = new Date(earliest).getUTCFullYear();
  const coming = [0, 1, 2, 3, 4].flatMap((later) => dateOn(thisYear + later, month, day));
  return coming.filter((date) => date >= earliest).slice(0, 1);
}

function datesMeant(text: string, today: number, dotsPutDayFirst: boolean): number[] {
  const full = YEAR_FIRST.exec(text);
  if (full) return dateOn(Number(full[1]), Number(full[2]), Number(full[3]));
  const figures = IN_FIGURES.exec(text);
  if (figures) {
    const left = Number(figures[1]);
    const right = Number(figures[3]);
    const dayFirst = dateFrom(today - RECENT, figures[4], right, left);
    if (dotsPutDayFirst && figures[2] === '.' && dayFirst.length > 0) return dayFirst;
    const bothWays = (earliest: number): number[] => [
      ...dateFrom(earliest, figures[4], left, right),
      ...(left === right ? [] : dateFrom(earliest, figures[4], right, left)),
    ];
    const coming = bothWays(today);
    return coming.length > 1 ? coming : bothWays(today - RECENT);
  }
  const { day, month = '', year } = (DAY_FIRST.exec(text) ?? MONTH_FIRST.exec(text))?.groups ?? {};
  return dateFrom(today - RECENT, year, indexOfName(MONTHS, month) + 1, Number(day));
}

const weekdayOf = (date: number): number => new Date(date).getUTCDay();

function comingWeekday(word: string, today: number): number | null {
  const weekday = indexOfName(WEEKDAYS, word);
  return weekday < 0 ? null : today + ((weekday - weekdayOf(today) + 7) % 7) * DAY;
}

/** The days that some words can mean, given today's midnight. No words at all mean today, or else tomorrow. */
export function daysMeant(text: string, today: number, dotsPutDayFirst = false): Day[] {
  if (text === '') return [{ starts: today, recursAfter: DAY }];
  if (text === 'today' || text === 'tonight') return [{ starts: today }];
  if (text === 'tomorrow' || text === 'tmrw') return [{ starts: today + DAY }];
  if (text === 'yesterday') return [{ starts: today - DAY }];

  const [, count, unit] = /^in (\d+) ?(d|days?|w|weeks?)$/.exec(text) ?? [];
  if (unit) return [{ starts: today + Number(count) * (unit.startsWith('w') ? WEEK : DAY) }];

  const [, which, name = '', date] = /^(?:(this|next) )?([a-z]+)(?: (.+))?$/.exec(text) ?? [];
  const coming = comingWeekday(name, today);
  if (coming === null) return datesMeant(text, today, dotsPutDayFirst).map((starts) => ({ starts }));
  if (date) {
    const fitting = datesMeant(date, today, dotsPutDayFirst).filter(
      (starts) => weekdayOf(starts) === weekdayOf(coming),
    );
    return fitting.map((starts) => ({ starts }));
  }
  if (which !== 'next') return [{ starts: coming, recursAfter: WEEK }];
  // People disagree on whether "next Friday" is the coming one, unless it is Friday today.
  return coming === today ? [{ starts: today + WEEK }] : [{ starts: coming }, { starts: coming + WEEK }];
}

const NOON = 12 * HOUR;
/** `20.30` is a time, but `20.10` could as well be a date. Before am or pm, `8.05` and `805` can only be times. */
const CLOCK =
  /^(\d\d?)(?:(?:[:h]|\.(?!0[1-9]|1[0-2])|\.?(?=\d\d ?[ap]))([0-5]\d)(?::00)?)? ?(am?|pm?|h|oclock)?$/;
/** The first and the last hour that each part of the day can hold. */
const PARTS_OF_DAY = { morning: [1, 11], afternoon: [12, 20], evening: [17, 23] } as const;

/** What a time of day can mean, as time since midnight: nothing, one time, or two. */
export function timesMeant(text: string, twelveHourClock: boolean): number[] {
  for (const [part, [first, last]] of Object.entries(PARTS_OF_DAY)) {
    if (!text.endsWith(` ${part}`)) continue;
    const times = timesMeant(text.slice(0, -part.length - 1), false);
    const eitherHalf = new Set(times.flatMap((time) => [time, time + NOON]));
    return [...eitherHalf].filter((time) => time >= first * HOUR && time < (last + 1) * HOUR);
  }
  if (text === 'noon' || text === 'midday') return [NOON];
  if (text === 'midnight') return [0, DAY];
  const [, hours, minutes, suffix = ''] = CLOCK.exec(text) ?? [];
  const hour = Number(hours);
  if (hours === undefined || hour > 23) return [];
  const time = hour * HOUR + Number(minutes ?? 0) * MINUTE;
  const fitsHalfADay = hour >= 1 && hour <= 12;
  if (/^[ap]/.test(suffix)) {
    return fitsHalfADay ? [(time % NOON) + (suffix.startsWith('p') ? NOON : 0)] : [];
  }
  // Only a 24-hour clock is written `08:30` or `8h30`. Both kinds of clock are written `10:30`.
  const isWrittenInFull =
    text.includes('h') || hours.startsWith('0') || (hours.length === 2 && minutes && !twelveHourClock);
  return fitsHalfADay && !isWrittenInFull ? [time, time + NOON] : [time];
}
