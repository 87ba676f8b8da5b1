import { type FormValues, parseChoice } from '../../rules/form-values.ts';
import { OPTIONS } from '../../rules/options.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import {
  afterRun,
  atTimeOfDay,
  clash,
  inZone,
  MAX_START_DELAY,
  mustEndBy,
  nextRun,
  opensAt,
  outlastsRepeat,
  type Schedule,
  type Timing,
} from '../../rules/schedule.ts';
import { MINUTE } from '../../rules/time.ts';
import { editSettings, isGiveaway } from '../../rules/tournament/settings.ts';
import { openedAt, withEditor, withoutOrganiser } from '../../rules/tournament/tournament.ts';
import { readStart, readTimeOfDay, unambiguousTextOf } from '../../rules/when/when.ts';
import { keys } from '../../store/keys.ts';
import { addActiveId, listActive, MOST_ACTIVE } from '../active-ids.ts';
import { type Context, type Managing, runRequest } from '../context.ts';
import type { Feature } from '../features/feature.ts';
import { findToManage, type SetUpRules, setUpIn, versionOf } from '../features/setting-up.ts';
import { logAction, writeLog } from '../moderation/log.ts';
import { isModeratorIn, mayView } from '../rights.ts';
import {
  type Caller,
  forEachRecord,
  type Member,
  type Scope,
  serverOf,
  type TxContext,
  transactNow,
} from '../services.ts';
import { createTournament, tournamentSetUpRules } from '../tournament/hosting.ts';
import { describeTournament, saveTournament, tournamentsHere } from '../tournament/records.ts';
import {
  deleteSchedule,
  describeSchedule,
  postNotice,
  saveSchedule,
  scheduleRecord,
  schedulesOf,
  stopSchedule,
} from './records.ts';

type Result = Promise<Schedule | Refusal>;

/** Works out a schedule's timing. A repeat named in `when`, as in "every friday", overrides the `repeat` option. */
function timingFrom(context: Managing, running: Timing | undefined, changes: FormValues): Timing | Refusal {
  const { server, now } = context;
  const { locale } = context.actor;
  const wanted = changes.repeat ?? running?.repeat;
  const repeat = wanted ? parseChoice('repeat', wanted, OPTIONS.repeat.choices) : null;
  if (isRefusal(repeat)) return repeat;
  if (running && changes.when === undefined) {
    const { first, nextAt, zone, isZoneNamed } = running;
    return { first: repeat === running.repeat ? first : nextAt, nextAt, zone, isZoneNamed, repeat };
  }
  const { when = '' } = changes;
  const time = readTimeOfDay(when, locale);
  const sameDay = running && !isRefusal(time) && atTimeOfDay({ ...running, repeat }, time, now);
  if (sameDay) return sameDay;
  // A schedule from before data format 3 may be in another zone without naming it. Its form shows that zone's time.
  const reader = { zone: running && !running.isZoneNamed ? running.zone : server.calendar.zone, locale };
  const start = readStart(when, reader, now);
  if (isRefusal(start)) return start;
  return {
    first: start.at,
    nextAt: start.at,
    zone: start.zone ?? reader.zone,
    isZoneNamed: start.zone !== null,
    repeat: start.repeat ?? repeat,
  };
}

export const scheduleSetUpRules: SetUpRules<Schedule> = {
  isForModerators: true,
  describe: describeSchedule,
  missing: { refused: 'schedule-gone' },
  // A run that has already opened goes on.
  stop: (context, { id }) => deleteSchedule(context, id),
  discard: deleteSchedule,
  find: ({ tx, actor }, id) => tx.get(keys.schedule(actor.place, id)),

  async apply(context, running, changes, location) {
    const { id, place, user, language } = context.actor;
    const timing = timingFrom(context, running, changes);
    if (isRefusal(timing)) return timing;
    const settings = editSettings(running?.settings, changes);
    if (isRefusal(settings)) return settings;
    if (!isGiveaway(settings) && (await context.tx.get(keys.channel(place, location.channel)))?.current)
      return { refused: 'is-game-channel' };
    const known = running ? withEditor(running, user) : { id, host: user, editors: [], language, runs: 0 };
    const ping = (changes.ping ?? running?.ping) || null;
    const schedule = { ...known, ...timing, ...location, settings, ping, emptyRuns: 0 };
    if (outlastsRepeat(schedule)) return { refused: 'longer-than-repeat' };
    const other = (await schedulesOf(context)).find(
      (one) => clash(schedule, one) && !(running && clash(running, one)),
    );
    if (other) return { refused: 'schedule-clash', format: other.settings.format, opensAt: other.nextAt };
    if (!running && !(await addActiveId(context, 'schedules', id)))
      return { refused: 'too-many-schedules', limit: MOST_ACTIVE.schedules };
    await saveSchedule(context, schedule);
    return schedule;
  },
};

