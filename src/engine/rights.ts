import type { FormValues } from '../rules/form-values.ts';
import type { Refusal } from '../rules/refusal.ts';
import type { Location } from '../rules/schema.ts';
import type { Server } from '../rules/server.ts';
import type { Member } from './services.ts';

// Who may see and change what. Rights are judged in the channel that is affected, wherever the command was typed.

export const mayView = (member: Member, location: Location): boolean =>
  typeof member.rightsIn(location) === 'object';

export function isModeratorIn({ hostRole }: Server, member: Member, location: Location): boolean {
  const rights = member.rightsIn(location);
  return (
    typeof rights === 'object' && (rights.moderates || (hostRole !== null && member.roles.includes(hostRole)))
  );
}

interface Need {
  /** Whether a moderator of the channel will do. Otherwise it takes Manage Server. */
  isForModerators?: boolean;
  /** Someone who may do it without being a moderator. */
  host?: string | null;
  /** True for moving and stopping, which Manage Server may do even where the channel's permissions are unknown. */
  isRescue?: boolean;
}

export function checkMayManage(
  server: Server,
  member: Member,
  location: Location,
  need: Need,
): Refusal | undefined {
  const rights = member.rightsIn(location);
  if (rights === 'unknown' && member.managesServer)
    return need.isRescue ? undefined : { refused: 'cannot-see', channel: location.channel };
  if (typeof rights !== 'object') return { refused: 'channel-hidden' };
  if (!need.isForModerators) return member.managesServer ? undefined : { refused: 'admins-only' };
  if (isModeratorIn(server, member, location) || need.host === member.user) return undefined;
  return { refused: need.host === undefined ? 'moderators-only' : 'hosts-only' };
}

/** Checks that the member may give the role and the prize in these values, and ping their role in that channel. */
export function checkMayUseRoles(member: Member, at: Location, values: FormValues): Refusal | undefined {
  const { role, prize, ping } = values;
  const ofRole = role && member.roleProblem(role);
  if (ofRole) return { refused: 'bad-role', problem: ofRole };
  const ofPrize = prize && member.roleProblem(prize);
  if (ofPrize) return { refused: 'bad-prize', problem: ofPrize };
  const rights = member.rightsIn(at);
  const ofPing = ping && typeof rights === 'object' && rights.pingProblem(ping);
  return ofPing ? { refused: 'bad-ping', problem: ofPing } : undefined;
}

/** Refuses a change if the current roles are beyond the member's rights. One that only the bot cannot use is fine. */
export function checkMayReplaceRoles(member: Member, at: Location, values: FormValues): Refusal | undefined {
  const { role, prize, ping } = values;
  return [{ role }, { prize }, { ping }]
    .map((option) => checkMayUseRoles(member, at, option))
    .find((refusal) => refusal && 'problem' in refusal && ['above-host', 'host'].includes(refusal.problem));
}
