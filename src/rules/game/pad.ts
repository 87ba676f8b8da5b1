import { type Range, sizeOf } from '../range.ts';
import { allSuspects, suspectsAfter } from './liar.ts';
import type { Turn } from './turn.ts';

/** Discord's fifth row is left for the other buttons. */
const MOST_ROWS = 4;
const MOST_BUTTONS = 20;

/** How many labels, as long as the longest of these, fit across a phone. */
function fitAcross(numbers: number[]): number {
  const longest = Math.max(...numbers.map((number) => `${number}`.length));
  if (longest <= 6) return 5;
  return longest <= 9 ? 3 : 2;
}

/** The last 20 numbers are all offered however long they are, so there a row may be fuller than fits. */
export const tapsPerRow = (numbers: number[]): number =>
  Math.max(fitAcross(numbers), Math.ceil(numbers.length / MOST_ROWS));

/** All of a few numbers, or else an odd count that cuts them into equal parts, which takes in the middle. */
export function numbersToTap(open: Range): number[] {
  const size = sizeOf(open);
  // A spread never offers the top number, which is often a digit longer than the rest.
  const room = fitAcross([open.min, open.max - 1]) * MOST_ROWS;
  const count = size <= MOST_BUTTONS ? size : room - 1;
  return Array.from(
    { length: count },
    (_, index) => open.min - 1 + Math.floor(((index + 1) * (size + 1)) / (count + 1)),
  );
}

/**
 * Spread evenly over every number that is still possible, with the lie or without. Always tapping the
 * middle one wins within 12 guesses, where the solver needs 10.
 */
export function numbersToTapAgainstLiar(range: Range, history: Turn[]): number[] {
  const suspects = history.reduce(suspectsAfter, allSuspects(range));
  const chosen = numbersToTap({ min: 0, max: suspects.length - 1 });
  return suspects.filter((_, index) => chosen.includes(index)).map(({ value }) => value);
}
