import {
  type APIApplicationCommandBasicOption,
  type ChannelType,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { memberOf } from '../src/discord/interactions/actor.ts';
import {
  type Access,
  ANY_SERVER,
  type Call,
  type Reply,
  type Subcommand,
} from '../src/discord/interactions/command.ts';
import type { Chosen } from '../src/discord/interactions/interaction.ts';
import { type SetUp, type SetUpRules, setUp } from '../src/engine/features/setting-up.ts';
import { BOUNDS, LIVES } from '../src/rules/game/settings.ts';
import type { Range } from '../src/rules/range.ts';
import type { Refusal } from '../src/rules/refusal.ts';
import { formValuesOf, type GivenOptions } from '../src/rules/terms.ts';
import { english, type PlainKey, type Translator } from '../src/views/translator.ts';

/** Checked at run time as well, since a server can open any command to anyone. */
export const ADMINS: Access = { worksIn: ANY_SERVER, permission: 'ManageGuild' };

/** What the picker says about a command or an option. Every definition gets its description here. */
export const described = (key: PlainKey) => ({ description: english(key), words: (t: Translator) => t(key) });

interface Option<Value> {
  definition: { type: Type; required?: boolean };
  /** Never set. It carries the type of the option's value to the handler. */
  value?: [Value];
}

type Arguments<Options> = {
  [Name in keyof Options]: Options[Name] extends Option<infer Value> ? Value : never;
};

const option = <Value>(type: Type, about: PlainKey, more: object = {}): Option<Value | undefined> => ({
  definition: { type, ...described(about), ...more },
});

export const required = <Value>({ definition }: Option<Value | undefined>): Option<Value> => ({
  definition: { ...definition, required: true },
});

export const integer = (about: PlainKey, range?: Range) =>
  option<number>(Type.Integer, about, { min_value: range?.min, max_value: range?.max });

export const text = (about: PlainKey, longest: number, { autocomplete }: { autocomplete?: true } = {}) =>
  option<string>(Type.String, about, { max_length: longest, autocomplete });

export const flag = (about: PlainKey) => option<boolean>(Type.Boolean, about);

export const person = (about: PlainKey) => option<Chosen>(Type.User, about, { required: false });

export const role = (about: PlainKey) => option<string>(Type.Role, about);

export const channel = (about: PlainKey, types?: ChannelType[]) =>
  option<string>(Type.Channel, about, { channel_types: types });

/** The value is any text, since Discord does not promise to check it. */
export function choice<Value extends string>(
  about: PlainKey,
  values: readonly Value[],
  label: (t: Translator, value: Value) => string,
) {
  const choices = values.map((value) => ({
    name: label(english, value),
    value,
    words: (t: Translator) => label(t, value),
  }));
  return option<string>(Type.String, about, { choices });
}

/** For choices that read the same in every language. */
export const fixedChoice = (about: PlainKey, choices: { name: string; value: string }[]) =>
  option<string>(Type.String, about, { choices });

export const RANGE_OPTIONS = {
  min: integer('command.option.min', BOUNDS),
  max: integer('command.option.max', BOUNDS),
};

export const gameOptions = (aboutLives: PlainKey) => ({
  ...RANGE_OPTIONS,
  lives: integer(aboutLives, LIVES),
});

interface Definition<Options> extends Omit<Subcommand, 'definition' | 'run'> {
  name: string;
  about: PlainKey;
  options?: Options;
  run(call: Call, args: Arguments<Options>): Promise<Reply>;
}

/** Infers a handler's arguments from its options, so that a misspelt one does not compile. */
export function subcommand<Options extends Record<string, Option<unknown>> = Record<never, never>>({
  name,
  about,
  options,
  run,
  ...rest
}: Definition<Options>): Subcommand {
  const declared = Object.entries(options ?? {}).map(
    ([key, { definition }]) => ({ ...definition, name: key }) as APIApplicationCommandBasicOption,
  );
  return {
    ...rest,
    definition: { name, ...described(about), options: options && declared },
    async run(call) {
      const { values } = call.interaction.options;
      const hasRequired = declared.every((one) => !one.required || values[one.name] !== undefined);
      return hasRequired ? run(call, values as Arguments<Options>) : { refused: 'unknown-command' };
    },
  };
}

/** For a command, whose options are named after the values, and whose channel is the one that it was typed in. */
export const setUpHere = <Stored, Given extends object>(
  call: Call,
  rules: SetUpRules<Stored>,
  args: GivenOptions<Given>,
  id = '',
): Promise<SetUp<Stored> | Refusal> =>
  setUp(call.services, memberOf(call), rules, {
    id,
    values: { ...formValuesOf<Given>(args), channel: call.actor.channel },
  });
