import { GatewayIntentBits, PermissionsBitField, type PermissionsString } from 'discord.js';
import type { Gateway } from './gateway.ts';
import { channelJson, gatewayChannelJson, guildJson, memberJson, roleJson, userJson } from './json.ts';
import type { Channel, Guild, Person, Role, ThreadState } from './model.ts';
import type { State } from './state.ts';

const EVERYONE_MAY: PermissionsString[] = [
  'ViewChannel',
  'SendMessages',
  'SendMessagesInThreads',
  'EmbedLinks',
  'AttachFiles',
  'AddReactions',
  'ReadMessageHistory',
  'Connect',
];

export const BOT_ROLE_POSITION = 50;

/** Builds and changes servers, and tells the bot as Discord would. */
export function createServers(state: State, gateway: Gateway) {
  function dispatchToBot(guild: Guild, event: string, data: object, intent?: number): void {
    if (guild.members.has(state.bot.id)) gateway.dispatch(guild, event, data, intent);
  }

  function addRole(
    guild: Guild,
    name: string,
    position: number,
    may: PermissionsString[] = [],
    { mentionable = false } = {},
  ): Role {
    const role = {
      id: state.newId(),
      name,
      position,
      permissions: PermissionsBitField.resolve(may),
      mentionable,
    };
    guild.roles.push(role);
    dispatchToBot(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role: roleJson(role) });
    return role;
  }

  function botRoleIn(guild: Guild): Role {
    const { name } = state.bot;
    const earlier = guild.roles.find((role) => role.managed && role.name === name);
    if (earlier) return earlier;
    const permissions = PermissionsBitField.resolve(['ManageRoles', 'PinMessages']);
    const role = { id: state.newId(), name, position: BOT_ROLE_POSITION, managed: true, permissions };
    guild.roles.push(role);
    return role;
  }

  function invite(guild: Guild): void {
    guild.members.set(state.bot.id, {
      person: state.bot,
      roles: [botRoleIn(guild).id],
      joinedAt: state.now(),
    });
    state.guilds.push(guild);
    dispatchToBot(guild, 'GUILD_CREATE', guildJson(guild, state.bot));
  }

  return {
    addRole,
    invite,

    /** Without the bot, it has only the commands: their interactions arrive, and nothing else does. */
    addGuild(name: string, id = state.newId(), { withBot = true } = {}): Guild {
      const everyone = {
        id,
        name: '@everyone',
        position: 0,
        permissions: PermissionsBitField.resolve(EVERYONE_MAY),
      };
      const guild = { id, name, roles: [everyone], channels: [], members: new Map() };
      if (withBot) invite(guild);
      return guild;
    },

    /** Ends an outage, or frees a server that was stuck. */
    restoreGuild(guild: Guild): void {
      guild.stuck = false;
      dispatchToBot(guild, 'GUILD_CREATE', guildJson(guild, state.bot));
    },

    /** With `unavailable` it is an outage; without, the bot was removed. */
    loseGuild(guild: Guild, { unavailable = false } = {}): void {
      if (!unavailable) {
        state.guilds = state.guilds.filter((other) => other !== guild);
        guild.members.delete(state.bot.id);
      }
      gateway.dispatch(guild, 'GUILD_DELETE', { id: guild.id, unavailable: unavailable || undefined });
    },

    /** With no server it is a DM, and with a parent a thread, which the bot hears of only by interactions. */
    addChannel(
      guild: Guild | null,
      name: string,
      parent: Channel | null = null,
      details: ThreadState & Pick<Channel, 'isVoice'> = {},
    ): Channel {
      const channel = { id: state.newId(), name, guild, parent, deniedToBot: 0n, overwrites: [], ...details };
      state.channels.set(channel.id, channel);
      guild?.channels.push(channel);
      if (guild && !parent) dispatchToBot(guild, 'CHANNEL_CREATE', gatewayChannelJson(channel, state.bot));
      return channel;
    },

    /** Replaces a channel's overwrite for one role or member. A server's own id is that of @everyone. */
    overwrite(
      channel: Channel,
      { id }: { id: string },
      { allow = [], deny = [] }: Partial<Record<'allow' | 'deny', PermissionsString[]>> = {},
    ): void {
      const overwrite = {
        id,
        allow: PermissionsBitField.resolve(allow),
        deny: PermissionsBitField.resolve(deny),
      };
      channel.overwrites = [...channel.overwrites.filter((other) => other.id !== id), overwrite];
      if (channel.guild)
        dispatchToBot(channel.guild, 'CHANNEL_UPDATE', gatewayChannelJson(channel, state.bot));
    },

    editRole(guild: Guild, role: Role, changes: Partial<Role>): void {
      dispatchToBot(guild, 'GUILD_ROLE_UPDATE', {
        guild_id: guild.id,
        role: roleJson(Object.assign(role, changes)),
      });
    },

    timeOutBot(guild: Guild, length: number): void {
      guild.botTimedOutUntil = state.now() + length;
      dispatchToBot(guild, 'GUILD_MEMBER_UPDATE', { guild_id: guild.id, ...memberJson(guild, state.bot) });
    },

    /** Its threads go with it. */
    deleteChannel(channel: Channel): void {
      const { guild, parent } = channel;
      if (!guild) throw new Error('A DM cannot be deleted.');
      const gone = guild.channels.filter((other) => other === channel || other.parent === channel);
      for (const { id } of gone) state.channels.delete(id);
      guild.channels = guild.channels.filter((other) => !gone.includes(other));
      dispatchToBot(guild, parent ? 'THREAD_DELETE' : 'CHANNEL_DELETE', channelJson(channel));
    },

    deleteRole(guild: Guild, role: Role): void {
      guild.roles = guild.roles.filter((other) => other !== role);
      dispatchToBot(guild, 'GUILD_ROLE_DELETE', { guild_id: guild.id, role_id: role.id });
    },

    /** Only a bot with the privileged Server Members Intent is told. */
    leave(guild: Guild, person: Person): void {
      guild.members.delete(person.id);
      const event = { guild_id: guild.id, user: userJson(person) };
      dispatchToBot(guild, 'GUILD_MEMBER_REMOVE', event, GatewayIntentBits.GuildMembers);
    },

    addMember(guild: Guild, person: Person, roles: Role[] = []): Person {
      guild.members.set(person.id, { person, roles: roles.map(({ id }) => id) });
      return person;
    },
  };
}
