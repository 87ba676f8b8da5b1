import { todayOn } from '../../rules/calendar.ts';
import { type DailyPost, MOST_REMINDED, USUAL_TIME } from '../../rules/daily/post.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { readTimeOfDay } from '../../rules/schedule/when.ts';
import { keys } from '../../store/keys.ts';
import { type Context, isDamaged, runPlayRequest, runRequest } from '../context.ts';
import { deleteRecord } from '../features/saving.ts';
import type { Actor, Member, Services } from '../services.ts';
import { DAILY_POST, dailyRecord, saveDailyPost, wakeDailyPost } from './records.ts';

/** Where it is on already, this moves it and changes its time. Those who asked for a reminder keep it. */
export async function setUpDailyPost(
  context: Context,
  member: Member,
  options: { channel?: string; time?: string },
): Promise<DailyPost | Refusal> {
  const { place, language, locale } = member;
  const earlier = await context.tx.getIfReadable(keys.dailyPost(place));
  const time =
    options.time === undefined ? (earlier?.time ?? USUAL_TIME) : readTimeOfDay(options.time, locale);
  if (isRefusal(time)) return time;
  const channel = options.channel ?? earlier?.channel ?? member.channel;
  const post = { language, nextAt: null, postedOn: 0, activeOn: 0, reminders: [], ...earlier, channel, time };
  return wakeDailyPost(context, place, post);
}

export const startDailyPost = (
  services: Services,
  member: Member,
  time?: string,
): Promise<DailyPost | Refusal> =>
  runRequest(services, member, (context) =>
    setUpDailyPost(context, member, { channel: member.channel, time }),
  );

export function stopDailyPost(services: Services, actor: Actor): Promise<'stopped' | Refusal> {
  const key = keys.dailyPost(actor.place);
  return runRequest(services, actor, async (context): Promise<'stopped' | Refusal> => {
    if (!(await isDamaged(context.tx, key)) && !(await context.tx.get(key)))
      return { refused: 'no-daily-post' };
    await deleteRecord(context, dailyRecord, { place: actor.place, id: DAILY_POST.id });
    return 'stopped';
  });
}

export function toggleReminder(services: Services, actor: Actor): Promise<'on' | 'off' | Refusal> {
  const { place, user } = actor;
  return runPlayRequest(services, actor, async (context): Promise<'on' | 'off' | Refusal> => {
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
