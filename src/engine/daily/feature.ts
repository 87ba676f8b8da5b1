import { todayOn } from '../../rules/calendar.ts';
import {
  type DailyPost,
  nextTimeOfDay,
  REMINDED_FOR_DAYS,
  RESTS_AFTER_DAYS,
} from '../../rules/daily/post.ts';
import { tallyWithout } from '../../rules/daily/tally.ts';
import { isRemovedBy, type Removal } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { serverOf } from '../context.ts';
import type { Feature } from '../features/contract.ts';
import { deleteRecord, postOf, schedulePost } from '../features/saving.ts';
import { writeLog } from '../moderation/log.ts';
import { type TxContext, transactNow } from '../services.ts';
import { dailyPostSetUp, stopDailyPost } from './managing.ts';
import { DAILY_POST, dailyRecord, describeDailyPost, saveDailyPost, wakeDailyPost } from './records.ts';

async function stillReminded(
  { tx }: TxContext,
  place: string,
  post: DailyPost,
  today: number,
): Promise<DailyPost['reminders']> {
  const kept: DailyPost['reminders'] = [];
  for (const reminder of post.reminders) {
    const playedOn = (await tx.getIfReadable(keys.player(place, reminder.user)))?.daily.day ?? 0;
    const day = Math.max(playedOn, reminder.day);
    if (today - day <= REMINDED_FOR_DAYS) kept.push({ ...reminder, day });
  }
  return kept;
}

async function postIfDue(context: TxContext, place: string): Promise<unknown> {
  const { tx, now } = context;
  const post = await tx.getIfReadable(keys.dailyPost(place));
  if (!post || post.nextAt === null || now < post.nextAt) return undefined;
  if (post.nextAt === 0) return wakeDailyPost(context, place, post);
  const { calendar } = await serverOf(tx, place);
  const { day } = todayOn(calendar, now);
  if (day - post.activeOn > RESTS_AFTER_DAYS) {
    await writeLog(context, place, { event: 'rests', item: describeDailyPost(post) });
    return saveDailyPost(context, place, { ...post, nextAt: null });
  }
  // A change of its time or of the zone must not bring a second one on the same day.
  if (day > post.postedOn)
    schedulePost(
      context,
      place,
      postOf(DAILY_POST, post.channel, { name: 'new-day', number: day }),
      'background',
    );
  return saveDailyPost(context, place, {
    ...post,
    nextAt: nextTimeOfDay(post.time, calendar.zone, now),
    postedOn: day,
    reminders: await stillReminded(context, place, post, day),
  });
}

/** A reset wipes scores, and leaves reminders. */
async function removeFrom(context: TxContext, place: string, removal: Removal): Promise<void> {
  const { tx } = context;
  const tally = await tx.getIfReadable(keys.tally(place));
  if (tally) tx.put(keys.tally(place), tallyWithout(tally, isRemovedBy(removal)));
  const post = await tx.getIfReadable(keys.dailyPost(place));
  if (!post || removal.cause === 'reset') return;
  await saveDailyPost(context, place, {
    ...post,
    reminders: post.reminders.filter(({ user }) => user !== removal.user),
  });
}

export const dailyFeature: Feature<'daily'> = {
  ...dailyRecord,
  onDeadline: (services, { place }) =>
    transactNow(services, [keys.dailyPost(place), keys.server(place)], (context) =>
      postIfDue(context, place),
    ),
  // The puzzle itself is a solo game.
  playable: async () => [],
  remove: (services, place, removal) =>
    transactNow(services, [], (context) => removeFrom(context, place, removal)),
  async list({ store }, place) {
    const record = await store.readIfReadable(keys.dailyPost(place));
    return record ? [{ id: DAILY_POST.id, record }] : [];
  },
  onChannelDeleted: (context, address) => deleteRecord(context, dailyRecord, address).then(() => true),
  managing: {
    ...dailyPostSetUp,
    status: ({ nextAt }) => (nextAt === null ? { state: 'resting' } : { state: 'next', at: nextAt }),
    stop: stopDailyPost,
  },
};
