import { todayOn } from '../../rules/calendar.ts';
import {
  type DailyPost,
  MOST_REMINDED,
  nextTimeOfDay,
  REMINDED_FOR_DAYS,
  RESTS_AFTER_DAYS,
  type TalliedDay,
  type Tally,
  tallyWithout,
  USUAL_TIME,
  withPlayer,
  withSolver,
  writeTimeOfDay,
} from '../../rules/daily/post.ts';
import type { Daily } from '../../rules/daily/puzzle.ts';
import type { ItemDescription } from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { readTimeOfDay } from '../../rules/when/when.ts';
import { isRemovedBy, type Removal } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Context } from '../context.ts';
import {
  deleteRecord,
  type Feature,
  postTask,
  type RecordRules,
  saveRecord,
  schedulePost,
} from '../features/feature.ts';
import type { SetUpRules } from '../features/setting-up.ts';
import { writeLog } from '../moderation/log.ts';
import { runPlayRequest } from '../playing.ts';
import { type Caller, type Scope, serverOf, type TxContext, transactNow } from '../services.ts';

/** The record's fixed id, since a server has only one. */
export const DAILY_POST = { kind: 'daily', id: 'daily' } as const;

const dailyRecord = {
  kind: 'daily',
  key: keys.dailyPost,
  deadline: ({ nextAt }) => nextAt,
  priority: () => 'background',
} satisfies RecordRules<'daily'>;

const describeDailyPost = ({ channel, time }: DailyPost): ItemDescription => ({
  name: 'daily',
  values: { channel, time: writeTimeOfDay(time) },
});

const saveDailyPost = (context: TxContext, post: DailyPost): Promise<void> =>
  saveRecord(context, dailyRecord, DAILY_POST.id, post);

/** Schedules the next daily post in the server's time zone, and counts today as active. */
export async function wakeDailyPost(context: TxContext, post: DailyPost): Promise<DailyPost> {
  const { calendar } = await serverOf(context);
  const nextAt = nextTimeOfDay(post.time, calendar.zone, context.now);
  const awake = { ...post, nextAt, activeOn: todayOn(calendar, context.now).day };
  await saveDailyPost(context, awake);
  return awake;
}

const tallyOf = async ({ tx, place }: TxContext): Promise<Tally> =>
  (await tx.getIfReadable(keys.tally(place))) ?? { days: [] };

/** Records a player's first guess at a puzzle: counts them in the tally, and keeps the daily post active. */
export async function noteDailyPlayed(context: Context, daily: Daily): Promise<void> {
  const { tx, actor } = context;
  const { place } = actor;
  // Save the name now: if the puzzle expires, a job scores it, and has no interaction to take the name from.
  if (!context.player.name) tx.put(keys.player(place, actor.user), { ...context.player, name: actor.name });
  if (actor.where === 'dm') return;
  tx.put(keys.tally(place), withPlayer(await tallyOf(context), daily));
  const post = await tx.getIfReadable(keys.dailyPost(place));
  if (post?.nextAt === null) await wakeDailyPost(context, post);
  else if (post) await saveDailyPost(context, { ...post, activeOn: Math.max(post.activeOn, daily.day) });
}

/** How a day's puzzle went, without those who are blocked. */
export async function talliedDay(
  { services, place }: Scope,
  wanted: number,
): Promise<TalliedDay | undefined> {
  const blocked = await services.store.blockedIn(place);
  const tally = await services.store.readIfReadable(keys.tally(place));
  return (
    tally && tallyWithout(tally, (user) => blocked.includes(user)).days.find(({ day }) => day === wanted)
  );
}

export async function noteDailySolved(
  context: Context,
  { day, time }: Daily,
  guesses: number,
): Promise<void> {
  const { tx, actor } = context;
  const { place, user, name } = actor;
  if (actor.where !== 'dm')
    tx.put(keys.tally(place), withSolver(await tallyOf(context), day, { user, name, guesses, time }));
}

