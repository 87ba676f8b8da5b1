import { WebSocketShardEvents } from '@discordjs/ws';
import {
  type Client,
  type ClientOptions,
  Collection,
  GatewayDispatchEvents as Event,
  type GatewayDispatchPayload,
  type GatewayInteractionCreateDispatchData,
  type GatewayMessageCreateDispatchData,
  GatewayOpcodes,
  type GatewayReadyDispatchData,
} from 'discord.js';
import type { GatewayFacts } from './login.ts';
import { createShard, type Shard, type ShardOptions, type Supervision } from './shard.ts';

/** Each is given the payload as Discord sent it, unchecked. What one throws is logged, and the event dropped. */
export interface Receivers {
  interaction(payload: GatewayInteractionCreateDispatchData): void;
  message(payload: GatewayMessageCreateDispatchData): void;
}

type BuildStrategy = NonNullable<NonNullable<ClientOptions['ws']>['buildStrategy']>;

/** A fresh login replays nothing, so a server that removed the bot in the meantime gets the event that it missed. */
function missedDepartures(client: Client, { guilds }: GatewayReadyDispatchData, shardId: number): object[] {
  const listed = new Set(guilds.map(({ id }) => id));
  return client.guilds.cache
    .filter((guild) => guild.shardId === shardId && !listed.has(guild.id))
    .map(({ id }) => ({ op: GatewayOpcodes.Dispatch, t: Event.GuildDelete, d: { id } }));
}

/** Runs discord.js on our shards, which it puts in `shards`. Commands and chat go straight to the receivers. */
export const supervisedStrategy =
  (
    client: Client,
    facts: GatewayFacts,
    shards: Map<number, Shard>,
    receivers: Receivers,
    supervision: Supervision,
  ): BuildStrategy =>
  (manager) => {
    // discord.js would ask again, and sit out a rate limit in silence.
    manager.fetchGatewayInformation = async () => facts;
    const emit = manager.emit.bind(manager) as (event: string, payload: object) => void;
    const sockets = () => [...shards.values()].map(({ socket }) => socket);

    function dispatch(data: GatewayDispatchPayload, shardId: number): void {
      if (data.t === Event.InteractionCreate) receivers.interaction(data.d);
      else if (data.t === Event.MessageCreate) receivers.message(data.d);
      else {
        // Discord may leave this out, and discord.js would then take the server for unavailable for good.
        if (data.t === Event.GuildCreate) data.d.unavailable ??= false;
        const missed = data.t === Event.Ready ? missedDepartures(client, data.d, shardId) : [];
        for (const each of [...missed, data]) emit(WebSocketShardEvents.Dispatch, { data: each, shardId });
      }
    }

    return {
      async spawn(ids) {
        const options = {
          ...manager.options,
          gatewayInformation: facts,
          shardCount: await manager.getShardCount(),
        };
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
