import QuickLRU from 'quick-lru';
import { SECOND } from '../../rules/time.ts';
import type { Log } from '../log.ts';
import { REPLY_CONNECTIONS } from './replies.ts';

const REMEMBERED_EVENTS = 5000;
/** Events handled at once: more than the reply connections, so that none is idle and no reply waits long. */
export const MAX_CONCURRENT_EVENTS = REPLY_CONNECTIONS * 1.5;
const MOST_WAITING = 1500;
/** The longest wait in the queue. The rest of Discord's three seconds is needed to play and to answer. */
const MAX_WAIT_WHEN_BUSY = 1.25 * SECOND;
/** With few waiting, playing and answering are quicker, so an event may wait longer. */
const MAX_WAIT_WHEN_QUIET = 2.25 * SECOND;

interface Waiting {
  since: number;
  place: string;
  work(): Promise<unknown>;
}

/**
 * Limits how many events are handled at once. The rest queue, and one that waits too long is shed (dropped) before it
 * has changed anything.
 */
export function createInbox(log: Log, onShed: (place: string) => void) {
  const running = new Set<Promise<void>>();
  const seen = new QuickLRU<string, true>({ maxSize: REMEMBERED_EVENTS });
  const waiting: Waiting[] = [];
  let inPlay = 0;
  let isOpen = true;

  /** Runs work at once, so that it is never shed. A stop waits for it. */
  function take(work: () => Promise<unknown>): void {
    const handling = work()
      .catch((err: unknown) => log.error({ err }, 'an event failed'))
      .then(() => {
        running.delete(handling);
      });
    running.add(handling);
  }

  async function play({ work }: Waiting): Promise<void> {
    inPlay += 1;
    try {
      await work();
    } finally {
      inPlay -= 1;
      playNext();
    }
  }

  function playNext(): void {
    const longest = (): number =>
      waiting.length > MAX_CONCURRENT_EVENTS ? MAX_WAIT_WHEN_BUSY : MAX_WAIT_WHEN_QUIET;
    while (waiting[0] && performance.now() - waiting[0].since > longest()) {
      onShed(waiting[0].place);
      waiting.shift();
    }
    while (isOpen && inPlay < MAX_CONCURRENT_EVENTS) {
      const next = waiting.shift();
      if (!next) return;
      take(() => play(next));
    }
  }

  return {
    take(work: () => Promise<unknown>): void {
      if (isOpen) take(work);
    },
    /** Queues an event, unless it was seen recently. The store catches other repeats of events that wrote to it. */
    admit(id: string, place: string, work: () => Promise<unknown>): void {
      if (seen.has(id)) return;
      if (waiting.length >= MOST_WAITING) onShed(place);
      else {
        seen.set(id, true);
        waiting.push({ since: performance.now(), place, work });
      }
      playNext();
    },
    isBusy: (): boolean => waiting.length > 0,
    async idle(): Promise<void> {
      while (running.size > 0) await Promise.all(running);
    },
    close(): void {
      isOpen = false;
    },
  };
}

export type Inbox = ReturnType<typeof createInbox>;

const SUMMARY_GAP = 10 * SECOND;
/** How long after the last dropped command the bot still counts as shedding. */
const LINGER = 2 * SECOND;

/** There was no room to answer it in time, or it was already too old when it arrived. */
export type ShedReason = 'overload' | 'expired';

/** Counts dropped commands and logs a summary, since a line for each would add to the load. */
export function createShedCount(log: Log, onShed?: (reason: ShedReason) => void) {
  let unlogged: Record<ShedReason, number> | null = null;
  let lastAt = Number.NEGATIVE_INFINITY;

  function summarise(): void {
    if (unlogged)
      log.warn(unlogged, 'commands could not be answered in time, and were dropped with nothing changed');
    unlogged = null;
  }

  return {
    add(reason: ShedReason): void {
      if (!unlogged) setTimeout(summarise, SUMMARY_GAP).unref();
      unlogged ??= { overload: 0, expired: 0 };
      unlogged[reason] += 1;
      lastAt = performance.now();
      onShed?.(reason);
    },
    isShedding: (): boolean => performance.now() - lastAt < LINGER,
    summarise,
  };
}
