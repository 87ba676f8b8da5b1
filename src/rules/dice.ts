import type { Range } from './range.ts';

/** The game's only source of randomness. It is passed to the rules, so that tests can control it. */
export interface Dice {
  secret(range: Range): number;
  lieTurn(turns: Range): number;
  salt(): string;
}

/** A repeatable run of whole numbers, each from 0 up to its `count`. It is a linear congruential generator. */
export function seeded(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    // Only the high bits are random enough.
    return Math.floor((state / 2 ** 32) * count);
  };
}
