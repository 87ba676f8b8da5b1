import { DAY, HOUR, MINUTE, SECOND } from './time.ts';

const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
const WHOLE_NUMBER = /^[+-]?(?:\d+|[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*)$/;

/** Reads a whole number as people type it, or gives `NaN`. */
export function parseWhole(typed: string): number {
  // Not NFKC, which would read 4² as 42.
  const text = typed
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/[\u00a0\u2009\u202f\u3000]/g, ' ')
    .trim();
  if (!WHOLE_NUMBER.test(text)) return Number.NaN;
  const value = Number(text.replace(/[, ]/g, ''));
  // Clamped so that 400 digits are out of range, not Infinity; adding 0 turns -0 into 0.
  return Math.min(Math.max(value, -Number.MAX_VALUE), Number.MAX_VALUE) + 0;
}

export const isExit = (typed: string): boolean => typed.trim().toLowerCase() === 'exit';

const DURATION = /^(?:(\d+) ?d)? ?(?:(\d+) ?h)? ?(?:(\d+) ?m)? ?(?:(\d+) ?s)?$/;

/** Reads `90s`, `1h30m`, `7d` or bare minutes as milliseconds, or gives `NaN`. */
export function parseDuration(typed: string): number {
  const text = typed.trim().toLowerCase();
  if (/^\d+$/.test(text)) return Number(text) * MINUTE;
  const parts = text === '' ? null : DURATION.exec(text);
  if (!parts) return Number.NaN;
  return [DAY, HOUR, MINUTE, SECOND].reduce(
    (sum, unit, index) => sum + unit * Number(parts[index + 1] ?? 0),
    0,
  );
}
