import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge, newGame, progressOf } from '../../src/rules/game/game.ts';
import { allSuspects, bestGuess, openNumbersOf, suspectsAfter } from '../../src/rules/game/liar.ts';
import { padAgainstLiar, padFor } from '../../src/rules/game/pad.ts';
import { DIFFICULTIES, parOf } from '../../src/rules/game/settings.ts';

const seeded = { seed: 20_270_412, numRuns: 300 };
const { liar } = DIFFICULTIES;
const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);
const high = (guess) => ({ guess, answer: 'high' });
const low = (guess) => ({ guess, answer: 'low' });
const numbersOn = (pad) => pad.flat().map(({ number }) => number);
const openOn = (pad) => numbersOn(pad.flat().filter(({ isOpen }) => isOpen));
const shapeOf = (pad) => pad.map((row) => row.length);
const suspectsOf = (history) => history.reduce(suspectsAfter, allSuspects(liar));
const freshPad = (min, max) => padFor({ min, max }, { min, max });

const liarPads = new Map();

/** Remembered, since a thousand games share most of their hints. */
function liarPadAfter(history) {
  const key = JSON.stringify(history);
  if (!liarPads.has(key)) liarPads.set(key, padAgainstLiar(liar, history));
  return liarPads.get(key);
}

function tapMiddles(start) {
  let game = start;
  while (game.state === 'playing') {
    const { open, settings, history } = progressOf(game);
    const offered = openOn(open ? padFor(settings, open) : liarPadAfter(history));
    [game] = judge(game, offered[Math.floor((offered.length - 1) / 2)]);
  }
  return game;
}

test('up to 20 numbers each keep their place, and are disabled once ruled out', () => {
  const narrowed = padFor({ min: 1, max: 20 }, { min: 6, max: 9 });
  expect(numbersOn(narrowed)).toEqual(upTo(20));
  expect(openOn(narrowed)).toEqual([6, 7, 8, 9]);
  expect(shapeOf(narrowed)).toEqual([5, 5, 5, 5]);
  expect(numbersOn(freshPad(-3, -2))).toEqual([-3, -2]);
});

test('long numbers get fewer to a row, as far as four rows allow', () => {
  expect(shapeOf(freshPad(1e9 - 9, 1e9))).toEqual([3, 3, 3, 1]);
  expect(shapeOf(freshPad(1e9 - 19, 1e9))).toEqual([5, 5, 5, 5]);
});

test('a wider range has three rows of three, which cut what is open evenly round its middle', () => {
  expect(numbersOn(freshPad(1, 100))).toEqual(upTo(9).map((step) => step * 10));
  const sizes = fc.oneof(fc.integer({ min: 10, max: 60 }), fc.integer({ min: 10, max: 1e9 }));
  const property = fc.property(fc.integer({ min: -1e9, max: 1 }), sizes, (min, size) => {
    const max = min + size - 1;
    const pad = padFor({ min: -1e9, max: 1e9 }, { min, max });
    expect(shapeOf(pad)).toEqual([3, 3, 3]);
    expect(pad[1][1].number).toBe(Math.floor((min + max) / 2));
    const posts = [min - 1, ...openOn(pad), max + 1];
    const gaps = posts.slice(1).map((post, index) => post - posts[index]);
    expect(gaps).toHaveLength(10);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(Math.max(1, Math.max(...gaps) - 1));
  });
  fc.assert(property, seeded);
});

test('the last nine or fewer are all offered, among disabled neighbours from the range', () => {
  for (const size of upTo(9))
    for (const min of upTo(101 - size)) {
      const pad = padFor({ min: 1, max: 100 }, { min, max: min + size - 1 });
      const [first] = numbersOn(pad);
      expect({ open: openOn(pad), all: numbersOn(pad), isInRange: first >= 1 && first + 8 <= 100 }).toEqual({
        open: upTo(size).map((step) => min + step - 1),
        all: upTo(9).map((step) => first + step - 1),
        isInRange: true,
      });
    }
});

