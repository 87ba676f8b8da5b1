import { todayOn } from '../../rules/calendar.ts';
import { type DailyPost, MOST_REMINDED, USUAL_TIME } from '../../rules/daily/post.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { readTimeOfDay } from '../../rules/schedule/when.ts';
import { keys } from '../../store/keys.ts';
import { isDamaged, runRequest } from '../context.ts';
import { deleteRecord } from '../features/saving.ts';
import type { SetUpRules } from '../features/setting-up.ts';
import { logAction } from '../moderation/log.ts';
import { runPlayRequest } from '../play-request.ts';
import type { Actor, Services } from '../services.ts';
import { DAILY_POST, dailyRecord, describeDailyPost, saveDailyPost, wakeDailyPost } from './records.ts';

/** Those who asked for a reminder keep it when the post is moved. */
export const dailyPostSetUp: SetUpRules<DailyPost> = {
  describe: describeDailyPost,
  find: ({ tx, actor }) => tx.getIfReadable(keys.dailyPost(actor.place)),

  async apply(context, { place, language, locale }, running, changes) {
    const terms = { ...(running && describeDailyPost(running).terms), ...changes };
    const time = terms.time ? readTimeOfDay(terms.time, locale) : USUAL_TIME;
    if (isRefusal(time)) return time;
    const fresh = { language, nextAt: null, postedOn: 0, activeOn: 0, reminders: [] };
    return wakeDailyPost(context, place, { ...fresh, ...running, channel: terms.channel ?? '', time });
  },
};

export function stopDailyPost(services: Services, actor: Actor): Promise<'stopped' | Refusal> {
  const key = keys.dailyPost(actor.place);
  return runRequest(services, actor, async (context): Promise<'stopped' | Refusal> => {
    const post = await context.tx.getIfReadable(key);
    if (!post && !(await isDamaged(context.tx, key))) return { refused: 'no-daily-post' };
    await deleteRecord(context, dailyRecord, { place: actor.place, id: DAILY_POST.id });
    await logAction(context, {
      event: 'stopped',
      item: { name: 'daily', terms: { channel: post?.channel } },
    });
    return 'stopped';
  });
}

export function toggleReminder(services: Services, actor: Actor): Promise<'on' | 'off' | Refusal> {
  const { place, user } = actor;
  return runPlayRequest(services, actor, ['daily'], async (context): Promise<'on' | 'off' | Refusal> => {
    const post = await context.tx.get(keys.dailyPost(place));
    if (!post) return { refused: 'no-daily-post' };
    const others = post.reminders.filter((one) => one.user !== user);
    const wasOn = others.length < post.reminders.length;
    if (!wasOn && others.length >= MOST_REMINDED) return { refused: 'reminders-full', most: MOST_REMINDED };
    const { day } = todayOn(context.server.calendar, context.now);
    await saveDailyPost(context, place, { ...post, reminders: wasOn ? others : [...others, { user, day }] });
    return wasOn ? 'off' : 'on';
  });
}
