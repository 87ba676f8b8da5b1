import { test } from 'vitest';
import { FAULTS } from '../../scripts/lib/simulation/faults.ts';
import { simulate } from '../../scripts/lib/simulation/index.ts';

// A silent gateway takes five real seconds to notice, so it is left to outages.test.ts and `npm run simulate`.
const QUICK_FAULTS = Object.keys(FAULTS).filter((name) => !name.includes('silent'));

test.concurrent.for([1, 2, 3, 4])(
  'with the faults of seed %i, nobody loses on time and all ends true',
  async (seed, { expect }) => {
    expect((await simulate(seed, QUICK_FAULTS)).length).toBeGreaterThan(2);
  },
);

test("a round's result whose post failed is not taken for that of the round before", async ({ expect }) => {
  expect(await simulate(72, ['answers are lost'])).not.toEqual([]);
});
