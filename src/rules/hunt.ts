import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import type { Dice } from './dice.ts';
import { narrow, type Range, rangeSchema, sizeOf, type Turn } from './range.ts';
import { int, type Person, personSchema, text } from './schema.ts';

const POINTS_PER_HALVING = 5;
const POINTS_FOR_THE_FIND = 5;
/** How many shares too small to round to a point are kept (the latest), so the record stays small in any crowd. */
const MOST_SMALL_SHARES = 12;

/** The points that one person has earned in a hunt. */
export const shareSchema = z.extend(personSchema, { points: z.number() });
export type Share = z.infer<typeof shareSchema>;

/** A number that is no longer secret, with the salt that proves that it never changed. */
export const revealedSchema = z.object({ secret: int, salt: text });
export type Revealed = z.infer<typeof revealedSchema>;

/** One number that many people seek together. Its commitment is shown first, and its salt at the end. */
export const huntSchema = z.extend(revealedSchema, {
  /** What everyone's public hints have left. */
  open: rangeSchema,
  /** What each has earned by narrowing it. It is rounded and paid at the find. */
  shares: z.array(shareSchema),
});
export type Hunt = z.infer<typeof huntSchema>;

export const newHunt = ({ min, max }: Range, dice: Dice): Hunt => ({
  secret: dice.secret({ min, max }),
  salt: dice.salt(),
  open: { min, max },
  shares: [],
});

export const commitmentOf = ({ secret, salt }: Revealed): string =>
  createHash('sha256').update(`${secret}:${salt}`).digest('hex');

/** Someone's lot, where the lowest wins. It is as much of the hash as fits a whole number, so that an index can order it. */
export const lotOf = ({ salt }: Revealed, user: string): number =>
  Number.parseInt(createHash('sha256').update(`${salt}:${user}`).digest('hex').slice(0, 13), 16);

function withPoints(shares: Share[], { user, name }: Person, points: number): Share[] {
  if (points === 0) return shares;
  const earlier = shares.find((share) => share.user === user)?.points ?? 0;
  const all = [...shares.filter((share) => share.user !== user), { user, name, points: earlier + points }];
  const small = all.filter((share) => share.points < 0.5);
  return small.length > MOST_SMALL_SHARES ? all.filter((share) => share !== small[0]) : all;
}

/** Narrows the range by a hint, and credits `earner` with points for that, if there is one. */
export function afterHint(hunt: Hunt, turn: Turn, earner: Person | null): Hunt {
  const open = narrow(hunt.open, turn);
  const points = POINTS_PER_HALVING * Math.log2(sizeOf(hunt.open) / sizeOf(open));
  const shares = earner ? withPoints(hunt.shares, earner, points) : hunt.shares;
  return { ...hunt, open, shares };
}

/** Returns everyone's rounded points, highest first. The finder earns by the range left, so waiting gains little. */
export function sharesAtFind({ open, shares }: Pick<Hunt, 'open' | 'shares'>, finder: Person): Share[] {
  return withPoints(shares, finder, POINTS_PER_HALVING * Math.log2(sizeOf(open)) + POINTS_FOR_THE_FIND)
    .map((share) => ({ ...share, points: Math.round(share.points) }))
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points);
}

/** Picks out the people whom a block, a reset or an erasure is about. */
export type IsGone = (user: string) => boolean;

export const sharesWithout = <Held extends Share>(shares: Held[], isGone: IsGone): Held[] =>
  shares.filter(({ user }) => !isGone(user));

/** Returns whether a guess was sent before guessing opened. A future opening is ignored: the clock has stepped back. */
export const wasSentBefore = (openedAt: number, sentAt: number, now: number): boolean =>
  sentAt < openedAt && openedAt <= now;
