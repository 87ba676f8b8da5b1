import { contains, numbersIn, type Range, sizeOf, type Turn } from '../range.ts';
import { allSuspects, bestGuess, suspectsAfter } from './liar.ts';

// The number buttons. A game's pad keeps its shape from the first card to the last, so that nothing moves under a thumb.

interface PadKey {
  number: number;
  /** False once the hints have ruled it out. */
  isOpen: boolean;
}

export type Pad = PadKey[][];

/** Up to this many numbers, each has a key of its own. */
const MOST_SHOWN_WHOLE = 20;
/** Discord's fifth row is left for the other buttons. */
const MOST_ROWS = 4;
const SIDE = 3;
const KEYS = SIDE * SIDE;
const MOST_HONEST_OFFERED = 5;

function inRows(numbers: number[], perRow: number, isOpen: (number: number) => boolean): Pad {
  return Array.from({ length: Math.ceil(numbers.length / perRow) }, (_, row) =>
    numbers.slice(row * perRow, (row + 1) * perRow).map((number) => ({ number, isOpen: isOpen(number) })),
  );
}

/** Nine numbers that cut a range into ten equal parts, so that the fifth is its middle. */
const cuts = (range: Range): number[] =>
  Array.from(
    { length: KEYS },
    (_, index) => range.min - 1 + Math.floor(((index + 1) * (sizeOf(range) + 1)) / (KEYS + 1)),
  );

function around(whole: Range, open: Range): number[] {
  const centred = Math.floor((open.min + open.max) / 2) - (KEYS - 1) / 2;
  const min = Math.max(whole.min, Math.min(centred, whole.max - KEYS + 1));
  return numbersIn({ min, max: min + KEYS - 1 });
}

export function padFor(whole: Range, open: Range): Pad {
  const isOpen = (number: number): boolean => contains(open, number);
  if (sizeOf(whole) > MOST_SHOWN_WHOLE)
    return inRows(sizeOf(open) > KEYS ? cuts(open) : around(whole, open), SIDE, isOpen);
  const fitAcross = Math.max(`${whole.min}`.length, `${whole.max}`.length) <= 6 ? 5 : SIDE;
  return inRows(numbersIn(whole), Math.max(fitAcross, Math.ceil(sizeOf(whole) / MOST_ROWS)), isOpen);
}

const nearestFirst = (numbers: number[], to: number[]): number[] => {
  const distance = (number: number): number => Math.min(...to.map((other) => Math.abs(number - other)));
  return numbers.toSorted((one, other) => distance(one) - distance(other));
};

/** The liar game's pad: a spread of possible numbers, plus the solver's choice and the last few that need no lie. */
export function padAgainstLiar(range: Range, history: Turn[]): Pad {
  const suspects = history.reduce(suspectsAfter, allSuspects(range));
  const possible = suspects.map(({ value }) => value);
  const honest = suspects.filter(({ needsLie }) => !needsLie).map(({ value }) => value);
  const wanted = [bestGuess(suspects), ...(honest.length <= MOST_HONEST_OFFERED ? honest : [])];
  const indexes = cuts({ min: 0, max: possible.length - 1 });
  // The wanted numbers replace the evenly spread ones that are nearest to them.
  const others =
    possible.length > KEYS
      ? nearestFirst(
          possible.filter((_, index) => indexes.includes(index)),
          wanted,
        ).reverse()
      : nearestFirst(numbersIn(range), possible);
  const numbers = [...new Set([...wanted, ...others])].slice(0, KEYS).sort((one, other) => one - other);
  return inRows(numbers, SIDE, (number) => possible.includes(number));
}
