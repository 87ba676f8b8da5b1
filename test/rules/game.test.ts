import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fairDice } from '../../src/engine/services.ts';
import { dealGame, endingOf, giveUp, judge, newGame, progressOf } from '../../src/rules/game/game.ts';
import { DIFFICULTIES, parOf, resolveGameSettings } from '../../src/rules/game/settings.ts';
import { halvingsFor } from '../../src/rules/range.ts';
import { pointsFor, practiceReason } from '../../src/rules/scoring.ts';

const seeded = { seed: 20_270_310, numRuns: 300 };
const plain = (min, max, lives) => ({ min, max, lives, liar: false });
const bound = fc.integer({ min: -1e9, max: 1e9 });
const rangeAndSecret = fc
  .tuple(bound, bound, bound)
  .map((numbers) => numbers.sort((a, b) => a - b))
  .filter(([min, , max]) => min < max);
const small = fc.integer({ min: -5, max: 35 });

describe('properties', () => {
  test('halving always wins at par', () => {
    const property = fc.property(rangeAndSecret, ([min, secret, max]) => {
      let game = newGame(resolveGameSettings({ min, max }, 'normal'), secret);
      while (game.state === 'playing') {
        const { open } = progressOf(game);
        [game] = judge(game, Math.floor((open.min + open.max) / 2));
      }
      expect(game.state).toBe('won');
      expect(game.count).toBeLessThanOrEqual(Math.ceil(Math.log2(max - min + 2)));
    });
    fc.assert(property, seeded);
  });

  test('lives never go below zero, and hints never contradict the secret', () => {
    const games = [
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: 1, max: 8 }),
      fc.array(small, { maxLength: 40, size: 'max' }),
    ];
    const property = fc.property(...games, (secret, lives, guesses) => {
      let game = newGame(plain(1, 30, lives), secret);
      for (const guess of guesses) {
        const judged = game.state === 'playing' ? judge(game, guess) : null;
        if (!Array.isArray(judged)) continue;
        [game] = judged;
        const { livesLeft, open } = progressOf(game);
        expect(judged[1].answer).toBe(['low', 'right', 'high'][Math.sign(guess - secret) + 1]);
        expect(livesLeft).toBeGreaterThanOrEqual(0);
        expect(game.state === 'lost').toBe(livesLeft === 0);
        expect(open.min <= secret && secret <= open.max).toBe(true);
      }
    });
    fc.assert(property, seeded);
  });

  /** A perfect player halves; the command that starts the game counts too. */
  function pointsPerCommand(settings) {
    let [points, commands, unfound] = [0, settings.max, settings.max];
    for (let guess = 1; guess <= settings.lives && unfound > 0; guess++) {
      const found = Math.min(2 ** (guess - 1), unfound);
      commands += unfound;
      points += found * pointsFor(settings, guess);
      unfound -= found;
    }
    return points / commands;
  }

  test('no ranked setting pays a perfect player over 1.25 times the default per command', () => {
    const nearPowers = Array.from({ length: 27 }, (_, i) =>
      [-1, 0, 1].map((off) => 2 ** (i + 4) + off),
    ).flat();
    const sizes = [...Array.from({ length: 1091 }, (_, i) => i + 10), ...nearPowers, 2_000_000_001];
    const ranked = sizes
      .flatMap((size) => Array.from({ length: 101 }, (_, lives) => plain(1, size, lives)))
      .filter((settings) => !practiceReason(settings));
    const best = ranked.reduce((most, settings) => Math.max(most, pointsPerCommand(settings)), 0);
    expect(best / pointsPerCommand(DIFFICULTIES.normal)).toBeGreaterThan(1);
    expect(best / pointsPerCommand(DIFFICULTIES.normal)).toBeLessThanOrEqual(1.25);
  });
});

test.each([
  [2, 2],
  [3, 2],
  [4, 3],
  [20, 5],
  [100, 7],
  [2 ** 29 - 1, 29],
  [2 ** 29, 30],
  [2_000_000_001, 31],
])('par for %i numbers is %i', (size, par) => expect(halvingsFor(size)).toBe(par));

