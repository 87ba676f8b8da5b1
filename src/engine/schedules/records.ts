import type { Schedule } from '../../rules/schedule/schedule.ts';
import { MOST_EMPTY_RUNS, opensAt } from '../../rules/schedule/schedule.ts';
import { SECOND } from '../../rules/time.ts';
import type { Notice, Subject } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { agendaOf, removeFromAgenda } from '../agenda.ts';
import type { Address } from '../jobs/publishing.ts';
import { cancelJob, scheduleJob } from '../jobs/stored-jobs.ts';
import type { TxContext } from '../services.ts';

const scheduleRef = ({ id }: Schedule): Subject => ({ kind: 'schedule', id });

export async function schedulesOf(tx: Transaction, place: string): Promise<Schedule[]> {
  const schedules: Schedule[] = [];
  for (const id of (await agendaOf(tx, place)).schedules) {
    const schedule = await tx.getIfReadable(keys.schedule(place, id));
    if (schedule) schedules.push(schedule);
  }
  return schedules.sort((one, other) => one.nextAt - other.nextAt);
}

export function saveSchedule(tx: Transaction, place: string, schedule: Schedule): void {
  tx.put(keys.schedule(place, schedule.id), schedule);
  scheduleJob(tx, place, { kind: 'advance', subject: scheduleRef(schedule) }, opensAt(schedule));
}

export async function deleteSchedule(tx: Transaction, place: string, schedule: Schedule): Promise<void> {
  tx.delete(keys.schedule(place, schedule.id));
  await removeFromAgenda(tx, place, 'schedules', schedule.id);
  await cancelJob(tx, place, { kind: 'advance', subject: scheduleRef(schedule) });
}

/** The notice's number is the second of the start that it is about, so it needs no record to be told. */
export function tellOfSchedule(
  { tx, now }: TxContext,
  place: string,
  schedule: Schedule,
  name: Notice['name'],
): void {
  const notice = { name, number: Math.ceil(schedule.nextAt / SECOND), language: schedule.language };
  scheduleJob(
    tx,
    place,
    { kind: 'post', subject: scheduleRef(schedule), channel: schedule.channel, notice },
    now,
  );
}

export async function stopSchedule(
  context: TxContext,
  place: string,
  schedule: Schedule,
  why: 'stopped-empty' | 'stopped-host',
): Promise<void> {
  await deleteSchedule(context.tx, place, schedule);
  tellOfSchedule(context, place, schedule, why);
}

/** Counts a run that has ended. */
export async function noteRun(
  context: TxContext,
  { place, id }: Address,
  hadEntrants: boolean,
): Promise<void> {
  const schedule = await context.tx.getIfReadable(keys.schedule(place, id));
  if (!schedule) return;
  const emptyRuns = hadEntrants ? 0 : schedule.emptyRuns + 1;
  if (emptyRuns >= MOST_EMPTY_RUNS) await stopSchedule(context, place, schedule, 'stopped-empty');
  else saveSchedule(context.tx, place, { ...schedule, emptyRuns });
}
