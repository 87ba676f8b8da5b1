import {
  type APIApplicationCommandBasicOption,
  type ChannelType,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import {
  type Access,
  ANY_SERVER,
  type Answer,
  type Call,
  type Reply,
  type Subcommand,
  unlessRefused,
} from '../src/discord/interactions/command.ts';
import type { Chosen } from '../src/discord/interactions/interaction.ts';
import { type SetUp, type SetUpRules, setUp } from '../src/engine/features/setting-up.ts';
import { type ManagedKind, stopItem } from '../src/engine/moderation/panel.ts';
import { formValuesOf, type GivenOptions } from '../src/rules/form-values.ts';
import { OPTIONS, type Option, type OptionName, type ValueOf } from '../src/rules/options.ts';
import type { Refusal } from '../src/rules/refusal.ts';
import type { Location } from '../src/rules/schema.ts';
import { type Question, questionMessage } from '../src/views/message.ts';
import { choicesOf } from '../src/views/options.ts';
import { channelTypesOf } from '../src/views/panel/forms.ts';
import { english, type PlainKey, type Translator } from '../src/views/translator.ts';

/** Access for admin commands. It is also checked at run time, since a server can open any command to anyone. */
export const ADMINS: Access = { worksIn: ANY_SERVER, permission: 'ManageGuild' };

/** The description of a command or an option in Discord's command picker. Every definition uses this. */
export const described = (key: PlainKey) => ({ description: english(key), words: (t: Translator) => t(key) });

interface CommandOption<Value> {
  definition: { type: Type; required?: boolean };
  /** Never set. It carries the type of the option's value to the handler. */
  value?: [Value];
}

type Arguments<Options> = {
  [Name in keyof Options]: Options[Name] extends CommandOption<infer Value> ? Value : never;
};

const define = <Value>(type: Type, about: PlainKey, more: object = {}): CommandOption<Value | undefined> => ({
  definition: { type, ...described(about), ...more },
});

export const required = <Value>({ definition }: CommandOption<Value | undefined>): CommandOption<Value> => ({
  definition: { ...definition, required: true },
});

type DescribedOption = {
  [Name in OptionName]: `command.option.${Name}` extends PlainKey ? Name : never;
}[OptionName];

/** The type that a handler receives. A choice is any string, since Discord does not promise to validate it. */
type Given<Name extends OptionName> = ValueOf<Name> extends string ? string : ValueOf<Name>;

/** A command's option, made from its row in `OPTIONS`. `about` replaces its usual description. */
export function option<Name extends DescribedOption>(
  name: Name,
  about = `command.option.${name}` as PlainKey,
): CommandOption<Given<Name> | undefined> {
  const row: Option = OPTIONS[name];
  if (row.kind === 'flag') return define(Type.Boolean, about);
  if (row.kind === 'role') return define(Type.Role, about);
  if (row.kind === 'channel') return define(Type.Channel, about, { channel_types: channelTypesOf(name) });
  if (row.kind === 'number')
    return define(Type.Integer, about, { min_value: row.range.min, max_value: row.range.max });
  if ('longest' in row)
    return define(Type.String, about, { max_length: row.longest, autocomplete: row.suggests });
  const choices = choicesOf(english, name).map(({ value, label }, index) => ({
    name: label,
    value,
    // A language is called by its own name in every other.
    words: row.kind === 'language' ? undefined : (t: Translator) => choicesOf(t, name)[index]?.label,
  }));
  return define(Type.String, about, { choices });
}

/** Several options, each with its usual description. */
export const options = <Name extends DescribedOption>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, option(name)])) as {
    [Each in Name]: CommandOption<Given<Each> | undefined>;
  };

// The builders below are for options that only one command uses, and no form.

export const integer = (about: PlainKey) => define<number>(Type.Integer, about);
export const yesOrNo = (about: PlainKey) => define<boolean>(Type.Boolean, about);

export const person = (about: PlainKey) => define<Chosen>(Type.User, about, { required: false });

export const channel = (about: PlainKey, types?: ChannelType[]) =>
  define<string>(Type.Channel, about, { channel_types: types });

/** An option with fixed choices. Its value is any string, since Discord does not promise to validate it. */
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
  return define<string>(Type.String, about, { choices });
}

interface Definition<Options> extends Omit<Subcommand, 'definition' | 'run'> {
  options?: Options;
  run(call: Call, args: Arguments<Options>): Promise<Reply>;
}

/** Defines a subcommand, named by the last part of the key `about`. Its handler's arguments are inferred from its options. */
export function subcommand<Options extends Record<string, CommandOption<unknown>> = Record<never, never>>(
  about: PlainKey,
  { options, run, ...rest }: Definition<Options>,
): Subcommand {
  const name = about.slice(about.lastIndexOf('.') + 1);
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

/** Calls `setUp` with a command's options, for the channel that the command was used in. */
export const setUpHere = <Stored extends Location, Given extends object>(
  call: Call,
  rules: SetUpRules<Stored>,
  args: GivenOptions<Given>,
  id = '',
): Promise<SetUp<Stored> | Refusal> =>
  setUp(call, rules, { id, values: { ...formValuesOf<Given>(args), channel: call.actor.channel } });

/** Asks a question, in place of the panel's page if it has one to go back to. */
export function ask({ t, actor, interaction }: Call, question: Question): Answer {
  const message = questionMessage(t, actor, question);
  return question.back && interaction.message?.isPrivate ? { update: message } : message;
}

/** The handler of a button for something that cannot be undone. A tap asks, and only the answer runs it. */
export const afterAsking =
  <Values extends (string | undefined)[]>(
    questionOf: (call: Call, ...values: Values) => Question | Promise<Question | Refusal>,
    run: (call: Call, ...values: Values) => Promise<Reply>,
  ) =>
  async (call: Call, ...values: Values): Promise<Reply> =>
    call.actor.confirmation
      ? run(call, ...values)
      : unlessRefused(await questionOf(call, ...values), (question) => ask(call, question));

export const stopHere = <K extends ManagedKind>(
  call: Call,
  subject: { kind: K; id: string },
  award?: boolean,
) => stopItem(call, subject, award);
