import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  bracketStandings,
  championOf,
  isFinished,
  newBracket,
  noteGuess,
  readyMatches,
  recordResult,
  withdraw,
} from '../../src/rules/tournament/knockout.ts';

const SIZES = Array.from({ length: 31 }, (_, index) => index + 2);
const pairings = (bracket) => readyMatches(bracket).map(({ seeds }) => seeds.join('v'));
const table = (bracket) =>
  bracketStandings(bracket).map(({ seed, reached, status }) => `${seed} ${status} ${reached}`);
const record = (bracket, result) => recordResult(bracket, readyMatches(bracket)[0], result);

/** Both of the first ready match guess, and then it ends. */
const played = (bracket, result) => record(readyMatches(bracket)[0].seeds.reduce(noteGuess, bracket), result);

test('the best seeds are kept apart and get the byes', () => {
  expect(pairings(newBracket(8))).toEqual(['0v7', '3v4', '1v6', '2v5']);
  expect(readyMatches(newBracket(5))).toEqual([
    { id: 1, round: 1, seeds: [3, 4], replay: false },
    { id: 5, round: 2, seeds: [1, 2], replay: false },
  ]);
  for (const size of [1, 33, 2.5]) expect(() => newBracket(size)).toThrow('2 to 32');
});

test('if the favourites always win, each size takes one match fewer than its entrants, and ends in seed order', () => {
  for (const size of SIZES) {
    let bracket = newBracket(size);
    for (let match = 1; match < size; match++) {
      expect(championOf(bracket)).toBeNull();
      bracket = played(bracket, { winner: readyMatches(bracket)[0].seeds[0] });
    }
    expect(championOf(bracket)).toBe(0);
    expect(bracketStandings(bracket).map(({ seed }) => seed)).toEqual([...Array(size).keys()]);
  }
});

test('the standings say how far each got', () => {
  const midway = played(played(newBracket(5), { winner: 4 }), { winner: 4 });
  expect(table(midway)).toEqual(['4 playing 3', '1 playing 2', '2 playing 2', '0 out 2', '3 out 1']);
  const over = played(withdraw(midway, 1), { winner: 4 });
  expect(table(over)).toEqual(['4 champion 4', '2 out 3', '0 out 2', '3 out 1', '1 withdrawn 2']);
  expect(withdraw(over, 4)).toBe(over);
});

test('a draw is replayed once, then the higher seed goes on, and no result counts twice', () => {
  const start = newBracket(2);
  const [first] = readyMatches(start);
  const drawn = played(start, 'draw');
  expect(readyMatches(drawn)).toEqual([{ ...first, replay: true }]);
  expect(recordResult(drawn, first, 'draw')).toBe(drawn);
  expect(championOf(played(drawn, 'draw'))).toBe(0);
  expect(championOf(played(drawn, { winner: 1 }))).toBe(1);
  expect(() => record(newBracket(4), { winner: 1 })).toThrow('not in match');
});

test('one who withdraws while waiting gives a walkover, and a match that both have left sends nobody on', () => {
  expect(pairings(withdraw(newBracket(3), 0))).toEqual(['1v2']);
  expect(championOf(played(withdraw(newBracket(3), 0), { winner: 2 }))).toBe(2);
  expect(pairings([0, 3].reduce(withdraw, newBracket(4)))).toEqual(['1v2']);
  expect(championOf(played([0, 3].reduce(withdraw, newBracket(4)), { winner: 2 }))).toBe(2);
});

test('a title passes over one who never guessed, to the best who did', () => {
  const final = played(newBracket(3), { winner: 2 });
  expect(table(record(final, 'no-show'))).toEqual(['2 champion 2', '0 out 3', '1 out 1']);
  expect(championOf(record(newBracket(2), 'no-show'))).toBeNull();
  expect(championOf(withdraw(newBracket(2), 1))).toBeNull();
  expect(championOf(withdraw(noteGuess(newBracket(2), 0), 1))).toBe(0);
});

test('to guess and resign before the other has guessed wins no title', () => {
  expect(championOf(record(noteGuess(newBracket(2), 1), { winner: 0 }))).toBeNull();
});

test.each(SIZES)('a bracket of %i ends, with one champion if anyone who guessed has stayed', (size) => {
  const kinds = fc.constantFrom('played', 'one shows', 'draw', 'no-show', 'withdrawal');
  const events = fc.record({ kind: kinds, at: fc.nat(999), side: fc.nat(1) });
  // Some brackets see only one or two kinds of event: nobody shows, say, or all withdraw.
  const scripts = fc.array(events, { minLength: 1, maxLength: 12 });
  const property = fc.property(scripts, (script) => {
    let bracket = newBracket(size);
    const guessed = new Set();
    const gone = new Set();
    for (let step = 0; !isFinished(bracket); step++) {
      expect(step).toBeLessThan(3 * size);
      const ready = readyMatches(bracket);
      const busy = ready.flatMap(({ seeds }) => seeds);
      expect(new Set(busy.filter((seed) => !gone.has(seed))).size).toBe(2 * ready.length);
      const { kind, at, side } = script[step % script.length];
      const match = ready[at % ready.length];
      const winner = match.seeds[side];
      if (kind === 'withdrawal') {
        const present = [...Array(size).keys()].filter((seed) => !gone.has(seed));
        const leaver = present[at % present.length];
        gone.add(leaver);
        bracket = withdraw(bracket, leaver);
        continue;
      }
      const guessers = kind === 'no-show' ? [] : kind === 'one shows' ? [winner] : match.seeds;
      for (const seed of guessers) guessed.add(seed);
      const result = kind === 'draw' || kind === 'no-show' ? kind : { winner };
      bracket = recordResult(guessers.reduce(noteGuess, bracket), match, result);
    }
    const eligible = [...guessed].filter((seed) => !gone.has(seed));
    const champions = bracketStandings(bracket).filter(({ status }) => status === 'champion');
    expect(champions).toHaveLength(Math.min(1, eligible.length));
    if (eligible.length > 0) expect(eligible).toContain(championOf(bracket));
    if (eligible.includes(bracket.matches.at(-1))) expect(championOf(bracket)).toBe(bracket.matches.at(-1));
  });
  fc.assert(property, { seed: size, numRuns: 12 });
});
