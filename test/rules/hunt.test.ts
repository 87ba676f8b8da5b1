import { expect, test } from 'vitest';
import { afterHint, newHunt, sharesAtFind } from '../../src/rules/hunt.ts';

const [ada, bob] = ['ada', 'bob'].map((name) => ({ user: name, name }));

test("a player's sum is rounded at the find, so that small steps add up", () => {
  let hunt = newHunt({ min: 1, max: 64 }, { secret: () => 64, salt: () => 'salt' });
  // Each of these earns under a quarter of a point, and together they halve the range.
  for (let guess = 1; guess <= 32; guess++) hunt = afterHint(hunt, { guess, answer: 'low' }, ada);
  expect(sharesAtFind(hunt, bob)).toEqual([
    { ...bob, points: 30 },
    { ...ada, points: 5 },
  ]);
});
