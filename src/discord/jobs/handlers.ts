import { advance } from '../../engine/features/index.ts';
import { liftLimit } from '../../engine/limits.ts';
import { finishRemoval } from '../../engine/moderation/players.ts';
import { noteReturned, purge } from '../../engine/servers.ts';
import type { GuildDirectory, Services } from '../../engine/services.ts';
import { expireDaily } from '../../engine/solo.ts';
import { deleteOldTournament } from '../../engine/tournament/ending.ts';
import type { Job, JobOf, Priority } from '../../store/jobs.ts';
import { homeCard } from '../../views/home.ts';
import { logMessage } from '../../views/moderation.ts';
import type { Outages } from '../outages.ts';
import { createRoleMover } from './move-role.ts';
import { post, postOnce } from './post.ts';
import type { JobContext } from './publishers.ts';
import { refresh } from './refresh.ts';

/** Does one job. A crash may come before the job is deleted, so each is safe to do twice. */
export type JobHandlers<Kind extends Job['kind']> = {
  [K in Kind]: (services: Services, place: string, job: JobOf<K>) => Promise<unknown>;
};

/** The jobs that post nothing themselves. */
const engineJobs = (
  membersAt: (priority: Priority) => GuildDirectory,
): JobHandlers<'advance' | 'retire' | 'lift-limit' | 'lapse' | 'remove'> => ({
  advance: (services, place, job) => advance(services, job.subject.kind, place, job, membersAt(job.priority)),
  retire: (services, place, { subject }) => deleteOldTournament(services, { place, id: subject.id }),
  'lift-limit': (services, place, { event, user }) => liftLimit(services, { place, event, user }),
  lapse: (services, place, { user }) => expireDaily(services, place, user),
  remove: (services, place, { cause, user }) => finishRemoval(services, place, { cause, user }),
});

/** A handler for every kind of job. */
export function createJobHandlers(context: JobContext, outages: Outages): JobHandlers<Job['kind']> {
  const ofEngine = engineJobs(context.members.at);
  const roles = createRoleMover(context);
  return {
    ...ofEngine,
    async advance(services, place, job) {
      await outages.confirm(place, job.dueAt);
      await ofEngine.advance(services, place, job);
    },
    async post(_services, place, job) {
      // Give the role first, so that the result can say how that went. A failure does not hold up the result.
      if (job.notice.name === 'finished')
        await roles.moveNow(place, job.subject, job.priority).catch(() => {});
      await post(context, place, job);
    },
    refresh: (_services, place, job) => refresh(context, job.subject.kind, place, job),
    'move-role': (_services, place, job) => roles.runJob(place, job),
    log: (_services, place, job) => postOnce(context, place, job, (t) => logMessage(t, job.line)),
    welcome: (_services, place, job) => postOnce(context, place, job, (t) => homeCard(t, null, true)),
    purge: (services, place) =>
      context.client.guilds.cache.has(place) ? noteReturned(services, place) : purge(services, place),
  };
}
