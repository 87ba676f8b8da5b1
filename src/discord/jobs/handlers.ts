import QuickLRU from 'quick-lru';
import type { JobHandlers } from '../../engine/jobs/handlers.ts';
import { ENGINE_JOBS } from '../../engine/jobs/handlers.ts';
import { noteReturned, purge } from '../../engine/retention/removal.ts';
import type { Job, Subject } from '../../store/jobs.ts';
import { post, refresh } from './messages.ts';
import { moveRole } from './move-role.ts';
import type { Publisher, Publishing } from './publisher.ts';
import { tournamentPublisher } from './publishers/tournament.ts';

const PUBLISHERS: Record<Subject['kind'], Publisher> = { tournament: tournamentPublisher };

/** A handler for every kind of job. */
export function createJobHandlers(given: Omit<Publishing, 'failingSince'>): JobHandlers<Job['kind']> {
  const publishing: Publishing = { ...given, failingSince: new QuickLRU({ maxSize: 10_000 }) };
  return {
    ...ENGINE_JOBS,
    post: (_services, place, job) => post(publishing, PUBLISHERS[job.subject.kind], place, job),
    refresh: (_services, place, job) => refresh(publishing, PUBLISHERS[job.subject.kind], place, job),
    'move-role': (_services, place, job) => moveRole(publishing, PUBLISHERS[job.subject.kind], place, job),
    purge: (services, place) =>
      publishing.client.guilds.cache.has(place) ? noteReturned(services, place) : purge(services, place),
  };
}