test.each([
  [DIFFICULTIES.normal, 5, 43],
  [DIFFICULTIES.normal, 1, 63],
  [DIFFICULTIES.easy, 8, 27],
  [DIFFICULTIES.hard, 6, 83],
  [DIFFICULTIES.liar, 12, 120],
  [DIFFICULTIES.liar, 7, 135],
])('%o won in %i guesses earns %i', (settings, guesses, points) =>
  expect(pointsFor(settings, guesses)).toBe(points),
);

test.each([
  [plain(1, 9, 4), 'few-numbers'],
  [plain(1, 10, 8), null],
  [plain(1, 10, 9), 'many-lives'],
  [DIFFICULTIES.endless, 'many-lives'],
  [DIFFICULTIES.liar, null],
])('%o is practice: %s', (settings, reason) => expect(practiceReason(settings)).toBe(reason));

test.each([
  [{}, 'normal', plain(1, 20, 5)],
  [{}, 'hard', plain(1, 100, 6)],
  [{ max: 50 }, 'easy', plain(1, 50, 6)],
  [{ lives: 3 }, 'liar', plain(1, 100, 3)],
  [{ min: 50, max: -50 }, 'normal', plain(-50, 50, 7)],
  [{ max: 1000, difficulty: 'easy' }, 'normal', plain(1, 1000, 8)],
  [{ lives: 0, difficulty: 'hard' }, 'normal', plain(1, 100, 0)],
  [{ min: 0 }, 'normal', plain(0, 20, 5)],
  [{ min: 19 }, 'normal', plain(19, 20, 2)],
  [{ min: 20 }, 'normal', { refused: 'needs-bound', missing: 'max' }],
  [{ max: 1 }, 'normal', { refused: 'needs-bound', missing: 'min' }],
  [{ min: 7, max: 7 }, 'normal', { refused: 'one-number' }],
  [{ max: 1e9 + 1 }, 'normal', { refused: 'bad-option', option: 'max' }],
  [{ min: 1.5 }, 'normal', { refused: 'bad-option', option: 'min' }],
  [{ lives: 101 }, 'normal', { refused: 'bad-option', option: 'lives' }],
  [{ lives: -1 }, 'normal', { refused: 'bad-option', option: 'lives' }],
  [{ difficulty: 'constructor' }, 'normal', { refused: 'unknown-choice' }],
  [{ difficulty: 'liar', max: 100 }, 'normal', DIFFICULTIES.liar],
  [{ difficulty: 'liar', max: 50 }, 'normal', { refused: 'liar-is-fixed' }],
])('%o, where %s is usual, is %o', (options, usual, settings) =>
  expect(resolveGameSettings(options, usual)).toMatchObject(settings),
);

test('a game remembers its latest 500 guesses, counts them all, and keeps what the rest ruled out', () => {
  let [game] = judge(newGame(plain(1, 9000, 0), 5000), 5001);
  for (let guess = 1; guess <= 600; guess++) [game] = judge(game, guess);
  const { history, count, open } = progressOf(game);
  expect([history.length, history[0].guess, count]).toEqual([500, 101, 601]);
  expect(open).toEqual({ min: 601, max: 5000 });
});

test('only a finished game has an ending', () => {
  const game = newGame(plain(1, 20, 5), 14);
  expect(endingOf(game)).toBeNull();
  expect(endingOf(giveUp(game))).toEqual({ secret: 14, lie: null });
});

test('fair dice reach both ends of a range, and every turn up to par for the lie', () => {
  const drawn = (draw) => [...new Set(Array.from({ length: 1000 }, draw))].sort((a, b) => a - b);
  expect(drawn(() => dealGame(plain(-1, 1, 2), fairDice).secret)).toEqual([-1, 0, 1]);
  expect(drawn(() => dealGame(DIFFICULTIES.liar, fairDice).lieTurn)).toHaveLength(parOf(DIFFICULTIES.liar));
  expect(fairDice.salt()).toMatch(/^[0-9a-f]{32}$/);
});
