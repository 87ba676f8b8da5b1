import {
  type APIGuildMember,
  type Client,
  type InternalRequest,
  RESTJSONErrorCodes,
  RequestMethod,
  Routes,
} from 'discord.js';
import QuickLRU from 'quick-lru';
import type { GuildDirectory } from '../engine/services.ts';
import { codeOf } from '../errors.ts';
import type { Grant } from '../rules/role-grants.ts';
import { MINUTE } from '../rules/time.ts';
import type { Priority } from '../store/jobs.ts';
import { isPermanentApiError } from './connection/errors.ts';
import { type Outbox, RetryLater } from './outbox.ts';

/** Someone's roles. Null if Discord will not say. */
type Found = string[] | 'gone' | null;

type Asker = { place: string; priority: Priority };

/** Asks Discord about a server's members, who are not cached. */
export function createMembers(client: Client, outbox: Outbox) {
  /** Caches lookups briefly: a winner who was just looked up is about to get a role, which needs the same data. */
  const justFound = new QuickLRU<string, Found>({ maxSize: 5000, maxAge: MINUTE });

  function ask({ place: server, priority }: Asker, request: InternalRequest): Promise<unknown> {
    const lane = `${request.method} members ${server}`;
    return outbox.send({ server, lane, priority, request, bypassesBackoff: true });
  }

  /** Throws if it is worth asking again. */
  async function fetchRoles(asker: Asker, user: string): Promise<Found> {
    try {
      const request = { method: RequestMethod.Get, fullRoute: Routes.guildMember(asker.place, user) };
      return ((await ask(asker, request)) as APIGuildMember).roles;
    } catch (error) {
      if (codeOf(error) === `${RESTJSONErrorCodes.UnknownMember}`) return 'gone';
      if (isPermanentApiError(error)) return null;
      throw error;
    }
  }

  return {
    changeRole(
      asker: Asker,
      { user, role }: Grant,
      method: RequestMethod,
      reason?: string,
    ): Promise<unknown> {
      justFound.delete(`${asker.place} ${user}`);
      return ask(asker, { method, fullRoute: Routes.guildMemberRole(asker.place, user, role), reason });
    },

    async rolesOf(asker: Asker, user: string): Promise<Found> {
      const found = justFound.get(`${asker.place} ${user}`);
      justFound.delete(`${asker.place} ${user}`);
      return found ?? fetchRoles(asker, user);
    },

    /** The engine's member lookups, sent at this priority. */
    at: (priority: Priority): GuildDirectory => ({
      hasBot: (place) => client.guilds.cache.has(place),
      hasRole(place, role) {
        const guild = client.guilds.cache.get(place);
        return !guild?.available || guild.roles.cache.has(role);
      },
      async rolesOf(place, user) {
        if (!client.guilds.cache.has(place)) return null;
        const found = await fetchRoles({ place, priority }, user).catch((error: unknown) => {
          // Rethrow on shutdown, so that the job is tried again. A result does not wait for a Discord that is failing.
          if (error instanceof RetryLater) throw error;
          return null;
        });
        if (found !== 'gone') justFound.set(`${place} ${user}`, found);
        return found;
      },
    }),
  };
}

export type MemberDirectory = ReturnType<typeof createMembers>;
