import { SECOND } from '../../rules/time.ts';
import type { Log } from '../log.ts';

const SUMMARY_GAP = 10 * SECOND;
/** How long after the last one the bot still counts as shedding. */
const LINGER = 2 * SECOND;

/** There was no room to answer it in time, or it was already too old when it arrived. */
export type ShedReason = 'overload' | 'expired';

/** Counts the commands that were dropped unplayed. A line for each would be a load of its own. */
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
