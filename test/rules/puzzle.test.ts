import { describe, expect, test } from 'vitest';
import { seededDice } from '../../bench/league.ts';
import { withPlayer, withSolver } from '../../src/rules/daily/post.ts';
import { CLUE_KINDS, dealPuzzle, isTrueOf, levelOn } from '../../src/rules/daily/puzzle.ts';
import { puzzlePoints } from '../../src/rules/scoring.ts';

const NUMBERS = Array.from({ length: 20 }, (_, index) => index + 1);
const DEALT = 500;

const seeded = seededDice(20);
const salt = () => seeded.secret({ min: 2 ** 28, max: 2 ** 32 - 1 }).toString(16);
const dice = { ...seeded, salt };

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

const liesIn = ({ secret, clues }) => clues.flatMap((clue, index) => (isTrueOf(clue, secret) ? [] : index));
const withOnePrime = (clue, number) => (clue.kind === 'prime' && number === 1) || isTrueOf(clue, number);

// The last figure is one that an even draw of the answers stays under 999 times in 1,000.
describe.each([
  ['easy', 4, 1, 2, [], 43.8],
  ['medium', 4, 1, 4, [1, 19], 40.8],
  ['hard', 5, 1, 5, [1, 19, 20], 39.3],
  ['fiendish', 5, 2, 3, [1, 14, 19], 39.3],
])('a puzzle that is %s', (level, count, lies, fewest, rare, limit) => {
  const puzzles = Array.from({ length: DEALT }, () => dealPuzzle(dice, level));

  test(`has ${count} clues of different kinds, each true of at least ${fewest} numbers`, () => {
    expect(new Set(puzzles.map(({ clues }) => new Set(clues.map(({ kind }) => kind)).size))).toEqual(
      new Set([count]),
    );
    expect(Math.min(...puzzles.flatMap(({ clues }) => clues.map((clue) => fitting([clue], 1).length)))).toBe(
      fewest,
    );
  });

  test.each([isTrueOf, withOnePrime])(`has one answer, ${lies} false and none spare, by %o`, (holds) => {
    const isFaulty = ({ secret, clues }) =>
      `${fitting(clues, count - lies, holds)}` !== `${secret}` ||
      fitting(clues, count - lies + 1, holds).length > 0 ||
      clues.some((_, index) => fitting(clues.toSpliced(index, 1), count - lies - 1, holds).length < 2);
    expect(puzzles.filter(isFaulty)).toEqual([]);
  });

  test('has each answer equally often, and a lie in each place equally often', () => {
    const secrets = puzzles.map(({ secret }) => secret);
    const common = NUMBERS.filter((number) => !rare.includes(number));
    expect(new Set(secrets)).toEqual(new Set(common));
    expect(chiSquared(secrets, common)).toBeLessThan(limit);
    expect(chiSquared(puzzles.flatMap(liesIn), [0, 1, 2, 3, 4].slice(0, count))).toBeLessThan(18.5);
  });

  if (lies === 1)
    test('has no two clues about size that contradict each other and give the lie away', () => {
      const clashes = puzzles.filter(({ clues }) => {
        const sizes = clues.filter(({ kind }) => ['above', 'below', 'between'].includes(kind));
        return sizes.some((one) => sizes.some((other) => fitting([one, other], 2).length === 0));
      });
      expect(clashes).toEqual([]);
    });
});

const dateOf = (day) => new Date(Date.UTC(2027, 0, 4 + day)).toISOString().slice(0, 10);

test('the week grows harder from Monday to Sunday', () => {
  expect([0, 1, 2, 3, 4, 5, 6].map((day) => levelOn(dateOf(day))).join(' ')).toBe(
    'easy easy medium medium medium hard fiendish',
  );
});

test('over a year, no kind of clue is in more than 80% of puzzles, and the last digit in at most 30%', () => {
  const year = Array.from({ length: 364 * 3 }, (_, day) => dealPuzzle(dice, levelOn(dateOf(day % 364))));
  const shareOf = (kind) =>
    year.filter(({ clues }) => clues.some((clue) => clue.kind === kind)).length / year.length;
  expect(Math.max(...CLUE_KINDS.map(shareOf))).toBeLessThanOrEqual(0.8);
  expect(Math.min(...CLUE_KINDS.map(shareOf))).toBeGreaterThan(0.1);
  expect(shareOf('ending')).toBeLessThanOrEqual(0.3);
});

test('points go by guesses, and a first guess earns up to 30 more for its speed', () => {
  expect([2, 3].map((guesses) => puzzlePoints(guesses, 0))).toEqual([80, 45]);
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
