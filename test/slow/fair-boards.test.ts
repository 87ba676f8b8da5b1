import { describe, expect, test } from 'vitest';
import { seededDice } from '../../bench/league.ts';
import { PUZZLE } from '../../src/rules/daily/puzzle.ts';
import { wasPlayedOut } from '../../src/rules/duel/duel.ts';
import {
  DUELS_FOR_THE_BOARD,
  FIRST_RATING,
  rateDuel,
  rivalsLacking,
  withRival,
} from '../../src/rules/duel/rating.ts';

import { newPlayer, puzzlePoints } from '../../src/rules/scoring.ts';
import { BEST_DAYS, creditSeason, DUEL_POINTS, seasonPoints } from '../../src/rules/season.ts';
import { DAY, SECOND } from '../../src/rules/time.ts';

// Months of ten keen players. The first is the one to watch, and by chance alone would top one in ten.

const MONTHS = 100;
const upTo = (n) => Array.from({ length: n }, (_, index) => index);
const DAYS = upTo(30).map((index) => index + 1);
const HIT = { kind: 'win', by: 'hit' };
const RESIGNED = { kind: 'win', by: 'resignation' };

/** The percentage of months in which the first player is alone at the top. */
function topShare(month) {
  const dice = seededDice(30);
  const roll = (min, max) => dice.secret({ min, max });
  const won = upTo(MONTHS).filter(() => {
    const [first, ...others] = month(roll);
    return first > Math.max(...others);
  });
  return (100 * won.length) / MONTHS;
}

/** Three taps at random, with no thought. */
function taps(roll) {
  const guesses = roll(1, 20);
  return ['daily', guesses <= PUZZLE.lives ? puzzlePoints(guesses, 5 * SECOND) : 0];
}

const thinks = (roll, { slipsOneIn = 5, slowest = 300 } = {}) => [
  'daily',
  puzzlePoints(roll(1, slipsOneIn) === 1 ? 2 : 1, roll(20, slowest) * SECOND),
];

const duels = (result) => ['duels', wasPlayedOut(result) ? DUEL_POINTS : 0];

/** Fills the day's cap of solo points, thinks about the puzzle, and plays out one duel. */
const keenDay = (roll, skill) => [['solo', 150], thinks(roll, skill), duels(HIT)];

function seasonOf(earnedOn, bestDays = BEST_DAYS.month) {
  let player = newPlayer('1', 'a');
  for (const day of DAYS)
    for (const [source, points] of earnedOn(day))
      ({ player } = creditSeason(player, { number: 1, bestDays }, { source, points, day, now: day }));
  return seasonPoints(player, 1);
}

const nine = (earnedOn, bestDays) => upTo(9).map(() => seasonOf(earnedOn, bestDays));

describe('the daily puzzle', () => {
  test.each([
    ['in the season', BEST_DAYS.month],
    ['in all', DAYS.length],
  ])(
    'pays a slow solver who slips one day in five more than each of nine who tap at random, %s',
    (_where, counted) => {
      const share = topShare((roll) => [
        seasonOf(() => [thinks(roll, { slowest: 900 })], counted),
        ...nine(() => [taps(roll)], counted),
      ]);
      expect(share).toBeGreaterThanOrEqual(99);
    },
  );
});

describe('a season', () => {
  test('counts only the best days, whenever they come', () => {
    expect(seasonOf((day) => [['solo', day]])).toBe(410);
    expect(seasonOf((day) => [['solo', 31 - day]], BEST_DAYS.week)).toBe(140);
    expect(seasonOf(() => upTo(4).map(() => ['solo', 60]))).toBe(20 * 150);
  });

  test('is not won by being thrown duels, by friends or a second account', () => {
    const thrown = [HIT, HIT, HIT, RESIGNED, RESIGNED].map(duels);
    const share = topShare((roll) => [
      seasonOf(() => [...thrown, ...keenDay(roll)]),
      ...nine(() => keenDay(roll)),
    ]);
    expect(share).toBeLessThan(20);
  });

  test('is not lost by one missed day, as it would be if every day counted', () => {
    const best = { slipsOneIn: 10, slowest: 120 };
    const shareIf = (missed, counted) =>
      topShare((roll) => [
        seasonOf((day) => (day === missed ? [] : keenDay(roll, best)), counted),
        ...nine(() => keenDay(roll), counted),
      ]);
    expect(shareIf(12, BEST_DAYS.month)).toBeGreaterThanOrEqual(95);
    expect(shareIf(12, DAYS.length)).toBeLessThan(50);
  });
});

describe('the rating board', () => {
  /** Ten equals pair off once a day. `extra` gives a day's other duels, as a winner and a loser. */
  function league(roll, { extra = () => [], plays = () => true }) {
    const ratings = upTo(20).map(() => FIRST_RATING);
    const metAt = upTo(20).map(() => []);
    const lastMet = new Map();
    for (const day of DAYS) {
      const waiting = upTo(10).filter((player) => plays(player, day));
      const drawn = () => waiting.splice(roll(0, waiting.length - 1), 1)[0];
      const pairs = upTo(Math.floor(waiting.length / 2)).map(() => [drawn(), drawn()]);
      for (const pair of [...pairs, ...extra(day, ratings)]) {
        const [winner, loser] = pair;
        const key = `${pair.toSorted()}`;
        if (day * DAY - lastMet.get(key) < 7 * DAY) continue;
        [ratings[winner], ratings[loser]] = rateDuel([ratings[winner], ratings[loser]], 0);
        for (const player of pair) metAt[player] = withRival(metAt[player], day * DAY, lastMet.get(key));
        lastMet.set(key, day * DAY);
      }
    }
    return ratings.map(({ proven, duels }, player) =>
      rivalsLacking(metAt[player], 30 * DAY) === 0
        ? 10_000 + proven
        : duels >= DUELS_FOR_THE_BOARD
          ? proven
          : 0,
    );
  }

  const thrown = () => [[0, 10]];
  /** Being forgotten gives the second account a new rating, but renews none of its limits. */
  function thrownAfresh(_day, ratings) {
    ratings[10] = FIRST_RATING;
    return thrown();
  }
  const keepsAway = (player) => player > 0;

  test.each([
    ['a second account', { extra: thrown, plays: keepsAway }, 0],
    ['a second account that uses /guess forget', { extra: thrownAfresh, plays: keepsAway }, 0],
    ['five wins and then stopping', { extra: (day) => (day <= 5 ? [[0, day]] : []), plays: keepsAway }, 0],
    ['a second account on top of real play', { extra: thrown }, 35],
    ['the same, with /guess forget', { extra: thrownAfresh }, 35],
  ])('is seldom topped by %s', (_how, cheat, most) => {
    expect(topShare((roll) => league(roll, cheat))).toBeLessThanOrEqual(most);
  });

  test('stays within reach of someone who misses a day', () => {
    const plays = (player, day) => player > 0 || day !== 12;
    expect(topShare((roll) => league(roll, { plays }))).toBeGreaterThanOrEqual(3);
  });

  test('puts a long record above a short one with a higher rating', () => {
    const usual = { ...FIRST_RATING, deviation: 60_000 };
    const after = (winners) =>
      winners.reduce((own, winner) => rateDuel([own, usual], winner)[0], FIRST_RATING);
    const lucky = after([0, 0, 1, 0, 0]);
    const steady = after(upTo(60).map((duel) => Number(duel % 3 === 0)));
    expect(lucky.value).toBeGreaterThan(steady.value);
    expect(lucky.proven).toBeLessThan(steady.proven);
  });
});
