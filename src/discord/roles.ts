import { type Guild, PermissionFlagsBits, type Role } from 'discord.js';
import type { PrizeObstacle } from '../rules/refusal.ts';

export interface RoleHolder {
  user: string;
  roles: string[];
}

/** Server-wide permissions count here: in a channel, the same bit means only "manage this channel's overwrites". */
function canGrant({ user, roles }: RoleHolder, role: Role): boolean {
  const { guild } = role;
  const held = [guild.id, ...roles].flatMap((id) => guild.roles.cache.get(id) ?? []);
  return (
    user === guild.ownerId ||
    (held.some(({ permissions }) => permissions.has(PermissionFlagsBits.ManageRoles)) &&
      held.some((own) => own.comparePositionTo(role) > 0))
  );
}

/** Why the role cannot be given on this person's word. With no person, only the bot's right is checked. */
export function roleObstacle(guild: Guild, roleId: string, chooser: RoleHolder | null): PrizeObstacle | null {
  const role = guild.roles.cache.get(roleId);
  if (!role || role.managed || role.id === guild.id) return 'not-grantable';
  if (chooser && !canGrant(chooser, role)) return 'above-host';
  const { me } = guild.members;
  return !me || canGrant({ user: me.id, roles: [...me.roles.cache.keys()] }, role) ? null : 'above-bot';
}
