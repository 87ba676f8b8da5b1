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
import {
  type Client,
  type ClientOptions,
  Collection,
  GatewayDispatchEvents as Event,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  type GatewayInteractionCreateDispatchData,
  type GatewayMessageCreateDispatchData,
  GatewayOpcodes,
  type GatewayReadyDispatchData,
  type REST,
  Status,
} from 'discord.js';
import { TemporaryError } from '../../errors.ts';
import { shareWhileRunning } from '../../pacing.ts';
import { SECOND } from '../../rules/time.ts';
import type { Log } from '../log.ts';
import { type Connection, shardOf } from './client.ts';
import { explainClose } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';
import {
  checkBeforeLogin,
  createLoginThrottler,
  type GatewayInfo,
  retryDelay,
  waitForLogins,
} from './login.ts';

const CUT_OFF = 1006;
const GAP_BETWEEN_HEARTBEATS = SECOND;
const LONGEST_SILENCE = 5 * SECOND;

/** After this many failures to resume a session, or this long a silence while doing so, a shard logs in afresh. */
const RESUME_TRIES = 3;
const RESUME_SILENCE = 10 * SECOND;

interface ShardContext extends Lifecycle {
  log: Log;
  now(): number;
  throttler: IIdentifyThrottler;
}

type ShardOptions = FetchingStrategyOptions & Pick<IContextFetchingStrategy, 'updateSessionInfo'>;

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
 * Logs and drops a frame that the library cannot read, which would otherwise end the process. There is no hook, so this
 * wraps a private method. package.json therefore pins discord.js and @discordjs/ws: upgrade them together.
 */
