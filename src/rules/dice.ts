import type { Range } from './range.ts';

/** All the chance in the game. The rules are handed it, so tests can load it. */
export interface Dice {
  secret(range: Range): number;
  lieTurn(turns: Range): number;
  salt(): string;
}
