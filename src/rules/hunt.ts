import { createHash } from 'node:crypto';
import type { Dice } from './dice.ts';
import { narrow, type Turn } from './game/turn.ts';
import type { Range } from './range.ts';

/** One number that many people seek together. Its seal is shown first, and its salt at the end. */
export interface Hunt {
  secret: number;
  salt: string;
  /** What everyone's public hints have left. */
  open: Range;
}

export const newHunt = ({ min, max }: Range, dice: Dice): Hunt => ({
  secret: dice.secret({ min, max }),
  salt: dice.salt(),
  open: { min, max },
});

export const sealOf = ({ secret, salt }: Hunt): string =>
  createHash('sha256').update(`${secret}:${salt}`).digest('hex');

export const afterHint = (hunt: Hunt, turn: Turn): Hunt => ({ ...hunt, open: narrow(hunt.open, turn) });

/** An opening that lies in the future means that the clock has stepped back, which is no fault of the guess. */
export const wasSentBefore = (openedAt: number, sentAt: number, now: number): boolean =>
  sentAt < openedAt && openedAt <= now;
