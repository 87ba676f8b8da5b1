import {
  type Client,
  Events,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
  type Guild,
} from 'discord.js';
import { noteChannelDeleted } from '../../engine/retention/deleted-channel.ts';
import { noteRemoved, noteReturned, reconcileServers } from '../../engine/retention/purge.ts';
import type { Services } from '../../engine/services.ts';
import type { Log } from '../log.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { dropLostChannels } from './lost-channels.ts';
import { ownerOf } from './shards.ts';

/** A fresh login replays nothing, so discord.js would keep a server that removed the bot in the meantime. */
function forgetDeparted(client: Client, { guilds }: GatewayReadyDispatchData, shardId: number): void {
  const listed = new Set(guilds.map(({ id }) => id));
  for (const guild of client.guilds.cache.values()) {
    if (guild.shardId !== shardId || listed.has(guild.id)) continue;
    for (const id of guild.channels.cache.keys()) client.channels.cache.delete(id);
    client.guilds.cache.delete(guild.id);
  }
}

/** Keeps the stored servers in step with those that the bot is in. */
export function watchServers(
  client: Client,
  services: Services,
  outbox: Outbox,
  take: (work: () => Promise<unknown>) => void,
): void {
  const checkChannels = (guild: Guild): void => take(() => dropLostChannels(services, outbox, guild));
  client.on(Events.GuildCreate, checkChannels);
  client.on(Events.GuildAvailable, checkChannels);
  client.on(Events.ChannelDelete, (channel) => {
    if ('guild' in channel) checkChannels(channel.guild);
  });
  // An outage is `guildUnavailable`, a different event, and starts no countdown.
  client.on(Events.GuildDelete, ({ id }) => take(() => noteRemoved(services, id)));
  client.on(Events.GuildCreate, ({ id }) => take(() => noteReturned(services, id)));
  for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete]) {
    client.ws.on(event, ({ id, guild_id }: { id: string; guild_id?: string }) => {
      if (guild_id) take(() => noteChannelDeleted(services, guild_id, id));
    });
  }
  client.ws.on(GatewayDispatchEvents.Ready, (ready, shardId) => forgetDeparted(client, ready, shardId));
  client.on(Events.ShardReady, (shardId) => {
    const owns = ownerOf({ ids: [shardId], count: client.options.shardCount ?? 1 });
    take(() => reconcileServers({ ...services, owns }, (id) => client.guilds.cache.has(id)));
  });
}

export function logServers(client: Client, log: Log): void {
  const inOutage = new Set<string>();
  const facts = (server: string) => ({ server, servers: client.guilds.cache.size });
  client.on(Events.GuildCreate, ({ id }) => log.info(facts(id), 'joined a server'));
  client.on(Events.GuildDelete, ({ id }) =>
    log.info(facts(id), 'left a server, whose data is kept for 30 days'),
  );
  client.on(Events.GuildUnavailable, ({ id }) => {
    inOutage.add(id);
    log.warn({ server: id }, 'Discord cannot reach a server');
  });
  // Every server also becomes available at a start, which is no news.
  client.on(
    Events.GuildAvailable,
    ({ id }) => inOutage.delete(id) && log.info({ server: id }, 'a server is back'),
  );
}
