import {
  type Client,
  Events,
  GatewayDispatchEvents,
  type Guild,
  RESTJSONErrorCodes,
  RequestMethod,
  Routes,
} from 'discord.js';
import pLimit from 'p-limit';
import { restartClocks } from '../../engine/jobs.ts';
import {
  channelsInUse,
  noteChannelDeleted,
  noteRemoved,
  noteReturned,
  reconcileServers,
  scheduleRetirements,
  welcome,
} from '../../engine/servers.ts';
import type { Services } from '../../engine/services.ts';
import { codeOf } from '../../errors.ts';
import { languageOf } from '../../views/languages.ts';
import type { Log } from '../log.ts';
import type { Outbox } from '../outbox.ts';
import { mayPostIn } from '../permissions.ts';
import { ownerOf } from './client.ts';

/** Keeps the stored servers in step with those that the bot is in. */
export function watchServers(
  client: Client,
  services: Services,
  outbox: Outbox,
  take: (work: () => Promise<unknown>) => void,
  signal: AbortSignal,
): void {
  // One at a time, since at a start every server asks at once.
  const oneAtATime = pLimit(1);
  const checkChannels = (guild: Guild): void =>
    take(() => oneAtATime(() => (signal.aborted ? undefined : dropLostChannels(services, outbox, guild))));
  // A server that was joined while the bot was off arrives as one that has become available.
  for (const event of [Events.GuildCreate, Events.GuildAvailable] as const)
    client.on(event, checkChannels).on(event, (guild) => take(() => scheduleWelcome(services, guild)));
  client.on(Events.ChannelDelete, (channel) => {
    if ('guild' in channel) checkChannels(channel.guild);
  });
  // An outage is `guildUnavailable`, a different event, and starts no countdown.
  client.on(Events.GuildDelete, ({ id }) => take(() => noteRemoved({ services, place: id })));
  client.on(Events.GuildCreate, ({ id }) => take(() => noteReturned({ services, place: id })));
  for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete]) {
    client.ws.on(event, ({ id, guild_id }: { id: string; guild_id?: string }) => {
      if (guild_id) take(() => noteChannelDeleted({ services, place: guild_id }, id));
    });
  }
  const ofShard = (shardId: number): Services => ({
    ...services,
    owns: ownerOf({ ids: [shardId], count: client.options.shardCount ?? 1 }),
  });
  client.on(Events.ShardReady, (shardId) =>
    take(() => reconcileServers(ofShard(shardId), (id) => client.guilds.cache.has(id))),
  );
  const onBack = (shardId: number): void => take(() => restartClocks(ofShard(shardId)));
  client.on(Events.ShardReady, onBack).on(Events.ShardResume, onBack);
}

async function scheduleWelcome(services: Services, guild: Guild): Promise<void> {
  const { id: place, client, systemChannelId: channel, joinedTimestamp, preferredLocale } = guild;
  if (channel && mayPostIn(client, channel))
    await welcome({ services, place }, joinedTimestamp, channel, languageOf(preferredLocale ?? 'en'));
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

/** Whether Discord says that the channel is gone. Any other failure counts as no, until the next check. */
function isDeleted(outbox: Outbox, server: string, channel: string): Promise<boolean> {
  const request = { method: RequestMethod.Get, fullRoute: Routes.channel(channel) };
  return outbox.send({ server, lane: `channels ${server}`, priority: 'background', request }).then(
    () => false,
    (error: unknown) => codeOf(error) === `${RESTJSONErrorCodes.UnknownChannel}`,
  );
}

/**
 * Cleans up after channels deleted while the bot was off, and threads deleted with their channel: neither has an event.
 * An archived thread is missing from the cache too, so Discord is asked about each.
 */
async function dropLostChannels(services: Services, outbox: Outbox, guild: Guild): Promise<void> {
  if (!guild.available) return;
  await scheduleRetirements({ services, place: guild.id });
  for (const channel of await channelsInUse({ services, place: guild.id })) {
    if (!guild.channels.cache.has(channel) && (await isDeleted(outbox, guild.id, channel)))
      await noteChannelDeleted({ services, place: guild.id }, channel);
  }
}
