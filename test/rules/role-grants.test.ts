import { expect, test } from 'vitest';
import { moveTo } from '../../src/rules/role-grants.ts';

test.each([
  ['granted', ['revoking']],
  ['giving', ['revoking']],
  ['revoking', ['revoking']],
  ['due', []],
  ['held', []],
  ['refused', []],
])('a role is taken back only where the bot may have given it: %s', (state, left) => {
  expect(moveTo([{ user: 'ada', role: 'finder', state }], 'bob', 'finder')).toEqual([
    ...left.map((next) => ({ user: 'ada', role: 'finder', state: next })),
    { user: 'bob', role: 'finder', state: 'due' },
  ]);
});
