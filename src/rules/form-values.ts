import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { parseWhole } from './input/guess.ts';
import { isBlank } from './input/plain-text.ts';
import { OPTION_NAMES, OPTIONS, type Option, type OptionName, type ValueOf } from './options.ts';
import { contains, type Range } from './range.ts';
import { isRefusal, type Refusal } from './refusal.ts';
import { oneLine, userText } from './schema.ts';

/**
 * What a moderator has set up, or wants to change, as the text that a form holds. So one value serves commands,
 * forms, the panel and the log. An empty value is none, or the default; in a change, a missing one stays as it is.
 */
export const formValuesSchema = z.partialRecord(z.enum(OPTION_NAMES), userText);
export type FormValues = z.infer<typeof formValuesSchema>;

export const optionsIn = (values: FormValues): OptionName[] =>
  OPTION_NAMES.filter((name) => values[name] !== undefined);

/** An object whose keys must be option names, so that a misspelt one does not compile. */
export type GivenOptions<Given> = {
  [Name in keyof Given]: Name extends OptionName ? string | number | boolean | null | undefined : never;
};

/** Converts values to form text. Undefined ones are left out, and null becomes an empty string. */
export const formValuesOf = <Given extends object>(values: GivenOptions<Given>): FormValues =>
  Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, oneLine(`${value ?? ''}`).trim()]],
    ),
  );

/** Returns the entries of `values` that differ from `before`. */
export const changedIn = (values: FormValues, before: FormValues): FormValues =>
  Object.fromEntries(
    optionsIn(values).flatMap((name) =>
      values[name] === (before[name] ?? '') ? [] : [[name, values[name]]],
    ),
  );

/** A form or a question carries this, to be refused if its subject has changed since. Empty for what does not exist. */
export const versionHashOf = (subject: unknown): string =>
  subject ? createHash('sha1').update(JSON.stringify(subject)).digest('base64url').slice(0, 8) : '';

/** Parses an optional whole number. Returns undefined for blank text, and `NaN` for text that is not a number. */
export const numberIn = (text: string | undefined): number | undefined =>
  text?.trim() ? parseWhole(text) : undefined;

const ITEM_NAMES = ['channel', 'schedule', 'tournament', 'giveaway', 'season', 'daily', 'settings'] as const;

/** Something that a moderator has set up, as the panel and the log name it. */
export const itemDescriptionSchema = z.object({ name: z.enum(ITEM_NAMES), values: formValuesSchema });
export type ItemDescription = z.infer<typeof itemDescriptionSchema>;

export function parseChoice<Choice extends string>(
  option: string,
  given: string,
  choices: readonly Choice[],
): Choice | Refusal {
  return choices.find((choice) => choice === given) ?? { refused: 'unknown-choice', option, choices };
}

export function checkWhole(option: string, value: number | undefined, allowed: Range): Refusal | undefined {
  const fits = value === undefined || (Number.isInteger(value) && contains(allowed, value));
  return fits ? undefined : { refused: 'bad-option', option, allowed };
}

function readOption(name: OptionName, given: string): string | number | boolean | Refusal {
  const option: Option = OPTIONS[name];
  if (option.kind === 'choice') return parseChoice(name, given, option.choices);
  if (option.kind === 'flag') return given === 'true';
  if (option.kind === 'number') return checkWhole(name, parseWhole(given), option.range) ?? parseWhole(given);
  if (option.kind !== 'words') return given;
  if (isBlank(given)) return { refused: 'blank', option: name };
  return [...given].length > option.longest
    ? { refused: 'too-long', option: name, limit: option.longest }
    : given;
}

/** Checks these options against their table, since Discord does not promise to. Those that are empty are left out. */
export function readOptions<Name extends OptionName>(
  names: readonly Name[],
  values: FormValues,
): { [Each in Name]?: ValueOf<Each> } | Refusal {
  const read: Record<string, unknown> = {};
  for (const name of names) {
    const given = values[name]?.trim();
    const value = given && readOption(name, given);
    if (isRefusal(value)) return value;
    if (given) read[name] = value;
  }
  return read as { [Each in Name]?: ValueOf<Each> };
}