/** Makes a running giveaway the first run of a daily or weekly schedule. */
export const repeatGiveaway = (caller: Caller<Member>, id: string, wanted: string): Result =>
  runRequest(caller, async (context) => {
    const giveaway = await findToManage(context, tournamentSetUpRules, id);
    if (isRefusal(giveaway)) return giveaway;
    const isRepeating = (await schedulesOf(context)).some(({ id }) => id === giveaway.schedule);
    if (isRepeating || !isGiveaway(giveaway)) return { refused: 'changed-meanwhile' };
    if (context.player.blocked) return { refused: 'blocked' };
    const repeat = parseChoice('repeat', wanted, OPTIONS.repeat.choices);
    if (isRefusal(repeat)) return repeat;
    const { zone } = context.server.calendar;
    const at = nextRun(Math.floor(openedAt(giveaway) / MINUTE) * MINUTE, repeat, zone, context.now);
    const when = unambiguousTextOf({ at, zone: null, repeat: null }, zone);
    const values = { ...describeTournament(giveaway).values, format: 'closest', when, repeat };
    const schedule = await setUpIn(context, scheduleSetUpRules, { id: '', values });
    if (!isRefusal(schedule)) await saveTournament(context, { ...giveaway, schedule: schedule.id });
    return schedule;
  });

/** Skips a schedule's next run. The versionHash keeps a second tap, or a second moderator, from skipping another. */
export function skipNextRun(caller: Caller<Member>, id: string, versionHash: string): Result {
  return runRequest(caller, async (context) => {
    const schedule = await findToManage(context, scheduleSetUpRules, id);
    if (isRefusal(schedule)) return schedule;
    const next = afterRun(schedule, context.now);
    if (!next || versionOf(scheduleSetUpRules, schedule) !== versionHash)
      return { refused: 'changed-meanwhile' };
    await saveSchedule(context, next);
    const item = describeSchedule(next);
    const before = { when: describeSchedule(schedule).values.when };
    await logAction(context, { event: 'skipped', item, before, after: { when: item.values.when } });
    return next;
  });
}

/** Moves the schedules that follow the server's time zone to the new one. Returns those whose next run changed. */
export async function moveSchedulesToZone(context: Context, from: string, to: string): Promise<Schedule[]> {
  const moved: Schedule[] = [];
  for (const before of await schedulesOf(context)) {
    const follows = !before.isZoneNamed && before.zone === from;
    const schedule = follows ? inZone(before, to, context.now) : { ...before, isZoneNamed: true };
    await saveSchedule(context, schedule);
    if (schedule.nextAt !== before.nextAt) moved.push(schedule);
  }
  return moved;
}

export type Upcoming = Schedule & { mayCancel: boolean };

/** The schedules in channels that this member can view. */
export const listSchedules = (caller: Caller<Member>): Promise<Upcoming[]> =>
  transactNow(caller, [], async (context) => {
    const server = await serverOf(context);
    return (await schedulesOf(context))
      .filter((schedule) => mayView(caller.actor, schedule))
      .map((schedule) => ({
        ...schedule,
        mayCancel: schedule.host === caller.actor.user || isModeratorIn(server, caller.actor, schedule),
      }));
  });

async function openRun(context: TxContext, schedule: Schedule): Promise<void> {
  const { id, channel, thread, host, editors, language, settings, nextAt, ping } = schedule;
  const hosting = { host, editors, language, isMemberHosted: false, schedule: id, ping };
  const times = { beginsAt: nextAt, endsBy: mustEndBy(schedule, context.now) };
  const origin = {
    id: `${id}s${schedule.runs}`,
    place: context.place,
    channel,
    thread,
    ...hosting,
    ...times,
  };
  const isLate = context.now > nextAt + MAX_START_DELAY;
  if (!isLate && !isRefusal(await createTournament(context, settings, origin))) return;
  const event = isLate ? 'skipped-late' : 'skipped-busy';
  postNotice(context, schedule, event);
  await writeLog(context, { event, item: describeSchedule(schedule) });
}

/** Opens a schedule's next run, or says why not. */
async function runSchedule(scope: Scope, id: string): Promise<void> {
  const { services, place } = scope;
  const key = keys.schedule(place, id);
  const channel = (await services.store.read(key))?.channel;
  if (!channel) return;
  const needs = [key, keys.activeIds(place), keys.channel(place, channel), keys.latest(place, channel)];
  await transactNow(scope, needs, async (context) => {
    // Ending the last run may be what stops the schedule, so that comes first.
    await tournamentsHere(context, channel);
    const schedule = await context.tx.get(key);
    if (!schedule || context.now < opensAt(schedule)) return;
    const { required_role } = schedule.settings;
    if (required_role && !services.members.hasRole(place, required_role))
      return stopSchedule(context, schedule, 'stopped-role');
    // A bot that was removed may be invited again, so only this run is lost.
    if (services.members.hasBot(place)) await openRun(context, schedule);
    const next = afterRun({ ...schedule, runs: schedule.runs + 1 }, context.now);
    await (next ? saveSchedule(context, next) : deleteSchedule(context, id));
  });
}

export const scheduleFeature: Feature<'schedule', never> = {
  ...scheduleRecord,
  onDeadline: runSchedule,

  remove: (scope, { cause, user }) =>
    forEachRecord(scope, 'schedule', async (context, schedule) => {
      if (!schedule || user === null) return;
      if (cause === 'block' && schedule.host === user) await stopSchedule(context, schedule, 'stopped-host');
      if (cause === 'forget') await saveSchedule(context, withoutOrganiser(schedule, user));
    }),
  panel: {
    ...scheduleSetUpRules,
    list: (scope) => listActive(scope, scheduleRecord, 'schedules'),
    onChannelDeleted: (context, id) => deleteSchedule(context, id).then(() => true),

    status: ({ nextAt }) => ({ state: 'next', at: nextAt }),
  },
};
