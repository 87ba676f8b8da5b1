import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  answer,
  awaitedIn,
  callOff,
  guess,
  hasGuessed,
  newDuel,
  otherSeat,
  peek,
  privateView,
  publicView,
  resign,
  roundOf,
  timeOut,
} from '../../src/rules/duel/duel.ts';
import { newPlay, withClockStarted } from '../../src/rules/duel/match.ts';

const seeded = { seed: 20_270_412, numRuns: 300 };
const MOVE_TIME = 120;

const deal = (...secrets) => newDuel({ secret: () => secrets.shift() }, 0, MOVE_TIME);

/** A number is a guess, and a word is an answer. */
function move(duel, seat, what, now = 0, round = roundOf(duel)) {
  return typeof what === 'number'
    ? guess(duel, seat, { round, number: what }, now)
    : answer(duel, seat, { round, reply: what }, now);
}

const play = (duel, ...pairs) => pairs.reduce((state, [a, b]) => move(move(state, 0, a), 1, b), duel);
const resultOf = (duel) => duel.stage.result;

describe('a round', () => {
  test('shows the guesses when both are in, and then both hints together', () => {
    const guessed = move(deal(14, 3), 1, 10, 5);
    expect(publicView(guessed).stage).toEqual({ phase: 'guessing', deadline: 120, awaited: [0] });
    const answering = move(guessed, 0, 8, 30);
    const answered = move(answering, 0, 'lie', 40);
    expect(publicView(answered)).toEqual({
      round: 1,
      histories: [[], []],
      stage: { phase: 'answering', deadline: 150, awaited: [1], guesses: [8, 10] },
    });
    const next = move(answered, 1, 'truth', 50);
    expect(publicView(next)).toEqual({
      round: 2,
      histories: [[{ guess: 8, answer: 'high' }], [{ guess: 10, answer: 'high' }]],
      stage: { phase: 'guessing', deadline: 170, awaited: [0, 1] },
    });
    expect(privateView(next, 0)).toEqual({ secret: 14, lie: { round: 1, guess: 10, answer: 'high' } });
    expect(privateView(next, 1)).toEqual({ secret: 3, lie: null });
  });

  test('refuses a move that is doubled, late, of the wrong kind or no guess, and a second lie', () => {
    const start = deal(14, 3);
    const answering = play(start, [8, 10]);
    const second = play(answering, ['lie', 'truth']);
    expect(move(move(start, 0, 8), 0, 9).refused).toBe('already-moved');
    expect(move(move(answering, 0, 'truth'), 0, 'lie').refused).toBe('already-moved');
    expect(move(start, 0, 'truth').refused).toBe('guess-due');
    expect(move(answering, 0, 8).refused).toBe('answer-due');
    expect(move(second, 0, 8, 0, 1).refused).toBe('other-round');
    expect(move(play(second, [8, 10]), 0, 'truth', 0, 1).refused).toBe('other-round');
    expect(move(play(second, [8, 10]), 0, 'lie').refused).toBe('lie-spent');
    expect([0, 21, 1.5, Number.NaN].map((number) => move(start, 0, number).refused)).toEqual([
      'out-of-range',
      'out-of-range',
      'not-whole',
      'not-whole',
    ]);
  });
});

