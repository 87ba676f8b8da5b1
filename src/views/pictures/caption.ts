import { emsOfWords, escaped } from './lettering.ts';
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
