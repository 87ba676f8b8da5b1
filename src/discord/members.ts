import {
  type APIGuildMember,
  type Client,
  type GuildMember,
  type PermissionsString,
  RESTJSONErrorCodes,
  RequestMethod,
  type RouteLike,
  Routes,
} from 'discord.js';
import type { Members } from '../engine/services.ts';
import { codeOf } from '../fault.ts';
import { isFinalRefusal } from './connection/errors.ts';
import type { Outbox } from './outbox/outbox.ts';
import { NotNow } from './outbox/outbox.ts';
import type { RoleHolder } from './roles.ts';
import { asMember, pingObstacle } from './roles.ts';

export function askAboutMembers(outbox: Outbox, place: string, method: RequestMethod, fullRoute: RouteLike) {
  const build = async () => ({ method, fullRoute });
  return outbox.send({ server: place, lane: `${method} members ${place}`, priority: 'result', build });
}

/** Null if Discord will not say. Throws if it is worth asking again. */
export async function fetchMember(
  outbox: Outbox,
  place: string,
  user: string,
): Promise<RoleHolder | 'gone' | null> {
  try {
    const member = await askAboutMembers(outbox, place, RequestMethod.Get, Routes.guildMember(place, user));
    return { user, roles: (member as APIGuildMember).roles };
  } catch (error) {
    if (codeOf(error) === `${RESTJSONErrorCodes.UnknownMember}`) return 'gone';
    if (isFinalRefusal(error)) return null;
    throw error;
  }
}

/** A game does not wait for a Discord that is failing. A stop is no answer either, so the job is left to do. */
export function createMembers(
  client: Client,
  outbox: Outbox,
  reachableSince: Members['reachableSince'],
): Members {
  const look = (place: string, user: string) =>
    fetchMember(outbox, place, user).catch((error: unknown) => {
      if (error instanceof NotNow) throw error;
      return null;
    });

  return {
    reachableSince,
    hasBot: (place) => client.guilds.cache.has(place),
    hasLeft: async (place, user) => client.guilds.cache.has(place) && (await look(place, user)) === 'gone',

    async hostRights(place, { host, channel, ping }, hostRole) {
      const guild = client.guilds.cache.get(place);
      const found = guild ? await look(place, host) : 'gone';
      if (!guild || found === 'gone') return { mayHost: false, mayPing: false };
      if (!guild.available) return { mayHost: true, mayPing: false };
      const may = (member: GuildMember | null, permission: PermissionsString): boolean =>
        member !== null &&
        (guild.channels.cache.get(channel)?.permissionsFor(member) ?? member.permissions).has(permission);
      const member = found && asMember(guild, found);
      return {
        mayHost:
          !found ||
          may(member, 'ManageMessages') ||
          (hostRole !== null && [place, ...found.roles].includes(hostRole)),
        mayPing:
          ping !== null &&
          !pingObstacle(
            guild,
            ping,
            may(member, 'MentionEveryone'),
            may(guild.members.me, 'MentionEveryone'),
          ),
      };
    },
  };
}
