import { PermissionsBitField, type PermissionsString } from 'discord.js';
import type { Gateway } from './gateway.ts';
import { channelJson, guildJson, roleJson } from './json.ts';
import type { Channel, Guild, Person, Role } from './model.ts';
import type { State } from './state.ts';

const EVERYONE_MAY: PermissionsString[] = [
  'ViewChannel',
  'SendMessages',
  'SendMessagesInThreads',
  'EmbedLinks',
  'AttachFiles',
  'AddReactions',
  'ReadMessageHistory',
];

export const BOT_ROLE_POSITION = 50;

/** Builds and changes servers, and tells the bot as Discord would. */
export function createServers(state: State, gateway: Gateway) {
  function addRole(guild: Guild, name: string, position: number, may: PermissionsString[] = []): Role {
    const role = { id: state.newId(), name, position, permissions: PermissionsBitField.resolve(may) };
    guild.roles.push(role);
    gateway.dispatch(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role: roleJson(role) });
    return role;
  }

  function invite(guild: Guild): void {
    state.guilds.push(guild);
    gateway.dispatch(guild, 'GUILD_CREATE', guildJson(guild, state.bot));
  }

  return {
    addRole,
    invite,

    addGuild(name: string, id = state.newId()): Guild {
      const everyone = {
        id,
        name: '@everyone',
        position: 0,
        permissions: PermissionsBitField.resolve(EVERYONE_MAY),
      };
      const own = {
        ...{ id: state.newId(), name: state.bot.name, position: BOT_ROLE_POSITION, managed: true },
        permissions: PermissionsBitField.Flags.ManageRoles,
      };
      const members = new Map([[state.bot.id, { person: state.bot, roles: [own.id] }]]);
      const guild = { id, name, roles: [everyone, own], channels: [], members };
      invite(guild);
      return guild;
    },

    /** With `unavailable` it is an outage; without, the bot was removed. */
    loseGuild(guild: Guild, { unavailable = false } = {}): void {
      if (!unavailable) state.guilds = state.guilds.filter((other) => other !== guild);
      gateway.dispatch(guild, 'GUILD_DELETE', { id: guild.id, unavailable: unavailable || undefined });
    },

    /** With no server it is a DM, and with a parent a thread, which the bot hears of only by interactions. */
    addChannel(guild: Guild | null, name: string, parent: Channel | null = null): Channel {
      const channel = { id: state.newId(), name, guild, parent, deniedToBot: 0n };
      state.channels.set(channel.id, channel);
      guild?.channels.push(channel);
      if (guild && !parent) gateway.dispatch(guild, 'CHANNEL_CREATE', channelJson(channel));
      return channel;
    },

    addMember(guild: Guild, person: Person, roles: Role[] = []): Person {
      guild.members.set(person.id, { person, roles: roles.map(({ id }) => id) });
      return person;
    },
  };
}
