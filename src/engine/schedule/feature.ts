import { isRefusal } from '../../rules/refusal.ts';
import { afterRun, LATEST_START, mustEndBy, opensAt, type Schedule } from '../../rules/schedule/schedule.ts';
import { withoutOrganiser } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { listActive } from '../active-ids.ts';
import { forEachRecord } from '../bulk.ts';
import type { Feature } from '../features/contract.ts';
import { type Address, type Members, type Services, type TxContext, transactNow } from '../services.ts';
import { createTournament } from '../tournament/hosting.ts';
import { latestTournament } from '../tournament/records.ts';
import { cancelSchedule, scheduleSetUp } from './managing.ts';
import { deleteSchedule, postNotice, saveSchedule, scheduleRecord, stopSchedule } from './records.ts';

async function openRun(context: TxContext, place: string, schedule: Schedule): Promise<void> {
  const { id, channel, host, editors, language, plan, nextAt, ping } = schedule;
  const origin = {
    id: `${id}s${nextAt.toString(36)}`,
    place,
    channel,
    host,
    editors,
    language,
    isLimited: false,
    isGiveaway: false,
    schedule: id,
    ping,
    beginsAt: nextAt,
    endsBy: mustEndBy(schedule, context.now),
  };
  if (context.now > nextAt + LATEST_START) postNotice(context, place, schedule, 'skipped-late');
  else if (isRefusal(await createTournament(context, plan, origin)))
    postNotice(context, place, schedule, 'skipped-busy');
}

/** Opens a schedule's next run, or says why not. */
async function runSchedule(services: Services, address: Address, members: Members): Promise<void> {
  const { place } = address;
  const key = scheduleRecord.key(address);
  const channel = (await services.store.read(key))?.channel;
  if (!channel) return;
  const needs = [key, keys.activeIds(place), keys.channel(place, channel), keys.latest(place, channel)];
  await transactNow(services, needs, async (context) => {
    // Ending the last run may be what stops the schedule, so that comes first.
    await latestTournament(context, place, channel);
    const schedule = await context.tx.get(key);
    if (!schedule || context.now < opensAt(schedule)) return;
    const { requiredRole } = schedule.plan;
    if (requiredRole && !members.hasRole(place, requiredRole))
      return stopSchedule(context, place, schedule, 'stopped-role');
    // A bot that was removed may be invited again, so only this run is lost.
    if (members.hasBot(place)) await openRun(context, place, schedule);
    const next = afterRun(schedule, context.now);
    await (next ? saveSchedule(context, place, next) : deleteSchedule(context, address));
  });
}

export const scheduleFeature: Feature<'schedule'> = {
  ...scheduleRecord,
  onDeadline: runSchedule,
  playable: async () => [],
  remove: (services, place, { cause, user }) =>
    forEachRecord(services, 'schedule', place, async (context, schedule) => {
      if (!schedule || user === null) return;
      if (cause === 'block' && schedule.host === user)
        await stopSchedule(context, place, schedule, 'stopped-host');
      if (cause === 'forget') await saveSchedule(context, place, withoutOrganiser(schedule, user));
    }),
  list: (services, place) => listActive(services, scheduleRecord, place, 'schedules'),
  onChannelDeleted: (context, address) => deleteSchedule(context, address).then(() => true),
  managing: {
    ...scheduleSetUp,
    status: ({ nextAt }) => ({ state: 'next', at: nextAt }),
    stop: cancelSchedule,
  },
};
