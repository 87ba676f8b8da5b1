import { ApplicationCommandOptionType as Type } from 'discord.js';
import { type Choice, type Definition, isBranch } from '../loopback/limits.ts';
import type { Channel, Person } from '../loopback/model.ts';
import { commandsIn, isMenu } from '../loopback/slash.ts';
import type { Sandbox } from '../sandbox.ts';
import type { Completion } from './protocol.ts';

// Completes a slash command from what the bot has registered, as Discord's app does.

type Leaf = Definition & { path: string };

const leavesOf = (definition: Definition, path: string): Leaf[] =>
  definition.options?.some(isBranch)
    ? definition.options.flatMap((branch) => leavesOf(branch, `${path} ${branch.name}`))
    : [{ ...definition, path }];

async function valuesOf(
  { discord, server, people }: Sandbox,
  person: Person,
  channel: Channel,
  option: Definition,
  line: string,
): Promise<Choice[]> {
  if (option.autocomplete) return (await discord.autocomplete(person, channel, line).shown).choices ?? [];
  const pickable: Record<number, { name: string }[]> = {
    [Type.Boolean]: [{ name: 'true' }, { name: 'false' }],
    [Type.User]: [...people(), discord.state.bot],
    [Type.Role]: server.guild.roles,
    [Type.Channel]: server.guild.channels,
  };
  return option.choices ?? (pickable[option.type ?? 0] ?? []).map(({ name }) => ({ name, value: name }));
}

export async function completionsOf(
  sandbox: Sandbox,
  person: Person,
  channel: Channel,
  line: string,
): Promise<Completion[]> {
  const has = (text: string, typed: string): boolean => text.toLowerCase().includes(typed.toLowerCase());
  const inLanguage = (words?: Record<string, string> | null): string | undefined =>
    Object.entries(words ?? {}).find(([locale]) => locale.startsWith(person.locale ?? 'en'))?.[1];
  const describe = (one: Definition): string => inLanguage(one.description_localizations) ?? one.description;
  const leaves = commandsIn(sandbox.discord.state, channel)
    .filter((command) => !isMenu(command))
    .flatMap((command) => leavesOf(command, `/${command.name}`));
  const leaf = leaves.find(({ path }) => line.startsWith(`${path} `));
  if (!leaf) {
    const fitting = leaves.filter(({ path }) => has(path, line.slice(1)));
    return fitting.map((one) => ({ label: one.path, description: describe(one), line: `${one.path} ` }));
  }
  const { options = [] } = leaf;
  const [, before = '', name, value = ''] = /^(.* ([a-z_]+):) ?(.*)$/.exec(line) ?? [];
  const option = options.find((one) => one.name === name);
  // A space ends a value, but for one with suggestions, which may have several words.
  if (option && (option.autocomplete ? !/" /.test(value) : !value.includes(' '))) {
    const values = await valuesOf(sandbox, person, channel, option, line).catch(() => []);
    return values
      .map((one) => ({
        label: inLanguage(one.name_localizations) ?? one.name,
        line: `${before}${option.autocomplete ? `"${one.value}"` : one.value} `,
      }))
      .filter((one) => option.autocomplete || has(`${one.label} ${one.line.slice(before.length)}`, value));
  }
  const start = line.lastIndexOf(' ') + 1;
  return options
    .filter((one) => one.name.startsWith(line.slice(start)) && !line.includes(` ${one.name}:`))
    .map((one) => ({
      label: `${one.name}:`,
      description: describe(one),
      line: `${line.slice(0, start)}${one.name}:`,
    }));
}
