import { choose } from '../../rules/options.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { REPEATS, type Schedule } from '../../rules/schedule/schedule.ts';
import { readMoment } from '../../rules/schedule/when.ts';
import { resolveTournamentSettings, type TournamentOptions } from '../../rules/tournament/settings.ts';
import { keys } from '../../store/keys.ts';
import { addActiveId, MOST_ACTIVE } from '../active-ids.ts';
import { type Context, isModerator, NEW_SERVER, runPlayRequest, runRequest } from '../context.ts';
import type { Member, Services } from '../services.ts';
import { checkRights } from '../tournament/hosting.ts';
import { deleteSchedule, saveSchedule, schedulesOf } from './records.ts';

export interface ScheduleOptions extends TournamentOptions {
  when: string;
  repeat?: string;
  ping?: string;
}

export const zoneOf = async ({ store }: Services, place: string): Promise<string> =>
  ((await store.read(keys.server(place))) ?? NEW_SERVER).calendar.zone;

export async function addSchedule(
  services: Services,
  host: Member,
  options: ScheduleOptions,
): Promise<Schedule | Refusal> {
  const { id, place, channel, user, language } = host;
  const zone = await zoneOf(services, place);
  const start = readMoment(options.when, { zone, locale: host.locale }, services.now());
  return runPlayRequest(services, host, async (context): Promise<Schedule | Refusal> => {
    if (!isModerator(context, host)) return { refused: 'schedule-is-moderators' };
    if (isRefusal(start)) return start;
    const plan = resolveTournamentSettings(options);
    if (isRefusal(plan)) return plan;
    const repeat = options.repeat === undefined ? null : choose('repeat', options.repeat, REPEATS);
    if (isRefusal(repeat)) return repeat;
    const ping = options.ping ?? null;
    const refusal = checkRights(host, { ...plan, ping });
    if (refusal) return refusal;
    if ((await context.tx.get(keys.channel(place, channel)))?.current) return { refused: 'is-game-channel' };
    if (!(await addActiveId(context, place, 'schedules', id)))
      return { refused: 'too-many-schedules', limit: MOST_ACTIVE.schedules };
    const schedule = {
      id,
      channel,
      host: user,
      editors: [],
      language,
      plan,
      first: start.at,
      nextAt: start.at,
      zone,
      repeat,
      ping,
      emptyRuns: 0,
    };
    await saveSchedule(context, place, schedule);
    return schedule;
  });
}

export type Upcoming = Schedule & { mayCancel: boolean };

const mayCancel = (context: Context, member: Member, { host }: Schedule): boolean =>
  host === member.user || isModerator(context, member);

async function upcomingIn(context: Context, member: Member): Promise<Upcoming[]> {
  const schedules = await schedulesOf(context, member.place);
  return schedules.map((schedule) => ({ ...schedule, mayCancel: mayCancel(context, member, schedule) }));
}

export const listSchedules = (services: Services, member: Member): Promise<Upcoming[] | Refusal> =>
  runRequest(services, member, (context) => upcomingIn(context, member));

/** Gives those that are left. A run that has already opened goes on. */
export function cancelSchedule(
  services: Services,
  member: Member,
  id: string,
): Promise<Upcoming[] | Refusal> {
  return runRequest(services, member, async (context): Promise<Upcoming[] | Refusal> => {
    const schedule = await context.tx.get(keys.schedule(member.place, id));
    if (!schedule) return { refused: 'schedule-gone' };
    if (!mayCancel(context, member, schedule)) return { refused: 'hosts-only' };
    await deleteSchedule(context, { place: member.place, id });
    return upcomingIn(context, member);
  });
}
