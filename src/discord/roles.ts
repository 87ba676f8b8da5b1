import type { Guild, PermissionsString, Role } from 'discord.js';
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

interface RoleHolder {
  user: string;
  roles: string[];
}

/** Server-wide permissions count here: in a channel, the same bit means only "manage this channel's overwrites". */
function canGrant({ user, roles }: RoleHolder, role: Role): boolean {
  const { guild } = role;
  const held = [guild.id, ...roles].flatMap((id) => guild.roles.cache.get(id) ?? []);
  return (
    user === guild.ownerId ||
    (held.some(({ permissions }) => permissions.has('ManageRoles')) &&
      held.some((one) => one.comparePositionTo(role) > 0))
  );
}

/** Why this person may not have the bot give the role. With no person, only the bot's right is checked. */
export function roleObstacle(guild: Guild, roleId: string, chooser: RoleHolder | null): RoleObstacle | null {
  const role = guild.roles.cache.get(roleId);
  if (!role || role.managed || role.id === guild.id) return 'not-grantable';
  if (role.permissions.any(MODERATING)) return 'moderates';
  if (chooser && !canGrant(chooser, role)) return 'above-host';
  const { me } = guild.members;
  return !me || canGrant({ user: me.id, roles: [...me.roles.cache.keys()] }, role) ? null : 'above-bot';
}

/** Why a role cannot be mentioned, given whether the host and the bot may mention every role in that channel. */
export function pingObstacle(
  guild: Guild,
  roleId: string,
  hostMayMentionAll: boolean,
  botMayMentionAll: boolean,
) {
  if (roleId === guild.id) return 'everyone';
  // A role that has been deleted mentions nobody.
  if (guild.roles.cache.get(roleId)?.mentionable ?? true) return null;
  if (!hostMayMentionAll) return 'host';
  return botMayMentionAll ? null : 'bot';
}
