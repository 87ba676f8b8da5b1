import * as z from 'zod/mini';
import type { IsGone } from './hunt.ts';
import { maybeText, text } from './schema.ts';

export const ROLE_PROBLEMS = ['not-grantable', 'above-host', 'above-bot', 'moderates', 'needs-2fa'] as const;
export type RoleProblem = (typeof ROLE_PROBLEMS)[number];

/**
 * `giving` is stored before Discord is asked, so that after a crash the bot still knows that it gave the role.
 * `held` is for someone who had it already, from whom it is never taken.
 */
const GRANT_STATES = ['due', 'giving', 'granted', 'held', 'revoking', 'refused', ...ROLE_PROBLEMS] as const;
export type GrantState = (typeof GRANT_STATES)[number];

/** One role for one person. */
export const grantSchema = z.object({ user: text, role: text, state: z.enum(GRANT_STATES) });
export type Grant = z.infer<typeof grantSchema>;

export const isBeingGranted = ({ state }: Grant): boolean => state === 'due' || state === 'giving';

export const isPending = (grant: Grant): boolean => isBeingGranted(grant) || grant.state === 'revoking';

/** Whether a grant failed for a reason that a server's managers can put right. */
export const mayBeRetried = ({ state }: Grant): boolean =>
  ['refused', 'above-bot', 'moderates', 'needs-2fa'].includes(state);

export const isSameGrant = (one: Grant, other: Grant): boolean =>
  one.user === other.user && one.role === other.role;

/** Whether a role is to be given or taken that was not before. A grant's move from one step to the next is nothing new. */
export const hasNewWork = (grants: Grant[], before: Grant[]): boolean =>
  grants.some(
    (grant) =>
      isPending(grant) &&
      !before.some(
        (old) =>
          isSameGrant(old, grant) &&
          (grant.state === 'giving' ? old.state !== 'revoking' : old.state === grant.state),
      ),
  );

export const holderIn = (grants: Grant[]): string | null =>
  grants.find(({ state }) => state === 'granted' || state === 'held')?.user ?? null;

export type RoleFailure = RoleProblem | 'refused';

export function failureIn(grants: Grant[]): RoleFailure | null {
  const failures = [...ROLE_PROBLEMS, 'refused'] as const;
  return failures.find((failure) => grants.some(({ state }) => state === failure)) ?? null;
}

/** Takes the role back where the bot gave it, and otherwise just forgets the grant. */
export function takeBack(grants: Grant[], isLost: (grant: Grant) => boolean): Grant[] {
  return grants.flatMap((grant): Grant[] => {
    if (!isLost(grant) || grant.state === 'revoking') return [grant];
    return grant.state === 'giving' || grant.state === 'granted' ? [{ ...grant, state: 'revoking' }] : [];
  });
}

/** Makes this person the role's only holder. If `role` is null, earlier grants are just taken back. */
export function moveTo(grants: Grant[], user: string, role: string | null): Grant[] {
  const others = takeBack(grants, (grant) => grant.user !== user || grant.role !== role);
  return role === null ? others : withGrant(others, user, role);
}

/** Gives someone a role, unless the bot has done so already. */
export function withGrant(grants: Grant[], user: string, role: string): Grant[] {
  const own = grants.find((grant) => grant.user === user && grant.role === role);
  if (own && (isBeingGranted(own) || own.state === 'granted')) return grants;
  // A role that was still to be taken from them is known to have been given by the bot.
  return [
    ...grants.filter((grant) => grant !== own),
    { user, role, state: own?.state === 'revoking' ? 'giving' : 'due' },
  ];
}

/** Sets a grant's new state, unless it has changed meanwhile. A null state removes the grant. */
export function withGrantState(grants: Grant[], stepped: Grant, state: GrantState | null): Grant[] {
  return grants.flatMap((grant) => {
    const isIt = isSameGrant(grant, stepped) && grant.state === stepped.state;
    if (!isIt) return [grant];
    return state ? [{ ...grant, state }] : [];
  });
}

/** A role that goes from one winner to the next. */
export const movingRoleSchema = z.object({ role: maybeText, grants: z.array(grantSchema) });
export type MovingRole = z.infer<typeof movingRoleSchema>;

/** Sets the role to give. Grants of the old role are kept, so that it can be taken back. */
export const withChosenRole = (earlier: MovingRole | undefined, role: string | undefined): MovingRole => ({
  role: role || null,
  grants: earlier?.grants ?? [],
});

export const passRoleTo = (movingRole: MovingRole, user: string): MovingRole => ({
  ...movingRole,
  grants: moveTo(movingRole.grants, user, movingRole.role),
});

export const roleWithout = ({ role, grants }: MovingRole, isGone: IsGone): MovingRole => ({
  role,
  grants: takeBack(grants, ({ user }) => isGone(user)),
});
