import { todayOn } from '../../rules/calendar.ts';
import { type DailyPost, nextTimeOfDay, writeTimeOfDay } from '../../rules/daily/post.ts';
import { type Tally, withPlayer, withSolver } from '../../rules/daily/tally.ts';
import type { Described } from '../../rules/terms.ts';

import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import type { Daily } from '../../store/records.ts';
import { type Context, serverOf } from '../context.ts';
import { NO_ROLES, type RecordRules, saveRecord } from '../features/saving.ts';
import type { TxContext } from '../services.ts';

/** A server has one, so its id never differs. */
export const DAILY_POST = { kind: 'daily', id: 'daily' } as const;

export const dailyRecord: RecordRules<'daily'> = {
  kind: 'daily',
  key: ({ place }) => keys.dailyPost(place),
  deadline: ({ nextAt }) => nextAt,
  priority: () => 'background',
  cards: () => [],
  refreshGap: 0,
  onShown: (post) => post,
  ...NO_ROLES,
};

export const describeDailyPost = ({ channel, time }: DailyPost): Described => ({
  name: 'daily',
  terms: { channel, time: writeTimeOfDay(time) },
});

export const saveDailyPost = (context: TxContext, place: string, post: DailyPost): Promise<void> =>
  saveRecord(context, dailyRecord, { place, id: DAILY_POST.id }, post);

/** Makes it due at its next time on the server's clocks, and counts today as active. */
export async function wakeDailyPost(context: TxContext, place: string, post: DailyPost): Promise<DailyPost> {
  const { calendar } = await serverOf(context.tx, place);
  const nextAt = nextTimeOfDay(post.time, calendar.zone, context.now);
  const awake = { ...post, nextAt, activeOn: todayOn(calendar, context.now).day };
  await saveDailyPost(context, place, awake);
  return awake;
}

const tallyOf = async (tx: Transaction, place: string): Promise<Tally> =>
  (await tx.getIfReadable(keys.tally(place))) ?? { days: [] };

/** For the first guess at a puzzle. */
export async function noteDailyPlayed(context: Context, daily: Daily): Promise<void> {
  const { tx, actor } = context;
  const { place } = actor;
  // If the puzzle lapses, it is scored with nobody at hand to give their name.
  if (!context.player.name) tx.put(keys.player(place, actor.user), { ...context.player, name: actor.name });
  if (actor.where === 'dm') return;
  tx.put(keys.tally(place), withPlayer(await tallyOf(tx, place), daily));
  const post = await tx.getIfReadable(keys.dailyPost(place));
  if (post?.nextAt === null) await wakeDailyPost(context, place, post);
  else if (post)
    await saveDailyPost(context, place, { ...post, activeOn: Math.max(post.activeOn, daily.day) });
}

export async function noteDailySolved(
  { tx, actor }: Context,
  { day, time }: Daily,
  guesses: number,
): Promise<void> {
  const { place, user, name } = actor;
  if (actor.where !== 'dm')
    tx.put(keys.tally(place), withSolver(await tallyOf(tx, place), day, { user, name, guesses, time }));
}
