import {
  type APIInteraction,
  type BaseInteraction,
  type ChatInputCommandInteraction,
  type Client,
  Constants,
  GatewayDispatchEvents,
  type Message,
  PermissionFlagsBits,
} from 'discord.js';
import QuickLRU from 'quick-lru';
import type { Where } from '../../engine/services.ts';
import { type Actor, DIRECT } from '../../engine/services.ts';
import type { Member } from '../../engine/tournaments/hosting.ts';
import { MINUTE } from '../../rules/time.ts';

const CLOCK_WINDOW = 10 * MINUTE;
const REMEMBERED_THREADS = 1000;

/** Where the server is not cached, a member is raw JSON. */
function nicknameOf(member: { nickname: string | null } | { nick?: string | null } | null): string | null {
  if (!member) return null;
  return 'nickname' in member ? member.nickname : (member.nick ?? null);
}

/**
 * Turns Discord's clock into this machine's. The smallest recent gap between an event's making and its arrival
 * is how far apart the two are; without it, a fast clock would find every race guess "sent too early".
 */
function createClockMatcher(now: () => number): (discordTime: number) => number {
  let [earlier, latest, since] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, now()];
  return (discordTime) => {
    if (now() - since > CLOCK_WINDOW) [earlier, latest, since] = [latest, Number.POSITIVE_INFINITY, now()];
    latest = Math.min(latest, now() - discordTime);
    return discordTime + Math.max(0, Math.min(earlier, latest));
  };
}

function whereIs(client: Client, server: string | null): Where {
  if (server === null) return 'dm';
  return client.guilds.cache.has(server) ? 'server' : 'server-without-bot';
}

export type ActorOf = (source: BaseInteraction | Message) => Actor;

export function createActors(client: Client, now: () => number): ActorOf {
  const onOurClock = createClockMatcher(now);
  // discord.js drops the channel of an interaction from a thread that it has not cached, such as a private one.
  const threadParents = new QuickLRU<string, string>({ maxSize: REMEMBERED_THREADS });
  client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ channel }: APIInteraction) => {
    const isThread = channel && Constants.ThreadChannelTypes.some((type) => type === channel.type);
    if (isThread && 'parent_id' in channel && channel.parent_id)
      threadParents.set(channel.id, channel.parent_id);
  });

  return (source) => {
    const user = 'author' in source ? source.author : source.user;
    const { channel, channelId } = source;
    return {
      id: source.id,
      sentAt: onOurClock(source.createdTimestamp),
      where: whereIs(client, source.guildId),
      place: source.guildId ?? DIRECT,
      channel: channelId ?? DIRECT,
      parent: channel?.isThread() ? channel.parentId : (threadParents.get(channelId ?? '') ?? null),
      user: user.id,
      name: nicknameOf(source.member) ?? user.displayName,
    };
  };
}

export function memberOf({ actor, interaction }: { actor: Actor; interaction: BaseInteraction }): Member {
  const roles = interaction.member?.roles ?? [];
  return {
    ...actor,
    managesMessages: interaction.memberPermissions?.has(PermissionFlagsBits.ManageMessages) ?? false,
    roles: Array.isArray(roles) ? roles : [...roles.cache.keys()],
  };
}

/** The person named by the `player` option, if it was given. */
export function chosenPlayer({
  options,
}: ChatInputCommandInteraction): { user: string; name: string } | null {
  const user = options.getUser('player');
  return user && { user: user.id, name: nicknameOf(options.getMember('player')) ?? user.displayName };
}
