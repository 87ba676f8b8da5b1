import { formValuesOf, type ItemDescription } from '../../rules/form-values.ts';
import { MOST_EMPTY_RUNS, opensAt, type Schedule } from '../../rules/schedule.ts';
import { SECOND } from '../../rules/time.ts';
import { formValuesOfTournament } from '../../rules/tournament/settings.ts';
import { unambiguousTextOf } from '../../rules/when/when.ts';
import type { Notice } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { activeRecords, removeActiveId } from '../active-ids.ts';
import { deleteRecord, postTask, type RecordRules, saveRecord, schedulePost } from '../features/feature.ts';
import { writeLog } from '../moderation/log.ts';
import type { TxContext } from '../services.ts';

export const scheduleRecord = {
  kind: 'schedule',
  key: keys.schedule,
  deadline: opensAt,
  priority: () => 'opening',
} satisfies RecordRules<'schedule'>;

export function describeSchedule(schedule: Schedule): ItemDescription {
  const { channel, nextAt, zone, isZoneNamed, repeat, ping, settings } = schedule;
  const when = unambiguousTextOf({ at: nextAt, zone: isZoneNamed ? zone : null, repeat: null }, zone);
  const values = { ...formValuesOf({ channel, when, repeat, ping }), ...formValuesOfTournament(settings) };
  return { name: 'schedule', values };
}

/** Returns a server's schedules, soonest first. */
export async function schedulesOf(context: TxContext): Promise<Schedule[]> {
  const active = await activeRecords(context, scheduleRecord, 'schedules');
  return active.map(({ record }) => record).sort((one, other) => one.nextAt - other.nextAt);
}

export const saveSchedule = (context: TxContext, schedule: Schedule): Promise<void> =>
  saveRecord(context, scheduleRecord, schedule.id, schedule);

export async function deleteSchedule(context: TxContext, id: string): Promise<void> {
  await deleteRecord(context, scheduleRecord, id);
  await removeActiveId(context, 'schedules', id);
}

/** Queues a notice about a run. Its number is the run's start in seconds, so it can be posted without the record. */
export function postNotice(context: TxContext, schedule: Schedule, name: Notice['name']): void {
  const notice = { name, number: Math.ceil(schedule.nextAt / SECOND), language: schedule.language };
  schedulePost(context, postTask({ kind: 'schedule', id: schedule.id }, schedule.channel, notice), 'result');
}

export async function stopSchedule(
  context: TxContext,
  schedule: Schedule,
  why: 'stopped-empty' | 'stopped-host' | 'stopped-role',
): Promise<void> {
  await deleteSchedule(context, schedule.id);
  postNotice(context, schedule, why);
  await writeLog(context, { event: why, item: describeSchedule(schedule) });
}

/** Counts a run that has ended. */
export async function noteRun(context: TxContext, id: string, hadEntrants: boolean): Promise<void> {
  const schedule = await context.tx.getIfReadable(keys.schedule(context.place, id));
  if (!schedule) return;
  const emptyRuns = hadEntrants ? 0 : schedule.emptyRuns + 1;
  if (emptyRuns >= MOST_EMPTY_RUNS) await stopSchedule(context, schedule, 'stopped-empty');
  else await saveSchedule(context, { ...schedule, emptyRuns });
}
