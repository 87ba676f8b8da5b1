import { expect, test } from 'vitest';
import { giveUp, judge, newGame } from '../../src/rules/game/game.ts';
import { DIFFICULTIES } from '../../src/rules/game/settings.ts';
import { addPoints, newPlayer, scoreGame } from '../../src/rules/scoring.ts';

const [won] = judge(newGame(DIFFICULTIES.normal, 8), 8);
const lost = giveUp(judge(newGame(DIFFICULTIES.normal, 8), 1)[0]);

const after = (...results) =>
  results.reduce(
    (player, [game, period = 1]) =>
      scoreGame(player, { current: 0, record: 0 }, game, { day: 1, week: period, month: period }).player,
    newPlayer('1', 'a'),
  );

test('the best streak outlives a shorter one', () => {
  expect(after([won], [won], [lost], [won])).toMatchObject({ streak: 1, bestStreak: 2 });
});

test("points that are taken away before a period's first win leave no debt in it", () => {
  const none = { id: 2, points: 0 };
  expect(addPoints(after([won, 1]), -50, { day: 1, week: 2, month: 2 })).toMatchObject({
    points: 13,
    week: none,
    month: none,
  });
});

test('a new period starts from nothing, and a step back in time zone loses no points', () => {
  const [once, twice] = [63, 126].map((points) => ({ id: 2, points }));
  expect(after([won, 1], [won, 2])).toMatchObject({ week: once, month: once });
  expect(after([won, 2], [won, 1])).toMatchObject({ week: twice, month: twice });
});
