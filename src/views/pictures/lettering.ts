import widths from './font-widths.json' with { type: 'json' };

/**
 * Rows of 64 characters by their first code point, written by `scripts/font-widths.ts`. Each digit is a width
 * in twentieths of an em, in base 36, or 0 for a character that is not drawn. It holds for the regular face only.
 */
const WIDTHS: Record<number, string> = widths;
const ROW = 64;
const ELLIPSIS = '…';
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

function emsOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  return Number.parseInt(WIDTHS[code - (code % ROW)]?.[code % ROW] ?? '0', 36) / 20;
}

const emsOfAll = (characters: string[]): number => characters.reduce((sum, each) => sum + emsOf(each), 0);

/** Null if the font lacks any of it. */
export function emsOfWords(words: string): number | null {
  const characters = [...words.replace(/\s/g, ' ')];
  return characters.every((each) => emsOf(each) > 0) ? emsOfAll(characters) : null;
}

function shortened(characters: string[], ems: number): string {
  if (emsOfAll(characters) <= ems) return characters.join('');
  const kept = characters.filter(
    (_, index) => emsOfAll(characters.slice(0, index + 1)) <= ems - emsOf(ELLIPSIS),
  );
  return kept.join('').trimEnd() + ELLIPSIS;
}

const escaped = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * A user's name as the text of a label at most `ems` wide, or null if the font lacks any of its letters.
 * Ornate letters become plain ones; emoji, controls and loose accents are left out.
 */
export function drawableName(name: string, ems: number): string | null {
  const characters = [...name.normalize('NFKC').replace(/\s/g, ' ')];
  if (characters.some((each) => LETTER_OR_DIGIT.test(each) && emsOf(each) === 0)) return null;
  const drawn = characters.filter((each) => emsOf(each) > 0).join('');
  const tidy = drawn.replace(/ +/g, ' ').trim();
  return tidy === '' ? null : escaped(shortened([...tidy], ems));
}

export const isDrawable = (name: string): boolean => drawableName(name, Number.POSITIVE_INFINITY) !== null;

import { type Lettering, label, MARGIN, WIDTH } from './svg.ts';

/** How much wider the bold face is, at most. */
const BOLD_WIDTH = 1.18;

export const canDraw = (words: string): boolean => emsOfWords(words) !== null;

/** A line of the catalogue's words, made smaller if it would not fit, and left out if the font lacks any of it. */
export function caption(words: string, y: number, lettering: Lettering & { size: number }): string {
  const ems = emsOfWords(words);
  if (ems === null) return '';
  const largest = (WIDTH - 2 * MARGIN) / (ems * (lettering.bold ? BOLD_WIDTH : 1));
  return label(escaped(words.replace(/\s/g, ' ')), MARGIN, y, {
    ...lettering,
    size: Math.min(lettering.size, largest),
  });
}