describe('the end', () => {
  test('a hit wins, and shows both numbers and where each lied', () => {
    const duel = play(deal(14, 3), [8, 10], ['truth', 'lie'], [8, 10], ['lie', 'truth'], [2, 14]);
    expect(publicView(duel).stage).toEqual({
      phase: 'over',
      result: { kind: 'win', winner: 1, by: 'hit' },
      guesses: [2, 14],
      secrets: [14, 3],
      lies: [
        { round: 2, guess: 10, answer: 'high' },
        { round: 1, guess: 8, answer: 'low' },
      ],
    });
    for (const refusal of [move(duel, 0, 3), move(duel, 0, 'truth'), resign(duel, 1, 0)]) {
      expect(refusal).toEqual({ refused: 'duel-over' });
    }
    for (const change of [peek, timeOut, callOff]) expect(change(duel, 999)).toBe(duel);
  });

  test.each([
    ['truth', 'truth', { kind: 'draw', by: 'hits' }],
    ['lie', 'lie', { kind: 'draw', by: 'hits' }],
    ['truth', 'lie', { kind: 'win', winner: 0, by: 'honesty' }],
    ['lie', 'truth', { kind: 'win', winner: 1, by: 'honesty' }],
  ])('when both hit after %s and %s', (a, b, result) => {
    expect(resultOf(play(deal(14, 3), [8, 10], [a, b], [3, 14]))).toEqual(result);
  });

  test('ten rounds of misses are a draw, and a hit in the tenth still wins', () => {
    const round = [
      [1, 1],
      ['truth', 'truth'],
    ];
    const tenth = play(deal(14, 3), ...Array(9).fill(round).flat());
    expect(roundOf(tenth)).toBe(10);
    expect(resultOf(play(tenth, [1, 1]))).toEqual({ kind: 'draw', by: 'rounds' });
    expect(resultOf(play(tenth, [3, 1]))).toEqual({ kind: 'win', winner: 0, by: 'hit' });
  });

  test('resigning loses once either has peeked or guessed', () => {
    const start = deal(14, 3);
    expect(resultOf(resign(start, 1, 0))).toEqual({ kind: 'called-off', quitter: 1 });
    for (const begun of [
      peek(start),
      move(start, 0, 5),
      move(start, 1, 5),
      play(start, [8, 10], ['lie', 'lie']),
    ]) {
      expect(resultOf(resign(begun, 1, 0))).toEqual({ kind: 'win', winner: 0, by: 'resignation' });
    }
  });

  test('the clock beats the one who is awaited, and calls the duel off if both are', () => {
    const start = deal(14, 3);
    const answering = play(start, [8, 10]);
    expect(timeOut(start, 119)).toBe(start);
    for (const idle of [start, peek(start), answering]) {
      expect(resultOf(timeOut(idle, 120))).toEqual({ kind: 'called-off', quitter: null, isTimeUp: true });
    }
    expect(resultOf(timeOut(move(answering, 0, 'lie'), 120))).toEqual({ kind: 'win', winner: 0, by: 'time' });
    const unmatched = timeOut(move(start, 1, 14), 120);
    expect(resultOf(unmatched)).toEqual({ kind: 'win', winner: 1, by: 'time' });
    expect([hasGuessed(unmatched, 0), hasGuessed(unmatched, 1)]).toEqual([false, true]);
  });

  test('a restarted clock gives the whole time again, and keeps the move already made', () => {
    const restarted = withClockStarted({ stage: newPlay(move(deal(14, 3), 1, 5), false) }, 1000).stage.duel;
    expect(timeOut(restarted, 1119)).toBe(restarted);
    expect(resultOf(timeOut(restarted, 1120))).toEqual({ kind: 'win', winner: 1, by: 'time' });
  });
});

