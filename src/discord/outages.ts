import { type Client, Events } from 'discord.js';
import QuickLRU from 'quick-lru';
import type { Services } from '../engine/services.ts';
import { shareWhileRunning } from '../pacing.ts';
import { withDowntime } from '../rules/downtime.ts';
import type { Range } from '../rules/range.ts';
import { MINUTE, SECOND } from '../rules/time.ts';
import type { Shards } from '../store/database.ts';
import { keys } from '../store/keys.ts';
import type { Gateway } from './connection/gateway.ts';
import type { Replies } from './interactions/replies.ts';

/** A process that stands still for this long has missed Discord's three seconds. */
const LONGEST_STALL = 3 * SECOND;

/**
 * Tracks since when each server has been able to play, judging by its shard, its availability, failed replies, the
 * database and this process. A clock jump alone is no outage, so tests and the sandbox can skip time.
 */
export function createOutages(
  client: Client,
  gateway: Gateway,
  replies: Replies,
  { store, now }: Pick<Services, 'store' | 'now'>,
) {
  const troubleIn = new QuickLRU<string, number>({ maxSize: 20_000 });
  let troubleEverywhere = 0;
  let storeFailures = store.countFailures();
  let tickedAt = performance.now();
  let probedAt = 0;

  function checkProcess(): void {
    if (performance.now() - tickedAt > LONGEST_STALL || store.countFailures() !== storeFailures)
      troubleEverywhere = now();
    tickedAt = performance.now();
    storeFailures = store.countFailures();
  }

  const probe = shareWhileRunning(async () => {
    if (!(await replies.canReachDiscord())) troubleEverywhere = now();
    probedAt = now();
  });

  const noteTrouble = (place: string): void => void troubleIn.set(place, now());
  const timer = setInterval(checkProcess, SECOND / 2).unref();
  client.on(Events.GuildAvailable, ({ id }) => noteTrouble(id));

  return {
    /** Records an outage for one place: a command was dropped, or its reply did not get through. */
    noteTrouble,

    playableSince(place: string): number | null {
      checkProcess();
      const connectedAt = gateway.shardFor(place)?.connectedAt() ?? null;
      if (connectedAt === null || client.guilds.cache.get(place)?.available === false) return null;
      // Ignore times in the future, which mean that the clock has stepped back.
      return Math.max(
        0,
        ...[connectedAt, troubleEverywhere, troubleIn.get(place) ?? 0].filter((at) => at <= now()),
      );
    },

    /** Probes the API and the shard, unless they have answered since the deadline: an outage may be silent. */
    async confirm(place: string, deadline: number): Promise<void> {
      const needsProbe = probedAt < deadline || probedAt > now();
      await Promise.all([needsProbe ? probe() : probe.idle(), gateway.shardFor(place)?.confirm(deadline)]);
    },

    close: (): void => clearInterval(timer),
  };
}

export type Outages = ReturnType<typeof createOutages>;

const SAVE_GAP = 5 * MINUTE;

/** Remembers, across restarts, when this process was off or cut off from Discord. */
export function createDowntimes(
  gateway: Gateway,
  { store, now }: Pick<Services, 'store' | 'now'>,
  shards: Shards,
) {
  const key = keys.uptime(shards === 'auto' ? 0 : (shards.ids[0] ?? 0));
  let downtimes: Range[] = [];
  /** When the present downtime began. Null while the bot is up. */
  let downSince: number | null = now();
  let heardAt = 0;
  let timers: NodeJS.Timeout[] = [];

  function current(): Range[] {
    const connectedAt = gateway.connectedAt();
    if (connectedAt === null) downSince ??= heardAt;
    else {
      if (downSince !== null) downtimes = withDowntime(downtimes, downSince, connectedAt);
      downSince = null;
      heardAt = gateway.heardAt();
    }
    return downSince === null ? downtimes : withDowntime(downtimes, downSince, now());
  }

  const save = (seenAt: number): Promise<void> =>
    store
      .transact([key], async (tx) => tx.put(key, { seenAt: downSince ?? seenAt, downtimes }))
      .catch(() => {});

  return {
    current,
    async load(): Promise<void> {
      const stored = await store.readIfReadable(key);
      downtimes = stored?.downtimes ?? [];
      downSince = stored?.seenAt ?? now();
    },
    start(): void {
      timers = [setInterval(current, SECOND).unref(), setInterval(() => save(heardAt), SAVE_GAP).unref()];
    },
    async stop(): Promise<void> {
      for (const timer of timers) clearInterval(timer);
      current();
      if (timers.length > 0) await save(now());
    },
  };
}
