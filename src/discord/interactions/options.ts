import {
  type APIApplicationCommandInteractionDataOption,
  type APIInteractionDataResolved,
  type APIUser,
  ApplicationCommandOptionType as Type,
} from 'discord.js';

export const displayName = (user: APIUser, member?: { nick?: string | null }): string =>
  member?.nick ?? user.global_name ?? user.username;

/** A command's options. Each is undefined where it was not given, and unchecked where it was. */
export interface Options {
  /** Also gives the id of a role or a channel. */
  text(name: string): string | undefined;
  number(name: string): number | undefined;
  flag(name: string): boolean | undefined;
  person(name: string): { user: string; name: string; isBot: boolean } | undefined;
  /** What has been typed so far, in autocomplete. */
  focused: string;
}

export interface CommandData {
  name: string;
  options?: APIApplicationCommandInteractionDataOption[];
  resolved?: APIInteractionDataResolved;
}

/** Follows groups and subcommands down to the options. The path is as it is typed, such as `guess start`. */
export function readCommand({ name, options = [], resolved }: CommandData): {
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
  function person(wanted: string) {
    const user = resolved?.users?.[read<string>(wanted) ?? ''];
    return (
      user && {
        user: user.id,
        name: displayName(user, resolved?.members?.[user.id]),
        isBot: Boolean(user.bot),
      }
    );
  }
  const focused = String(given.find((option) => option.focused)?.value ?? '');
  return { path: name, options: { text: read, number: read, flag: read, person, focused } };
}
