import QuickLRU from 'quick-lru';
import { completeJob } from '../../engine/jobs.ts';
import type { Services } from '../../engine/services.ts';
import { backOff } from '../../pacing.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';
import { type Job, PRIORITIES, type Priority } from '../../store/jobs.ts';
import { isKind, type Key, partsOf } from '../../store/keys.ts';
import { CHUNK, type DueJob } from '../../store/queries.ts';
import type { Log } from '../log.ts';
import { RetryLater } from '../outbox.ts';
import type { RunJob } from './handlers.ts';

/** How often the clock is compared with the next job's time, which is kept in memory. */
const TICK = 500;
/** How often the database is asked all the same, for jobs that other processes have written. */
const POLL_GAP = 45 * SECOND;
const LONGEST_RETRY_GAP = MINUTE;
/** Jobs held in memory per priority. The rest wait in the database, so a midnight peak needs no extra memory. */
const MAX_LOADED_JOBS = 2 * CHUNK;
/**
 * Posts and edits count a sixteenth each towards that limit, so that they reach the outbox, where servers take turns.
 * In the database they would queue by time alone.
 */
const SENDS_TO_A_JOB = 16;

const weightOf = ({ kind }: Job): number =>
  ['post', 'post-log', 'refresh'].includes(kind) ? 1 / SENDS_TO_A_JOB : 1;

type JobKey = Key<'job'>;

/** Jobs that run one after another, earliest first. */
interface Lane {
  waiting: Map<JobKey, Job>;
  running: JobKey | null;
}

/** The job at the head of a lane, which has failed. It holds up the others, so that their order is kept. */
interface Failure {
  key: JobKey;
  job: Job;
  failures: number;
  until: number;
}

/** Reads the due jobs of one priority, a page at a time. */
interface Reader {
  loaded: number;
  /** When its first job is due, as far as is known. */
  dueAt: number;
  /** Set while there may be another page. */
  after?: DueJob;
}

/** A job's log fields. They leave out its key, which may hold a player's id. */
const logFieldsOf = (key: JobKey, { kind }: Job) => ({ job: kind, server: partsOf(key).place });

/** A channel's posts of one priority share a lane, to keep their order. Any other job has a lane to itself. */
const laneNameOf = (key: JobKey, job: Job): string =>
  job.kind === 'post' ? `${job.channel} ${job.priority}` : key;

const byNumbers = new Intl.Collator('en', { numeric: true }).compare;

const firstIn = ({ waiting }: Lane): [JobKey, Job] | undefined =>
  [...waiting].sort(
    ([key, job], [otherKey, other]) => job.dueAt - other.dueAt || byNumbers(key, otherKey),
  )[0];

