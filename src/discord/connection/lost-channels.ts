import { type Guild, RESTJSONErrorCodes, RequestMethod, Routes } from 'discord.js';
import { channelsInUse, noteChannelDeleted } from '../../engine/retention/deleted-channel.ts';
import type { Services } from '../../engine/services.ts';
import { codeOf } from '../../fault.ts';
import type { Outbox } from '../outbox/outbox.ts';

/** Any other failure leaves things as they are, until the next look. */
function isDeleted(outbox: Outbox, server: string, channel: string): Promise<boolean> {
  const build = async () => ({ method: RequestMethod.Get, fullRoute: Routes.channel(channel) });
  return outbox.send({ server, lane: `channels ${server}`, priority: 'background', build }).then(
    () => false,
    (error: unknown) => codeOf(error) === `${RESTJSONErrorCodes.UnknownChannel}`,
  );
}

/**
 * No event tells of a channel that was deleted while the bot was off, or of the threads that went with one.
 * An archived thread is missing from the cache too, so Discord is asked about each.
 */
export async function dropLostChannels(services: Services, outbox: Outbox, guild: Guild): Promise<void> {
  if (!guild.available) return;
  for (const channel of await channelsInUse(services, guild.id)) {
    if (!guild.channels.cache.has(channel) && (await isDeleted(outbox, guild.id, channel)))
      await noteChannelDeleted(services, guild.id, channel);
  }
}
