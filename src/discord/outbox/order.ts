import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../rules/time.ts';

/** An announcement may be a reply, which has only three seconds. */
const LONGEST_WAIT = SECOND;

/** Keeps the hints that are on their way to a channel from landing under the find that ends their number. */
export function createChannelOrder() {
  const onTheirWay = new Map<string, Set<Promise<void>>>();
  return {
    /** Counts something as on its way, until the function that this gives is called. */
    enter(channel: string): () => void {
      const all = onTheirWay.get(channel) ?? new Set();
      let arrive = (): void => {};
      const arrival = new Promise<void>((resolve) => {
        arrive = resolve;
      });
      onTheirWay.set(channel, all.add(arrival));
      return () => {
        if (all.delete(arrival) && all.size === 0) onTheirWay.delete(channel);
        arrive();
      };
    },

    async untilArrived(channel: string): Promise<void> {
      const all = onTheirWay.get(channel);
      if (all) await Promise.race([Promise.all(all), sleep(LONGEST_WAIT, undefined, { ref: false })]);
    },
  };
}

export type ChannelOrder = ReturnType<typeof createChannelOrder>;
