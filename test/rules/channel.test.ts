import { expect, test } from 'vitest';
import { openAfterClue } from '../../src/rules/channel.ts';

test('every half that a clue names holds the number', () => {
  const left = Array.from({ length: 100 }, (_, index) => {
    const secret = index + 1;
    let open = { min: 1, max: 100 };
    for (let count = 1; count <= 10; count++) open = openAfterClue(open, secret, count) ?? open;
    return { secret, ...open };
  });
  expect(left.filter(({ secret, min, max }) => secret < min || secret > max || max - min >= 4)).toEqual([]);
});
