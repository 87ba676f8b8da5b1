import { deleteOldGameChannel } from '../../engine/channel.ts';
import { advance } from '../../engine/features/index.ts';
import { cancelJob } from '../../engine/jobs.ts';
import { liftLimit } from '../../engine/limits.ts';
import { queueLine } from '../../engine/moderation/log.ts';
import { finishRemoval, finishUnblock } from '../../engine/moderation/players.ts';
import { noteReturned, purge } from '../../engine/servers.ts';
import { type Scope, transactNow } from '../../engine/services.ts';
import { expireDaily } from '../../engine/solo.ts';
import { deleteOldTournament } from '../../engine/tournament/ending.ts';
import type { Job } from '../../store/jobs.ts';
import type { Outages } from '../outages.ts';
import { createRoleMover } from './move-role.ts';
import type { UntilDelivered } from './owed.ts';
import { post, postLog, postWelcome } from './post.ts';
import type { JobContext } from './publishers.ts';
import { refresh } from './refresh.ts';

/** Does one job. A crash may come before the job is deleted, so each is safe to do twice. */
export type RunJob = (scope: Scope, job: Job) => Promise<unknown>;

/** `scope` may have the background's store. Jobs that talk to Discord use the bot's own, so that they do not wait twice. */
export function createJobRunner(
  bot: Omit<JobContext, 'place' | 'priority'>,
  outages: Outages,
  untilDelivered: UntilDelivered,
): RunJob {
  const roles = createRoleMover(untilDelivered);

  return async (scope, job): Promise<unknown> => {
    const { place } = scope;
    const context = { ...bot, place, priority: job.priority };
    if (job.kind === 'advance' || job.kind === 'lapse') await outages.confirm(place, job.dueAt);
    switch (job.kind) {
      case 'advance': {
        const services = { ...scope.services, members: bot.members.at(job.priority) };
        return advance({ services, place }, job);
      }
      case 'post':
        // Give the role first, so that the result can say how that went. A failure does not hold up the result.
        if (job.notice.name === 'finished' && !job.waiting)
          await roles.moveNow(context, job.subject).catch(() => {});
        return untilDelivered(context, job, () => post(context, job));
      case 'refresh':
        return untilDelivered(context, job, () => refresh(context, job));
      case 'move-role':
        return roles.runJob(context, job);
      case 'post-log':
        // Each line is given up by itself, a week after it was written.
        return untilDelivered(context, job, () => postLog(context), Number.POSITIVE_INFINITY);
      case 'welcome':
        return postWelcome(context, job);
      case 'retire':
        return (job.subject.kind === 'channel' ? deleteOldGameChannel : deleteOldTournament)(
          scope,
          job.subject.id,
        );
      case 'lift-limit':
        return liftLimit(scope, job);
      case 'lapse':
        return expireDaily(scope, job.user);
      case 'remove':
        return finishRemoval(scope, { cause: job.cause, user: job.user });
      case 'unblock':
        return finishUnblock(scope, job.user);
      case 'log':
        return transactNow(scope, [], async (inTx) => {
          await queueLine(inTx, { ...job, at: job.dueAt });
          await cancelJob(inTx, job);
        });
      case 'purge':
        if (bot.client.guilds.cache.has(place)) return noteReturned(scope);
        await purge(scope);
        return bot.log.info({ server: place }, "a server's data was deleted, 30 days after the bot left it");
      default:
        return job satisfies never;
    }
  };
}
