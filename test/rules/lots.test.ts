import { expect, test } from 'vitest';
import { lotOf } from '../../src/rules/hunt.ts';

test('of 25,000 entrants, the first tenth and the last tenth to enter win a tie equally often', () => {
  const byTenth = Array(10).fill(0);
  for (let draw = 0; draw < 1000; draw++) {
    // One in 500 is equally close, all the way down the order of entry, which is also that of their ids.
    const lots = Array.from({ length: 50 }, (_, index) =>
      lotOf({ salt: `${draw}` }, `${800_000_000_000_000_000n + BigInt(index * 500)}`),
    );
    byTenth[Math.floor(lots.indexOf(Math.min(...lots)) / 5)] += 1;
  }
  // Three standard deviations either side of 100.
  expect(byTenth.filter((wins) => Math.abs(wins - 100) > 29)).toEqual([]);
});
