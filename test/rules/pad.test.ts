import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge, newGame, progressOf } from '../../src/rules/game/game.ts';
import { leadsOf } from '../../src/rules/game/liar.ts';
import { numbersToTap, numbersToTapAgainstLiar, tapsPerRow } from '../../src/rules/game/pad.ts';
import { DIFFICULTIES, parOf } from '../../src/rules/game/settings.ts';

const seeded = { seed: 20_270_412, numRuns: 300 };
const { liar } = DIFFICULTIES;
const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);
const high = (guess) => ({ guess, answer: 'high' });
const low = (guess) => ({ guess, answer: 'low' });

function tapMiddles(start) {
  let game = start;
  while (game.state === 'playing') {
    const { open, setup, history } = progressOf(game);
    const offered = open ? numbersToTap(open) : numbersToTapAgainstLiar(setup, history);
    [game] = judge(game, offered[Math.floor((offered.length - 1) / 2)]);
  }
  return game;
}

test('up to 20 numbers are all offered, and long ones get fewer to a row', () => {
  expect(numbersToTap({ min: 1, max: 20 })).toEqual(upTo(20));
  expect(numbersToTap({ min: -3, max: -3 })).toEqual([-3]);
  expect(numbersToTap({ min: 1, max: 100 })).toEqual(upTo(19).map((step) => step * 5));
  const grid = (min, max) => [numbersToTap({ min, max }).length, tapsPerRow(numbersToTap({ min, max }))];
  expect(grid(1, 1000)).toEqual([19, 5]);
  expect(grid(1, 1e6)).toEqual([19, 5]);
  expect(grid(1, 1e9)).toEqual([11, 3]);
  expect(grid(-1e9, 1e9)).toEqual([7, 2]);
  expect(grid(1e9 - 19, 1e9)).toEqual([20, 5]);
});

test('beyond 20, an odd count is spread evenly round the middle, in at most four rows', () => {
  const sizes = fc.oneof(fc.integer({ min: 21, max: 60 }), fc.integer({ min: 21, max: 1e9 }));
  const property = fc.property(fc.integer({ min: -1e9, max: 1 }), sizes, (min, size) => {
    const max = min + size - 1;
    const offered = numbersToTap({ min, max });
    expect(offered[(offered.length - 1) / 2]).toBe(Math.floor((min + max) / 2));
    const posts = [min - 1, ...offered, max + 1];
    const gaps = posts.slice(1).map((post, index) => post - posts[index]);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(Math.max(1, Math.max(...gaps) - 1));
    expect(tapsPerRow(offered)).toBeLessThanOrEqual(5);
    expect(offered.length).toBeLessThanOrEqual(4 * tapsPerRow(offered));
  });
  fc.assert(property, seeded);
});

test('the middle button wins at par on 1 to 100 and on 1 to 1,000,000,000', () => {
  const billion = [1, 1e9, ...fc.sample(fc.integer({ min: 1, max: 1e9 }), seeded)];
  for (const secrets of [upTo(100), billion]) {
    const setup = { min: 1, max: Math.max(...secrets), lives: 100, liar: false };
    const counts = secrets.map((secret) => tapMiddles(newGame(setup, secret)).count);
    expect(Math.max(...counts)).toBe(parOf(setup));
  }
});

test('the middle button beats the liar for every secret and every turn of the lie', () => {
  const games = upTo(100).flatMap((secret) =>
    [null, ...upTo(12)].map((lieTurn) => newGame(liar, secret, lieTurn)),
  );
  expect(games.filter((game) => tapMiddles(game).state === 'won')).toHaveLength(1300);
});

test('where there are two middle buttons, either will do against any hints', () => {
  const longestFrom = (history) => {
    const offered = numbersToTapAgainstLiar(liar, history);
    if (offered.length <= 1) return history.length + offered.length;
    const middles = offered.slice((offered.length - 1) >> 1, (offered.length >> 1) + 1);
    const turns = middles.flatMap((guess) => [high(guess), low(guess)]);
    return Math.max(...turns.map((turn) => longestFrom([...history, turn])));
  };
  expect(longestFrom([])).toBe(liar.lives);
});

test("the liar's buttons reach both sides of a hint, and leave out what is ruled out", () => {
  const offered = numbersToTapAgainstLiar(liar, [high(50)]);
  expect([offered.length, offered[0], offered.at(-1)]).toEqual([19, 5, 96]);
  expect(numbersToTapAgainstLiar(liar, [high(5), high(5), low(2)])).toEqual([1, 3, 4]);
});

test('the leads say what is open with and without the lie, and when hints contradict each other', () => {
  const range = (min, max) => ({ min, max });
  expect(leadsOf(liar, [])).toEqual({ ifAllTrue: range(1, 100), ifOneLied: [] });
  expect(leadsOf(liar, [high(50), low(25)])).toEqual({
    ifAllTrue: range(26, 49),
    ifOneLied: [range(1, 24), range(51, 100)],
  });
  expect(leadsOf(liar, [high(50), high(50)])).toEqual({ ifAllTrue: range(1, 49), ifOneLied: [] });
  expect(leadsOf(liar, [high(50), low(60)])).toEqual({
    ifAllTrue: null,
    ifOneLied: [range(1, 49), range(61, 100)],
  });
  expect(leadsOf(liar, [high(50), low(49)]).ifAllTrue).toBeNull();
});
