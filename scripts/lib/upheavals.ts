import { GatewayIntentBits, PermissionsBitField, type PermissionsString } from 'discord.js';
import type { Loopback } from '../../src/sandbox/loopback/index.ts';
import {
  channelJson,
  gatewayChannelJson,
  guildJson,
  memberJson,
  roleJson,
  userJson,
} from '../../src/sandbox/loopback/json.ts';
import {
  type Channel,
  type Guild,
  isClosedTo,
  type Person,
  type Posted,
  type Role,
} from '../../src/sandbox/loopback/model.ts';

/** Adds to a stand-in what only tests do to a server, each told to the bot as Discord would. */
export function withUpheavals(discord: Loopback) {
  const { state, gateway, dispatchToBot } = discord;
  return Object.assign(discord, {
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

    deleteMessage(message: Posted): void {
      const { id, channel } = message;
      message.deleted = true;
      state.messages.delete(id);
      if (isClosedTo(channel, state.bot)) return;
      const intent = channel.guild ? GatewayIntentBits.GuildMessages : GatewayIntentBits.DirectMessages;
      const event = { id, channel_id: channel.id, guild_id: channel.guild?.id };
      gateway.dispatch(channel.guild, 'MESSAGE_DELETE', event, intent);
    },
  });
}

/** A request that is never answered. */
export const hang = (): Promise<never> => new Promise(() => {});
