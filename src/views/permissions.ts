import type { Key, Translator } from './translator.ts';

/** The permissions that the catalogue has names for. */
export type NamedPermission = { [K in Key]: K extends `permission.${infer Name}` ? Name : never }[Key];

export type PostingObstacle =
  | { kind: 'not-in-server'; invite: string }
  | { kind: 'not-in-thread' }
  | { kind: 'lacks-permissions'; missing: NamedPermission[] };

export const permissionNames = (t: Translator, permissions: NamedPermission[]): string =>
  permissions.map((permission) => `**${t(`permission.${permission}`)}**`).join(', ');
