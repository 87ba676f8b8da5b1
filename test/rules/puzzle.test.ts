import { expect, test } from 'vitest';
import { seededDice } from '../../bench/league.ts';
import { withPlayer, withSolver } from '../../src/rules/daily/post.ts';
import { CLUE_KINDS, dealPuzzle, isTrueOf, lieAmong } from '../../src/rules/daily/puzzle.ts';
import { puzzlePoints } from '../../src/rules/scoring.ts';

const NUMBERS = Array.from({ length: 20 }, (_, index) => index + 1);
const DEALT = 4000;

const seeded = seededDice(20);
const salt = () => seeded.secret({ min: 2 ** 28, max: 2 ** 32 - 1 }).toString(16);
const puzzles = Array.from({ length: DEALT }, () => dealPuzzle({ ...seeded, salt }));

const fitting = (clues, atLeast, holds = isTrueOf) =>
  NUMBERS.filter((number) => clues.filter((clue) => holds(clue, number)).length >= atLeast);

/** Pearson's measure of how far these values are from being equally common. */
function chiSquared(values, kinds) {
  const expected = values.length / kinds.length;
  return kinds
    .map((kind) => (values.filter((value) => value === kind).length - expected) ** 2 / expected)
    .reduce((sum, term) => sum + term);
}

test.each([
  [{ kind: 'parity', value: 0 }, [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]],
  [{ kind: 'above', value: 17 }, [18, 19, 20]],
  [{ kind: 'below', value: 4 }, [1, 2, 3]],
  [{ kind: 'between', value: 5, upTo: 8 }, [5, 6, 7, 8]],
  [{ kind: 'multiple', value: 7 }, [7, 14]],
  [{ kind: 'divisor', value: 30 }, [1, 2, 3, 5, 6, 10, 15]],
  [{ kind: 'prime', value: 0 }, [2, 3, 5, 7, 11, 13, 17, 19]],
  [{ kind: 'ending', value: 0 }, [10, 20]],
])('the clue %j is true of %j', (clue, numbers) => expect(fitting([clue], 1)).toEqual(numbers));

test('every puzzle has four clues of different kinds, and every kind is dealt', () => {
  const kinds = puzzles.map(({ clues }) => clues.map(({ kind }) => kind));
  expect(kinds.filter((hand) => hand.length !== 4 || new Set(hand).size !== 4)).toEqual([]);
  expect(new Set(kinds.flat())).toEqual(new Set(CLUE_KINDS));
});

test('every puzzle has one answer, even for someone who takes 1 for a prime', () => {
  const withOnePrime = (clue, number) => (clue.kind === 'prime' && number === 1) || isTrueOf(clue, number);
  for (const holds of [isTrueOf, withOnePrime])
    expect(puzzles.filter(({ secret, clues }) => `${fitting(clues, 3, holds)}` !== `${secret}`)).toEqual([]);
});

test('every puzzle has one false clue, which is the one that is named', () => {
  const faulty = puzzles.filter(({ secret, clues }) =>
    clues.some((clue, index) => isTrueOf(clue, secret) === (index === lieAmong(clues, secret))),
  );
  expect(faulty).toEqual([]);
  expect(puzzles.filter(({ clues }) => fitting(clues, 4).length > 0)).toEqual([]);
});

test('no clue is spare', () => {
  const hasSpare = ({ clues }) => clues.some((_, index) => fitting(clues.toSpliced(index, 1), 2).length < 2);
  expect(puzzles.filter(hasSpare)).toEqual([]);
});

// An even draw stays under each of these limits 999 times in 1,000.
test('every number is the answer equally often, and every place holds the lie equally often', () => {
  const secrets = puzzles.map(({ secret }) => secret);
  const lies = puzzles.map(({ secret, clues }) => lieAmong(clues, secret));
  expect(chiSquared(secrets, NUMBERS)).toBeLessThan(43.8);
  expect(chiSquared(lies, [0, 1, 2, 3])).toBeLessThan(16.3);
});

test('the answer is the first number drawn, however few puzzles it has', () => {
  for (const number of NUMBERS) {
    const draws = [number];
    expect(dealPuzzle({ salt, secret: () => draws.pop() }).secret).toBe(number);
  }
});

test('points go by guesses, and a first guess earns up to 30 more for its speed', () => {
  expect([2, 3, 4, 5].map((guesses) => puzzlePoints(guesses, 0))).toEqual([90, 70, 55, 45]);
  expect([0, 9999, 10_000, 299_999, 300_000, 1e9].map((time) => puzzlePoints(1, time))).toEqual([
    150, 150, 149, 121, 120, 120,
  ]);
});

const playedOn = (...days) => days.reduce((tally, day) => withPlayer(tally, { day, date: '' }), { days: [] });

test("a server's run outlasts the days that are kept, ends at a gap, and is mended by a late puzzle", () => {
  const runOf = (...days) => playedOn(...days).days.at(-1).run;
  expect([runOf(1, 2, 2, 3, 4, 5), runOf(1, 2, 4), runOf(1, 2, 4, 3)]).toEqual([5, 1, 4]);
});

test("a day's best three go by guesses, and then by time", () => {
  const solvers = [
    [2, 5],
    [1, 90],
    [3, 1],
    [1, 40],
  ].map(([guesses, time]) => ({ guesses, time }));
  const [{ best }] = solvers.reduce((tally, solver) => withSolver(tally, 1, solver), playedOn(1)).days;
  expect(best.map(({ time }) => time)).toEqual([40, 90, 5]);
});

test('no two clues about size contradict each other, which would give the lie away', () => {
  const numbers = Array.from({ length: 20 }, (_, index) => index + 1);
  for (let seed = 0; seed < 400; seed++) {
    const salt = () => ((seed * 2_654_435_761) >>> 0).toString(16).padStart(8, '0');
    const { clues } = dealPuzzle({ secret: () => 1 + (seed % 20), salt });
    const sizes = clues.filter(({ kind }) => ['above', 'below', 'between'].includes(kind));
    const clashes = sizes.filter((one) =>
      sizes.some((other) => !numbers.some((n) => isTrueOf(one, n) && isTrueOf(other, n))),
    );
    expect(clashes).toEqual([]);
  }
});
