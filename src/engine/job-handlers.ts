import type { Job, JobOf, Subject } from '../store/jobs.ts';
import { advanceDuel } from './duels/deadlines.ts';
import type { Address } from './jobs/publishing.ts';
import { liftLimit } from './limits.ts';
import { finishRemoval } from './moderation/remove.ts';
import { finishReset } from './moderation/reset.ts';
import { erase } from './retention/forget.ts';
import { runSchedule } from './schedules/running.ts';
import { settleSeason } from './seasons/managing.ts';
import type { Members, Services } from './services.ts';
import { lapseDaily } from './solo/lapse.ts';
import { chooseWinners } from './tournaments/awards.ts';
import { retire } from './tournaments/retire.ts';
import { settle } from './tournaments/settle.ts';

/** Does one job. A crash may come before the job is deleted, so each is safe to do twice. */
export type JobHandlers<Kind extends Job['kind']> = {
  [K in Kind]: (services: Services, place: string, job: JobOf<K>) => Promise<unknown>;
};

type Advance = (services: Services, address: Address, members: Members) => Promise<unknown>;

/** What each kind of subject does when its time has come. */
const ADVANCE: Partial<Record<Subject['kind'], Advance>> = {
  tournament: settle,
  schedule: runSchedule,
  season: settleSeason,
  duel: advanceDuel,
};

/** The jobs that post nothing themselves. */
export const engineJobs = (
  members: Members,
): JobHandlers<'advance' | 'award' | 'retire' | 'lift-limit' | 'lapse' | 'remove' | 'erase' | 'reset'> => ({
  advance: async (services, place, { subject }) =>
    ADVANCE[subject.kind]?.(services, { place, id: subject.id }, members),
  award: (services, place, { subject }) => chooseWinners(services, { place, id: subject.id }, members),
  retire: (services, place, { subject }) => retire(services, { place, id: subject.id }),
  'lift-limit': (services, place, { event, user }) => liftLimit(services, { place, event, user }),
  lapse: (services, place, { user }) => lapseDaily(services, place, user),
  remove: (services, place, { user }) => finishRemoval(services, place, user),
  erase: (services, place, { user }) => erase(services, place, user),
  reset: finishReset,
});
