import { nextDayAt } from '../rules/calendar.ts';
import { keys } from '../store/keys.ts';
import { serverOf } from './context.ts';
import { scheduleJob } from './jobs/schedule.ts';
import type { Moment, Services } from './services.ts';
import { transactNow } from './services.ts';
/** Something that one person may do only so often. Its record holds bare ids, so it outlasts `/guess forget`. */
export interface Limit {
  place: string;
  event: string;
  user: string;
}

/** Null if it has not been used, or its time is up. */
export async function useOf(
  { tx, now }: Moment,
  { place, event, user }: Limit,
): Promise<{ times: number; until: number } | null> {
  const { times = 0, until = null } = (await tx.getIfReadable(keys.ban(place, event, user))) ?? {};
  return until !== null && until > now ? { times, until } : null;
}

export const timesUsed = async (moment: Moment, limit: Limit): Promise<number> =>
  (await useOf(moment, limit))?.times ?? 0;

/** Counts one use until a time, by default the server's next midnight. Gives how many came before it. */
export async function useLimit(moment: Moment, limit: Limit, givenEnd?: number): Promise<number> {
  const { tx, now } = moment;
  const { place, event, user } = limit;
  const earlier = await timesUsed(moment, limit);
  const until = givenEnd ?? nextDayAt((await serverOf(tx, place)).calendar, now);
  tx.put(keys.ban(place, event, user), { until, times: earlier + 1 });
  scheduleJob(tx, place, { kind: 'lift-ban', event, user }, until);
  return earlier;
}

export function liftLimit(services: Services, { place, event, user }: Limit): Promise<void> {
  const key = keys.ban(place, event, user);
  return transactNow(services, [key], async ({ tx, now }) => {
    if (((await tx.getIfReadable(key))?.until ?? 0) <= now) tx.delete(key);
  });
}
