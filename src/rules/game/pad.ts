import { contains, inRowsOf, numbersIn, type Range, sizeOf, type Turn } from '../range.ts';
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
  const keys = numbers.map((number) => ({ number, isOpen: isOpen(number) }));
  return inRowsOf(perRow, keys);
}

/** Nine numbers that cut a range into ten equal parts, so that the fifth is its middle. */
const cuts = (range: Range): number[] =>
  numbersIn({ min: 1, max: KEYS }).map(
    (cut) => range.min - 1 + Math.floor((cut * (sizeOf(range) + 1)) / (KEYS + 1)),
  );

function around(whole: Range, open: Range): number[] {
  const centred = Math.floor((open.min + open.max) / 2) - (KEYS - 1) / 2;
  const min = Math.max(whole.min, Math.min(centred, whole.max - KEYS + 1));
  return numbersIn({ min, max: min + KEYS - 1 });
}

export function padFor(whole: Range, open: Range, isOpen = (number: number) => contains(open, number)): Pad {
  if (sizeOf(whole) > MOST_SHOWN_WHOLE)
    return inRows(sizeOf(open) > KEYS ? cuts(open) : around(whole, open), SIDE, isOpen);
  const fitAcross = Math.max(`${whole.min}`.length, `${whole.max}`.length) <= 6 ? 5 : SIDE;
  return inRows(numbersIn(whole), Math.max(fitAcross, Math.ceil(sizeOf(whole) / MOST_ROWS)), isOpen);
}

/** The liar game's pad. The solver's choice is in the middle, with a spread of possible numbers on each side of it. */
export function padAgainstLiar(range: Range, history: Turn[]): Pad {
  const suspects = history.reduce(suspectsAfter, allSuspects(range));
  const possible = suspects.map(({ value }) => value);
  const honest = suspects.filter(({ needsLie }) => !needsLie).map(({ value }) => value);
  const best = bestGuess(suspects);
  const needed = possible.length <= KEYS ? possible : honest.length <= MOST_HONEST_OFFERED ? honest : [];
  const half = (KEYS - 1) / 2;
  const candidates = [-1, 1].flatMap((direction) => {
    const outwards = (numbers: number[]): number[] =>
      numbers
        .filter((number) => Math.sign(number - best) === direction)
        .sort((one, other) => (one - other) * direction);
    const side = outwards(possible);
    const spread = numbersIn({ min: 1, max: half }).flatMap(
      (step) => side[Math.floor((step * side.length) / (half + 1))] ?? [],
    );
    const inOrder = [...new Set([...outwards(needed), ...spread, ...side, ...outwards(numbersIn(range))])];
    return inOrder.map((number, turn) => ({ number, turn: needed.includes(number) ? -1 : turn }));
  });
  // The two sides take turns, so the pad is in rising order unless one of them runs out.
  const others = candidates
    .sort((one, other) => one.turn - other.turn)
    .slice(0, KEYS - 1)
    .map(({ number }) => number);
  return inRows(others.sort((one, other) => one - other).toSpliced(half, 0, best), SIDE, (number) =>
    possible.includes(number),
  );
}
