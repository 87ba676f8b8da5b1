import { RESTJSONErrorCodes as Code } from 'discord.js';
import QuickLRU from 'quick-lru';
import { codeOf } from '../../fault.ts';
import { backOff } from '../../pacing.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';

const FIRST_PAUSE = 15 * SECOND;
const LONGEST_PAUSE = 5 * MINUTE;

/** Refusals that are about the channel. One about a single message or person says nothing of the next. */
const OF_THE_CHANNEL = [
  Code.MissingAccess,
  Code.MissingPermissions,
  Code.UnknownChannel,
  Code.ThreadLocked,
].map(String);

/** Each refused request counts towards a ban of the host, so a lane that is refused is asked less and less often. */
export function createForbiddenLanes(now: () => number) {
  const lanes = new QuickLRU<string, { error: unknown; refusals: number; until: number }>({
    maxSize: 10_000,
  });
  return {
    /** During a pause, throws the refusal that began it. */
    check(lane: string): void {
      const refusal = lanes.get(lane);
      if (refusal && now() < refusal.until) throw refusal.error;
    },
    note(lane: string, error: unknown): void {
      if (!OF_THE_CHANNEL.includes(codeOf(error))) return;
      const refusals = (lanes.get(lane)?.refusals ?? 0) + 1;
      lanes.set(lane, { error, refusals, until: now() + backOff(refusals, FIRST_PAUSE, LONGEST_PAUSE) });
    },
    clear: (lane: string): boolean => lanes.delete(lane),
  };
}
