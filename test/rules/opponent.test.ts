import { expect, test } from 'vitest';
import { seededDice } from '../../bench/league.ts';
import { upTo } from '../../bench/measure.ts';
import {
  answer,
  awaitedIn,
  DUEL_RANGE,
  guess,
  historyOf,
  lieOf,
  newDuel,
  playOpponent,
  roundOf,
} from '../../src/rules/duel/duel.ts';
import { allSuspects, guessesNeeded } from '../../src/rules/game/liar.ts';

/** The bot, in seat 1, against someone who never hits and lies in the given round. */
function against(secret, lieRound, dice) {
  let duel = playOpponent({ ...newDuel(dice, 0, 1), secrets: [secret, 7] }, 1, 0, dice);
  while (duel.stage.phase !== 'over') {
    expect(awaitedIn(duel)).toEqual([0]);
    expect(playOpponent(duel, 1, 0, dice)).toBe(duel);
    const round = roundOf(duel);
    const moved =
      duel.stage.phase === 'guessing'
        ? guess(duel, 0, { round, number: 10 }, 0)
        : answer(duel, 0, { round, reply: round === lieRound ? 'lie' : 'truth' }, 0);
    duel = playOpponent(moved, 1, 0, dice);
  }
  return duel;
}

const dice = seededDice(1);
const duels = upTo(20).flatMap((index) => upTo(8).map((lieRound) => against(index + 1, lieRound, dice)));

test('the bot finds every secret as fast as the solver, whenever the lie comes', () => {
  expect(duels.every(({ stage }) => stage.result.winner === 1)).toBe(true);
  expect(Math.max(...duels.map(roundOf))).toBe(guessesNeeded(allSuspects(DUEL_RANGE)));
});

test('the bot varies its opening and the round of its lie', () => {
  expect(new Set(duels.map((duel) => historyOf(duel, 1)[0]?.guess)).size).toBeGreaterThan(3);
  const rounds = duels.map((duel) => lieOf(duel, 1)?.round);
  expect(rounds).toEqual(expect.arrayContaining([1, 2, 3, 4, undefined]));
  expect(rounds.filter((round) => round === 1).length / duels.length).toBeLessThan(0.6);
});

test("the bot's guess does not depend on the secret that it hunts", () => {
  const opening = (secret) =>
    playOpponent({ ...newDuel(dice, 0, 1), secrets: [secret, 7] }, 1, 0, seededDice(2));
  expect(new Set(upTo(20).map((index) => opening(index + 1).stage.guesses[1])).size).toBe(1);
});
