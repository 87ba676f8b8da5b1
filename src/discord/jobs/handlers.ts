import { engineJobs, type JobHandlers } from '../../engine/job-handlers.ts';
import { noteReturned, purge } from '../../engine/retention/purge.ts';
import type { Job } from '../../store/jobs.ts';
import { homeCard } from '../../views/home.ts';
import { logMessage } from '../../views/log.ts';
import type { Outages } from '../outages.ts';
import { createRoleMover } from './move-role.ts';
import { post, postOnce } from './post.ts';
import type { Publishing } from './publisher.ts';
import { refresh } from './refresh.ts';

/** A handler for every kind of job. */
export function createJobHandlers(publishing: Publishing, outages: Outages): JobHandlers<Job['kind']> {
  const ofEngine = engineJobs(publishing.members.at);
  const roles = createRoleMover(publishing);
  return {
    ...ofEngine,
    async advance(services, place, job) {
      await outages.confirm(place, job.dueAt);
      await ofEngine.advance(services, place, job);
    },
    async post(_services, place, job) {
      // A result comes after its role, so that it can say how that went. It does not wait for one that is failing.
      if (job.notice.name === 'finished')
        await roles.moveNow(place, job.subject, job.priority).catch(() => {});
      await post(publishing, place, job);
    },
    refresh: (_services, place, job) => refresh(publishing, job.subject.kind, place, job),
    'move-role': (_services, place, job) => roles.runJob(place, job),
    log: (_services, place, job) => postOnce(publishing, place, job, (t) => logMessage(t, job.line)),
    welcome: (_services, place, job) => postOnce(publishing, place, job, (t) => homeCard(t, null, true)),
    purge: (services, place) =>
      publishing.client.guilds.cache.has(place) ? noteReturned(services, place) : purge(services, place),
  };
}
