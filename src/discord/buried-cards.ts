import { type GatewayMessageCreateDispatchData, SnowflakeUtil } from 'discord.js';
import QuickLRU from 'quick-lru';
import { liveMessageIn, postCardAgain } from '../engine/channel/managing.ts';
import type { Services } from '../engine/services.ts';
import { SECOND } from '../rules/time.ts';

const MESSAGES_THAT_BURY = 15;
const SHORTEST_GAP = 30 * SECOND;

/** Has a game channel's card posted again once chat has pushed it out of sight. It keeps only the ids of messages. */
export function createBuriedCardWatch(
  services: Services,
): (chat: GatewayMessageCreateDispatchData) => Promise<void> {
  const latest = new QuickLRU<string, bigint[]>({ maxSize: 2000 });

  return async ({ id, guild_id: place, channel_id: channel }) => {
    if (!place) return;
    const messages = [...(latest.get(channel) ?? []), BigInt(id)].slice(-MESSAGES_THAT_BURY);
    latest.set(channel, messages);
    if (messages.length < MESSAGES_THAT_BURY) return;
    const address = { place, id: channel };
    const card = await liveMessageIn(services, address);
    // A channel with no game is looked at once in so many messages, and not for each.
    if (!card) latest.delete(channel);
    else if (
      messages.every((message) => message > BigInt(card)) &&
      services.now() - SnowflakeUtil.timestampFrom(card) >= SHORTEST_GAP
    )
      await postCardAgain(services, address, card);
  };
}