/** Polls for stored jobs, so no timer has to survive a restart. One that is due as it is written starts at once. */
export function createScheduler(services: Services, handle: RunJob, log: Log) {
  const { store, now } = services;
  const inBackground = { ...services, store: store.inBackground() };
  const readers = Object.fromEntries(PRIORITIES.map((name) => [name, { loaded: 0, dueAt: 0 }])) as Record<
    Priority,
    Reader
  >;
  const lanes = new Map<string, Lane>();
  const failed = new QuickLRU<string, Failure>({ maxSize: 20_000 });
  const running = new Map<string, Promise<void>>();
  let timer: NodeJS.Timeout | undefined;
  let isOn = false;
  let isPollFailing = false;
  let polledAt = 0;
  let storeFailures = 0;

  function runOnce(name: string, work: () => Promise<void>): void {
    const forget = () => running.delete(name);
    if (isOn && !running.has(name)) running.set(name, work().finally(forget));
  }

  async function runJob(key: JobKey, { priority }: Job): Promise<void> {
    const used = priority === 'live' || priority === 'running' ? services : inBackground;
    // Read again, since it may have been done or moved since it was found.
    const job = await used.store.readIfReadable(key);
    if (!job || job.dueAt > now()) return;
    await handle({ services: used, place: partsOf(key).place }, job);
    await completeJob(used, key, job);
  }

  function release(job: Job): void {
    const { priority } = job;
    readers[priority].loaded -= weightOf(job);
    if (readers[priority].after) readMore(priority);
  }

  async function drain(name: string, lane: Lane): Promise<void> {
    for (let next = firstIn(lane); next && isOn; next = firstIn(lane)) {
      const [key, job] = next;
      lane.waiting.delete(key);
      lane.running = key;
      try {
        await runJob(key, job);
        if (failed.delete(name)) log.info(logFieldsOf(key, job), 'a job that had failed is done');
      } catch (err) {
        const failures = (failed.get(name)?.failures ?? 0) + 1;
        const until = now() + backOff(failures, SECOND, LONGEST_RETRY_GAP);
        failed.set(name, { key, job, failures, until });
        const level = err instanceof RetryLater ? 'debug' : 'error';
        log[level]({ err, ...logFieldsOf(key, job) }, 'a job failed, and will be tried again');
        break;
      } finally {
        release(job);
      }
    }
    lanes.delete(name);
    for (const job of lane.waiting.values()) release(job);
  }

  function take(key: JobKey, job: Job): void {
    const name = laneNameOf(key, job);
    const failure = failed.get(name);
    // A wait longer than any that is set here means that the clock has stepped back.
    const isWaitingToRetry = failure && now() < failure.until && failure.until - now() <= LONGEST_RETRY_GAP;
    if (!isOn || isWaitingToRetry || lanes.get(name)?.waiting.has(key) || !services.owns(partsOf(key).place))
      return;
    const isNew = !lanes.has(name);
    const lane = lanes.get(name) ?? { waiting: new Map(), running: null };
    lanes.set(name, lane);
    lane.waiting.set(key, job);
    readers[job.priority].loaded += weightOf(job);
    if (!isNew) return;
    if (failure) take(failure.key, failure.job);
    // A moment later, so that the rest of the page or the commit is in the lane first.
    const work: Promise<void> = Promise.resolve()
      .then(() => drain(name, lane))
      .finally(() => running.get(name) === work && running.delete(name));
    running.set(name, work);
  }

  function notePollFailure(err: unknown): void {
    if (!isPollFailing) log.error({ err }, 'jobs cannot be read, and will be looked for again');
    isPollFailing = true;
  }

  function readMore(priority: Priority): void {
    const reader = readers[priority];
    const hasRoom = (): boolean => isOn && reader.loaded + CHUNK <= MAX_LOADED_JOBS;
    async function read(): Promise<void> {
      do {
        const page = await store.dueJobs(priority, now(), reader.after);
        reader.after = page.length < CHUNK ? undefined : page.at(-1);
        for (const { key, job } of page) {
          store.forgetAbsence(key);
          if (job && lanes.get(laneNameOf(key, job))?.running !== key) take(key, job);
        }
      } while (reader.after && hasRoom());
    }
    if (hasRoom()) runOnce(`read ${priority}`, () => read().catch(notePollFailure));
  }

  async function poll(): Promise<void> {
    polledAt = now();
    // Also how an idle process notices a lost database, and takes its locks back.
    await store.ping();
    for (const reader of Object.values(readers)) reader.dueAt = Number.POSITIVE_INFINITY;
    const firsts = await store.firstDueTimes();
    if (isPollFailing) log.info('the database is back');
    isPollFailing = false;
    for (const priority of PRIORITIES) {
      const reader = readers[priority];
      // A job may have been written while the query ran.
      reader.dueAt = Math.min(reader.dueAt, firsts[priority]);
      if (reader.dueAt <= now()) readMore(priority);
    }
  }

  const startPoll = (): void => runOnce('poll', () => poll().catch(notePollFailure));

  function tick(): void {
    const isDue = Object.values(readers).some(({ dueAt }) => dueAt <= now());
    // A commit that failed may have gone through, with jobs that nobody was told of.
    const hasTrouble = isPollFailing || storeFailures !== store.countFailures();
    if (isDue || hasTrouble || Math.abs(now() - polledAt) >= POLL_GAP) startPoll();
    storeFailures = store.countFailures();
  }

  async function idle(): Promise<void> {
    while (running.size > 0) await Promise.all(running.values());
  }

  const stopListening = store.onCommit((key, record) => {
    if (!isKind(key, 'job')) return;
    const job = record as Job;
    readers[job.priority].dueAt = Math.min(readers[job.priority].dueAt, job.dueAt);
    if (job.dueAt <= now() && readers[job.priority].loaded < MAX_LOADED_JOBS) take(key, job);
  });

  return {
    start() {
      isOn = true;
      timer = setInterval(tick, TICK);
      startPoll();
    },

    /** Does what is due now, and waits for it. */
    catchUp: () => idle().then(startPoll).then(idle),
    stop() {
      isOn = false;
      clearInterval(timer);
      stopListening();
      return idle();
    },
  };
}
