import { plainText } from './plain-text.ts';

const GROUPED = /^[1-9]\d{0,2}([,. '’_\u066c\u060c])\d{3}(?:\1\d{3})*$/;
const GROUPED_IN_LAKHS = /^[1-9]\d?(?:,\d\d)+,\d{3}$/;
/** The digits before a suffix such as `k`. Three decimals are not accepted, since `1.500k` could be digit grouping. */
const SHORT = /^\d+(?:[.,\u066b]\d\d?)?$/;

/** The zeros that each suffix stands for. */
const ZEROS: Record<string, number> = { k: 3, к: 3, 千: 3, 천: 3, 万: 4, 萬: 4, 만: 4, m: 6 };

const CUSTOM_EMOJI = /<a?:\w{1,32}:\d{1,20}>|:[a-z]\w{0,31}:/g;
/** The keycap ten is left out, so that `4 🔟` is not read as 4. */
const EMOJI = /(?!🔟)[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
/** Discord's emoji picker puts a space after each keycap. */
const KEYCAP_END = /\u20e3(?: (?=\d\u20e3))?/g;
const LONE_TEN = /^🔟(?=\D*$)/u;

/** What may stand around a number. Leading dots, colons and `<` are absent: `.5`, `:3` and `<3` are no guesses. */
interface AllowedAround {
  before: RegExp;
  ending: RegExp;
  after: RegExp;
}

const IN_CHAT: AllowedAround = {
  before: /^(?:#{1,3} |-# |(?!\* ))[\s*_`|¿¡"'“„‘«「]*[+-]?$/,
  ending: /^ ?([kк千천万萬만])/,
  after: /^[\s*_`|?!.,…~؟。、।"'”“’»」]*$/,
};

const IN_A_FORM: AllowedAround = {
  before: /^(?:-# )?[\s*_`|¿¡"'“„‘«「~#([]*[+-]?$/,
  ending: /^ ?([kк千천万萬만m])/,
  after: /^[\s*_`|?!.,…~؟。、।"'”“’»」)\]]*$/,
};

function readFigures(figures: string, zeros: number): number {
  if (zeros > 0) return SHORT.test(figures) ? Number(`${figures.replace(/\D/, '.')}e${zeros}`) : Number.NaN;
  const isWhole = /^\d+$/.test(figures) || GROUPED.test(figures) || GROUPED_IN_LAKHS.test(figures);
  return isWhole ? Number(figures.replace(/\D/g, '')) : Number.NaN;
}

function readWhole(typed: string, allowed: AllowedAround): number {
  const text = plainText(typed).replace(KEYCAP_END, '').replace(CUSTOM_EMOJI, '🙂').replace(LONE_TEN, '10');
  const [, before = '', figures, rest = ''] = /^(\D*)(\d(?:.*\d)?)(.*)$/s.exec(text) ?? [];
  if (figures === undefined) return Number.NaN;
  const [ending = '', letter = ''] = allowed.ending.exec(rest) ?? [];
  const fits = (side: string, pattern: RegExp): boolean => pattern.test(side.replace(EMOJI, ' '));
  if (!fits(before, allowed.before) || !fits(rest.slice(ending.length), allowed.after)) return Number.NaN;
  // Clamped so that 400 digits are out of range, not Infinity.
  const size = Math.min(readFigures(figures, ZEROS[letter] ?? 0), Number.MAX_VALUE);
  // Subtracting from 0 turns `-0` into 0.
  return before.endsWith('-') ? 0 - size : size;
}

/** Reads a whole number where one was asked for, or returns `NaN`. */
export const parseWhole = (typed: string): number => readWhole(typed, IN_A_FORM);

/** As `parseWhole`, but not what means something else in chat: `+1`, `2m`, `#1`, `8)`, `* 5` or `~~7~~`. */
export function parseChatGuess(typed: string): number {
  const guess = readWhole(typed, IN_CHAT);
  return guess === 1 && plainText(typed).includes('+') ? Number.NaN : guess;
}

export const isExit = (typed: string): boolean =>
  /^[^\p{L}\p{N}]*exit[^\p{L}\p{N}]*$/u.test(plainText(typed));
