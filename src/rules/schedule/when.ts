import { ambiguousDuration, parseWait } from '../input/duration.ts';
import { plainText } from '../input/plain-text.ts';
import { isRefusal, type MomentRefusal, type Refusal } from '../refusal.ts';
import { DAY } from '../time.ts';
import { zoneLabel } from '../zones.ts';
import { FURTHEST, momentsMeant } from './english-moment.ts';
import { type Habits, habitsOf, knownLocale } from './habits.ts';
import { intoEnglish } from './into-english.ts';
import { takeRepeat } from './repeat-words.ts';
import type { Repeat } from './schedule.ts';
import { timesMeant } from './time-of-day.ts';
import { readLabel, writeWhen } from './written-moment.ts';
import { keepSameTime, takeZone } from './zone-words.ts';

export { writeMoment, writeWhen } from './written-moment.ts';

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
function isBareWait(text: string, { hMarksTheClock }: Habits): boolean {
  const isClock = /^\d\d? ?h ?\d*$/.test(text) && (hMarksTheClock || text.startsWith('0'));
  const isDayOfMonth = /^\d+ ?[日일]$/.test(text);
  const isMilitaryTime = /^\d{3,4} ?h/.test(text);
  return !isClock && !isDayOfMonth && !isMilitaryTime && /\p{L}/u.test(text) && parseWait(text) > 0;
}

/** A reading in the past is ruled out by one that is still to come. */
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
export const spellMoment = ({ at, zone, repeat }: Moment, ownZone: string): string =>
  [repeat, writeWhen(at, zone ?? ownZone), zone && zoneLabel(zone)].filter(Boolean).join(' ');

function readingsOf(typed: string, reader: Reader, now: number): Reading[] {
  const text = tidy(typed);
  if (text.length > LONGEST_TEXT || NUMBER_SIGN.test(typed)) return [];
  const locale = knownLocale(reader.locale);
  const habits = habitsOf(locale);

  function inEnglish(words: string, zone: string | null): Reading[] {
    const { rest, repeat } = takeRepeat(words);
    const meant = momentsMeant(rest, zone ?? reader.zone, habits, now);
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
      ...(isBareWait(text, habits) ? inEnglish(`in ${text}`, null) : []),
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
