import { isRefusal } from '../../rules/refusal.ts';
import type { Schedule } from '../../rules/schedule/schedule.ts';
import { afterRun, LATEST_START, mustEndBy, opensAt } from '../../rules/schedule/schedule.ts';
import { keys } from '../../store/keys.ts';
import type { Address } from '../jobs/publishing.ts';
import type { Members, Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';
import { createTournament } from '../tournaments/create.ts';
import { latestTournament } from '../tournaments/records.ts';
import { deleteSchedule, saveSchedule, stopSchedule, tellOfSchedule } from './records.ts';

async function openRun(
  context: TxContext,
  place: string,
  schedule: Schedule,
  mayPing: boolean,
): Promise<void> {
  const { id, channel, host, language, plan, nextAt, ping } = schedule;
  const origin = {
    id: `${id}s${nextAt.toString(36)}`,
    place,
    channel,
    host,
    language,
    isLimited: false,
    schedule: id,
    ping: mayPing ? ping : null,
    beginsAt: nextAt,
    endsBy: mustEndBy(schedule, context.now),
  };
  if (context.now > nextAt + LATEST_START) tellOfSchedule(context, place, schedule, 'skipped-late');
  else if (isRefusal(await createTournament(context, plan, origin, context.now)))
    tellOfSchedule(context, place, schedule, 'skipped-busy');
}

/** Opens a schedule's next run, or says why not. Safe to do twice. */
export async function runSchedule(
  services: Services,
  { place, id }: Address,
  members: Members,
): Promise<void> {
  const key = keys.schedule(place, id);
  const asRead = await services.store.read(key);
  if (!asRead) return;
  const hostRole = (await services.store.read(keys.server(place)))?.hostRole ?? null;
  const hasBot = members.hasBot(place);
  const { mayHost, mayPing } = await members.hostRights(place, asRead, hostRole);
  await transactNow(services, [key], async (context) => {
    const { tx, now } = context;
    // Ending the last run may be what stops the schedule, so that comes first.
    await latestTournament(context, place, asRead.channel);
    const schedule = await tx.get(key);
    if (!schedule || now < opensAt(schedule)) return;
    const isBlocked = (await tx.getIfReadable(keys.player(place, schedule.host)))?.blocked;
    if (hasBot && (!mayHost || isBlocked)) return stopSchedule(context, place, schedule, 'stopped-host');
    // A bot that was removed may be invited again, so only this run is lost.
    if (hasBot) await openRun(context, place, schedule, mayPing);
    const next = afterRun(schedule, now);
    if (next) saveSchedule(tx, place, next);
    else await deleteSchedule(tx, place, schedule);
  });
}
