import { type Range, sizeOf } from '../range.ts';

export const MISSES_FOR_A_CLUE = 10;

/** The first clues, in order. Each one after them is another half. */
const FIRST_CLUES = ['parity', 'half', 'half', 'digit'] as const;

/** What the clues so far have told, beside the range that their halves have left. */
export interface Clues {
  latest: (typeof FIRST_CLUES)[number] | null;
  isOdd: boolean | null;
  lastDigit: number | null;
}

const kindOfClue = (count: number) => FIRST_CLUES[count - 1] ?? 'half';

export function cluesTo(secret: number, count: number): Clues {
  const told = FIRST_CLUES.slice(0, count);
  return {
    latest: count > 0 ? kindOfClue(count) : null,
    isOdd: told.includes('parity') ? secret % 2 !== 0 : null,
    lastDigit: told.includes('digit') ? Math.abs(secret) % 10 : null,
  };
}

export const fitsClues = (guess: number, { isOdd, lastDigit }: Clues): boolean =>
  (isOdd === null || isOdd === (guess % 2 !== 0)) &&
  (lastDigit === null || lastDigit === Math.abs(guess) % 10);

/** What is open after the clue with this count, or null where one more would all but name the number. */
export function openAfterClue(open: Range, secret: number, count: number): Range | null {
  if (sizeOf(open) <= 4) return null;
  if (kindOfClue(count) !== 'half') return open;
  const middle = Math.floor((open.min + open.max) / 2);
  return secret <= middle ? { min: open.min, max: middle } : { min: middle + 1, max: open.max };
}
