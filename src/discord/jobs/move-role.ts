import { RequestMethod, Routes } from 'discord.js';
import type { Grant, GrantState } from '../../rules/role-grants.ts';
import { afterStep, isPending } from '../../rules/role-grants.ts';
import type { JobOf } from '../../store/jobs.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import { askAboutMembers, fetchMember } from '../members.ts';
import { NotNow } from '../outbox/outbox.ts';
import { roleObstacle } from '../roles.ts';
import type { Publisher, Publishing, Roles } from './publisher.ts';

/** Checks again, since a week is time enough to demote a host or promote a role. */
async function checkGrant(
  { client, outbox }: Publishing,
  place: string,
  grant: Grant,
  roles: Roles,
): Promise<GrantState> {
  const guild = client.guilds.cache.get(place);
  if (!guild) return 'refused';
  if (!guild.available) throw new NotNow('The server is unavailable.');
  const chooser = roles.chosenBy ? await fetchMember(outbox, place, roles.chosenBy) : 'gone';
  const obstacle = chooser === 'gone' ? 'host-gone' : roleObstacle(guild, grant.role, chooser, roles.moves);
  if (obstacle) return obstacle;
  const member = await fetchMember(outbox, place, grant.user);
  if (member === 'gone') return 'refused';
  return member?.roles.includes(grant.role) ? 'held' : 'giving';
}

/** Takes a grant one step on, and gives its new state. Throws if it is worth retrying. */
async function step(
  publishing: Publishing,
  place: string,
  grant: Grant,
  roles: Roles,
): Promise<GrantState | null> {
  if (grant.state === 'due') return checkGrant(publishing, place, grant, roles);
  const isGiving = grant.state === 'giving';
  const route = Routes.guildMemberRole(place, grant.user, grant.role);
  try {
    await askAboutMembers(
      publishing.outbox,
      place,
      isGiving ? RequestMethod.Put : RequestMethod.Delete,
      route,
    );
    return isGiving ? 'granted' : null;
  } catch (error) {
    if (!isFinalRefusal(error)) throw error;
    return isGiving ? 'refused' : null;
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
    const roles = await publisher.roles?.(services, address);
    const grant = roles?.grants.find(isPending);
    if (!roles || !grant) return;
    const state = await step(publishing, place, grant, roles);
    await publisher.changeGrants?.(services, address, (grants) => afterStep(grants, grant, state));
  }
}
