import {
  type Client,
  DiscordAPIError,
  type Guild,
  type GuildMember,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
  type Role,
  Routes,
} from 'discord.js';
import type { PrizeObstacle } from '../../rules/refusal.ts';
import type { PrizeState, Tournament } from '../../rules/tournament/tournament.ts';
import { isFinalRefusal } from '../connection/errors.ts';

/** Server-wide permissions count here: in a channel, the same bit means only "manage this channel's overwrites". */
const canGrant = (member: GuildMember, role: Role): boolean =>
  member.id === role.guild.ownerId ||
  (member.permissions.has(PermissionFlagsBits.ManageRoles) &&
    member.roles.highest.comparePositionTo(role) > 0);

export async function prizeObstacle(
  guild: Guild,
  roleId: string,
  host: GuildMember | null,
): Promise<PrizeObstacle | null> {
  const role = guild.roles.cache.get(roleId);
  if (!role || role.managed || role.id === guild.id) return 'not-grantable';
  if (host && !canGrant(host, role)) return 'above-host';
  return canGrant(await guild.members.fetchMe(), role) ? null : 'above-bot';
}

/** Null if Discord will not say; the check made at the start then stands. */
async function currentHost(guild: Guild, host: string): Promise<GuildMember | 'host-gone' | null> {
  try {
    return await guild.members.fetch({ user: host, force: true });
  } catch (error) {
    if (error instanceof DiscordAPIError && error.code === RESTJSONErrorCodes.UnknownMember)
      return 'host-gone';
    if (isFinalRefusal(error)) return null;
    throw error;
  }
}

/** Checks again, since a week is time enough to demote a host or promote a role. Throws if it is worth retrying. */
export async function grantPrize(client: Client, { place, host, prize }: Tournament): Promise<PrizeState> {
  const guild = client.guilds.cache.get(place);
  if (!guild || !prize?.winner || !host) return 'refused';
  if (!guild.available) throw new Error('The server is unavailable.');
  const member = await currentHost(guild, host);
  try {
    const obstacle = member === 'host-gone' ? member : await prizeObstacle(guild, prize.role, member);
    if (obstacle) return obstacle;
    await client.rest.put(Routes.guildMemberRole(place, prize.winner, prize.role));
    return 'granted';
  } catch (error) {
    if (isFinalRefusal(error)) return 'refused';
    throw error;
  }
}
