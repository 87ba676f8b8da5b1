import { ChannelType, MessageFlags, OverwriteType, PermissionFlagsBits } from 'discord.js';
import {
  botPermissionsIn,
  type Channel,
  type Guild,
  isClosedTo,
  type Person,
  type Posted,
  type Role,
} from './model.ts';

// The model as Discord writes it, with the fields that discord.js reads.

const LONG_AGO = '2020-01-01T00:00:00.000Z';
/** Nobody who plays here, so that nobody has an owner's powers by accident. */
const OWNER = '100000000000000001';

export const userJson = ({ id, name, username = name, bot }: Person) => ({
  id,
  username,
  global_name: name,
  discriminator: '0',
  avatar: 'face',
  bot,
});

function joinedAt(guild: Guild, { id }: Person): string {
  const at = guild.members.get(id)?.joinedAt;
  return at === undefined ? LONG_AGO : new Date(at).toISOString();
}

export const memberJson = (guild: Guild, person: Person) => ({
  user: userJson(person),
  nick: null,
  roles: guild.members.get(person.id)?.roles ?? [],
  joined_at: joinedAt(guild, person),
  communication_disabled_until:
    person.bot && guild.botTimedOutUntil ? new Date(guild.botTimedOutUntil).toISOString() : null,
  flags: 0,
});

export const roleJson = ({ permissions, managed = false, mentionable = false, ...role }: Role) => ({
  ...role,
  managed,
  mentionable,
  permissions: permissions.toString(),
  color: 0,
  flags: 0,
});

export function channelJson(channel: Channel) {
  const { id, name, guild, parent, isPrivate, isVoice, archived = false, locked = false } = channel;
  if (!guild) return { id, type: ChannelType.DM };
  if (isVoice) return { id, name, type: ChannelType.GuildVoice, guild_id: guild.id, bitrate: 64_000 };
  if (!parent) return { id, name, type: ChannelType.GuildText, guild_id: guild.id, parent_id: null };
  return {
    id,
    name,
    type: isPrivate ? ChannelType.PrivateThread : ChannelType.PublicThread,
    guild_id: guild.id,
    parent_id: parent.id,
    thread_metadata: { archived, locked, auto_archive_duration: 1440, archive_timestamp: LONG_AGO },
  };
}

const HIDDEN_FLAG = 1 << 17;

/** A channel as the gateway tells the bot of it. One that the bot may not view keeps only its id. */
export function gatewayChannelJson(channel: Channel, bot: Person) {
  const { guild, overwrites, deniedToBot } = channel;
  if (!(botPermissionsIn(channel, bot) & PermissionFlagsBits.ViewChannel))
    return { ...channelJson(channel), name: '___hidden___', flags: HIDDEN_FLAG, permission_overwrites: [] };
  const all = deniedToBot ? [...overwrites, { id: bot.id, allow: 0n, deny: deniedToBot }] : overwrites;
  const permission_overwrites = all.map(({ id, allow, deny }) => ({
    id,
    type: guild?.roles.some((role) => role.id === id) ? OverwriteType.Role : OverwriteType.Member,
    allow: `${allow}`,
    deny: `${deny}`,
  }));
  return { ...channelJson(channel), flags: 0, permission_overwrites };
}

export const guildJson = (guild: Guild, bot: Person) => ({
  id: guild.id,
  name: guild.name,
  owner_id: OWNER,
  unavailable: false,
  joined_at: joinedAt(guild, bot),
  system_channel_id: guild.systemChannel?.id ?? null,
  preferred_locale: 'en-US',
  roles: guild.roles.map(roleJson),
  channels: guild.channels.filter(({ parent }) => !parent).map((channel) => gatewayChannelJson(channel, bot)),
  threads: guild.channels
    .filter((one) => one.parent && !one.archived && !isClosedTo(one, bot))
    .map(channelJson),
  members: [memberJson(guild, bot)],
});

export function messageJson(message: Posted) {
  const { id, channel, author, viewer, content, embeds, components, pinned } = message;
  const where = { channel_id: channel.id, guild_id: channel.guild?.id };
  const flags = viewer ? MessageFlags.Ephemeral : 0;
  const shown = { content, embeds, components, attachments: [] };
  return { id, type: 0, ...where, author: userJson(author), ...shown, pinned, flags };
}
