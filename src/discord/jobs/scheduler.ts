import type { JobHandlers } from '../../engine/job-handlers.ts';
import { completeJob } from '../../engine/jobs/stored-jobs.ts';
import type { Services } from '../../engine/services.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';
import type { Job } from '../../store/jobs.ts';
import { isKind, type Key, partsOf } from '../../store/keys.ts';
import type { Log } from '../log.ts';
import { NotNow } from '../outbox/outbox.ts';

const POLL_GAP = 500;
const FIRST_RETRY_GAP = SECOND;
const LONGEST_RETRY_GAP = MINUTE;

export interface Scheduler {
  start(): void;
  /** Does what is due now, and waits for it. */
  catchUp(): Promise<void>;
  stop(): Promise<void>;
  /** When the database was last found to be failing, or 0. */
  lastOutageAt(): number;
}

type Waiting = Pick<Job, 'dueAt' | 'kind'>;

/** Not the job's key, which may hold a player's id. */
const factsOf = (key: Key<'job'>, kind: Job['kind']) => ({ job: kind, server: partsOf(key).place });

/** Jobs that run one after another. One that fails holds up the rest, so that their order is kept. */
interface Lane {
  waiting: Map<Key<'job'>, Waiting>;
  retryAt: number;
  retryGap: number;
}

/** A channel's posts keep their order. Any other job waits for nothing. */
const laneNameOf = (key: Key<'job'>, job: Job): string => (job.kind === 'post' ? job.channel : key);

const byNumbers = new Intl.Collator('en', { numeric: true }).compare;

const firstIn = ({ waiting }: Lane): Key<'job'> | undefined =>
  [...waiting].sort(
    ([key, job], [otherKey, other]) => job.dueAt - other.dueAt || byNumbers(key, otherKey),
  )[0]?.[0];

/** Polls for stored jobs, so no timer has to survive a restart. One that is due as it is written starts at once. */
export function createScheduler(services: Services, handlers: JobHandlers<Job['kind']>, log: Log): Scheduler {
  const { store, now } = services;
  const lanes = new Map<string, Lane>();
  const running = new Map<string, Promise<void>>();
  let timer: NodeJS.Timeout | undefined;
  let isOn = false;
  let isPollFailing = false;
  let lastOutageAt = 0;

  function runOnce(name: string, work: () => Promise<void>): void {
    if (isOn && !running.has(name))
      running.set(
        name,
        work().finally(() => running.delete(name)),
      );
  }

  async function runJob(key: Key<'job'>): Promise<void> {
    // Read again, since it may have been done or moved since it was found.
    const job = await store.readIfReadable(key);
    if (!job || job.dueAt > now()) return;
    // The compiler cannot see that the table's key and the job's kind are the same.
    const handle = handlers[job.kind] as (services: Services, place: string, job: Job) => Promise<unknown>;
    await handle(services, partsOf(key).place, job);
    await completeJob(services, key, job);
  }

  async function drain(name: string, lane: Lane): Promise<void> {
    for (let key = firstIn(lane); key && isOn; key = firstIn(lane)) {
      const { dueAt, kind } = lane.waiting.get(key) as Waiting;
      lane.waiting.delete(key);
      try {
        await runJob(key);
        if (lane.retryGap > FIRST_RETRY_GAP) log.info(factsOf(key, kind), 'a job that had failed is done');
        lane.retryGap = FIRST_RETRY_GAP;
      } catch (err) {
        lane.waiting.set(key, { dueAt, kind });
        lane.retryAt = now() + lane.retryGap;
        lane.retryGap = Math.min(2 * lane.retryGap, LONGEST_RETRY_GAP);
        log[err instanceof NotNow ? 'debug' : 'error'](
          { err, ...factsOf(key, kind) },
          'a job failed, and will be tried again',
        );
        return;
      }
    }
    lanes.delete(name);
  }

  function addToLane(key: Key<'job'>, job: Job): void {
    if (!services.owns(partsOf(key).place)) return;
    const name = laneNameOf(key, job);
    const lane = lanes.get(name) ?? { waiting: new Map(), retryAt: 0, retryGap: FIRST_RETRY_GAP };
    lanes.set(name, lane);
    lane.waiting.set(key, job);
  }

  function startLane(name: string): void {
    const lane = lanes.get(name);
    // A wait longer than any that is set here means that the clock has stepped back.
    const isResting = lane && now() < lane.retryAt && lane.retryAt - now() <= LONGEST_RETRY_GAP;
    if (lane && !isResting) runOnce(name, () => drain(name, lane));
  }

  async function poll(): Promise<void> {
    try {
      // Also how an idle process notices a lost database, and takes its locks back.
      await store.ping();
      for (const { key, job } of await store.dueJobs(now())) addToLane(key, job);
      if (isPollFailing) log.info('the database is back');
      isPollFailing = false;
    } catch (err) {
      if (!isPollFailing) log.error({ err }, 'jobs cannot be read, and will be looked for again');
      isPollFailing = true;
      lastOutageAt = now();
    }
    for (const name of lanes.keys()) startLane(name);
  }

  const startPoll = (): void => runOnce('poll', poll);

  async function idle(): Promise<void> {
    while (running.size > 0) await Promise.all(running.values());
  }

  const stopListening = store.onCommit((key, record) => {
    if (!isKind(key, 'job') || (record as Job).dueAt > now()) return;
    addToLane(key, record as Job);
    startLane(laneNameOf(key, record as Job));
  });

  return {
    start() {
      isOn = true;
      timer = setInterval(startPoll, POLL_GAP);
      startPoll();
    },
    catchUp: () => idle().then(startPoll).then(idle),
    lastOutageAt: () => lastOutageAt,
    stop() {
      isOn = false;
      clearInterval(timer);
      stopListening();
      return idle();
    },
  };
}
