import { hideLinkEmbed, roleMention } from 'discord.js';
import type { RoleFailure } from '../rules/role-grants.ts';
import type { Key } from './languages.ts';
import { lines } from './text.ts';
import type { Translator } from './translator.ts';

/** The permissions that the catalogue has names for. */
export type NamedPermission = { [K in Key]: K extends `permission.${infer Name}` ? Name : never }[Key];

export type PostingProblem =
  | { kind: 'not-in-server'; invite: string }
  | { kind: 'not-in-thread' }
  | { kind: 'timed-out' }
  | { kind: 'lacks-permissions'; missing: NamedPermission[] };

export const permissionNames = (t: Translator, permissions: NamedPermission[]): string =>
  t.list(permissions.map((permission) => `**${t(`permission.${permission}`)}**`));

/** What will not work without each of the permissions that only some things need. */
const LOSSES: Partial<Record<NamedPermission, 'reactions' | 'pin'>> = {
  AddReactions: 'reactions',
  ReadMessageHistory: 'reactions',
  PinMessages: 'pin',
};

/** For a command that sets something up: what is missing, and what will not work without it. */
export function setUpWarning(
  t: Translator,
  problem: PostingProblem,
  what: 'channel' | 'schedule' | 'season',
): string {
  if (problem.kind === 'not-in-server')
    return t('refusal.needs-bot', { invite: hideLinkEmbed(problem.invite) });
  if (problem.kind === 'not-in-thread') return t('setUp.notInThread');
  if (problem.kind === 'timed-out') return t('setUp.timedOut');
  const lossOf = (permission: NamedPermission) => LOSSES[permission] ?? what;
  const warnings = [...new Set(problem.missing.map(lossOf))].map((loss) => {
    const missing = problem.missing.filter((permission) => lossOf(permission) === loss);
    return t(`setUp.lacks.${loss}`, { permissions: permissionNames(t, missing) });
  });
  return lines(...warnings);
}

export const roleFailureLine = (t: Translator, role: string, failure: RoleFailure): string =>
  t('role.failed', { role: roleMention(role), cause: t(`role.cause.${failure}`) });
