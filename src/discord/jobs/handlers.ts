import QuickLRU from 'quick-lru';
import type { JobHandlers } from '../../engine/job-handlers.ts';
import { engineJobs } from '../../engine/job-handlers.ts';
import { noteReturned, purge } from '../../engine/retention/purge.ts';
import type { Members } from '../../engine/services.ts';
import type { Job, Subject } from '../../store/jobs.ts';
import { moveRole } from './move-role.ts';
import { post } from './post.ts';
import type { Publisher, Publishing } from './publisher.ts';
import { channelPublisher } from './publishers/channel.ts';
import { duelPublisher } from './publishers/duel.ts';
import { schedulePublisher } from './publishers/schedule.ts';
import { seasonPublisher } from './publishers/season.ts';
import { tournamentPublisher } from './publishers/tournament.ts';
import { refresh } from './refresh.ts';

const PUBLISHERS: Record<Subject['kind'], Publisher> = {
  tournament: tournamentPublisher,
  channel: channelPublisher,
  schedule: schedulePublisher,
  season: seasonPublisher,
  duel: duelPublisher,
};

/** A handler for every kind of job. */
export function createJobHandlers(
  given: Omit<Publishing, 'failingSince' | 'shown'>,
  members: Members,
): JobHandlers<Job['kind']> {
  const publishing: Publishing = {
    ...given,
    failingSince: new QuickLRU({ maxSize: 10_000 }),
    shown: new QuickLRU({ maxSize: 10_000 }),
  };
  return {
    ...engineJobs(members),
    post: (_services, place, job) => post(publishing, PUBLISHERS[job.subject.kind], place, job),
    refresh: (_services, place, job) => refresh(publishing, PUBLISHERS[job.subject.kind], place, job),
    'move-role': (_services, place, job) => moveRole(publishing, PUBLISHERS[job.subject.kind], place, job),
    purge: (services, place) =>
      publishing.client.guilds.cache.has(place) ? noteReturned(services, place) : purge(services, place),
  };
}
