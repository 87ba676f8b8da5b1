import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type FetchingStrategyOptions,
  type IContextFetchingStrategy,
  type IIdentifyThrottler,
  type SessionInfo,
  WebSocketShard,
  type WebSocketShardDestroyOptions,
  WebSocketShardDestroyRecovery,
  WebSocketShardEvents,
  WebSocketShardStatus,
} from '@discordjs/ws';
import { GatewayCloseCodes, GatewayDispatchEvents, GatewayOpcodes } from 'discord.js';
import { OperatorError } from '../../errors.ts';
import { SECOND } from '../../rules/time.ts';
import type { Log } from '../log.ts';
import type { Lifecycle } from './lifecycle.ts';
import { gapAfter } from './retry.ts';

const CUT_OFF = 1006;
const GAP_BETWEEN_HEARTBEATS = SECOND;
const LONGEST_SILENCE = 5 * SECOND;

export interface Supervision extends Lifecycle {
  log: Log;
  now(): number;
  throttler: IIdentifyThrottler;
}

export type ShardOptions = FetchingStrategyOptions & Pick<IContextFetchingStrategy, 'updateSessionInfo'>;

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

/**
 * A frame that the library cannot read would end the process. It has no hook for that, so this wraps a private
 * method, which is why package.json pins its version.
 */
function surviveBadFrames(shard: WebSocketShard, log: Log): void {
  const reader = shard as unknown as { onMessage(frame: unknown, isBinary: boolean): Promise<void> };
  const read = reader.onMessage.bind(shard);
  reader.onMessage = (frame, isBinary) =>
    read(frame, isBinary).catch(async (err: unknown) => {
      const event = nameOf(frame);
      log.error({ err, shard: shard.id, event }, 'a gateway event could not be handled, and was dropped');
      // Without this one event, the shard would never learn which servers it has.
      if (event === GatewayDispatchEvents.Ready)
        await shard.destroy({ reason: 'Unreadable login', recover: WebSocketShardDestroyRecovery.Reconnect });
    });
}

/** One gateway connection. Left alone, the library would reconnect twice a second for ever, without saying why. */
export function createShard(id: number, options: ShardOptions, supervision: Supervision) {
  const { log, now, signal, throttler, onWarning } = supervision;
  const frames = new EventEmitter();
  let session: SessionInfo | null = null;
  let failures = 0;
  let isOpen = false;
  let connectedAt: number | null = null;
  let heardAt = 0;
  let askedAt = 0;
  let asking: Promise<void> | undefined;

  /** The library asks for the session before it connects, which is the place to make it wait, or stop. */
  async function beforeConnecting(): Promise<SessionInfo | null> {
    if (failures > 1) await sleep(gapAfter(failures - 1), undefined, { signal }).catch(() => {});
    if (signal.aborted) return new Promise(() => {});
    isOpen = true;
    return session;
  }

  function noteLoss(loss: WebSocketShardDestroyOptions): void {
    failures += 1;
    const cause = causeOf(loss);
    // Discord ends connections as a matter of course, so only a second loss in a row is trouble.
    if (failures === 1) log.info({ shard: id, cause }, 'a gateway connection was lost');
    else {
      const message = `Discord's gateway keeps dropping shard ${id} (${cause}): check your network connection, and https://discordstatus.com.`;
      onWarning(new OperatorError(message, { retryable: true }));
    }
  }

  class SupervisedShard extends WebSocketShard {
    override async destroy(loss: WebSocketShardDestroyOptions = {}): Promise<void> {
      // A shard that is closed while it waits for an event closes itself again, and the first close never ends.
      if (!isOpen) return;
      isOpen = false;
      connectedAt = null;
      if (loss.recover !== undefined && !signal.aborted) noteLoss(loss);
      await super
        .destroy(loss)
        .catch((err: unknown) => log.error({ err, shard: id }, 'a gateway connection failed'));
    }
  }

  const socket: WebSocketShard = new SupervisedShard(
    {
      options,
      retrieveSessionInfo: () => (socket.status === WebSocketShardStatus.Idle ? beforeConnecting() : session),
      updateSessionInfo(_id, latest) {
        session = latest;
        // discord.js reads its own copy when a session is resumed.
        return options.updateSessionInfo(id, latest);
      },
      waitForIdentify: (shardId, closed) => throttler.waitForIdentify(shardId, closed),
    },
    id,
  );

  function noteConnected(resumed: boolean): void {
    if (failures > 0) log.info({ shard: id, resumed }, 'a gateway connection is back');
    failures = 0;
    connectedAt = now();
  }

  function noteFrame(): void {
    heardAt = now();
    if (asking) frames.emit('frame');
  }

  async function askForHeartbeat(): Promise<void> {
    await sleep(Math.min(GAP_BETWEEN_HEARTBEATS, Math.max(0, askedAt + GAP_BETWEEN_HEARTBEATS - now())));
    if (connectedAt === null) return;
    askedAt = now();
    try {
      await socket.send({ op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null });
      await once(frames, 'frame', { signal: AbortSignal.timeout(LONGEST_SILENCE) });
    } catch {
      if (connectedAt !== null)
        void socket.destroy({ reason: 'Discord went silent', recover: WebSocketShardDestroyRecovery.Resume });
    }
  }

  surviveBadFrames(socket, log);
  socket.on(WebSocketShardEvents.Ready, () => noteConnected(false));
  socket.on(WebSocketShardEvents.Resumed, () => noteConnected(true));
  socket.on(WebSocketShardEvents.Dispatch, noteFrame).on(WebSocketShardEvents.HeartbeatComplete, noteFrame);

  return {
    socket,
    /** Null while it is out. */
    connectedAt: (): number | null => connectedAt,
    /** Resolves once Discord has been heard from after this moment, or the connection has been given up as dead. */
    async confirm(moment: number): Promise<void> {
      if (connectedAt === null || heardAt >= moment) return;
      asking ??= askForHeartbeat().finally(() => {
        asking = undefined;
      });
      await asking;
    },
  };
}

export type Shard = ReturnType<typeof createShard>;
