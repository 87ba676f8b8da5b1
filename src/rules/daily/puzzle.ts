import * as z from 'zod/mini';
import { type Dice, seeded } from '../dice.ts';
import type { Progress } from '../game/game.ts';
import type { GameSettings } from '../game/settings.ts';
import { numbersIn, sizeOf } from '../range.ts';
import { flag, int, text } from '../schema.ts';

// Four or five clues, of which one or two are lies. Only one number makes all the rest true, and no clue is spare.

export const PUZZLE: GameSettings = { min: 1, max: 20, lives: 3, liar: false };

const LEVEL_NAMES = ['easy', 'medium', 'hard', 'fiendish'] as const;

export type Level = (typeof LEVEL_NAMES)[number];

/** Each clue is true of at least `fewest` numbers. `rare` numbers have too few puzzles to be drawn. */
export const LEVELS: Record<Level, { clues: number; lies: number; fewest: number; rare: number[] }> = {
  easy: { clues: 4, lies: 1, fewest: 2, rare: [] },
  medium: { clues: 4, lies: 1, fewest: 4, rare: [1, 19] },
  hard: { clues: 5, lies: 1, fewest: 5, rare: [1, 19, 20] },
  fiendish: { clues: 5, lies: 2, fewest: 3, rare: [1, 14, 19] },
};

const FROM_SUNDAY = ['fiendish', 'easy', 'easy', 'medium', 'medium', 'medium', 'hard'] as const;

/** Takes a date such as `2027-03-10`. */
export const levelOn = (date: string): Level => FROM_SUNDAY[new Date(date).getUTCDay()] ?? 'easy';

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
  level: z._default(z.enum(LEVEL_NAMES), 'easy'),
  openedAt: int,
  /** How long it took, once it has ended. */
  time: int,
  isShared: flag,
});
export type Daily = z.infer<typeof dailySchema>;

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

const ofKind = (kind: Clue['kind'], values: number[]): Clue[] => values.map((value) => ({ kind, value }));

/** A set of the puzzle's numbers, as a bit mask. */
type NumberSet = number;

const setOf = (numbers: number[]): NumberSet => numbers.reduce((set, number) => set | (1 << number), 0);

const ALL_NUMBERS = setOf(numbersIn(PUZZLE));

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

/** The numbers that are missing from at most `lies` of these sets, which is up to two. */
function fitting(sets: NumberSet[], lies: number): NumberSet {
  let [never, once, twice] = [ALL_NUMBERS, ALL_NUMBERS, ALL_NUMBERS];
  for (const set of sets) {
    twice = (twice & set) | once;
    once = (once & set) | never;
    never &= set;
  }
  return [never, once, twice][lies] ?? 0;
}

/** Whether the secret alone fits, with exactly this many lies, and no clue is spare. */
const isPuzzleFor = (secret: number, sets: NumberSet[], lies: number): boolean =>
  fitting(sets, lies) === 1 << secret &&
  fitting(sets, lies - 1) === 0 &&
  sets.every((_, index) => fitting(sets.toSpliced(index, 1), lies) !== 1 << secret);

type Dealt = (typeof DECK)[number][number];

/** Returns whether two clues about size contradict each other, which would give away that one of them is the lie. */
function hasPlainClash(hand: Dealt[]): boolean {
  const sizes = hand.filter(({ clue }) => ['above', 'below', 'between'].includes(clue.kind));
  return sizes.some((one) => sizes.some((other) => (one.fits & other.fits) === 0));
}

/** Generates a puzzle. The number is drawn first, because some numbers have ten times as many puzzles as others. */
export function dealPuzzle(dice: Dice, level: Level): { secret: number; clues: Clue[] } {
  const { clues, lies, fewest, rare } = LEVELS[level];
  let secret = dice.secret(PUZZLE);
  const below = seeded(Number.parseInt(dice.salt().slice(0, 8), 16));
  while (rare.includes(secret)) secret = PUZZLE.min + below(sizeOf(PUZZLE));
  const places = numbersIn({ min: 0, max: clues - 1 });
  const liesAt = Array.from({ length: lies }, () => places.splice(below(places.length), 1)[0]);
  const deck = DECK.map((kind) =>
    kind.filter(({ clue }) => numbersIn(PUZZLE).filter((number) => isTrueOf(clue, number)).length >= fewest),
  )
    .filter((kind) => kind.length > 0)
    .map((kind) => ({
      truths: kind.filter(({ clue }) => isTrueOf(clue, secret)),
      lies: kind.filter(({ clue }) => !isTrueOf(clue, secret)),
    }));
  for (;;) {
    const kinds = [...deck];
    const hand: Dealt[] = [];
    for (let index = 0; index < clues; index++) {
      const pile =
        kinds.splice(below(kinds.length), 1)[0]?.[liesAt.includes(index) ? 'lies' : 'truths'] ?? [];
      const dealt = pile[below(pile.length)];
      if (!dealt) break;
      hand.push(dealt);
    }
    const sets = hand.map(({ fits }) => fits);
    if (hand.length < clues || !isPuzzleFor(secret, sets, lies) || (lies === 1 && hasPlainClash(hand)))
      continue;
    // Many people take 1 for a prime, so the puzzle must come out the same for them.
    const ifOneIsPrime = hand.map(({ clue, fits }) => (clue.kind === 'prime' ? fits | setOf([1]) : fits));
    if (isPuzzleFor(secret, ifOneIsPrime, lies)) return { secret, clues: hand.map(({ clue }) => clue) };
  }
}

/** A puzzle gives no higher or lower, so all its numbers stay open. */
export const withoutHints = (progress: Progress): Progress => ({ ...progress, open: progress.settings });
