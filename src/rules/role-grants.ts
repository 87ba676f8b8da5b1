const ROLE_OBSTACLES = ['not-grantable', 'above-host', 'above-bot', 'host-gone', 'moderates'] as const;
export type RoleObstacle = (typeof ROLE_OBSTACLES)[number];

/**
 * `giving` is stored before Discord is asked, so that after a crash the role is still known to be the bot's gift.
 * `held` is for someone who had it already, from whom it is never taken.
 */
export const GRANT_STATES = [
  'due',
  'giving',
  'granted',
  'held',
  'revoking',
  'refused',
  ...ROLE_OBSTACLES,
] as const;
export type GrantState = (typeof GRANT_STATES)[number];

/** One role for one person. */
export interface Grant {
  user: string;
  role: string;
  state: GrantState;
}

export const isPending = ({ state }: Grant): boolean =>
  state === 'due' || state === 'giving' || state === 'revoking';

export type RoleFailure = RoleObstacle | 'refused';

export function failureIn(grants: Grant[]): RoleFailure | null {
  const failures = [...ROLE_OBSTACLES, 'refused'] as const;
  return failures.find((failure) => grants.some(({ state }) => state === failure)) ?? null;
}

/** Takes the role back where the bot gave it, and otherwise just forgets the grant. */
export function takeBack(grants: Grant[], isLost: (grant: Grant) => boolean): Grant[] {
  return grants.flatMap((grant): Grant[] => {
    if (!isLost(grant) || grant.state === 'revoking') return [grant];
    return grant.state === 'giving' || grant.state === 'granted' ? [{ ...grant, state: 'revoking' }] : [];
  });
}

/** Makes this person the one holder. With no role, there is none. */
export function moveTo(grants: Grant[], user: string, role: string | null): Grant[] {
  const isKept = (grant: Grant): boolean =>
    grant.user === user && grant.role === role && ['due', 'giving', 'granted'].includes(grant.state);
  const others = takeBack(grants, (grant) => !isKept(grant));
  return role === null || others.some(isKept) ? others : [...others, { user, role, state: 'due' }];
}

/** Records one step of a grant, unless something else has become of it meanwhile. Null is the end of it. */
export function afterStep(grants: Grant[], stepped: Grant, state: GrantState | null): Grant[] {
  return grants.flatMap((grant) => {
    const isIt = grant.user === stepped.user && grant.role === stepped.role && grant.state === stepped.state;
    if (!isIt) return [grant];
    return state ? [{ ...grant, state }] : [];
  });
}

/** A role that goes from one winner to the next. */
export interface MovingRole {
  role: string | null;
  /** Each grant checks again that this person may give it. Null once they have asked to be forgotten. */
  chosenBy: string | null;
  grants: Grant[];
}

/** A role that is not named stays as it was while the game is on. Whoever holds the old one is still remembered. */
export function withChosenRole(
  earlier: MovingRole | undefined,
  role: string | undefined,
  by: string,
  isOn: boolean,
): MovingRole {
  if (role === undefined && earlier && isOn) return earlier;
  return { role: role ?? null, chosenBy: role === undefined ? null : by, grants: earlier?.grants ?? [] };
}

export const passRoleTo = (movingRole: MovingRole, user: string): MovingRole => ({
  ...movingRole,
  grants: moveTo(movingRole.grants, user, movingRole.role),
});

/** Who is being taken out of what a server has going. */
export interface Removal {
  isGone(user: string): boolean;
  /** Whether their id must go too, and not only what they have won. */
  erases: boolean;
}

export function roleWithout({ role, chosenBy, grants }: MovingRole, { isGone, erases }: Removal): MovingRole {
  return {
    role,
    chosenBy: erases && chosenBy !== null && isGone(chosenBy) ? null : chosenBy,
    grants: takeBack(grants, ({ user }) => isGone(user)),
  };
}
