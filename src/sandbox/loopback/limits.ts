import {
  type APIEmbed,
  type APIModalInteractionResponseCallbackData,
  type APISelectMenuComponent,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ComponentType,
  TextInputStyle,
} from 'discord.js';
import { ApiError, type Posted } from './model.ts';

// What Discord refuses, and discord.js sends all the same.

export function must(holds: boolean, rule: string): void {
  if (!holds) throw new ApiError(400, 50035, `Invalid Form Body: ${rule}`);
}

function fits(what: string, value: { length: number } | null | undefined, most: number, least = 0): number {
  const length = value?.length ?? 0;
  if (length < least || length > most) must(false, `${what} must have a length of ${least} to ${most}`);
  return length;
}

const areUnique = (values: unknown[]): boolean => new Set(values).size === values.length;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function embedLength({ title, description, footer, author, fields = [] }: APIEmbed): number {
  fits('fields', fields, 25);
  return sum([
    fits('title', title, 256),
    fits('description', description, 4096),
    fits('footer', footer?.text, 2048),
    fits('author', author?.name, 256),
    ...fields.map(
      ({ name, value }) => fits('field name', name, 256, 1) + fits('field value', value, 1024, 1),
    ),
  ]);
}

const { StringSelect, UserSelect, RoleSelect, ChannelSelect } = ComponentType;

export const isSelect = (part: { type: ComponentType }): part is APISelectMenuComponent =>
  [StringSelect, UserSelect, RoleSelect, ChannelSelect].includes(part.type);

function checkSelect(menu: APISelectMenuComponent): void {
  fits('placeholder', menu.placeholder, 150);
  if (menu.type !== ComponentType.StringSelect) {
    if (menu.default_values)
      fits('default_values', menu.default_values, menu.max_values ?? 1, menu.min_values ?? 1);
    return;
  }
  fits('options', menu.options, 25, 1);
  must(areUnique(menu.options.map(({ value }) => value)), 'the values of options must be unique');
  for (const { label, value, description } of menu.options) {
    fits('option label', label, 100, 1);
    fits('option value', value, 100, 1);
    fits('option description', description, 100);
  }
}

export const UPLOAD_LIMIT = 10 * 1024 * 1024;

export function checkMessage({ content, embeds, components, files }: Posted): void {
  if (!content.trim() && embeds.length + components.length + files.length === 0) {
    throw new ApiError(400, 50006, 'Cannot send an empty message');
  }
  if (files.some(({ data }) => data.length > UPLOAD_LIMIT))
    throw new ApiError(413, 40005, 'Request entity too large');
  fits('content', content, 2000);
  fits('embeds', embeds, 10);
  must(sum(embeds.map(embedLength)) <= 6000, 'embeds hold at most 6000 characters in all');
  for (const { description } of files) fits('alt text', description, 1024);
  fits('components', components, 5);
  for (const row of components) {
    must(row.type === ComponentType.ActionRow, 'only classic components are supported here');
    fits('a row', row.components, 5, 1);
    for (const part of row.components) {
      fits('custom_id', part.custom_id, 100, 1);
      must(part.type === ComponentType.Button || row.components.length === 1, 'a menu fills its row');
      if (part.type === ComponentType.Button) fits('label', part.label, 80, 1);
      else checkSelect(part);
    }
  }
  const ids = components.flatMap((row) => row.components.map(({ custom_id }) => custom_id));
  must(areUnique(ids), 'custom_id must be unique within a message');
}

export function checkModal({ title, custom_id, components }: APIModalInteractionResponseCallbackData): void {
  fits('title', title, 45, 1);
  fits('custom_id', custom_id, 100, 1);
  fits('components', components, 5, 1);
  for (const part of components) {
    must(part.type === ComponentType.Label, 'only labelled inputs are supported here');
    if (part.type !== ComponentType.Label) continue;
    fits('label', part.label, 45, 1);
    fits('description', part.description, 100);
    const { component } = part;
    fits('custom_id', component.custom_id, 100, 1);
    if (component.type === ComponentType.TextInput) {
      fits('value', component.value, component.max_length ?? 4000);
      must(
        component.style !== TextInputStyle.Short || !component.value?.includes('\n'),
        'a short box holds one line',
      );
    }
    if (!isSelect(component)) continue;
    checkSelect(component);
    must(
      component.required === false || component.min_values !== 0,
      'a required menu takes at least one value',
    );
  }
}

type Localizations = Record<string, string> | null;

/** Each translation is held to the field's limit, and the field counts as its longest. */
function longestOf(what: string, text: string, translations: Localizations = null): number {
  const lengths = Object.entries(translations ?? {}).map(([locale, words]) =>
    fits(`${what} in ${locale}`, words, 100, 1),
  );
  return Math.max(fits(what, text, 100, 1), ...lengths);
}

export interface Choice {
  name: string;
  name_localizations?: Localizations;
  value: string | number;
}

export function checkChoices(choices: Choice[]): number {
  fits('choices', choices, 25);
  return sum(
    choices.map(
      ({ name, name_localizations, value }) =>
        longestOf('choice name', name, name_localizations) + fits('choice value', `${value}`, 100),
    ),
  );
}

/** A command, a subcommand or an option. */
export interface Definition {
  name: string;
  description: string;
  description_localizations?: Localizations;
  type?: number;
  required?: boolean;
  autocomplete?: boolean;
  choices?: Choice[];
  options?: Definition[];
}

const { Subcommand, SubcommandGroup } = ApplicationCommandOptionType;

export const isBranch = ({ type }: Definition): boolean => type === Subcommand || type === SubcommandGroup;

export function definitionLength(definition: Definition, depth = 0): number {
  const { name, description, type, autocomplete, choices = [], options = [] } = definition;
  must(/^[-_'\p{L}\p{N}]{1,32}$/u.test(name) && name === name.toLowerCase(), `${name} is not a valid name`);
  must(!autocomplete || choices.length === 0, 'choices and autocomplete exclude each other');
  fits('options', options, 25);
  must(areUnique(options.map((option) => option.name)), `option names under ${name} must be unique`);
  must(options.every(isBranch) || !options.some(isBranch), 'a subcommand cannot stand beside a plain option');
  if (depth > 0) {
    const mayHold = (option: Definition): boolean =>
      type === SubcommandGroup ? option.type === Subcommand : type === Subcommand && !isBranch(option);
    must(options.every(mayHold), `${name} is nested too deeply`);
  }
  must(
    options.every((option, index) => !option.required || index === 0 || options[index - 1]?.required),
    'required options must come before optional ones',
  );
  const own =
    name.length +
    longestOf('description', description, definition.description_localizations) +
    checkChoices(choices);
  return own + sum(options.map((option) => definitionLength(option, depth + 1)));
}

function checkMenu({ name, description, options }: Definition): void {
  fits('name', name, 32, 1);
  must(!description && !options, 'a context menu takes no description and no options');
}

export function checkCommands(commands: Definition[]): void {
  fits('commands', commands, 100);
  must(areUnique(commands.map(({ name }) => name)), 'command names must be unique');
  for (const command of commands) {
    if (command.type === ApplicationCommandType.User) checkMenu(command);
    else must(definitionLength(command) <= 8000, 'a command holds at most 8000 characters');
  }
}
