import { SECOND } from '../rules/time.ts';
import type { FeatureKind, Job, JobOf, Priority } from '../store/jobs.ts';
import { keys } from '../store/keys.ts';
import { lapseDaily } from './daily/lapse.ts';
import type { Feature } from './features/contract.ts';
import { FEATURES } from './features/index.ts';
import { isUnchanged } from './jobs.ts';
import { liftLimit } from './limits.ts';
import { finishRemoval } from './moderation/remove.ts';
import { type Members, type Services, transactNow } from './services.ts';
import { retire } from './tournament/retire.ts';

/** Does one job. A crash may come before the job is deleted, so each is safe to do twice. */
export type JobHandlers<Kind extends Job['kind']> = {
  [K in Kind]: (services: Services, place: string, job: JobOf<K>) => Promise<unknown>;
};

async function advance<K extends FeatureKind>(
  services: Services,
  kind: K,
  place: string,
  job: JobOf<'advance'>,
  members: Members,
): Promise<void> {
  const feature: Feature<K> = FEATURES[kind];
  const address = { place, id: job.subject.id };
  await feature.onDeadline(services, address, members);
  // A deadline that could not be applied, as in an outage, is looked at again.
  await transactNow(services, [], async ({ tx, now }) => {
    const record = await tx.getIfReadable(feature.key(address));
    const deadline = record ? feature.deadline(record) : null;
    if (deadline !== null && isUnchanged(await tx.getIfReadable(keys.job(place, job)), job))
      tx.put(keys.job(place, job), { ...job, dueAt: Math.max(deadline, now + SECOND) });
  });
}

/** The jobs that post nothing themselves. */
export const engineJobs = (
  membersAt: (priority: Priority) => Members,
): JobHandlers<'advance' | 'retire' | 'lift-limit' | 'lapse' | 'remove'> => ({
  advance: (services, place, job) => advance(services, job.subject.kind, place, job, membersAt(job.priority)),
  retire: (services, place, { subject }) => retire(services, { place, id: subject.id }),
  'lift-limit': (services, place, { event, user }) => liftLimit(services, { place, event, user }),
  lapse: (services, place, { user }) => lapseDaily(services, place, user),
  remove: (services, place, { cause, user }) => finishRemoval(services, place, { cause, user }),
});
