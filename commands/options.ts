import { type APIApplicationCommandBasicOption, ApplicationCommandOptionType as Type } from 'discord.js';
import type { Options } from '../src/discord/interactions/options.ts';
import { BOUNDS, LIVES } from '../src/rules/game/setup.ts';
import type { Range } from '../src/rules/range.ts';
import { english, type PlainKey, type Translator } from '../src/views/translator.ts';

type Option = APIApplicationCommandBasicOption;

/** What the picker says about a command or an option. Every definition gets its description here. */
export const described = (key: PlainKey) => ({ description: english(key), words: (t: Translator) => t(key) });

export function integer(name: string, about: PlainKey, { min, max }: Range): Option {
  return { type: Type.Integer, name, ...described(about), min_value: min, max_value: max };
}

export function choice<Value extends string>(
  name: string,
  about: PlainKey,
  values: readonly Value[],
  label: (t: Translator, value: Value) => string,
): Option {
  const choices = values.map((value) => ({
    name: label(english, value),
    value,
    words: (t: Translator) => label(t, value),
  }));
  return { type: Type.String, name, ...described(about), choices };
}

export function player(about: PlainKey, { required = false } = {}): Option {
  return { type: Type.User, name: 'player', ...described(about), required };
}

export const role = (name: string, about: PlainKey): Option => ({
  type: Type.Role,
  name,
  ...described(about),
});

export function text(name: string, about: PlainKey, longest: number): Option {
  return { type: Type.String, name, ...described(about), max_length: longest };
}

export const setupOptions = (aboutLives: PlainKey): Option[] => [
  integer('min', 'command.option.min', BOUNDS),
  integer('max', 'command.option.max', BOUNDS),
  integer('lives', aboutLives, LIVES),
];

export const readSetup = (options: Options) => ({
  min: options.number('min'),
  max: options.number('max'),
  lives: options.number('lives'),
});
