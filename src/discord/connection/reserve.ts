import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type IIdentifyThrottler, type REST, SimpleIdentifyThrottler } from 'discord.js';
import { SECOND } from '../../rules/time.ts';
import { explainRequest, tooFewLogins } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';
import { fetchGateway, type GatewayFacts } from './login.ts';
import { retrying } from './retry.ts';

/** The share of the day's logins that is never spent: Discord resets the token of a bot that uses the last. */
const RESERVE = 0.1;
/** Shards that log in together share one count of what is left. */
const COUNT_LIFE = 5 * SECOND;

export const spareLogins = ({ session_start_limit: { remaining, total } }: GatewayFacts): number =>
  Math.floor(remaining - total * RESERVE);

/** Waits until this many logins can be spent, and gives the facts that say so. */
export async function waitForLogins(rest: REST, known: GatewayFacts, needed: number, lifecycle: Lifecycle) {
  let facts = known;
  while (spareLogins(facts) < needed) {
    const { remaining, reset_after: wait } = facts.session_start_limit;
    lifecycle.onWarning(tooFewLogins(remaining, wait));
    await sleep(wait + SECOND, undefined, { signal: lifecycle.signal });
    facts = await retrying(() => fetchGateway(rest), lifecycle);
  }
  return facts;
}

/** Delays each shard's login, to keep within Discord's rate and to leave the day's reserve unspent. */
export function createLoginThrottler(
  rest: REST,
  atStart: GatewayFacts,
  lifecycle: Lifecycle,
): IIdentifyThrottler {
  const pace = new SimpleIdentifyThrottler(atStart.session_start_limit.max_concurrency);
  let spare = spareLogins(atStart);
  let countedAt = performance.now();
  let counting: Promise<void> | undefined;
  /** Logins that are allowed but still wait their turn, and so are not yet in Discord's count. */
  let waiting = 0;

  async function recount(): Promise<void> {
    const known = await retrying(() => fetchGateway(rest), lifecycle);
    spare = spareLogins(await waitForLogins(rest, known, waiting + 1, lifecycle)) - waiting;
    countedAt = performance.now();
  }

  async function spendOne(signal: AbortSignal): Promise<void> {
    while (spare < 1 || performance.now() - countedAt > COUNT_LIFE) {
      counting ??= recount().finally(() => {
        counting = undefined;
      });
      await counting;
      signal.throwIfAborted();
    }
    spare -= 1;
    waiting += 1;
  }

  return {
    // discord.js logs in regardless if this throws, unless the connection has closed, which aborts `signal`.
    async waitForIdentify(shardId, signal) {
      try {
        await spendOne(signal);
      } catch (error) {
        if (!signal.aborted) {
          const closed = once(signal, 'abort');
          if (!lifecycle.signal.aborted) lifecycle.onFault(explainRequest(error));
          await closed;
        }
        throw error;
      }
      await pace.waitForIdentify(shardId, signal).finally(() => {
        waiting -= 1;
      });
      signal.throwIfAborted();
    },
  };
}
