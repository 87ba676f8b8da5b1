import type { Refusal } from '../../rules/refusal.ts';
import type { Context } from '../context.ts';

const DISCORD_EPOCH = 1_420_070_400_000;

/** An id begins with the time of its making. */
const madeAt = (id: string): number => Number(BigInt(id) >> 22n) + DISCORD_EPOCH;

/** Keeps out accounts that were made, or brought in, for the prize. */
export function checkOldEnough({ server, actor, now }: Context): Refusal | undefined {
  const byAccount = madeAt(actor.user) + server.accountAge;
  const byMembership =
    server.memberAge > 0 ? (actor.joinedAt ? Date.parse(actor.joinedAt) : now) + server.memberAge : 0;
  const at = Math.max(server.accountAge > 0 ? byAccount : 0, byMembership);
  return at > now ? { refused: 'too-new', what: at === byMembership ? 'member' : 'account', at } : undefined;
}
