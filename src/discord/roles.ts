import { type Guild, GuildMember, PermissionFlagsBits, type PermissionsString, type Role } from 'discord.js';
import type { RoleObstacle } from '../rules/role-grants.ts';

/** A role with one of these must never change hands by a game. */
const MODERATING: PermissionsString[] = [
  'Administrator',
  'ManageGuild',
  'ManageRoles',
  'ManageChannels',
  'ManageMessages',
  'ManageThreads',
  'ManageWebhooks',
  'ManageNicknames',
  'ManageEvents',
  'ManageGuildExpressions',
  'KickMembers',
  'BanMembers',
  'ModerateMembers',
  'MuteMembers',
  'DeafenMembers',
  'MoveMembers',
  'MentionEveryone',
  'ViewAuditLog',
];

export interface RoleHolder {
  user: string;
  roles: string[];
}

/** Members are not cached, so one is made up for discord.js to work their permissions out. */
export const asMember = (guild: Guild, { user, roles }: RoleHolder): GuildMember =>
  Reflect.construct(GuildMember, [guild.client, { user: { id: user }, roles }, guild]);

/** Server-wide permissions count here: in a channel, the same bit means only "manage this channel's overwrites". */
const canGrant = (member: GuildMember, role: Role): boolean =>
  member.id === role.guild.ownerId ||
  (member.permissions.has(PermissionFlagsBits.ManageRoles) &&
    member.roles.highest.comparePositionTo(role) > 0);

/**
 * Why the role cannot be given on this person's word. With no person, only the bot's right is checked.
 * A role that `moves` from winner to winner by itself is held to more.
 */
export function roleObstacle(
  guild: Guild,
  roleId: string,
  chooser: RoleHolder | null,
  moves = false,
): RoleObstacle | null {
  const role = guild.roles.cache.get(roleId);
  if (!role || role.managed || role.id === guild.id) return 'not-grantable';
  if (moves && role.permissions.any(MODERATING)) return 'moderates';
  if (chooser && !canGrant(asMember(guild, chooser), role)) return 'above-host';
  return !guild.members.me || canGrant(guild.members.me, role) ? null : 'above-bot';
}

/** Why a role cannot be mentioned, given whether the host and the bot may mention every role in that channel. */
export function pingObstacle(
  guild: Guild,
  roleId: string,
  hostMayMentionAll: boolean,
  botMayMentionAll: boolean,
) {
  if (roleId === guild.id) return 'everyone';
  if (guild.roles.cache.get(roleId)?.mentionable) return null;
  if (!hostMayMentionAll) return 'host';
  return botMayMentionAll ? null : 'bot';
}
