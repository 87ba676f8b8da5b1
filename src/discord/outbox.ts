import { setTimeout as sleep } from 'node:timers/promises';
import {
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  type InternalRequest,
  RateLimitError,
  REST,
} from 'discord.js';
import QuickLRU from 'quick-lru';
import { Agent } from 'undici';
import { codeOf } from '../errors.ts';
import { backOff, createBucket } from '../pacing.ts';
import { MINUTE, SECOND } from '../rules/time.ts';
import { PRIORITIES, type Priority } from '../store/jobs.ts';
import { type Connection, restOptions } from './connection/client.ts';
import { isPermanentApiError } from './connection/errors.ts';

/** One turn in this many goes to one of the lower priorities, in rotation, so that none starves. */
const LOWER_TURN = 10;

interface InLine {
  server: string;
  /** Names what Discord limits together, such as the posts of one channel. A lane has one request out at a time. */
  lane: string;
  priority: Priority;
}

/** A queue in which the most urgent goes first, across all servers. Within a priority, servers take turns. */
export function createFairQueue<Item extends InLine>() {
  // A Map keeps its keys in the order that they were set, which is the order of turns.
  const levels = PRIORITIES.map(() => new Map<string, Item[]>());
  let taken = 0;

  function takeFrom(lines: Map<string, Item[]>, isFree: (lane: string) => boolean): Item | undefined {
    for (const [server, line] of lines) {
      const index = line.findIndex(({ lane }) => isFree(lane));
      if (index < 0) continue;
      const [item] = line.splice(index, 1);
      lines.delete(server);
      if (line.length > 0) lines.set(server, line);
      return item;
    }
    return undefined;
  }

  return {
    add(item: Item, atFront: boolean): void {
      const lines = levels[PRIORITIES.indexOf(item.priority)];
      const line = lines?.get(item.server) ?? [];
      lines?.set(item.server, atFront ? [item, ...line] : [...line, item]);
    },

    take(isFree: (lane: string) => boolean): Item | undefined {
      const turn = (taken + 1) / LOWER_TURN;
      const waiting = levels.filter((lines) => lines.size > 0);
      const first = Number.isInteger(turn) && waiting.length > 1 ? 1 + (turn % (waiting.length - 1)) : 0;
      for (const lines of [...waiting.slice(first), ...waiting.slice(0, first)]) {
        const item = takeFrom(lines, isFree);
        if (!item) continue;
        taken += 1;
        return item;
      }
      return undefined;
    },

    isEmpty: (): boolean => levels.every((lines) => lines.size === 0),
  };
}

/** Requests that may go at once after a quiet spell. */
const BURST = 5;
/** A rate limit longer than this rejects the request with `RetryLater`, so that it does not go stale here. */
const LONGEST_WAIT = 6 * SECOND;

/** One request with the bot's token. */
interface OutboxRequest extends InLine {
  /** The request, or a function that builds it just before it is sent, so that it is up to date. Null drops it as stale. */
  request: InternalRequest | (() => Promise<InternalRequest | null>);
  /** Sends it even while its lane is paused after a refusal. For rare requests that matter. */
  bypassesBackoff?: boolean;
}

/** Discord has asked for a long wait, or the bot is stopping. Nothing is wrong, and a later try may work. */
export class RetryLater extends Error {}

