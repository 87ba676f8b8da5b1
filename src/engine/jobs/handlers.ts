import type { Job, JobOf } from '../../store/jobs.ts';
import { finishReset } from '../moderation/reset.ts';
import { erase, liftBan } from '../retention/forget.ts';
import type { Services } from '../services.ts';
import { retire, settle } from '../tournaments/settle.ts';

/** Does one job. A crash may come before the job is deleted, so each is safe to do twice. */
export type JobHandlers<Kind extends Job['kind']> = {
  [K in Kind]: (services: Services, place: string, job: JobOf<K>) => Promise<unknown>;
};

/** The jobs that need no word with Discord. */
export const ENGINE_JOBS: JobHandlers<'advance' | 'retire' | 'lift-ban' | 'erase' | 'reset'> = {
  advance: (services, place, { subject }) => settle(services, { place, id: subject.id }),
  retire: (services, place, { subject }) => retire(services, { place, id: subject.id }),
  'lift-ban': (services, place, { event, user }) => liftBan(services, place, event, user),
  erase: (services, place, { user }) => erase(services, place, user),
  reset: finishReset,
};
