import { PermissionsBitField, type PermissionsString } from 'discord.js';
import type { Gateway } from './gateway.ts';
import { gatewayChannelJson, guildJson, roleJson } from './json.ts';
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
    dispatchToBot,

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

    addMember(guild: Guild, person: Person, roles: Role[] = []): Person {
      guild.members.set(person.id, { person, roles: roles.map(({ id }) => id) });
      return person;
    },
  };
}
