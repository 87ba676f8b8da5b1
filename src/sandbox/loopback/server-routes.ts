import { PermissionFlagsBits as May } from 'discord.js';
import { memberJson, messageJson } from './json.ts';
import { blankMessage, type MessageBody, write } from './messages.ts';
import { ApiError, botPermissionsIn, type Channel, type Posted, permissionsOf, rolesOf } from './model.ts';
import type { Request, Route } from './rest.ts';
import type { State } from './state.ts';

const forbidden = (): ApiError => new ApiError(403, 50013, 'Missing Permissions');

/** Routes that act in a server with the bot's own token and permissions. */
export function serverRoutes(state: State): Route[] {
  const recent = new Map<string, number[]>();
  const byNonce = new Map<string, Posted>();

  function channelFor(id: string, needs: (channel: Channel) => bigint = () => 0n): Channel {
    const channel = state.channels.get(id);
    if (!channel) throw new ApiError(404, 10003, 'Unknown Channel');
    const held = botPermissionsIn(channel, state.bot);
    const isMember = channel.guild !== null && state.guilds.includes(channel.guild);
    if (!isMember || !(held & May.ViewChannel)) throw new ApiError(403, 50001, 'Missing Access');
    if ((held & needs(channel)) !== needs(channel)) throw forbidden();
    return channel;
  }

  function messageIn(channel: Channel, id: string): Posted {
    const message = state.messages.get(id);
    if (message?.channel !== channel || message.viewer) throw new ApiError(404, 10008, 'Unknown Message');
    return message;
  }

  function throttle(bucket: string): void {
    const [now, { requests, per }] = [state.now(), state.channelLimit];
    const times = (recent.get(bucket) ?? []).filter((time) => now - time < per);
    if (times.length >= requests) {
      const wait = (times[0] ?? now) + per - now;
      throw new ApiError(429, 0, 'You are being rate limited.', wait / 1000);
    }
    recent.set(bucket, [...times, now]);
  }

  function post({ body, files }: Request, channelId: string): object {
    const message = body as MessageBody;
    const extras = (message.embeds?.length ? May.EmbedLinks : 0n) | (files.length ? May.AttachFiles : 0n);
    const channel = channelFor(
      channelId,
      ({ parent }) => extras | (parent ? May.SendMessagesInThreads : May.SendMessages),
    );
    throttle(`post ${channelId}`);
    const earlier = message.enforce_nonce ? byNonce.get(message.nonce ?? '') : undefined;
    const posted = earlier ?? write(state, blankMessage(state, channel, null), message, files);
    if (message.nonce) byNonce.set(message.nonce, posted);
    return messageJson(posted);
  }

  function edit({ body, files }: Request, channelId: string, messageId: string): object {
    const message = messageIn(channelFor(channelId), messageId);
    throttle(`edit ${channelId}`);
    return messageJson(write(state, message, body as MessageBody, files));
  }

  function react(_request: Request, channelId: string, messageId: string, emoji: string): undefined {
    const channel = channelFor(channelId, () => May.AddReactions | May.ReadMessageHistory);
    const message = messageIn(channel, messageId);
    message.reactions.push(emoji);
    state.events.emit('reacted', message, emoji);
  }

  function memberIn(guildId: string, userId: string) {
    const guild = state.guilds.find(({ id }) => id === guildId);
    if (!guild) throw new ApiError(404, 10004, 'Unknown Guild');
    const member = guild.members.get(userId);
    if (!member) throw new ApiError(404, 10007, 'Unknown Member');
    return { guild, member };
  }

  function getMember(_request: Request, guildId: string, userId: string): object {
    const { guild, member } = memberIn(guildId, userId);
    return memberJson(guild, member.person);
  }

  function grant(_request: Request, guildId: string, userId: string, roleId: string): undefined {
    const { guild, member } = memberIn(guildId, userId);
    const role = guild.roles.find(({ id }) => id === roleId);
    if (!role) throw new ApiError(404, 10011, 'Unknown Role');
    const isAbove = rolesOf(guild, state.bot).some(({ position }) => position > role.position);
    if (role.managed || !isAbove || !(permissionsOf(guild, state.bot) & May.ManageRoles)) throw forbidden();
    if (!member.roles.includes(roleId)) member.roles.push(roleId);
    state.events.emit('granted', member.person, role.name);
  }

  return [
    ['POST', /^\/channels\/(\d+)\/messages$/, post],
    ['PATCH', /^\/channels\/(\d+)\/messages\/(\d+)$/, edit],
    ['PUT', /^\/channels\/(\d+)\/messages\/(\d+)\/reactions\/([^/]+)\/@me$/, react],
    ['GET', /^\/guilds\/(\d+)\/members\/(\d+)$/, getMember],
    ['PUT', /^\/guilds\/(\d+)\/members\/(\d+)\/roles\/(\d+)$/, grant],
  ];
}
