import {
  type BaseInteraction,
  type ChatInputCommandInteraction,
  type Message,
  PermissionFlagsBits,
} from 'discord.js';
import type { Member } from '../engine/tournaments/hosting.ts';
import { type Actor, DIRECT } from '../engine/world.ts';
import { MINUTE } from '../rules/parse.ts';

/** No event is this old and still answerable, so a larger gap means that this machine's clock is wrong. */
const LARGEST_BELIEVABLE_DELAY = 15 * MINUTE;

const believable = (sentAt: number, now: number): number =>
  now - sentAt > LARGEST_BELIEVABLE_DELAY ? now : sentAt;

/** Where the server is not cached, a member is raw JSON. */
function nicknameOf(member: { nickname: string | null } | { nick?: string | null } | null): string | null {
  if (!member) return null;
  return 'nickname' in member ? member.nickname : (member.nick ?? null);
}

export function actorOf(source: BaseInteraction | Message, now: number): Actor {
  const user = 'author' in source ? source.author : source.user;
  const { channel } = source;
  return {
    id: source.id,
    sentAt: believable(source.createdTimestamp, now),
    place: source.guildId ?? DIRECT,
    channel: source.channelId ?? DIRECT,
    parent: channel?.isThread() ? channel.parentId : null,
    user: user.id,
    name: nicknameOf(source.member) ?? user.displayName,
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