function ignoreBadFrames(shard: WebSocketShard, log: Log): void {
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
function createShard(id: number, options: ShardOptions, supervision: ShardContext) {
  const { log, now, signal, throttler, onWarning } = supervision;
  const frames = new EventEmitter();
  let session: SessionInfo | null = null;
  let failures = 0;
  let isOpen = false;
  let connectedAt: number | null = null;
  let heardAt = 0;
  let askedAt = 0;
  let resuming: NodeJS.Timeout | undefined;

  /** Backs off before a reconnect, or blocks it after a stop. The library awaits the session before it connects. */
  async function beforeConnecting(): Promise<SessionInfo | null> {
    if (failures > 1) await sleep(retryDelay(failures - 1), undefined, { signal }).catch(() => {});
    if (signal.aborted) return new Promise(() => {});
    isOpen = true;
    if (failures > RESUME_TRIES) session = null;
    return session;
  }

  function noteLoss(loss: WebSocketShardDestroyOptions): void {
    failures += 1;
    const cause = causeOf(loss);
    // Discord ends connections as a matter of course, so only a second loss in a row is trouble.
    if (failures === 1) log.info({ shard: id, cause }, 'a gateway connection was lost');
    else {
      const message = `Discord's gateway keeps dropping shard ${id} (${cause}): check your network connection, and https://discordstatus.com.`;
      onWarning(new TemporaryError(message));
    }
  }

  class SupervisedShard extends WebSocketShard {
    override async destroy(loss: WebSocketShardDestroyOptions = {}): Promise<void> {
      // A shard that is closed while it waits for an event closes itself again, and the first close never ends.
      if (!isOpen) return;
      isOpen = false;
      connectedAt = null;
      clearTimeout(resuming);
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
    clearTimeout(resuming);
  }

  function noteFrame(): void {
    heardAt = now();
    if (askForHeartbeat.isRunning()) frames.emit('frame');
  }

  const askForHeartbeat = shareWhileRunning(async () => {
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
  });

  /** The library would wait for ever. Each event that is replayed starts the wait again. */
  function awaitResumed(): void {
    clearTimeout(resuming);
    const giveUp = () =>
      socket.destroy({
        reason: 'The session was not resumed',
        recover: WebSocketShardDestroyRecovery.Reconnect,
      });
    if (session && connectedAt === null) resuming = setTimeout(giveUp, RESUME_SILENCE).unref();
  }

  ignoreBadFrames(socket, log);
  socket.on(WebSocketShardEvents.Hello, awaitResumed).on(WebSocketShardEvents.Dispatch, awaitResumed);
  socket.on(WebSocketShardEvents.Ready, () => noteConnected(false));
  socket.on(WebSocketShardEvents.Resumed, () => noteConnected(true));
  socket.on(WebSocketShardEvents.Dispatch, noteFrame).on(WebSocketShardEvents.HeartbeatComplete, noteFrame);

  return {
    socket,
    /** When it last connected, or null while it is disconnected. */
    connectedAt: (): number | null => connectedAt,
    heardAt: (): number => heardAt,
    /** Resolves once Discord has been heard from after this moment, or the connection has been given up as dead. */
    async confirm(moment: number): Promise<void> {
      if (connectedAt !== null && heardAt < moment) await askForHeartbeat();
    },
  };
}

type Shard = ReturnType<typeof createShard>;

/** Handlers for Discord's raw, unvalidated payloads. If one throws, the error is logged and the event dropped. */
interface Receivers {
  interaction(payload: GatewayInteractionCreateDispatchData): void;
  message(payload: GatewayMessageCreateDispatchData): void;
}

type BuildStrategy = NonNullable<NonNullable<ClientOptions['ws']>['buildStrategy']>;

/** Makes up GUILD_DELETE events for servers that removed the bot while it was away. A fresh login replays none. */
function missedGuildDeletes(client: Client, { guilds }: GatewayReadyDispatchData, shardId: number): object[] {
  const listed = new Set(guilds.map(({ id }) => id));
  return client.guilds.cache
    .filter((guild) => guild.shardId === shardId && !listed.has(guild.id))
    .map(({ id }) => ({ op: GatewayOpcodes.Dispatch, t: Event.GuildDelete, d: { id } }));
}

/** Runs discord.js on our shards, which it puts in `shards`. Commands and chat go straight to the receivers. */
const supervisedStrategy =
  (
    client: Client,
    facts: GatewayInfo,
    shards: Map<number, Shard>,
    receivers: Receivers,
    supervision: ShardContext,
  ): BuildStrategy =>
  (manager) => {
    // Reuse the fetched information: discord.js would request it again, and silently wait out a rate limit.
    manager.fetchGatewayInformation = async () => facts;
    const emit = manager.emit.bind(manager) as (event: string, payload: object) => void;
    const sockets = () => [...shards.values()].map(({ socket }) => socket);

    function dispatch(data: GatewayDispatchPayload, shardId: number): void {
      if (data.t === Event.InteractionCreate) receivers.interaction(data.d);
      else if (data.t === Event.MessageCreate) receivers.message(data.d);
      else {
        // Discord may leave this out, and discord.js would then take the server for unavailable for good.
        if (data.t === Event.GuildCreate) data.d.unavailable ??= false;
        const missed = data.t === Event.Ready ? missedGuildDeletes(client, data.d, shardId) : [];
        for (const each of [...missed, data]) emit(WebSocketShardEvents.Dispatch, { data: each, shardId });
      }
    }

    return {
      async spawn(ids) {
        const shardCount = await manager.getShardCount();
        const options = { ...manager.options, gatewayInformation: facts, shardCount };
        for (const shardId of ids) {
          const shard = createShard(shardId, options as unknown as ShardOptions, supervision);
          shards.set(shardId, shard);
          shard.socket.on(WebSocketShardEvents.Dispatch, ({ data }) =>
            dispatch(data as GatewayDispatchPayload, shardId),
          );
          for (const event of Object.values(WebSocketShardEvents)) {
            if (event !== WebSocketShardEvents.Dispatch)
              shard.socket.on(event, (payload?: object) => emit(event, { ...payload, shardId }));
          }
        }
      },
      // A shard goes on trying after its first error, which is logged, so that must not fail the whole login.
      async connect() {
        for (const socket of sockets()) socket.connect().catch(() => {});
      },
      async destroy(options) {
        await Promise.all(sockets().map((socket) => socket.destroy(options)));
      },
      send: (id, payload) => shards.get(id)?.socket.send(payload),
      // The two libraries have different versions of this class.
      fetchStatus: () => new Collection(sockets().map(({ id, status }) => [id, status])) as never,
    };
  };

/** The lifecycle of this process's shards, from the checks before the first login. */
export function createGateway(
  client: Client,
  rest: REST,
  connection: Connection,
  lifecycle: Lifecycle,
  log: Log,
  now: () => number,
) {
  const shards = new Map<number, Shard>();
  /** Shards that have received their list of servers at least once. */
  const readyShards = new Set<number>();
  const shardIdOf = (place: string): number => shardOf(place, client.options.shardCount ?? 1);
  const isShardConnected = (id: number): boolean => typeof shards.get(id)?.connectedAt() === 'number';
  const isConnected = (): boolean =>
    shards.size > 0 && [...shards.keys()].every((id) => readyShards.has(id) && isShardConnected(id));

  client.on(Events.Error, (err) => log.error({ err }, 'the Discord client failed'));
  client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, 'a gateway connection failed'));
  client.on(Events.ShardDisconnect, ({ code }) => lifecycle.onFault(explainClose(code)));
  client.on(Events.ShardReady, (id) => readyShards.add(id));
  // Until it is ready, discord.js holds back every shard's events for the last server of the last shard.
  client.ws.status = Status.Ready;

  /** Resolves once the condition holds. After a stop it never does, so that nothing more is started. */
  function until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      function check(): void {
        if (lifecycle.signal.aborted || !holds()) return;
        client.off(Events.ShardReady, check).off(Events.ShardResume, check);
        resolve();
      }
      client.on(Events.ShardReady, check).on(Events.ShardResume, check);
      check();
    });
  }

  return {
    /** Resolves once the first shard is connected, while the others are still logging in. */
    async logIn(receivers: Receivers): Promise<Client<true>> {
      const checked =
        connection.gateway ?? (await checkBeforeLogin(rest, connection.typedGuesses, lifecycle)).gateway;
      const needed = connection.shards === 'auto' ? checked.shards : connection.shards.ids.length;
      const facts = await waitForLogins(rest, checked, needed, lifecycle);
      lifecycle.signal.throwIfAborted();
      const supervision = { ...lifecycle, log, now, throttler: createLoginThrottler(rest, facts, lifecycle) };
      client.options.ws = {
        ...client.options.ws,
        buildStrategy: supervisedStrategy(client, facts, shards, receivers, supervision),
      };
      await client.login(connection.token);
      await until(() => readyShards.size > 0);
      return client as Client<true>;
    },
    isConnected,
    /** Since when every shard has been connected, or null if one is not. */
    connectedAt: (): number | null =>
      isConnected() ? Math.max(...[...shards.values()].map((shard) => shard.connectedAt() ?? 0)) : null,
    /** The latest time at which every shard is known to have been connected, or 0. */
    heardAt: (): number =>
      shards.size > 0 ? Math.min(...[...shards.values()].map((shard) => shard.heardAt())) : 0,
    isResuming: (): boolean => [...readyShards].some((id) => !isShardConnected(id)),
    untilConnected: (): Promise<void> => until(isConnected),
    /** Whether the client's list of servers can be trusted for this place. */
    hasServerListFor: (place: string): boolean => readyShards.has(shardIdOf(place)),
    shardFor: (place: string): Shard | undefined => shards.get(shardIdOf(place)),
  };
}

export type Gateway = ReturnType<typeof createGateway>;