interface Queued extends OutboxRequest {
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/** `ask` must throw on a rate limit, so that no request waits inside it, where it would hold up another. */
function createOutbox(
  ask: (request: InternalRequest) => Promise<unknown>,
  requestsPerSecond: number,
  now: () => number,
) {
  const turns = createFairQueue<Queued>();
  const forbidden = createForbiddenLanes(now);
  const busyLanes = new Set<string>();
  /** By lane, or under '' for Discord's global limit. */
  const limitedUntil = new Map<string, number>();
  const allowance = createBucket(BURST, requestsPerSecond);
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  function waitFor(lane: string): number {
    const wait = (limitedUntil.get(lane) ?? 0) - performance.now();
    if (wait <= 0) limitedUntil.delete(lane);
    return Math.max(0, wait, lane === '' ? 0 : waitFor(''));
  }

  function enqueue(queued: Queued, atFront = false): void {
    if (isClosed || waitFor(queued.lane) > LONGEST_WAIT)
      queued.reject(new RetryLater('Discord is not to be asked yet.'));
    else turns.add(queued, atFront);
  }

  /** Returns whether a request was sent. */
  async function attempt(queued: Queued): Promise<boolean> {
    const { lane, bypassesBackoff } = queued;
    let request: InternalRequest | null = null;
    try {
      if (!bypassesBackoff) forbidden.check(lane);
      request = typeof queued.request === 'function' ? await queued.request() : queued.request;
      queued.resolve(request && (await ask(request)));
      if (request) forbidden.clear(lane);
    } catch (error) {
      if (error instanceof RateLimitError) {
        const wait = Math.max(error.retryAfter, error.timeToReset) || SECOND;
        limitedUntil.set(error.global ? '' : lane, performance.now() + wait);
        enqueue(queued, true);
      } else {
        if (request && isPermanentApiError(error)) forbidden.note(lane, error);
        queued.reject(error);
      }
    }
    return request !== null;
  }

  function pump(): void {
    clearTimeout(timer);
    while (allowance.take(1)) {
      const queued = turns.take((lane) => !busyLanes.has(lane) && waitFor(lane) === 0);
      if (!queued) {
        allowance.take(-1);
        break;
      }
      busyLanes.add(queued.lane);
      attempt(queued).then((wasAsked) => {
        if (!wasAsked) allowance.take(-1);
        busyLanes.delete(queued.lane);
        pump();
      });
    }
    if (!turns.isEmpty()) timer = setTimeout(pump, SECOND / requestsPerSecond);
  }

  return {
    /** Returns Discord's response, or null for a stale request. Only a short rate limit is waited out and retried. */
    send: (queued: OutboxRequest) =>
      new Promise((resolve, reject) => {
        enqueue({ ...queued, resolve, reject });
        pump();
      }),
    close() {
      isClosed = true;
      for (let queued = turns.take(() => true); queued; queued = turns.take(() => true)) enqueue(queued);
    },
  };
}
export type Outbox = ReturnType<typeof createOutbox>;

const FIRST_PAUSE = 15 * SECOND;
const LONGEST_PAUSE = 5 * MINUTE;

/** Error codes about the whole channel. One about a single message or person says nothing of the next request. */
export const CHANNEL_ERROR_CODES = [
  Code.MissingAccess,
  Code.MissingPermissions,
  Code.UnknownChannel,
  Code.ThreadLocked,
].map(String);

/** Backs off from lanes that Discord refuses, since each refused request counts towards a ban of the host. */
function createForbiddenLanes(now: () => number) {
  const lanes = new QuickLRU<string, { error: unknown; refusals: number; until: number }>({
    maxSize: 10_000,
  });
  return {
    /** During a pause, throws the refusal that began it. */
    check(lane: string): void {
      const pause = lanes.get(lane);
      if (pause && now() < pause.until) throw pause.error;
    },
    note(lane: string, error: unknown): void {
      if (!CHANNEL_ERROR_CODES.includes(codeOf(error))) return;
      const refusals = (lanes.get(lane)?.refusals ?? 0) + 1;
      lanes.set(lane, { error, refusals, until: now() + backOff(refusals, FIRST_PAUSE, LONGEST_PAUSE) });
    },
    clear: (lane: string): boolean => lanes.delete(lane),
  };
}

/** Below Discord's global limit of 50: requests sent evenly arrive unevenly, and startup needs a few. */
const REQUESTS_PER_SECOND = 40;

/** Opens the queue for posts, edits, reactions and roles. It has its own connections, so it delays no reply. */
export function openOutbox(
  { token, apiUrl, shards }: Connection,
  now: () => number,
  onUnauthorized: () => void,
): Outbox {
  const rest = new REST({
    ...restOptions(apiUrl),
    agent: new Agent({ keepAliveTimeout: MINUTE }),
    retries: 0,
    timeout: 10 * SECOND,
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    rejectOnRateLimit: () => true,
    // Given as a header, because discord.js erases a token of its own at the first 401.
    headers: { Authorization: `Bot ${token}` },
  });
  const ask = (request: InternalRequest): Promise<unknown> =>
    rest.request({ ...request, auth: false }).catch((error: unknown) => {
      if (error instanceof DiscordAPIError && error.status === 401) onUnauthorized();
      throw error;
    });
  // The limit is the bot's, so each process takes its shards' share.
  const share = shards === 'auto' ? 1 : shards.ids.length / shards.count;
  return createOutbox(ask, REQUESTS_PER_SECOND * share, now);
}

/** How long a post waits for pending hints. It is short because the post may be a reply, with only three seconds. */
const MAX_WAIT_FOR_HINTS = SECOND;

/** Holds a post back until the channel's pending hints arrive, so that none lands under the next number's card. */
export function createChannelOrder() {
  /** What to call as each pending message arrives. */
  const onTheirWay = new Map<string, Set<(() => void)[]>>();
  return {
    /** Marks a message as pending, until the returned function is called. */
    enter(channel: string): () => void {
      const all = onTheirWay.get(channel) ?? new Set();
      const waiters: (() => void)[] = [];
      onTheirWay.set(channel, all.add(waiters));
      return () => {
        if (all.delete(waiters) && all.size === 0) onTheirWay.delete(channel);
        for (const wake of waiters) wake();
      };
    },
    async untilArrived(channel: string): Promise<void> {
      const all = [...(onTheirWay.get(channel) ?? [])].map(
        (waiters) => new Promise<void>((wake) => waiters.push(wake)),
      );
      if (all.length > 0)
        await Promise.race([Promise.all(all), sleep(MAX_WAIT_FOR_HINTS, undefined, { ref: false })]);
    },
  };
}

export type ChannelOrder = ReturnType<typeof createChannelOrder>;
