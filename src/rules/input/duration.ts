import { lazily } from '../../pacing.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../time.ts';
import { plainText } from './plain-text.ts';

const MONTH = 30 * DAY;
const UNITS = { month: MONTH, week: 7 * DAY, day: DAY, hour: HOUR, minute: MINUTE, second: SECOND };
const ENGLISH_UNITS: [RegExp, number][] = [
  [/^(?:mos?|mths?|months?)$/, MONTH],
  [/^(?:w|wks?|weeks?)$/, UNITS.week],
  [/^(?:d|days?)$/, DAY],
  [/^(?:h|hrs?|hours?)$/, HOUR],
  [/^(?:m|mins?|minutes?)$/, MINUTE],
  [/^(?:s|secs?|seconds?)$/, SECOND],
];
export const OTHER_LANGUAGES = ['es', 'pt-BR', 'fr', 'de', 'pl', 'tr', 'ru', 'id', 'ja', 'ko', 'zh-CN'];
/** Between them, these take every plural form of those languages. */
const SAMPLE_COUNTS = [1, 2, 5, 1.5];

const unitWords = lazily(() => {
  const words = new Map<string, number>();
  for (const language of OTHER_LANGUAGES) {
    for (const [unit, length] of Object.entries(UNITS)) {
      for (const unitDisplay of ['long', 'short'] as const) {
        const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay });
        for (const count of SAMPLE_COUNTS) {
          words.set(format.format(count).replace(/\P{L}/gu, '').toLowerCase(), length);
        }
      }
    }
  }
  // It is a day in French, and an hour in Indonesian.
  words.delete('j');
  // These are common ways to write a month that Intl lacks.
  for (const word of ['ヶ月', 'ヵ月', 'ケ月', 'カ月', '個月', '달']) words.set(word, MONTH);
  return words;
});

const lengthOfUnit = (word: string): number | undefined =>
  ENGLISH_UNITS.find(([pattern]) => pattern.test(word))?.[1] ?? unitWords().get(word);

/** A bare number is minutes. After hours or minutes, as in `1h30`, it is the next unit down. */
function unitLeftOut(figures: string, previous: number): number | undefined {
  if (previous === Number.POSITIVE_INFINITY) return MINUTE;
  const followsClock = (previous === HOUR || previous === MINUTE) && /^[0-5]?\d$/.test(figures);
  return followsClock ? previous / 60 : undefined;
}

/** Matches one number and its unit. Three decimals are not accepted, since `1,000s` could be a thousands separator. */
const PART = /(\d+(?:\.\d\d?)?|\.\d\d?)(?: ?(\p{L}+)\.?,? ?(?:and )?|$)/guy;

function sumOfParts(typed: string, longestUnit: number): number {
  const text = plainText(typed)
    .replace(/\s+/g, ' ')
    .replace(/(?<=\d)[,\u066b](?=\d)/g, '.')
    .replace(/^half an? /, '0.5 ')
    .replace(/^(?:an?|one) /, '1 ');
  const parts = [...text.matchAll(PART)];
  if (text === '' || parts.map(([part]) => part).join('') !== text) return Number.NaN;
  let total = 0;
  let previous = Number.POSITIVE_INFINITY;
  for (const [, figures = '', word] of parts) {
    const unit = word ? lengthOfUnit(word) : unitLeftOut(figures, previous);
    if (unit === undefined || unit >= previous || unit > longestUnit) return Number.NaN;
    total += Number(figures) * unit;
    previous = unit;
  }
  return Math.round(total);
}

const LONE_CAPITAL_M = /^\P{L}+[MＭ][^\p{L}\p{N}]*$/u;

/** Both lengths of a text such as `1M`. Beside another unit, as in `1H30M`, the M is plainly minutes. */
export function ambiguousDuration(typed: string): [minutes: number, months: number] | null {
  const minutes = LONE_CAPITAL_M.test(typed) ? sumOfParts(typed, MINUTE) : Number.NaN;
  return Number.isNaN(minutes) ? null : [minutes, minutes * (MONTH / MINUTE)];
}

/** Reads `90s`, `1.5h`, `1h30`, `1 hour 30 minutes`, `7 Tage` or bare minutes as milliseconds, or returns `NaN`. */
export const parseDuration = (typed: string): number =>
  ambiguousDuration(typed) ? Number.NaN : sumOfParts(typed, MONTH);

/** Reads how long from now something is. Months give `NaN`, since on a calendar they are not all 30 days. */
export const parseWait = (typed: string): number => sumOfParts(typed, UNITS.week);

export const partsOfDuration = (milliseconds: number) => ({
  days: Math.floor(milliseconds / DAY),
  hours: Math.floor((milliseconds % DAY) / HOUR),
  minutes: Math.floor((milliseconds % HOUR) / MINUTE),
  seconds: (milliseconds % MINUTE) / SECOND,
});

/** Formats a duration such as `1h30m`, which `parseDuration` reads back. Zero is an empty string. */
export function writeDuration(milliseconds: number): string {
  return Object.entries(partsOfDuration(milliseconds))
    .map(([unit, count]) => (count > 0 ? `${count}${unit[0]}` : ''))
    .join('');
}
