import type { Client } from 'discord.js';
import QuickLRU from 'quick-lru';
import { dueKeys, runChore } from '../../engine/jobs/handlers.ts';
import type { Services } from '../../engine/services.ts';
import { settle } from '../../engine/tournaments/settle.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';
import { isKind, type Key, partsOf } from '../../store/keys.ts';
import type { Log } from '../log.ts';
import { createAnnouncer } from './announcer.ts';

const POLL_GAP = 500;
const FIRST_RETRY_GAP = SECOND;
const LONGEST_RETRY_GAP = MINUTE;

export interface Scheduler {
  start(): void;
  /** Does what is due now, and waits for it. */
  catchUp(): Promise<void>;
  stop(): Promise<void>;
}

/** Polls for stored deadlines, so no timer has to survive a restart. */
export function createScheduler(client: Client, services: Services, log: Log): Scheduler {
  const deliver = createAnnouncer(client, services, log);
  const running = new Map<string, Promise<void>>();
  const retries = new QuickLRU<string, { at: number; gap: number }>({ maxSize: 10_000 });
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  /** One run of a job at a time, and less and less often while it fails. Never rejects. */
  function run(job: string, work: () => Promise<void>, longestGap = LONGEST_RETRY_GAP): void {
    const retry = retries.get(job);
    if (stopped || running.has(job) || (retry && services.now() < retry.at)) return;
    const attempt = work().then(
      () => void retries.delete(job),
      (err: unknown) => {
        const gap = Math.min(retry ? retry.gap * 2 : FIRST_RETRY_GAP, longestGap);
        retries.set(job, { at: services.now() + gap, gap });
        log.error({ err, job: job.split('@')[0] }, 'scheduled work failed, and will be tried again');
      },
    );
    running.set(
      job,
      attempt.finally(() => running.delete(job)),
    );
  }

  function begin(key: Key): void {
    const { place, what: id } = partsOf(key);
    if (!isKind(key, 'tournament')) {
      run(key, () => runChore(services, key, (server) => client.guilds.cache.has(server)));
      return;
    }
    // Two jobs, so that a deadline never waits on a slow or failing announcement.
    run(key, async () => {
      await settle(services, { place, id });
      run(`announce ${key}`, () => deliver({ place, id }));
    });
  }

  async function poll(): Promise<void> {
    // Also how an idle process notices a lost database, and takes its locks back.
    await services.store.ping();
    for (const key of await dueKeys(services)) begin(key);
  }

  const startPoll = (): void => run('poll', poll, 2 * SECOND);

  async function idle(): Promise<void> {
    while (running.size > 0) await Promise.all(running.values());
  }

  return {
    start() {
      timer = setInterval(startPoll, POLL_GAP);
      startPoll();
    },
    catchUp: () => idle().then(startPoll).then(idle),
    stop() {
      stopped = true;
      clearInterval(timer);
      return idle();
    },
  };
}
