import { expect, test } from 'vitest';
import { mean, playLeague, seededDice } from '../../bench/league.ts';
import { FIRST_RATING, rateDuel, ratingAfter } from '../../src/rules/duel/rating.ts';

const rated = (value, deviation) => ({ ...FIRST_RATING, value, deviation: deviation * 1000 });

test("agrees with the worked example in Glickman's description of Glicko-2", () => {
  const after = ratingAfter(rated(1500, 200), [
    { against: rated(1400, 30), score: 1 },
    { against: rated(1550, 100), score: 0 },
    { against: rated(1700, 300), score: 0 },
  ]);
  expect(after).toMatchObject({ value: 1464, duels: 3 });
  expect(after.deviation / 1000).toBeCloseTo(151.52, 2);
  expect(Math.floor(after.volatility / 10)).toBe(5999);
});

test('a first duel moves both alike from either seat, in whole numbers, and a draw moves neither', () => {
  const [winner, loser] = rateDuel([FIRST_RATING, FIRST_RATING], 0);
  expect([winner.value, loser.value, winner.duels]).toEqual([1662, 1338, 1]);
  expect(Object.values(winner).every(Number.isInteger)).toBe(true);
  expect(rateDuel([FIRST_RATING, FIRST_RATING], 1)).toEqual([loser, winner]);
  expect(rateDuel([FIRST_RATING, FIRST_RATING], null).map(({ value }) => value)).toEqual([1500, 1500]);
});

test('a rating stops at 1', () => expect(rateDuel([rated(1, 350), rated(1, 350)], 0)[1].value).toBe(1));

test('so does the proven rating, however wide the deviation', () =>
  expect(rateDuel([rated(300, 350), rated(300, 350)], 0).map(({ proven }) => proven)).toEqual([1, 1]));

test('a league ranks solvers above trusting players, and those above random ones', () => {
  const [random, trusting, solver] = playLeague(10, seededDice(0)).map(({ ratings }) => mean(ratings));
  expect(random).toBeLessThan(trusting);
  expect(trusting).toBeLessThan(solver);
});
