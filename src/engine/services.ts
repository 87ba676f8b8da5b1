import { randomBytes, randomInt } from 'node:crypto';
import type { Dice } from '../rules/dice.ts';
import type { Range } from '../rules/range.ts';
import type { Store } from '../store/store.ts';

export { DIRECT } from '../store/keys.ts';

/** Everything outside the engine that it depends on. */
export interface Services {
  store: Store;
  now(): number;
  dice: Dice;
  /** Whether this process is the one writer of that place. */
  owns(place: string): boolean;
}

/** Who is acting, and where. */
export interface Actor {
  /** The id of the interaction or message. It also names any game or tournament that it starts. */
  id: string;
  sentAt: number;
  /** A server's id, or `DIRECT`. */
  place: string;
  channel: string;
  /** The channel that a thread or forum post is in. */
  parent: string | null;
  user: string;
  name: string;
}

const pick = ({ min, max }: Range): number => randomInt(min, max + 1);

export const fairDice: Dice = { secret: pick, lieTurn: pick, salt: () => randomBytes(16).toString('hex') };
