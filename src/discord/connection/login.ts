import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIApplication,
  ApplicationFlags,
  DiscordAPIError,
  type IIdentifyThrottler,
  type REST,
  type RESTGetAPIGatewayBotResult,
  Routes,
  SimpleIdentifyThrottler,
} from 'discord.js';
import type { OperatorError } from '../../errors.ts';
import { backOff, shareWhileRunning } from '../../pacing.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';
import { type Connection, createRest } from './client.ts';
import {
  endpointIsSet,
  explainRequest,
  intentIsOff,
  RateLimited,
  tooFewLogins,
  Unreachable,
} from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';

const QUICK_RETRIES = 3;
const BRIEF_WAIT = 5 * SECOND;

export const retryDelay = (failures: number): number => backOff(failures, SECOND / 2, MINUTE);

interface RetryOptions extends Partial<Pick<Lifecycle, 'signal' | 'onWarning'>> {
  givesUp?(fault: OperatorError, failures: number): boolean;
}

/** Retries temporary failures with backoff, and never sooner than Discord asks. */
export async function retrying<Result>(
  work: () => Promise<Result>,
  { signal, onWarning, givesUp }: RetryOptions,
): Promise<Result> {
  for (let failures = 1; ; failures++) {
    try {
      return await work();
    } catch (error) {
      signal?.throwIfAborted();
      const fault = explainRequest(error);
      if (!fault.retryable || givesUp?.(fault, failures)) throw fault;
      onWarning?.(fault);
      const asked = fault instanceof RateLimited ? fault.wait : 0;
      await sleep(Math.max(asked, retryDelay(failures)), undefined, { signal });
    }
  }
}

const hasExhaustedQuickRetries = (fault: OperatorError, failures: number): boolean =>
  failures >= QUICK_RETRIES || (fault instanceof RateLimited && fault.wait > BRIEF_WAIT);

/** Retries only briefly, for a person who is waiting at a terminal. */
export const retryingQuickly = <Result>(work: () => Promise<Result>): Promise<Result> =>
  retrying(work, { givesUp: hasExhaustedQuickRetries });

const TRIES_OF_A_TOKEN = 3;

export type GatewayInfo = RESTGetAPIGatewayBotResult;

export async function fetchGateway(rest: REST): Promise<GatewayInfo> {
  const gateway = (await rest.get(Routes.gatewayBot())) as Partial<GatewayInfo> | null;
  if (!gateway?.session_start_limit) throw new Unreachable('the answer was not from its API');
  return gateway as GatewayInfo;
}

export const fetchApplication = async (rest: REST): Promise<APIApplication> =>
  (await rest.get(Routes.currentApplication())) as APIApplication;

const READS_CHAT = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

export const mayReadChat = ({ flags = 0 }: Partial<APIApplication>): boolean => (flags & READS_CHAT) !== 0;

/** Throws if a switch in Discord's portal is set so that the bot cannot work. */
export function checkApplication(
  { interactions_endpoint_url: endpoint, flags = READS_CHAT }: Partial<APIApplication>,
  needsChat: boolean,
): void {
  if (endpoint) throw endpointIsSet();
  if (needsChat && !mayReadChat({ flags })) throw intentIsOff();
}

/** Treats a 404 as no information: a proxy in DISCORD_API_URL need not serve this route, and the bot can do without. */
function emptyIfNotFound(error: unknown): Partial<APIApplication> {
  if (error instanceof DiscordAPIError && error.status === 404) return {};
  throw error;
}

/**
 * Checks the token and the portal's switches over REST, since each try at the gateway costs a login. It waits out
 * Discord's own failures, but soon gives up if nothing answers, which at a start is most often a wrong setting.
 */
export async function checkBeforeLogin(
  rest: REST,
  needsChat: boolean,
  lifecycle: Lifecycle,
): Promise<{ gateway: GatewayInfo; application: Partial<APIApplication> }> {
  const gateway = await retrying(() => fetchGateway(rest), {
    signal: lifecycle.signal,
    onWarning(fault) {
      if (!(fault instanceof Unreachable)) lifecycle.onWarning(fault);
    },
    givesUp: (fault, failures) => fault instanceof Unreachable && hasExhaustedQuickRetries(fault, failures),
  });
  const application = await retrying(() => fetchApplication(rest).catch(emptyIfNotFound), lifecycle);
  checkApplication(application, needsChat);
  return { gateway, application };
}

/** Returns a function to call on a 401. One may be a glitch, so it stops the bot only if rechecks fail too. */
export function createTokenCheck(connection: Connection, { signal, onFault }: Lifecycle): () => void {
  const check = shareWhileRunning(async () => {
    let failure: unknown;
    for (let tries = 1; tries <= TRIES_OF_A_TOKEN; tries++) {
      await sleep(retryDelay(tries), undefined, { signal });
      failure = await fetchGateway(createRest(connection)).catch((error: unknown) => error);
      if (!(failure instanceof DiscordAPIError && failure.status === 401)) return;
    }
    onFault(explainRequest(failure));
  });
  return () => void check().catch(() => {});
}

/** The share of the day's logins that is never spent: Discord resets the token of a bot that uses the last. */
const RESERVE = 0.1;
/** How long a count of the remaining logins is reused, so that shards which log in together share one. */
const COUNT_LIFE = 5 * SECOND;

export const spareLogins = ({ session_start_limit: { remaining, total } }: GatewayInfo): number =>
  Math.floor(remaining - total * RESERVE);

/** Waits until `needed` logins are available, and returns the latest gateway information. */
export async function waitForLogins(rest: REST, known: GatewayInfo, needed: number, lifecycle: Lifecycle) {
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
  atStart: GatewayInfo,
  lifecycle: Lifecycle,
): IIdentifyThrottler {
  const pace = new SimpleIdentifyThrottler(atStart.session_start_limit.max_concurrency);
  let spare = spareLogins(atStart);
  let countedAt = performance.now();

  /** Logins that are allowed but still wait their turn, and so are not yet in Discord's count. */
  let waiting = 0;

  const recount = shareWhileRunning(async () => {
    const known = await retrying(() => fetchGateway(rest), lifecycle);
    spare = spareLogins(await waitForLogins(rest, known, waiting + 1, lifecycle)) - waiting;
    countedAt = performance.now();
  });

  async function spendOne(signal: AbortSignal): Promise<void> {
    while (spare < 1 || performance.now() - countedAt > COUNT_LIFE) {
      await recount();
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
