import * as z from 'zod/mini';
import { type Dice, seeded } from '../dice.ts';
import type { GameSettings } from '../game/settings.ts';
import { numbersIn } from '../range.ts';
import { flag, int, text } from '../schema.ts';

// Four clues, of which one is a lie. Only one number makes three of them true, and no clue is spare.

export const PUZZLE: GameSettings = { min: 1, max: 20, lives: 5, liar: false };

export const CLUE_KINDS = [
  'parity',
  'above',
  'below',
  'between',
  'multiple',
  'divisor',
  'prime',
  'ending',
] as const;

/** One clue. `value` is the number in its text, or the remainder by two for `parity`. `upTo` ends a `between`. */
const clueSchema = z.object({ kind: z.enum(CLUE_KINDS), value: int, upTo: z.optional(int) });
export type Clue = z.infer<typeof clueSchema>;

/** What a daily puzzle has beyond any other solo game. */
export const dailySchema = z.object({
  day: int,
  date: text,
  /** The clues. Null for a puzzle from before data format 3, which is a game against the liar. */
  clues: z.nullable(z.array(clueSchema)),
  openedAt: int,
  /** How long it took, once it has ended. */
  time: int,
  isShared: flag,
});
export type Daily = z.infer<typeof dailySchema>;

const CLUES_IN_A_PUZZLE = 4;
const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19];

export function isTrueOf({ kind, value, upTo = value }: Clue, number: number): boolean {
  switch (kind) {
    case 'parity':
      return number % 2 === value;
    case 'above':
      return number > value;
    case 'below':
      return number < value;
    case 'between':
      return number >= value && number <= upTo;
    case 'multiple':
      return number % value === 0;
    case 'divisor':
      return value % number === 0;
    case 'prime':
      return PRIMES.includes(number);
    case 'ending':
      return number % 10 === value;
  }
}

/** Returns the index of the false clue. */
export const lieAmong = (clues: Clue[], secret: number): number =>
  clues.findIndex((clue) => !isTrueOf(clue, secret));

const ofKind = (kind: Clue['kind'], values: number[]): Clue[] => values.map((value) => ({ kind, value }));

/** A set of the puzzle's numbers, as a bit mask. */
type NumberSet = number;

const setOf = (numbers: number[]): NumberSet => numbers.reduce((set, number) => set | (1 << number), 0);

/** Every clue that may be dealt, by kind, with the numbers of which it is true. */
const DECK = [
  ofKind('parity', [0, 1]),
  ofKind('above', numbersIn({ min: 3, max: 17 })),
  ofKind('below', numbersIn({ min: 4, max: 18 })),
  numbersIn({ min: 2, max: 15 }).flatMap((value) =>
    numbersIn({ min: value + 3, max: Math.min(value + 9, 19) }).map(
      (upTo): Clue => ({ kind: 'between', value, upTo }),
    ),
  ),
  ofKind('multiple', [3, 4, 5, 6, 7]),
  ofKind('divisor', [12, 18, 20, 24, 30, 36, 40, 60]),
  ofKind('prime', [0]),
  ofKind('ending', numbersIn({ min: 0, max: 9 })),
].map((clues) =>
  clues.map((clue) => ({ clue, fits: setOf(numbersIn(PUZZLE).filter((number) => isTrueOf(clue, number))) })),
);

const inTwoOf = (a: NumberSet, b: NumberSet, c: NumberSet): NumberSet => (a & b) | (a & c) | (b & c);

function isPuzzleFor(secret: number, [a = 0, b = 0, c = 0, d = 0]: NumberSet[]): boolean {
  const inThree = (a & b & c) | (d & inTwoOf(a, b, c));
  if (inThree !== 1 << secret || (a & b & c & d) !== 0) return false;
  return [inTwoOf(a, b, c), inTwoOf(a, b, d), inTwoOf(a, c, d), inTwoOf(b, c, d)].every(
    (set) => set !== inThree,
  );
}

type Dealt = (typeof DECK)[number][number];

/** Returns whether two clues about size contradict each other, which would give away that one of them is the lie. */
function hasPlainClash(hand: Dealt[]): boolean {
  const sizes = hand.filter(({ clue }) => ['above', 'below', 'between'].includes(clue.kind));
  return sizes.some((one) => sizes.some((other) => (one.fits & other.fits) === 0));
}

/** Generates a puzzle. The number is drawn first, because some numbers have ten times as many puzzles as others. */
export function dealPuzzle(dice: Dice): { secret: number; clues: Clue[] } {
  const secret = dice.secret(PUZZLE);
  const below = seeded(Number.parseInt(dice.salt().slice(0, 8), 16));
  const lie = below(CLUES_IN_A_PUZZLE);
  const deck = DECK.map((kind) => ({
    truths: kind.filter(({ clue }) => isTrueOf(clue, secret)),
    lies: kind.filter(({ clue }) => !isTrueOf(clue, secret)),
  }));
  for (;;) {
    const kinds = [...deck];
    const hand: Dealt[] = [];
    for (let index = 0; index < CLUES_IN_A_PUZZLE; index++) {
      const pile = kinds.splice(below(kinds.length), 1)[0]?.[index === lie ? 'lies' : 'truths'] ?? [];
      const dealt = pile[below(pile.length)];
      if (dealt) hand.push(dealt);
    }
    if (
      hand.length < CLUES_IN_A_PUZZLE ||
      !isPuzzleFor(
        secret,
        hand.map(({ fits }) => fits),
      ) ||
      hasPlainClash(hand)
    )
      continue;
    // Many people take 1 for a prime, so the puzzle must come out the same for them.
    const ifOneIsPrime = hand.map(({ clue, fits }) => (clue.kind === 'prime' ? fits | setOf([1]) : fits));
    if (isPuzzleFor(secret, ifOneIsPrime)) return { secret, clues: hand.map(({ clue }) => clue) };
  }
}