test('halving by taps wins at par on 1 to 20, on 1 to 100 and on 1 to 1,000,000,000', () => {
  const billion = [1, 1e9, ...fc.sample(fc.integer({ min: 1, max: 1e9 }), seeded)];
  for (const secrets of [upTo(20), upTo(100), billion]) {
    const settings = { min: 1, max: Math.max(...secrets), lives: 100, liar: false };
    const counts = secrets.map((secret) => tapMiddles(newGame(settings, secret)).count);
    expect(Math.max(...counts)).toBe(parOf(settings));
  }
});

test("the solver's choice is always on the liar's pad, so taps beat any hints at par", () => {
  const longestFrom = (history) => {
    const suspects = suspectsOf(history);
    if (suspects.length <= 1) return history.length + suspects.length;
    const guess = bestGuess(suspects);
    expect(openOn(padAgainstLiar(liar, history))).toContain(guess);
    return Math.max(...[high(guess), low(guess)].map((turn) => longestFrom([...history, turn])));
  };
  expect(longestFrom([])).toBe(parOf(liar));
});

test('the middle of the open buttons beats the liar for every secret and every turn of the lie', () => {
  const games = upTo(100).flatMap((secret) => upTo(10).map((lieTurn) => newGame(liar, secret, lieTurn)));
  expect(games.filter((game) => tapMiddles(game).state === 'won')).toHaveLength(1000);
});

test("after any play, the liar's pad has one shape, the solver's choice and the last five that need no lie", () => {
  const number = fc.integer({ min: 1, max: 100 });
  const guesses = fc.array(number, { maxLength: 11 });
  const property = fc.property(number, fc.integer({ min: 1, max: 10 }), guesses, (secret, lieTurn, made) => {
    const { history } = progressOf(
      made
        .filter((guess) => guess !== secret)
        .reduce((game, guess) => judge(game, guess)[0], newGame(liar, secret, lieTurn)),
    );
    const suspects = suspectsOf(history);
    const possible = suspects.map(({ value }) => value);
    const honest = suspects.filter(({ needsLie }) => !needsLie).map(({ value }) => value);
    const pad = padAgainstLiar(liar, history);
    expect(shapeOf(pad)).toEqual([3, 3, 3]);
    expect(openOn(pad)).toEqual(numbersOn(pad).filter((one) => possible.includes(one)));
    expect(openOn(pad)).toHaveLength(Math.min(9, possible.length));
    expect(openOn(pad)).toEqual(
      expect.arrayContaining([bestGuess(suspects), ...(honest.length <= 5 ? honest : [])]),
    );
  });
  fc.assert(property, seeded);
});

test("the liar's buttons reach both sides of a hint, and disable what is ruled out", () => {
  const offered = openOn(padAgainstLiar(liar, [high(50)]));
  expect([offered.length, offered[0], offered.at(-1)]).toEqual([9, 5, 86]);
  expect(openOn(padAgainstLiar(liar, [high(5), high(5), low(2)]))).toEqual([1, 4, 3]);
});

test('the leads say what is open with and without the lie, and when hints contradict each other', () => {
  const range = (min, max) => ({ min, max });
  expect(openNumbersOf(liar, [])).toEqual({ ifAllTrue: range(1, 100), ifOneLied: [] });
  expect(openNumbersOf(liar, [high(50), low(25)])).toEqual({
    ifAllTrue: range(26, 49),
    ifOneLied: [range(1, 24), range(51, 100)],
  });
  expect(openNumbersOf(liar, [high(50), high(50)])).toEqual({ ifAllTrue: range(1, 49), ifOneLied: [] });
  expect(openNumbersOf(liar, [high(50), low(60)])).toEqual({
    ifAllTrue: null,
    ifOneLied: [range(1, 49), range(61, 100)],
  });
  expect(openNumbersOf(liar, [high(50), low(49)]).ifAllTrue).toBeNull();
});
