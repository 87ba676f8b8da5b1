import QuickLRU from 'quick-lru';
import type { Log } from '../log.ts';

const REMEMBERED_EVENTS = 5000;

/** Keeps hold of the events being handled, so that a stop can wait for them. */
export function createInbox(log: Log) {
  const inHand = new Set<Promise<void>>();
  const seen = new QuickLRU<string, true>({ maxSize: REMEMBERED_EVENTS });
  let isOpen = true;

  function take(work: () => Promise<unknown>): void {
    if (!isOpen) return;
    const handling = work()
      .catch((err: unknown) => log.error({ err }, 'an event failed'))
      .then(() => void inHand.delete(handling));
    inHand.add(handling);
  }

  return {
    take,
    /** Catches a repeat of an event that changed nothing, or is still in hand; the store catches the rest. */
    takeOnce(id: string, work: () => Promise<unknown>): void {
      if (seen.has(id)) return;
      seen.set(id, true);
      take(work);
    },
    idle: () => Promise.all(inHand),
    close(): void {
      isOpen = false;
    },
  };
}
