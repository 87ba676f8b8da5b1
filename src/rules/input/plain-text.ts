const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
const DIGIT = /\p{Nd}/u;

/** Converts any script's digit to ASCII. Unicode keeps digits in runs from 0 to 9, though runs may be adjacent. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

/** Lower case, with ASCII digits and signs, and nothing invisible. Not NFKC, which would read 4² as 42. */
export function plainText(typed: string): string {
  return typed
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[\u2010-\u2013\u2212➖]/g, '-')
    .replace(/\p{Zs}/gu, ' ')
    .trim()
    .toLowerCase();
}

/** A visible character. Hangul fillers count as ignorable. The braille blank and null notehead are drawn empty. */
const VISIBLE = /[^\s\p{Cc}\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}]/u;

export const isBlank = (name: string): boolean => !VISIBLE.test(name);