describe('in any duel', () => {
  const number = fc.integer({ min: 1, max: 20 });
  const both = (each) => fc.tuple(each, each);
  const round = fc.record({ guesses: both(number), replies: both(fc.constantFrom('truth', 'lie')) });
  const scripts = fc.record({
    secrets: both(number),
    rounds: fc.array(round, { minLength: 10, maxLength: 10 }),
  });

  /** Every state of a duel whose players tell the truth when a lie is refused. */
  function statesOf({ secrets, rounds }, goesFirst = () => 0) {
    const states = [deal(...secrets)];
    for (let duel = states[0]; duel.stage.phase !== 'over'; duel = states.at(-1)) {
      const awaited = awaitedIn(duel);
      const seat = awaited.length === 2 ? goesFirst(states.length) : awaited[0];
      const { guesses, replies } = rounds[roundOf(duel) - 1];
      const moved = move(duel, seat, duel.stage.phase === 'guessing' ? guesses[seat] : replies[seat]);
      states.push(moved.refused === 'lie-spent' ? move(duel, seat, 'truth') : moved);
    }
    return states;
  }

  test('no hider lies twice, and the lie is the first that they asked for', () => {
    const property = fc.property(scripts, fc.constantFrom(0, 1), (script, hider) => {
      const given = publicView(statesOf(script).at(-1)).histories[otherSeat(hider)];
      const untrue = given.flatMap((miss, index) =>
        miss.guess > script.secrets[hider] === (miss.answer === 'high') ? [] : [index],
      );
      const asked = given.flatMap((_, index) =>
        script.rounds[index].replies[hider] === 'lie' ? [index] : [],
      );
      expect(untrue).toEqual(asked.slice(0, 1));
    });
    fc.assert(property, seeded);
  });

  test('a hit is never denied', () => {
    const property = fc.property(scripts, (script) => {
      const hitters = ({ guesses }) => [0, 1].filter((seat) => guesses[seat] === script.secrets[1 - seat]);
      const first = script.rounds.findIndex((each) => hitters(each).length > 0);
      const end = statesOf(script).at(-1);
      expect(roundOf(end)).toBe(first < 0 ? 10 : first + 1);
      const [one, two] = hitters(script.rounds[roundOf(end) - 1]);
      if (one === undefined) expect(resultOf(end).by).toBe('rounds');
      else if (two === undefined) expect(resultOf(end)).toEqual({ kind: 'win', winner: one, by: 'hit' });
      else expect(['hits', 'honesty']).toContain(resultOf(end).by);
    });
    fc.assert(property, seeded);
  });

  test('who moves first within a round changes nothing', () => {
    const property = fc.property(scripts, fc.func(fc.constantFrom(0, 1)), (script, goesFirst) => {
      const settled = (states) => states.filter((duel) => awaitedIn(duel).length !== 1);
      expect(settled(statesOf(script, goesFirst))).toEqual(settled(statesOf(script)));
    });
    fc.assert(property, seeded);
  });

  test('a move made alone shows only that it was made', () => {
    const property = fc.property(scripts, number, number, (script, one, another) => {
      for (const duel of statesOf(script).filter((each) => awaitedIn(each).length === 2)) {
        const choices = duel.stage.phase === 'guessing' ? [one, another] : ['truth', 'lie'];
        const [first, second] = choices.map((choice) => move(duel, 0, choice));
        if (!second.refused) expect(publicView(second)).toEqual(publicView(first));
      }
    });
    fc.assert(property, { ...seeded, numRuns: 100 });
  });

  test('a lie looks the same as the truth about another number, until the end', () => {
    const property = fc.property(scripts, fc.integer({ min: 2, max: 19 }), fc.nat(8), (script, asked, at) => {
      // Only `asked` lies between the two secrets, so every other guess gets the same hint from both.
      const apart = (guessed) => (Math.abs(guessed - asked) <= 1 ? ((asked + 8) % 20) + 1 : guessed);
      const hiding = (secret, reply) => ({
        secrets: [secret, 20],
        rounds: script.rounds.map(({ guesses, replies }, index) => ({
          guesses: [Math.min(guesses[0], 19), index === at ? asked : apart(guesses[1])],
          replies: [index === at ? reply : 'truth', replies[1]],
        })),
      });
      const honest = statesOf(hiding(asked - 1, 'truth')).map(publicView);
      const lying = statesOf(hiding(asked + 1, 'lie')).map(publicView);
      expect(lying.slice(0, -1)).toEqual(honest.slice(0, -1));
      expect(honest.at(-1).stage.lies[0]).toBeNull();
      expect(lying.at(-1).stage.lies[0]).toEqual({ round: at + 1, guess: asked, answer: 'high' });
    });
    fc.assert(property, { ...seeded, numRuns: 100 });
  });
});
