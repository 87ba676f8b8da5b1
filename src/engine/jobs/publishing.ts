import type { Grant } from '../../rules/role-grants.ts';
import { isPending } from '../../rules/role-grants.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';
import type { Subject, Task } from '../../store/jobs.ts';
import type { Transaction } from '../../store/queue.ts';
import type { Actor, Services } from '../services.ts';
import { requestJob } from './stored-jobs.ts';

/** Where a subject's record is. */
export interface Address {
  place: string;
  id: string;
}

/** However often a record changes, its card is edited at most this often. */
export const REFRESH_GAPS: Record<Subject['kind'], number> = {
  tournament: 3 * SECOND,
  channel: 3 * SECOND,
  schedule: 0,
  season: MINUTE,
  duel: SECOND,
};

/** Some posts go out as the reply to their cause. If that is not seen to arrive in this time, the job sends it. */
export const REPLY_GRACE = 10 * SECOND;

/** When to post what an actor has caused. Chat has no reply that could carry it. */
export const postTimeFor = ({ isChat }: Actor, now: number): number => (isChat ? now : now + REPLY_GRACE);

export const requestRefresh = (
  tx: Transaction,
  place: string,
  subject: Subject,
  now: number,
): Promise<void> => requestJob(tx, place, { kind: 'refresh', subject }, now + REFRESH_GAPS[subject.kind]);

/** Whether the subject still has a job whose name starts like this. */
export const hasJob = ({ store }: Services, { place, id }: Address, start: Task['kind']): Promise<boolean> =>
  store.hasKeyUnder(`job:${place}:${id}-${start}`);

/** Asks for the roles to be moved if a change has left some to move. */
export async function requestRoleMoves(
  tx: Transaction,
  place: string,
  subject: Subject,
  grants: Grant[],
  now: number,
): Promise<void> {
  if (grants.some(isPending)) await requestJob(tx, place, { kind: 'move-role', subject }, now);
}
