import QuickLRU from 'quick-lru';
import { SECOND } from '../../rules/time.ts';

/** In pictures or boards. Nobody taps this fast for this long. */
const MOST_AT_ONCE = 30;
const REGAINED_A_SECOND = 2;

/** What each person may still ask of the commands that are costly to answer. Gives whether they could pay. */
export function createAllowances(): (user: string, cost: number) => boolean {
  const accounts = new QuickLRU<string, { left: number; at: number }>({ maxSize: 5000 });
  return (user, cost) => {
    const at = performance.now();
    const account = accounts.get(user) ?? { left: MOST_AT_ONCE, at };
    const left = Math.min(MOST_AT_ONCE, account.left + ((at - account.at) / SECOND) * REGAINED_A_SECOND);
    if (left >= cost) accounts.set(user, { left: left - cost, at });
    return left >= cost;
  };
}
