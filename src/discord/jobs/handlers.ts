import { deleteOldGameChannel } from '../../engine/channel.ts';
import { advance } from '../../engine/features/index.ts';
import { cancelJob } from '../../engine/jobs.ts';
import { liftLimit } from '../../engine/limits.ts';
import { queueLine } from '../../engine/moderation/log.ts';
import { finishRemoval, finishUnblock } from '../../engine/moderation/players.ts';
import { noteReturned, purge } from '../../engine/servers.ts';
import { type GuildDirectory, type Services, transactNow } from '../../engine/services.ts';
import { expireDaily } from '../../engine/solo.ts';
import { deleteOldTournament } from '../../engine/tournament/ending.ts';
import type { Job, JobOf, Priority } from '../../store/jobs.ts';
import type { Outages } from '../outages.ts';
import { createRoleMover } from './move-role.ts';
import type { UntilDelivered } from './owed.ts';
import { post, postLog, postWelcome } from './post.ts';
import type { JobContext } from './publishers.ts';
import { refresh } from './refresh.ts';

/** Does one job. A crash may come before the job is deleted, so each is safe to do twice. */
export type JobHandlers<Kind extends Job['kind']> = {
  [K in Kind]: (services: Services, place: string, job: JobOf<K>) => Promise<unknown>;
};

/** The jobs that post nothing themselves. */
const engineJobs = (
  membersAt: (priority: Priority) => GuildDirectory,
): JobHandlers<'advance' | 'retire' | 'lift-limit' | 'lapse' | 'remove' | 'unblock' | 'log'> => ({
  advance: (services, place, job) =>
    advance({ ...services, members: membersAt(job.priority) }, job.subject.kind, place, job),
  retire: (services, place, { subject: { kind, id } }) =>
    (kind === 'channel' ? deleteOldGameChannel : deleteOldTournament)(services, { place, id }),
  unblock: (services, place, { user }) => finishUnblock(services, place, user),
  log: (services, place, job) =>
    transactNow(services, [], async (context) => {
      await queueLine(context, place, { ...job, at: job.dueAt });
      await cancelJob(context.tx, place, job);
    }),
  'lift-limit': (services, place, { event, user }) => liftLimit(services, { place, event, user }),
  lapse: (services, place, { user }) => expireDaily(services, place, user),
  remove: (services, place, { cause, user }) => finishRemoval(services, place, { cause, user }),
});

/** A handler for every kind of job. */
export function createJobHandlers(
  context: JobContext,
  outages: Outages,
  untilDelivered: UntilDelivered,
): JobHandlers<Job['kind']> {
  const ofEngine = engineJobs(context.members.at);
  const roles = createRoleMover(context, untilDelivered);
  return {
    ...ofEngine,
    async advance(services, place, job) {
      await outages.confirm(place, job.dueAt);
      await ofEngine.advance(services, place, job);
    },
    async post(_services, place, job) {
      // Give the role first, so that the result can say how that went. A failure does not hold up the result.
      if (job.notice.name === 'finished' && !job.waiting)
        await roles.moveNow(place, job.subject, job.priority).catch(() => {});
      await untilDelivered(place, job, () => post(context, place, job));
    },
    refresh: (_services, place, job) =>
      untilDelivered(place, job, () => refresh(context, job.subject.kind, place, job)),
    'move-role': (_services, place, job) => roles.runJob(place, job),
    // Each line is given up by itself, a week after it was written.
    'post-log': (_services, place, job) =>
      untilDelivered(place, job, () => postLog(context, place), Number.POSITIVE_INFINITY),
    welcome: (_services, place, job) => postWelcome(context, place, job),
    async lapse(services, place, job) {
      await outages.confirm(place, job.dueAt);
      await ofEngine.lapse(services, place, job);
    },
    async purge(services, place) {
      if (context.client.guilds.cache.has(place)) return noteReturned(services, place);
      await purge(services, place);
      context.log.info({ server: place }, "a server's data was deleted, 30 days after the bot left it");
    },
  };
}
