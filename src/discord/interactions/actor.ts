import {
  type APIInteraction,
  type Client,
  Constants,
  type GatewayMessageCreateDispatchData,
} from 'discord.js';
import type { Actor, Member, Where } from '../../engine/services.ts';
import { DIRECT } from '../../store/keys.ts';
import { languageOf } from '../../views/languages.ts';
import { locate, rightsIn, roleProblem } from '../permissions.ts';
import { avatarOf, displayName, type Interaction } from './interaction.ts';

function whereIs(client: Client, server: string | undefined): Where {
  if (!server) return 'dm';
  return client.guilds.cache.has(server) ? 'server' : 'server-without-bot';
}

function cachedParentOf(client: Client, id: string): string | null {
  const channel = client.channels.cache.get(id);
  return channel?.isThread() ? channel.parentId : null;
}

/** A member's roles, plus @everyone, which Discord leaves out. Its id is the server's. */
const rolesOf = (server: string | undefined, member?: { roles: string[] }): string[] =>
  server ? [server, ...(member?.roles ?? [])] : [];

export function memberOf(
  client: Client,
  payload: APIInteraction,
  interaction: Interaction,
  sentAt: number,
): Member {
  const { id, guild_id: server, member, channel } = payload;
  const user = member?.user ?? payload.user;
  const channelId = channel?.id ?? payload.channel_id;
  if (!user || !channelId) throw new Error('An interaction names no user, or no channel.');
  const isThread = Constants.ThreadChannelTypes.some((type) => type === channel?.type);
  const parent = isThread && channel && 'parent_id' in channel ? channel.parent_id : null;
  const guild = client.guilds.cache.get(server ?? '');
  const actor: Member = {
    id,
    sentAt,
    where: whereIs(client, server),
    place: server ?? DIRECT,
    channel: channelId,
    parent: parent ?? cachedParentOf(client, channelId),
    user: user.id,
    name: displayName(user, member),
    username: user.username,
    avatar: avatarOf(user),
    roles: rolesOf(server, member),
    joinedAt: member?.joined_at,
    language: languageOf(interaction.locale),
    locale: interaction.locale,
    managesServer: interaction.memberMay('ManageGuild'),
    locate: (chosen) => locate({ client, actor, interaction }, chosen),
    rightsIn: (location) => rightsIn({ client, actor, interaction }, location),
    roleProblem: (role) => (guild ? roleProblem(guild, role, actor) : 'above-bot'),
  };
  return actor;
}

export function actorOfChat(client: Client, chat: GatewayMessageCreateDispatchData, sentAt: number): Actor {
  return {
    id: chat.id,
    sentAt,
    where: whereIs(client, chat.guild_id),
    place: chat.guild_id ?? DIRECT,
    channel: chat.channel_id,
    parent: cachedParentOf(client, chat.channel_id),
    user: chat.author.id,
    name: displayName(chat.author, chat.member),
    username: chat.author.username,
    roles: rolesOf(chat.guild_id, chat.member),
    joinedAt: chat.member?.joined_at,
    // A chat message has no locale, and its answer uses the shared language anyway.
    language: 'en',
    isChat: true,
  };
}