/** Starts or edits the daily post. Reminders are kept when it is moved. */
export const dailyPostSetUpRules: SetUpRules<DailyPost> = {
  describe: describeDailyPost,
  identity: ({ since }) => since,
  find: ({ tx, actor }) => tx.getIfReadable(keys.dailyPost(actor.place)),
  missing: { refused: 'no-daily-post' },
  isResting: ({ nextAt }) => nextAt === null,
  stop: (context) => deleteRecord(context, dailyRecord, DAILY_POST.id),
  discard: (context, id) => deleteRecord(context, dailyRecord, id),

  async apply(context, running, changes, location) {
    const { language, locale } = context.actor;
    const values = { ...(running && describeDailyPost(running).values), ...changes };
    const time = values.time ? readTimeOfDay(values.time, locale) : USUAL_TIME;
    if (isRefusal(time)) return time;
    const fresh = { language, since: context.now, nextAt: null, postedOn: 0, activeOn: 0, reminders: [] };
    return wakeDailyPost(context, { ...fresh, ...running, ...location, time });
  },
};

export function toggleReminder(caller: Caller): Promise<'on' | 'off' | Refusal> {
  const { place, user } = caller.actor;
  return runPlayRequest(caller, ['daily'], async (context) => {
    const post = await context.tx.get(keys.dailyPost(place));
    if (!post) return { refused: 'no-daily-post' };
    const others = post.reminders.filter((one) => one.user !== user);
    const wasOn = others.length < post.reminders.length;
    if (!wasOn && others.length >= MOST_REMINDED) return { refused: 'reminders-full', most: MOST_REMINDED };
    const { day } = todayOn(context.server.calendar, context.now);
    await saveDailyPost(context, { ...post, reminders: wasOn ? others : [...others, { user, day }] });
    return wasOn ? 'off' : 'on';
  });
}

async function stillReminded(
  { tx, place }: TxContext,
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

async function postIfDue(context: TxContext): Promise<unknown> {
  const { tx, now } = context;
  const post = await tx.getIfReadable(keys.dailyPost(context.place));
  if (!post || post.nextAt === null || now < post.nextAt) return undefined;
  if (post.nextAt === 0) return wakeDailyPost(context, post);
  const { calendar } = await serverOf(context);
  const { day } = todayOn(calendar, now);
  if (day - post.activeOn > RESTS_AFTER_DAYS) {
    await writeLog(context, { event: 'rests', item: describeDailyPost(post) });
    return saveDailyPost(context, { ...post, nextAt: null });
  }
  // Post at most once a day, even if the post's time or the time zone has changed.
  if (day > post.postedOn)
    schedulePost(context, postTask(DAILY_POST, post.channel, { name: 'new-day', number: day }), 'background');
  return saveDailyPost(context, {
    ...post,
    nextAt: nextTimeOfDay(post.time, calendar.zone, now),
    postedOn: day,
    reminders: await stillReminded(context, post, day),
  });
}

/** Removes people from the tally and the reminders. A reset wipes only scores, so it keeps reminders. */
async function removeFrom(context: TxContext, removal: Removal): Promise<void> {
  const { place, tx } = context;
  const tally = await tx.getIfReadable(keys.tally(place));
  if (tally && removal.cause !== 'block')
    tx.put(keys.tally(place), tallyWithout(tally, isRemovedBy(removal)));
  const post = await tx.getIfReadable(keys.dailyPost(place));
  if (!post || removal.cause === 'reset') return;
  await saveDailyPost(context, {
    ...post,
    reminders: post.reminders.filter(({ user }) => user !== removal.user),
  });
}

export const dailyFeature: Feature<'daily', never> = {
  ...dailyRecord,
  onDeadline: (scope) =>
    transactNow(scope, [keys.dailyPost(scope.place), keys.server(scope.place)], postIfDue),

  remove: (scope, removal) => transactNow(scope, [], (context) => removeFrom(context, removal)),
  panel: {
    ...dailyPostSetUpRules,
    async list(scope) {
      const record = await scope.services.store.readIfReadable(keys.dailyPost(scope.place));
      return record ? [{ id: DAILY_POST.id, record }] : [];
    },
    onChannelDeleted: (context, id) => deleteRecord(context, dailyRecord, id).then(() => true),

    status: ({ nextAt }) => (nextAt === null ? { state: 'resting' } : { state: 'next', at: nextAt }),
  },
};
