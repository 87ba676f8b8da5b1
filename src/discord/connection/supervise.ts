import { setTimeout as sleep } from 'node:timers/promises';
import {
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type IShardingStrategy,
  SimpleShardingStrategy,
  type WebSocketShardDestroyOptions,
  WebSocketShardDestroyRecovery,
} from 'discord.js';
import { Fault } from '../../fault.ts';
import type { Log } from '../log.ts';
import type { Lifecycle } from './lifecycle.ts';
import { gapAfter } from './retry.ts';

// Left alone, discord.js reconnects twice a second for ever, even after it is destroyed, without saying why,
// and an event that it cannot read ends the process. It has no hook for these, so its shards are wrapped.

/** The methods of the library's shard that are wrapped. Two of them are private to it. */
interface Shard {
  on(event: 'ready' | 'resumed', listener: () => void): unknown;
  destroy(options?: WebSocketShardDestroyOptions): Promise<void>;
  internalConnect(): Promise<void>;
  onMessage(frame: unknown, isBinary: boolean): Promise<void>;
}

export interface Supervision extends Lifecycle {
  log: Log;
  /** Kept up to date with the ids of the shards that are logged in. */
  connected: Set<number>;
}

const CUT_OFF = 1006;

function causeOf({ code, reason }: WebSocketShardDestroyOptions): string {
  if (code === CUT_OFF) return `close code ${code}: the connection was cut, or could not be made`;
  const name = GatewayCloseCodes[code ?? 0];
  if (name) return `close code ${code}: ${name}`;
  return reason ?? `close code ${code}`;
}

function nameOf(frame: unknown): string {
  try {
    const { t: event, op } = JSON.parse(String(frame));
    return typeof event === 'string' ? event : `opcode ${Number(op)}`;
  } catch {
    return 'unreadable';
  }
}

function supervise(shard: Shard, id: number, { log, connected, signal, onObstacle }: Supervision): void {
  const connect = shard.internalConnect.bind(shard);
  const destroy = shard.destroy.bind(shard);
  const read = shard.onMessage.bind(shard);
  let failures = 0;
  let isOpen = false;

  for (const event of ['ready', 'resumed'] as const) {
    shard.on(event, () => {
      if (failures > 0) log.info({ shard: id, resumed: event === 'resumed' }, 'a gateway connection is back');
      failures = 0;
      connected.add(id);
    });
  }

  shard.internalConnect = async () => {
    if (failures > 1) await sleep(gapAfter(failures - 1), undefined, { signal }).catch(() => {});
    if (signal.aborted) return;
    isOpen = true;
    await connect().catch((err: unknown) => log.error({ err, shard: id }, 'a gateway connection failed'));
  };

  shard.destroy = async (options = {}) => {
    // A shard that is closed while it waits for an event closes itself again, and the first close never ends.
    if (!isOpen) return;
    isOpen = false;
    connected.delete(id);
    if (options.recover !== undefined && !signal.aborted) {
      failures += 1;
      const cause = causeOf(options);
      // Discord ends connections as a matter of course, so only a second loss in a row is trouble.
      if (failures === 1) log.info({ shard: id, cause }, 'a gateway connection was lost');
      else {
        const message = `Discord's gateway keeps dropping shard ${id} (${cause}): check your network connection, and https://discordstatus.com.`;
        onObstacle(new Fault(message, { retryable: true }));
      }
    }
    await destroy(options);
  };

  shard.onMessage = (frame, isBinary) =>
    read(frame, isBinary).catch(async (err: unknown) => {
      const event = nameOf(frame);
      log.error({ err, shard: id, event }, 'a gateway event could not be handled, and was dropped');
      // Without this one event, the shard would never learn which servers it has.
      if (event === GatewayDispatchEvents.Ready) {
        await shard.destroy({ reason: 'Unreadable login', recover: WebSocketShardDestroyRecovery.Reconnect });
      }
    });
}

export function supervisedShards(
  manager: ConstructorParameters<typeof SimpleShardingStrategy>[0],
  supervision: Supervision,
): IShardingStrategy {
  const strategy = new SimpleShardingStrategy(manager);
  const { shards } = strategy as unknown as { shards: Map<number, Shard> };
  return {
    async spawn(ids) {
      await strategy.spawn(ids);
      for (const [id, shard] of shards) supervise(shard, id, supervision);
    },
    // A shard goes on trying after its first error, which is logged, so that must not fail the whole login.
    async connect() {
      strategy.connect().catch(() => {});
    },
    destroy: (options) => strategy.destroy(options),
    send: (id, payload) => strategy.send(id, payload),
    fetchStatus: () => strategy.fetchStatus(),
  };
}
