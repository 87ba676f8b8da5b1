import { ApplicationCommandType, ApplicationCommandOptionType as Type } from 'discord.js';
import { channelJson, memberJson, roleJson, userJson } from './json.ts';
import { type Definition, isBranch } from './limits.ts';
import type { Channel } from './model.ts';
import type { Registered, State } from './state.ts';

/** Something that Discord's own app would not let a person send. */
export class CannotSend extends Error {}

export type Resolved = Record<'users' | 'members' | 'roles' | 'channels', Record<string, object>>;

export const noneResolved = (): Resolved => ({ users: {}, members: {}, roles: {}, channels: {} });

export function commandsIn(state: State, { guild }: Channel): Registered[] {
  return [...(state.commands.get('global') ?? []), ...(state.commands.get(guild?.id ?? '') ?? [])];
}

export const isMenu = ({ type }: Registered): boolean => type === ApplicationCommandType.User;

function pickFrom<Named extends { name: string; id?: string }>(
  what: string,
  among: Named[],
  name = '',
): Named {
  const found =
    among.find((one) => one.name === name || one.id === name) ??
    among.find((one) => one.name.toLowerCase() === name.toLowerCase());
  if (found) return found;
  throw new CannotSend(`Choose ${what} from: ${among.map((one) => one.name).join(', ') || 'none here'}.`);
}

/** Values go unchecked, since Discord does not promise to check them either. */
export function optionValue(
  option: Pick<Definition, 'name' | 'type'>,
  text: string,
  { guild }: Channel,
  resolved: Resolved,
): unknown {
  if (option.type === Type.Integer) return /^[+-]?[\d.]+$/.test(text) ? Number(text) : text;
  if (option.type === Type.Boolean)
    return pickFrom(option.name, [{ name: 'true' }, { name: 'false' }], text).name === 'true';
  if (option.type === Type.String) return text;
  if (!guild) throw new CannotSend(`There is no ${option.name} to choose in a DM.`);
  const name = text === '@everyone' ? text : text.replace(/^[@#]/, '');
  if (option.type === Type.Role) {
    const role = pickFrom('a role', guild.roles, name);
    resolved.roles[role.id] = roleJson(role);
    return role.id;
  }
  if (option.type === Type.Channel) {
    const channel = pickFrom('a channel', guild.channels, name);
    resolved.channels[channel.id] = channelJson(channel);
    return channel.id;
  }
  const person = pickFrom(
    'a player',
    [...guild.members.values()].map((member) => member.person),
    name,
  );
  resolved.users[person.id] = userJson(person);
  resolved.members[person.id] = { ...memberJson(guild, person), user: undefined };
  return person.id;
}

/** Pairs words with options: `name:value`, `name: value`, or bare values in order. Named text runs on to the next name. */
function assign(definitions: Definition[], words: string[]): Map<Definition, string> {
  const given = new Map<Definition, string>();
  const unquoted = (word: string): string => word.replace(/^"(.*)"$/, '$1');
  let runningOn: Definition | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, name, rest = word] = /^([a-z][\w-]*):(?!\/\/)(.*)$/i.exec(word) ?? [];
    if (runningOn && !name) {
      given.set(runningOn, `${given.get(runningOn)} ${unquoted(word)}`);
      continue;
    }
    const option = name
      ? pickFrom('an option', definitions, name)
      : definitions.find((one) => !given.has(one));
    if (!option) throw new CannotSend(`There is no option left for ${word}.`);
    given.set(option, unquoted(rest || (words.shift() ?? '')));
    runningOn =
      name && option.type === Type.String && !option.choices && !rest.startsWith('"') ? option : undefined;
  }
  return given;
}

/** The data of an entry in a member's context menu. */
export function menuData(state: State, channel: Channel, entry: string, member: string): object {
  const { id, name, type } = pickFrom('an entry', commandsIn(state, channel).filter(isMenu), entry);
  const resolved = noneResolved();
  const target = optionValue({ name: 'member', type: Type.User }, member, channel, resolved);
  return { id, name, type, target_id: target, resolved };
}

/** Turns a line such as `/guess start min:1 max:50` into an interaction's data, by the registered commands. */
export function commandData(
  state: State,
  channel: Channel,
  line: string,
  { focusLast = false } = {},
): object {
  const words = line.slice(1).match(/(?:[^\s"]|"[^"]*")+/g) ?? [];
  const command = pickFrom(
    'a command',
    commandsIn(state, channel).filter((one) => !isMenu(one)),
    words.shift(),
  );
  const branches: Definition[] = [];
  let definitions = command.options ?? [];
  while (definitions.some(isBranch)) {
    const branch = pickFrom('a subcommand', definitions, words.shift());
    branches.push(branch);
    definitions = branch.options ?? [];
  }
  const given = assign(definitions, words);
  const missing = definitions.find((option) => option.required && !given.has(option));
  if (missing && !focusLast) throw new CannotSend(`The option ${missing.name} is required.`);
  const resolved = noneResolved();
  const values = [...given].map(([option, text], index): object => {
    const { name, type } = option;
    // What is still being typed comes as text, whatever the option's type.
    if (focusLast && index === given.size - 1) return { name, type, value: text, focused: true };
    return { name, type, value: optionValue(option, text, channel, resolved) };
  });
  return {
    id: command.id,
    name: command.name,
    type: 1,
    options: branches.reduceRight((options, { name, type }) => [{ name, type, options }], values),
    resolved: Object.values(resolved).some((found) => Object.keys(found).length > 0) ? resolved : undefined,
  };
}
