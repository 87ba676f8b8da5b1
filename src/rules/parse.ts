import { DAY, HOUR, MINUTE, SECOND } from './time.ts';

const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits together, from 0 to 9, though one such run may follow another. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

/** Lower case, with ASCII digits and signs, and nothing invisible. Not NFKC, which would read 4² as 42. */
function plainText(typed: string): string {
  return typed
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[\u2010-\u2013\u2212➖]/g, '-')
    .replace(/\p{Zs}/gu, ' ')
    .trim()
    .toLowerCase();
}

const GROUPED = /^[1-9]\d{0,2}([,. '’_\u066c\u060c])\d{3}(?:\1\d{3})*$/;
const GROUPED_IN_LAKHS = /^[1-9]\d?(?:,\d\d)+,\d{3}$/;
/** What comes before an ending. Three decimals are left out, since `1.500k` could as well be grouped. */
const SHORT = /^\d+(?:[.,\u066b]\d\d?)?$/;

/** The zeros that each ending stands for. */
const ZEROS: Record<string, number> = { k: 3, к: 3, 千: 3, 천: 3, 万: 4, 萬: 4, 만: 4, m: 6 };

const CUSTOM_EMOJI = /<a?:\w{1,32}:\d{1,20}>|:[a-z]\w{0,31}:/g;
/** The keycap ten is left out, so that `4 🔟` is not read as 4. */
const EMOJI = /(?!🔟)[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
/** Discord's emoji picker puts a space after each keycap. */
const KEYCAP_END = /\u20e3(?: (?=\d\u20e3))?/g;
const LONE_TEN = /^🔟(?=\D*$)/u;

/** What may stand around a number. Leading dots, colons and `<` are absent: `.5`, `:3` and `<3` are no guesses. */
interface Surroundings {
  before: RegExp;
  ending: RegExp;
  after: RegExp;
}

const IN_CHAT: Surroundings = {
  before: /^(?:#{1,3} |-# |(?!\* ))[\s*_`|¿¡"'“„‘«「]*-?$/,
  ending: /^ ?([kк千천万萬만])/,
  after: /^[\s*_`|?!.,…~؟。、।"'”“’»」]*$/,
};

const IN_A_FORM: Surroundings = {
  before: /^(?:-# )?[\s*_`|¿¡"'“„‘«「~#([]*[+-]?$/,
  ending: /^ ?([kк千천万萬만m])/,
  after: /^[\s*_`|?!.,…~؟。、।"'”“’»」)\]]*$/,
};

function readFigures(figures: string, zeros: number): number {
  if (zeros > 0) return SHORT.test(figures) ? Number(`${figures.replace(/\D/, '.')}e${zeros}`) : Number.NaN;
  const isWhole = /^\d+$/.test(figures) || GROUPED.test(figures) || GROUPED_IN_LAKHS.test(figures);
  return isWhole ? Number(figures.replace(/\D/g, '')) : Number.NaN;
}

function readWhole(typed: string, allowed: Surroundings): number {
  const text = plainText(typed).replace(KEYCAP_END, '').replace(CUSTOM_EMOJI, '🙂').replace(LONE_TEN, '10');
  const [, before = '', figures, rest = ''] = /^(\D*)(\d(?:.*\d)?)(.*)$/s.exec(text) ?? [];
  if (figures === undefined) return Number.NaN;
  const [ending = '', letter = ''] = allowed.ending.exec(rest) ?? [];
  const fits = (side: string, pattern: RegExp): boolean => pattern.test(side.replace(EMOJI, ' '));
  if (!fits(before, allowed.before) || !fits(rest.slice(ending.length), allowed.after)) return Number.NaN;
  // Clamped so that 400 digits are out of range, not Infinity.
  const size = Math.min(readFigures(figures, ZEROS[letter] ?? 0), Number.MAX_VALUE);
  // Taking it from 0 gives 0 for `-0`.
  return before.endsWith('-') ? 0 - size : size;
}

/** Reads a whole number where one was asked for, or gives `NaN`. */
export const parseWhole = (typed: string): number => readWhole(typed, IN_A_FORM);

/** As `parseWhole`, but not what means something else in chat: `+1`, `2m`, `#1`, `8)`, `* 5` or `~~7~~`. */
export const parseChatGuess = (typed: string): number => readWhole(typed, IN_CHAT);

export const isExit = (typed: string): boolean => typed.trim().toLowerCase() === 'exit';

const UNITS = { week: 7 * DAY, day: DAY, hour: HOUR, minute: MINUTE, second: SECOND };
const ENGLISH_UNITS: [RegExp, number][] = [
  [/^(?:w|wks?|weeks?)$/, UNITS.week],
  [/^(?:d|days?)$/, DAY],
  [/^(?:h|hrs?|hours?)$/, HOUR],
  [/^(?:m|mins?|minutes?)$/, MINUTE],
  [/^(?:s|secs?|seconds?)$/, SECOND],
];
const OTHER_LANGUAGES = ['es', 'pt-BR', 'fr', 'de', 'pl', 'tr', 'ru', 'id', 'ja', 'ko', 'zh-CN'];
/** Between them, these take every plural form of those languages. */
const SAMPLE_COUNTS = [1, 2, 5, 1.5];

function collectUnitWords(): Map<string, number> {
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
  return words;
}

let unitWords: Map<string, number> | undefined;

function lengthOfUnit(word: string): number | undefined {
  const english = ENGLISH_UNITS.find(([pattern]) => pattern.test(word));
  if (english) return english[1];
  unitWords ??= collectUnitWords();
  return unitWords.get(word);
}

/** A bare number is minutes. After hours or minutes, as in `1h30`, it is the next unit down. */
function unitLeftOut(figures: string, previous: number): number | undefined {
  if (previous === Number.POSITIVE_INFINITY) return MINUTE;
  const followsClock = (previous === HOUR || previous === MINUTE) && /^[0-5]?\d$/.test(figures);
  return followsClock ? previous / 60 : undefined;
}

/** Three decimals are left out, since `1,000s` could as well be grouped. */
const PART = /(\d+(?:\.\d\d?)?|\.\d\d?)(?: ?(\p{L}+)\.?,? ?(?:and )?|$)/guy;

/** Reads `90s`, `1.5h`, `1h30`, `1 hour 30 minutes`, `7 Tage` or bare minutes as milliseconds, or gives `NaN`. */
export function parseDuration(typed: string): number {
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
    if (unit === undefined || unit >= previous) return Number.NaN;
    total += Number(figures) * unit;
    previous = unit;
  }
  return Math.round(total);
}
