import { nextDayAt } from '../rules/calendar.ts';
import { keys } from '../store/keys.ts';
import { serverOf } from './context.ts';
import { scheduleJob } from './jobs.ts';
import { type Services, type TxContext, transactNow } from './services.ts';

/** Something that one person may do only so often. Its record holds no names, only ids, so it outlasts `/guess forget`. */
export interface Limit {
  place: string;
  event: string;
  user: string;
}

/** Returns a limit's use count and expiry, or null if it is unused or has expired. */
export async function activeLimit(
  { tx, now }: TxContext,
  { place, event, user }: Limit,
): Promise<{ times: number; until: number } | null> {
  const { times = 0, until = 0 } = (await tx.getIfReadable(keys.limit(place, event, user))) ?? {};
  return until > now ? { times, until } : null;
}

export const timesUsed = async (context: TxContext, limit: Limit): Promise<number> =>
  (await activeLimit(context, limit))?.times ?? 0;

/** Counts one use until a time, by default the server's next midnight. Returns the number of earlier uses. */
export async function countUse(context: TxContext, limit: Limit, givenEnd?: number): Promise<number> {
  const { tx, now } = context;
  const { place, event, user } = limit;
  const earlier = await timesUsed(context, limit);
  const until = givenEnd ?? nextDayAt((await serverOf(tx, place)).calendar, now);
  tx.put(keys.limit(place, event, user), { until, times: earlier + 1 });
  scheduleJob(tx, place, { kind: 'lift-limit', event, user }, until);
  return earlier;
}

export function liftLimit(services: Services, { place, event, user }: Limit): Promise<void> {
  const key = keys.limit(place, event, user);
  return transactNow(services, [key], async ({ tx, now }) => {
    if (((await tx.getIfReadable(key))?.until ?? 0) <= now) tx.delete(key);
  });
}
