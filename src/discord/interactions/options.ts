import {
  type APIApplicationCommandInteractionDataOption,
  type APIInteractionDataResolved,
  type APIUser,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { isBlank } from '../../views/names.ts';

export const displayName = (user: APIUser, member?: { nick?: string | null }): string =>
  [member?.nick, user.global_name].find((name) => name && !isBlank(name)) ?? user.username;

export interface Chosen {
  user: string;
  name: string;
  isBot: boolean;
}

/** A command's options. Each is undefined where it was not given, and unchecked where it was. */
export interface Options {
  /** Also gives the id of a role or a channel. */
  text(name: string): string | undefined;
  number(name: string): number | undefined;
  flag(name: string): boolean | undefined;
  person(name: string): Chosen | undefined;
  /** The member on whom a menu was opened. */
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
  const given = options as { name: string; value: unknown; focused?: boolean }[];
  const read = <Value>(wanted: string) =>
    given.find((option) => option.name === wanted)?.value as Value | undefined;
  function chosen(id = ''): Chosen | undefined {
    const user = resolved?.users?.[id];
    return (
      user && {
        user: user.id,
        name: displayName(user, resolved?.members?.[user.id]),
        isBot: Boolean(user.bot),
      }
    );
  }
  const person = (wanted: string) => chosen(read<string>(wanted));
  const focused = String(given.find((option) => option.focused)?.value ?? '');
  return {
    path: name,
    options: { text: read, number: read, flag: read, person, target: chosen(target_id), focused },
  };
}
