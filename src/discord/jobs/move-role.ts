import { type APIGuildMember, RESTJSONErrorCodes, RequestMethod, type RouteLike, Routes } from 'discord.js';
import { codeOf } from '../../fault.ts';
import type { JobOf } from '../../store/jobs.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import { NotNow } from '../outbox/outbox.ts';
import type { RoleHolder } from '../roles.ts';
import { roleObstacle } from '../roles.ts';
import type { Publisher, Publishing, RoleChange, RoleOutcome } from './publisher.ts';

function askAboutMembers({ outbox }: Publishing, place: string, method: RequestMethod, fullRoute: RouteLike) {
  const build = async () => ({ method, fullRoute });
  return outbox.send({ server: place, lane: `members ${place}`, priority: 'result', build });
}

/** Null if Discord will not say; the check made at the start then stands. */
async function fetchMember(
  publishing: Publishing,
  place: string,
  user: string,
): Promise<RoleHolder | 'gone' | null> {
  try {
    const member = await askAboutMembers(
      publishing,
      place,
      RequestMethod.Get,
      Routes.guildMember(place, user),
    );
    return { user, roles: (member as APIGuildMember).roles };
  } catch (error) {
    if (codeOf(error) === `${RESTJSONErrorCodes.UnknownMember}`) return 'gone';
    if (isFinalRefusal(error)) return null;
    throw error;
  }
}

/** Checks again, since a week is time enough to demote a host or promote a role. Throws if it is worth retrying. */
async function give(
  publishing: Publishing,
  place: string,
  { role, user, chosenBy }: RoleChange,
): Promise<RoleOutcome> {
  const guild = publishing.client.guilds.cache.get(place);
  if (!guild) return 'refused';
  if (!guild.available) throw new NotNow('The server is unavailable.');
  const chooser = chosenBy ? await fetchMember(publishing, place, chosenBy) : 'gone';
  const obstacle = chooser === 'gone' ? 'host-gone' : roleObstacle(guild, role, chooser);
  if (obstacle) return obstacle;
  try {
    await askAboutMembers(publishing, place, RequestMethod.Put, Routes.guildMemberRole(place, user, role));
    return 'granted';
  } catch (error) {
    if (isFinalRefusal(error)) return 'refused';
    throw error;
  }
}

export async function moveRole(
  publishing: Publishing,
  publisher: Publisher,
  place: string,
  job: JobOf<'move-role'>,
): Promise<void> {
  const { services } = publishing;
  const address = { place, id: job.subject.id };
  for (;;) {
    const change = await publisher.nextRoleChange(services, address);
    if (!change) return;
    await publisher.noteRoleChange(services, address, change, await give(publishing, place, change));
  }
}
