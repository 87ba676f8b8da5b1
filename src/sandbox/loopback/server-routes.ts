import { PermissionFlagsBits as May, SnowflakeUtil } from 'discord.js';
import { HOUR, MINUTE } from '../../rules/time.ts';
import type { Buckets } from './buckets.ts';
import { channelJson, memberJson, messageJson } from './json.ts';
import { blankMessage, type MessageBody, PINGS_OF_A_POST, write } from './messages.ts';
import {
  ApiError,
  botPermissionsIn,
  type Channel,
  checkNotArchived,
  isClosedTo,
  managesThreads,
  type Posted,
  permissionsOf,
  rolesOf,
} from './model.ts';
import type { Request, Route } from './rest.ts';
import type { State } from './state.ts';

const NONCE_LIFE = 5 * MINUTE;
const PIN = /^\/channels\/(\d+)\/messages\/pins\/(\d+)$/;
const MEMBER_ROLE = /^\/guilds\/(\d+)\/members\/(\d+)\/roles\/(\d+)$/;

const ageOf = ({ id }: Posted, now: number): number => now - SnowflakeUtil.timestampFrom(id);

const forbidden = (): ApiError => new ApiError(403, 50013, 'Missing Permissions');

/** Routes that act in a server with the bot's own token and permissions. */
export function serverRoutes(state: State, buckets: Buckets): Route[] {
  const byNonce = new Map<string, Posted>();

  function channelFor(id: string, needs: (channel: Channel) => bigint = () => 0n): Channel {
    const channel = state.channels.get(id);
    if (!channel) throw new ApiError(404, 10003, 'Unknown Channel');
    const held = botPermissionsIn(channel, state.bot);
    const isOpen = channel.guild !== null && !isClosedTo(channel, state.bot);
    if (!isOpen || !(held & May.ViewChannel)) throw new ApiError(403, 50001, 'Missing Access');
    const needed = needs(channel) && needs(channel) | (channel.isVoice ? May.Connect : 0n);
    const isTimedOut = state.now() < (channel.guild?.botTimedOutUntil ?? 0);
    if ((held & needed) !== needed || (needed && isTimedOut)) throw forbidden();
    return channel;
  }

  function messageIn(channel: Channel, id: string): Posted {
    const message = state.messages.get(id);
    if (message?.channel !== channel || message.viewer) throw new ApiError(404, 10008, 'Unknown Message');
    return message;
  }

  function checkNotLocked(channel: Channel): void {
    if (channel.locked && !managesThreads(channel, state.bot))
      throw new ApiError(403, 160005, 'Thread is locked');
  }

  function post(request: Request, channelId: string): object {
    const { body, files } = request;
    const message = body as MessageBody;
    const extras = (message.embeds?.length ? May.EmbedLinks : 0n) | (files.length ? May.AttachFiles : 0n);
    const channel = channelFor(
      channelId,
      ({ parent }) => extras | (parent ? May.SendMessagesInThreads : May.SendMessages),
    );
    checkNotLocked(channel);
    buckets.spend(request, 'posts', channelId, state.channelLimit);
    const earlier = message.enforce_nonce ? byNonce.get(message.nonce ?? '') : undefined;
    if (earlier && ageOf(earlier, state.now()) < NONCE_LIFE)
      return messageJson(messageIn(earlier.channel, earlier.id));
    const posted = write(state, blankMessage(state, channel, null), message, files, PINGS_OF_A_POST);
    channel.archived &&= false;
    if (message.nonce) byNonce.set(message.nonce, posted);
    return messageJson(posted);
  }

  /** Newest first, as Discord lists them. Without the right to read it, a channel's history is empty. */
  function history({ query }: Request, channelId: string): object {
    const channel = channelFor(channelId);
    if (!(botPermissionsIn(channel, state.bot) & May.ReadMessageHistory)) return [];
    const asked = new URLSearchParams(query);
    return [...state.messages.values()]
      .filter(
        (one) => one.channel === channel && !one.viewer && BigInt(one.id) > BigInt(asked.get('after') ?? 0),
      )
      .slice(0, Number(asked.get('limit') ?? 50))
      .reverse()
      .map(messageJson);
  }

  function edit(request: Request, channelId: string, messageId: string): object {
    const channel = channelFor(channelId);
    const message = messageIn(channel, messageId);
    checkNotArchived(channel);
    checkNotLocked(channel);
    buckets.spend(request, 'edits', channelId, state.channelLimit);
    if (ageOf(message, state.now()) > HOUR) buckets.spendOldEdit(request, channelId);
    return messageJson(write(state, message, request.body as MessageBody, request.files));
  }

  function react(request: Request, channelId: string, messageId: string, emoji: string): undefined {
    const channel = channelFor(channelId, () => May.AddReactions | May.ReadMessageHistory);
    const message = messageIn(channel, messageId);
    checkNotArchived(channel);
    buckets.spend(request, 'reactions', channelId, state.reactionLimit);
    message.reactions.push(emoji);
    state.events.emit('reacted', message, emoji);
  }

  function pinOrUnpin({ method }: Request, channelId: string, messageId: string): undefined {
    const channel = channelFor(channelId, () => May.PinMessages);
    const message = messageIn(channel, messageId);
    checkNotArchived(channel);
    message.pinned = method === 'PUT';
    if (message.pinned) state.events.emit('pinned', message);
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

  function manageable(guildId: string, userId: string, roleId: string) {
    const { guild, member } = memberIn(guildId, userId);
    const role = guild.roles.find(({ id }) => id === roleId);
    if (!role) throw new ApiError(404, 10011, 'Unknown Role');
    if (guild.needs2fa) throw new ApiError(403, 60003, 'Two factor is required for this operation');
    const isAbove = rolesOf(guild, state.bot).some(({ position }) => position > role.position);
    if (role.managed || !isAbove || !(permissionsOf(guild, state.bot) & May.ManageRoles)) throw forbidden();
    return { member, role };
  }

  function grant(_request: Request, guildId: string, userId: string, roleId: string): undefined {
    const { member, role } = manageable(guildId, userId, roleId);
    if (!member.roles.includes(roleId)) member.roles.push(roleId);
    state.events.emit('granted', member.person, role.name);
  }

  function revoke(_request: Request, guildId: string, userId: string, roleId: string): undefined {
    const { member, role } = manageable(guildId, userId, roleId);
    member.roles = member.roles.filter((id) => id !== roleId);
    state.events.emit('revoked', member.person, role.name);
  }

  return [
    ['GET', /^\/channels\/(\d+)$/, (_request, id) => channelJson(channelFor(id))],
    ['GET', /^\/channels\/(\d+)\/messages$/, history],
    ['POST', /^\/channels\/(\d+)\/messages$/, post],
    ['PATCH', /^\/channels\/(\d+)\/messages\/(\d+)$/, edit],
    ['PUT', /^\/channels\/(\d+)\/messages\/(\d+)\/reactions\/([^/]+)\/@me$/, react],
    ['GET', /^\/guilds\/(\d+)\/members\/(\d+)$/, getMember],
    ['PUT', MEMBER_ROLE, grant],
    ['DELETE', MEMBER_ROLE, revoke],
    ['PUT', PIN, pinOrUnpin],
    ['DELETE', PIN, pinOrUnpin],
  ];
}
