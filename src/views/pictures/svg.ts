import widths from './font-widths.json' with { type: 'json' };

/** Drawn at twice a phone's width, so 26 here reads as 13 there. A user's name must pass through `drawableName`. */
export const WIDTH = 720;
export const MARGIN = 28;
export const FONT_FAMILY = 'DejaVu Sans';

/** The palette. Each picture has its own dark background, so it looks the same on both of Discord's themes. */
export const PALETTE = {
  ground: '#1e1f22',
  track: '#2f3136',
  text: '#f2f3f5',
  faint: '#b5bac1',
  bar: '#7983f5',
  doubtful: '#474d8f',
  hit: '#43c977',
  lie: '#f0b232',
};

const rounded = (value: number): number => Math.round(value * 10) / 10;

export function shape(name: string, attributes: Record<string, string | number>, inner = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => `${key}="${typeof value === 'number' ? rounded(value) : value}"`,
  );
  return `<${name} ${written.join(' ')}>${inner}</${name}>`;
}

export const box = (x: number, y: number, width: number, height: number, fill: string): string =>
  shape('rect', { x, y, width, height, fill, rx: Math.min(6, height / 3, width / 2) });

export interface TextStyle {
  size?: number;
  fill?: string;
  anchor?: 'start' | 'middle' | 'end';
  bold?: boolean;
}

/** `y` is the middle of the line. */
export function label(text: string, x: number, y: number, lettering: TextStyle = {}): string {
  const { size = 26, fill = PALETTE.text, anchor = 'start', bold = false } = lettering;
  const font = { 'font-size': size, 'font-weight': bold ? 700 : 400, 'text-anchor': anchor };
  return shape('text', { x, y: y + size * 0.36, fill, ...font }, text);
}

/** Enough room for digits in the bold face. */
export const widthOf = (text: string, size = 26): number => text.length * size * 0.7;

export function picture(tallness: number, parts: string[]): string {
  const height = Math.ceil(tallness);
  const ground = shape('rect', { width: WIDTH, height, rx: 20, fill: PALETTE.ground });
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width: WIDTH, height, 'font-family': FONT_FAMILY };
  return shape('svg', frame, ground + parts.join(''));
}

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

/** The text's width in ems, or null if the font lacks any of its characters. */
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

/** How much wider the bold face is, at most. */
const BOLD_WIDTH = 1.18;

export const canDraw = (words: string): boolean => emsOfWords(words) !== null;

/** A line of the catalogue's words, made smaller if it would not fit, and left out if the font lacks any of it. */
export function caption(words: string, y: number, lettering: TextStyle & { size: number }): string {
  const ems = emsOfWords(words);
  if (ems === null) return '';
  const largest = (WIDTH - 2 * MARGIN) / (ems * (lettering.bold ? BOLD_WIDTH : 1));
  return label(escaped(words.replace(/\s/g, ' ')), MARGIN, y, {
    ...lettering,
    size: Math.min(lettering.size, largest),
  });
}
