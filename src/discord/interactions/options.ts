import {
  type APIApplicationCommandInteractionDataOption,
  type APIInteractionDataResolved,
  type APIUser,
  calculateUserDefaultAvatarIndex,
  RouteBases,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { isBlank } from '../../views/names.ts';

export const displayName = (user: APIUser, member?: { nick?: string | null }): string =>
  [member?.nick, user.global_name].find((name) => name && !isBlank(name)) ?? user.username;

export function avatarOf({ id, avatar }: APIUser): string {
  const path = avatar ? `avatars/${id}/${avatar}` : `embed/avatars/${calculateUserDefaultAvatarIndex(id)}`;
  return `${RouteBases.cdn}/${path}.png`;
}

export interface Chosen {
  user: string;
  name: string;
  avatar: string;
  isBot: boolean;
}

/** What a command was given. */
export interface Options {
  /** By name, and unchecked. A role or a channel is its id, and a person is a `Chosen`. */
  values: Record<string, unknown>;
  /** The member on whom a menu was opened, or who was chosen in a menu or a form. */
  target: Chosen | undefined;
  /** What has been typed so far, in autocomplete. */
  focused: string;
}

export interface CommandData {
  name: string;
  options?: APIApplicationCommandInteractionDataOption[];
  resolved?: APIInteractionDataResolved;
  target_id?: string;
}

/** Follows groups and subcommands down to the options. The path is as it is typed, such as `guess start`. */
export function readCommand({ name, options = [], resolved, target_id }: CommandData): {
  path: string;
  options: Options;
} {
  const [branch] = options;
  if (branch?.type === Type.Subcommand || branch?.type === Type.SubcommandGroup) {
    return readCommand({ name: `${name} ${branch.name}`, options: branch.options, resolved });
  }
  const given = options as { name: string; type: Type; value: unknown; focused?: boolean }[];
  function chosen(id = ''): Chosen | undefined {
    const user = resolved?.users?.[id];
    return (
      user && {
        user: user.id,
        name: displayName(user, resolved?.members?.[user.id]),
        avatar: avatarOf(user),
        isBot: Boolean(user.bot),
      }
    );
  }
  const values = given.map(({ name: option, type, value }) => [
    option,
    type === Type.User ? chosen(String(value)) : value,
  ]);
  const focused = String(given.find((option) => option.focused)?.value ?? '');
  return { path: name, options: { values: Object.fromEntries(values), target: chosen(target_id), focused } };
}
