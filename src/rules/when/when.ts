import { ambiguousDuration, parseWait } from '../input/duration.ts';
import { plainText } from '../input/plain-text.ts';
import { OPTIONS, type Repeat } from '../options.ts';
import { isRefusal, type MomentRefusal, type Refusal } from '../refusal.ts';
import { DAY, HOUR, momentsAt, offsetAt, SECOND, wallTime } from '../time.ts';
import { zoneLabel, zoneNamed } from '../zones.ts';
import {
  conventionsOf,
  type DateConventions,
  type Day,
  daysMeant,
  knownLocale,
  timesMeant,
  WEEKDAYS,
} from './days-and-times.ts';
import { intoEnglish } from './languages.ts';

const STAMP = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?$/;
const LABEL = /^(.+), (\d{4}-.+) · (\S+)(?: · (🔁 .+))?$/u;

/** Such as `2027-10-31 02:30`. Seconds and an offset are added only where the moment needs them. */
export function writeWhen(at: number, zone: string): string {
  const wall = wallTime(at, zone);
  const stamp = new Date(wall)
    .toISOString()
    .replace('T', ' ')
    .replace(/(?:(?::00)?\.000)?Z$/, '');
  if (momentsAt(wall, zone).length === 1) return stamp;
  const offset = offsetAt(at, zone);
  return `${stamp}${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

/** The moments that a text like those of `writeWhen` can mean. Its clock has 24 hours in every locale. */
function momentsStamped(text: string, zone: string): number[] {
  const [, date, time, offset] = STAMP.exec(text) ?? [];
  // Date.parse alone would take the 30th of February.
  if (!date || daysMeant(date, 0).length === 0) return [];
  const parsed = Date.parse(`${date}T${time}${offset?.toUpperCase() ?? 'Z'}`);
  if (Number.isNaN(parsed)) return [];
  return offset ? [parsed] : momentsAt(parsed, zone);
}

const weekdayName = (at: number, timeZone: string, locale: string): string =>
  new Intl.DateTimeFormat(knownLocale(locale), { weekday: 'long', timeZone }).format(at);

function repeatMark(repeat: Repeat | null, locale: string): string | undefined {
  if (!repeat) return undefined;
  const unit = repeat === 'daily' ? 'day' : 'week';
  return `🔁 ${new Intl.NumberFormat(knownLocale(locale), { style: 'unit', unit, unitDisplay: 'long' }).format(1)}`;
}

/** The label of a suggestion. Its date is in figures, which can be read back in any language. */
export const writeMoment = (at: number, zone: string, locale: string, repeat: Repeat | null = null): string =>
  [`${weekdayName(at, zone, locale)}, ${writeWhen(at, zone)}`, zoneLabel(zone), repeatMark(repeat, locale)]
    .filter(Boolean)
    .join(' · ');

/** Reads a label of `writeMoment`, which clients sometimes send in place of the suggestion's value. */
function readLabel(
  typed: string,
  ownZone: string,
  locale: string,
): { moments: number[]; zone: string; repeat: Repeat | null } | null {
  const [, weekday, stamp = '', name, mark] = LABEL.exec(typed.trim()) ?? [];
  const repeat = [null, ...OPTIONS.repeat.choices].find((one) => repeatMark(one, locale) === mark);
  if (!name || repeat === undefined) return null;
  const match = name === zoneLabel(ownZone) ? { zone: ownZone } : zoneNamed(name);
  if (match === null || !('zone' in match)) return null;
  const { zone } = match;
  const moments = momentsStamped(stamp, zone).filter((at) => weekdayName(at, zone, locale) === weekday);
  return moments.length > 0 ? { moments, zone, repeat } : null;
}

const FURTHEST = 366 * DAY;
const EVENING = 17 * HOUR;

const DISCORD_TIMESTAMP = /^<t:(\d{1,12})(?::[a-z])?>$/;
const PART_OF_DAY_FIRST = /\b(morning|afternoon|evening) (\d.*)$/;

/** Moments that are the same in every time zone. */
function exactMoment(text: string, now: number): number {
  const [, seconds] = DISCORD_TIMESTAMP.exec(text) ?? [];
  if (seconds) return Number(seconds) * SECOND;
  const [, wait] = /^in (.*\p{L}.*)$/u.exec(text) ?? [];
  return now - (now % SECOND) + parseWait(wait ?? '');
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
function momentsMeant(
  text: string,
  zone: string,
  conventions: DateConventions,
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
    const days = daysMeant(day, today, conventions.dotsPutDayFirst);
    const times = timesMeant(time, conventions.twelveHourClock).filter(
      (since) => day !== 'tonight' || since >= EVENING,
    );
    if (days.length > 0 && times.length > 0) return combine(days, times);
  }

  const days = daysMeant(text, today, conventions.dotsPutDayFirst);
  // `in 2 days` keeps the local time of day, though the clocks may change before then.
  if (days.length > 0 && text.startsWith('in ')) return combine(days, [wall - today]);
  if (days.length > 1) {
    const readings = days.map(({ starts }) => momentsAt(starts + 12 * HOUR, zone)[0]);
    return { refused: 'ambiguous-time', readings: readings.sort((a, b) => a - b) };
  }
  if (days.length === 1) return { refused: 'needs-time-of-day' };

  const exact = exactMoment(text, now);
  return Number.isNaN(exact) ? [] : [exact];
}

const WEEKDAY = `(?:${WEEKDAYS.map((name) => name.slice(0, 3)).join('|')})[a-z]*`;

/** What a pattern captures also names the first day or the time, and so stays in the text. */
const PHRASES: [RegExp, Repeat][] = [
  [/\b(?:daily|every ?day|every (morning|afternoon|evening))\b/, 'daily'],
  [new RegExp(`\\b(?:every )?(${WEEKDAYS.join('|')})s\\b`), 'weekly'],
  [new RegExp(`\\bevery (${WEEKDAY})`), 'weekly'],
  [/\b(?:weekly|every week)\b/, 'weekly'],
];

/** Splits words such as `every` from those that say when the first time is. */
function takeRepeat(text: string): { rest: string; repeat: Repeat | null } {
  const [pattern, repeat = null] = PHRASES.find(([words]) => words.test(text)) ?? [];
  if (!pattern) return { rest: text, repeat };
  const rest = text.replace(pattern, pattern.exec(text)?.[1] ?? '');
  return { rest: rest.replace(/ +/g, ' ').trim(), repeat };
}

const MOST_WORDS = 4;
/** An offset with a minus needs its `UTC`, since `8 - 9` is a span of hours. */
const OFFSET = /^(?:(?:utc|gmt) ?[+-]|\+) ?\d/;
const ABBREVIATION_OR_ID =
  /^(?:\p{L}{2,3}|\p{L}{3}t|me?sz|wita|eastern|central|mountain|pacific|\p{L}+\/\S+)$/u;
/** These name zones, but after a time they are more likely to be ordinary words. */
const ORDINARY_WORDS = new Set('act bet center christmas easter mit net reunion wake'.split(' '));

/** The zones that a name can mean. A city must be in the zone's id, since many town names have other meanings. */
function zonesCalled(name: string): string[] {
  const isOffset = OFFSET.test(name);
  if (ORDINARY_WORDS.has(name) || (!isOffset && !/^\p{L}[^\d]+$/u.test(name))) return [];
  const match = zoneNamed(name);
  const zones = match === null ? [] : 'zone' in match ? [match.zone] : match.choices;
  if (isOffset || ABBREVIATION_OR_ID.test(name)) return zones;
  const city = name.normalize('NFD').replace(/\p{M}/gu, '').replaceAll(' ', '_');
  return zones.filter((zone) => zoneLabel(zone).toLowerCase().endsWith(`/${city}`));
}

/** Splits a zone at the end of a text from the rest. A name that fits the reader's own zone means that one. */
function takeZone(text: string, ownZone: string): { rest: string; zones: string[] } | null {
  const words = text.replace(/ time$/, '').split(' ');
  for (let cut = Math.max(1, words.length - MOST_WORDS); cut < words.length; cut++) {
    const zones = zonesCalled(words.slice(cut).join(' '));
    const rest = words.slice(0, cut).join(' ');
    if (zones.length > 0) return { rest, zones: zones.includes(ownZone) ? [ownZone] : zones };
  }
  return null;
}

/** Whether the zones' clocks agree all year, so that it does not matter which of them a schedule follows. */
const keepSameTime = (zones: string[], now: number): boolean =>
  [0, 90, 180, 270].every(
    (days) => new Set(zones.map((zone) => offsetAt(now + days * DAY, zone))).size === 1,
  );

interface Moment {
  at: number;
  /** The zone that the text named, if it did. */
  zone: string | null;
  /** Set by words such as "every". */
  repeat: Repeat | null;
}

/** One way to take a text. A list of them is empty when the text is not understood. */
type Reading = Moment | MomentRefusal;

const LONGEST_TEXT = 100;
/** Signs such as ² and ½, which would turn into plain digits and change the number. */
const NUMBER_SIGN = /\p{No}/u;

/** Lower case, single spaces, and none of the words and marks that carry no meaning. */
const tidy = (typed: string): string =>
  plainText(typed.normalize('NFKC'))
    .replace(/(?<![a-z])([ap])\. ?m\b\.?/g, '$1m')
    .replace(
      /(?<!\p{L})(?:at|on|(?:in )?the|of)(?![\p{L}_])|[@()·、]|(?<!\d),|,(?!\d)|(?<=[a-z])\.|(?<=\d)t(?=\d)/gu,
      ' ',
    )
    .replace(/\bin\s+an?\b/g, 'in 1')
    .replace(/\beach\b/g, 'every')
    .replace(/\bo['’]clock\b/g, 'oclock')
    .replace(/\s+/g, ' ')
    .trim();

/** Whether a text could be a wait that lacks its `in`, as `30m` is. */
function isBareWait(text: string, { hMarksTheClock }: DateConventions): boolean {
  const isClock = /^\d\d? ?h ?\d*$/.test(text) && (hMarksTheClock || text.startsWith('0'));
  const isDayOfMonth = /^\d+ ?[日일]$/.test(text);
  const isMilitaryTime = /^\d{3,4} ?h/.test(text);
  return !isClock && !isDayOfMonth && !isMilitaryTime && /\p{L}/u.test(text) && parseWait(text) > 0;
}

/** Picks the one future reading, or says why there is none or several. Past readings lose to a future one. */
function choose(readings: Reading[], now: number): Reading {
  const moments = readings.flatMap((reading) => (isRefusal(reading) ? [] : [reading]));
  if (moments.length === 0) return readings[0] ?? { refused: 'unreadable-time' };
  const coming = moments.filter(({ at }) => at > now).sort((a, b) => a.at - b.at);
  const [first] = coming;
  if (!first) return { refused: 'past-time', at: Math.max(...moments.map(({ at }) => at)) };
  if (first.at > now + FURTHEST) return { refused: 'time-too-far' };
  const times = [...new Set(coming.map(({ at }) => at))];
  return times.length > 1 ? { refused: 'ambiguous-time', readings: times } : first;
}

interface Reader {
  zone: string;
  locale: string;
}

/** Reads a moment to come, in English or in the reader's language. Every word has to be understood. */
export const readMoment = (typed: string, reader: Reader, now: number): Moment | MomentRefusal =>
  choose(readingsOf(typed, reader, now), now);

/** The one moment that a text means, or all that it could, earliest first. */
export function momentsToChooseFrom(typed: string, reader: Reader, now: number): Moment[] {
  const readings = readingsOf(typed, reader, now);
  const chosen = choose(readings, now);
  if (!isRefusal(chosen)) return [chosen];
  const moments = readings.flatMap((reading) => (isRefusal(reading) ? [] : [reading]));
  return 'readings' in chosen
    ? chosen.readings.flatMap((at) => moments.find((one) => one.at === at) ?? [])
    : [];
}

/** A text that can only be read as this moment, with its zone and its repeat. */
export const unambiguousTextOf = ({ at, zone, repeat }: Moment, ownZone: string): string =>
  [repeat, writeWhen(at, zone ?? ownZone), zone && zoneLabel(zone)].filter(Boolean).join(' ');

function readingsOf(typed: string, reader: Reader, now: number): Reading[] {
  const text = tidy(typed);
  if (text.length > LONGEST_TEXT || NUMBER_SIGN.test(typed)) return [];
  const locale = knownLocale(reader.locale);
  const conventions = conventionsOf(locale);

  function inEnglish(words: string, zone: string | null): Reading[] {
    const { rest, repeat } = takeRepeat(words);
    const meant = momentsMeant(rest, zone ?? reader.zone, conventions, now);
    return Array.isArray(meant) ? meant.map((at) => ({ at, zone, repeat })) : [meant];
  }

  function inEitherLanguage(words: string, zone: string | null): Reading[] {
    const english = inEnglish(words, zone);
    return english.length > 0 ? english : inEnglish(intoEnglish(words, locale), zone);
  }

  function inNamedZone(): Reading[] {
    const { rest = '', zones = [] } = takeZone(text, reader.zone) ?? {};
    const byZone = zones.map((zone) => inEitherLanguage(rest, zone));
    const readings = byZone.flat();
    if (readings.every(isRefusal) || keepSameTime(zones, now)) return readings;
    // Agreeing on this one moment, or having passed it in one zone, does not tell which zone was meant.
    const isComing = (reading: Reading): boolean => !isRefusal(reading) && reading.at > now;
    const offersEach = byZone.every((inZone) => inZone.some(isComing)) && isRefusal(choose(readings, now));
    return offersEach ? readings : [{ refused: 'ambiguous-zone', choices: zones }];
  }

  function asWait(): Reading[] {
    const [, months = Number.NaN] = ambiguousDuration(typed.replace(/^\s*in /i, '')) ?? [];
    return [
      ...(isBareWait(text, conventions) ? inEnglish(`in ${text}`, null) : []),
      ...(months <= FURTHEST ? [{ at: now + months, zone: null, repeat: null }] : []),
    ];
  }

  const label = readLabel(typed, reader.zone, locale);
  if (!label) return [...inEitherLanguage(text, null), ...inNamedZone(), ...asWait()];
  const zone = label.zone === reader.zone ? null : label.zone;
  return label.moments.map((at) => ({ at, zone, repeat: label.repeat }));
}

/** Reads a time of every day, as time since midnight. Two figures before the colon are taken as a 24-hour clock. */
export function readTimeOfDay(typed: string, locale: string): number | Refusal {
  const text = NUMBER_SIGN.test(typed) ? '' : tidy(typed).slice(0, LONGEST_TEXT);
  const english = timesMeant(text, false);
  const times = english.length > 0 ? english : timesMeant(intoEnglish(text, knownLocale(locale)), false);
  const [time, other] = new Set(times.map((one) => one % DAY));
  return time === undefined || other !== undefined ? { refused: 'unreadable-time-of-day' } : time;
}

/** As `readMoment`, but an ambiguous time is refused with the text to type for each of its readings. */
export function readStart(typed: string, reader: Reader, now: number): Moment | MomentRefusal {
  const start = readMoment(typed, reader, now);
  if (!isRefusal(start) || start.refused !== 'ambiguous-time') return start;
  return {
    ...start,
    spellings: momentsToChooseFrom(typed, reader, now).map((one) => unambiguousTextOf(one, reader.zone)),
  };
}
