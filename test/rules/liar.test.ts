import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endingOf, judge, newGame, progressOf } from '../../src/rules/game/game.ts';
import { allSuspects, bestGuess, guessesNeeded, suspectsAfter } from '../../src/rules/game/liar.ts';
import { DIFFICULTIES } from '../../src/rules/game/settings.ts';

const { liar } = DIFFICULTIES;
const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);

test('the solver wins within 10 guesses against every secret and every turn of the lie', () => {
  const lengths = upTo(100).flatMap((secret) =>
    [null, ...upTo(12)].map((lieTurn) => {
      let [game, suspects] = [newGame(liar, secret, lieTurn), allSuspects(liar)];
      while (game.state === 'playing') {
        const [next, turn] = judge(game, bestGuess(suspects));
        [game, suspects] = [next, suspectsAfter(suspects, turn)];
      }
      return game.state === 'won' ? game.count : Number.POSITIVE_INFINITY;
    }),
  );
  expect(lengths).toHaveLength(1300);
  expect(Math.max(...lengths)).toBe(10);
});

test('nine guesses do not always suffice', () => expect(guessesNeeded(allSuspects(liar))).toBe(10));

test('the solver agrees with a search of every guess, on a small range', () => {
  const size = 12;
  const known = new Map();
  const byForce = (suspects) => {
    if (suspects.length <= 1) return suspects.length;
    const name = JSON.stringify(suspects);
    if (!known.has(name)) {
      // Meeting a position again while it is being searched means the guess told nothing.
      known.set(name, Number.POSITIVE_INFINITY);
      const worst = (guess) =>
        Math.max(...['high', 'low'].map((answer) => byForce(suspectsAfter(suspects, { guess, answer }))));
      known.set(name, 1 + Math.min(...upTo(size).map(worst)));
    }
    return known.get(name);
  };
  const turn = fc.record({
    guess: fc.integer({ min: 1, max: size }),
    answer: fc.constantFrom('high', 'low'),
  });
  const property = fc.property(fc.array(turn, { maxLength: 4 }), (turns) => {
    const suspects = turns.reduce(suspectsAfter, allSuspects({ min: 1, max: size }));
    expect(guessesNeeded(suspects)).toBe(byForce(suspects));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('the liar lies once, on its turn, and never about a right guess', () => {
  const play = (lieTurn, ...guesses) =>
    guesses.reduce((game, guess) => judge(game, guess)[0], newGame(liar, 40, lieTurn));
  const answers = (game) => progressOf(game).history.map(({ answer }) => answer);
  expect(answers(play(2, 50, 50, 50, 40))).toEqual(['high', 'low', 'high', 'right']);
  expect(endingOf(play(2, 50, 50, 40)).lie).toEqual({ turn: 2, guess: 50, answer: 'low' });
  expect(answers(play(2, 50, 40))).toEqual(['high', 'right']);
  expect(endingOf(play(2, 50, 40)).lie).toBeNull();
});
