import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { parseWhole } from './input/guess.ts';
import { userText } from './schema.ts';

/** Each is named after the option that sets it. */
export const OPTION_NAMES = [
  'channel',
  'when',
  'repeat',
  'format',
  'length',
  'time',
  'reward',
  'prize',
  'winners',
  'role',
  'ping',
  'required_role',
  'duration',
  'rounds',
  'hints',
  'min',
  'max',
  'lives',
  'scoring',
  'cooldown',
  'timezone',
  'language',
  'log_channel',
  'host_role',
  'difficulty',
  'private',
  'channels',
  'account_age',
  'member_age',
  'points',
  'player',
  'reason',
] as const;
export type OptionName = (typeof OPTION_NAMES)[number];

/**
 * What a moderator has set up, or wants to change, as the text that a form holds. So one value serves commands,
 * forms, the panel and the log. An empty term is none, or the default; in a change, a missing one stays as it is.
 */
export const formValuesSchema = z.partialRecord(z.enum(OPTION_NAMES), userText);
export type FormValues = z.infer<typeof formValuesSchema>;

export const optionsIn = (values: FormValues): OptionName[] =>
  OPTION_NAMES.filter((name) => values[name] !== undefined);

/** Has no other keys, so that an option whose name is misspelt does not compile. */
export type GivenOptions<Given> = {
  [Name in keyof Given]: Name extends OptionName ? string | number | boolean | null | undefined : never;
};

/** Leaves out what is undefined, and takes null for none. */
export const formValuesOf = <Given extends object>(values: GivenOptions<Given>): FormValues =>
  Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, `${value ?? ''}`.trim()]],
    ),
  );

/** Those of `values` that are not as they were. */
export const changedIn = (values: FormValues, before: FormValues): FormValues =>
  Object.fromEntries(
    optionsIn(values).flatMap((name) =>
      values[name] === (before[name] ?? '') ? [] : [[name, values[name]]],
    ),
  );

/** A form carries this, to be refused if its subject has changed since. It is empty for what does not exist. */
export const versionHashOf = (values: FormValues | undefined): string =>
  values ? createHash('sha1').update(JSON.stringify(values)).digest('base64url').slice(0, 8) : '';

/** `NaN` for text that is no number. */
export const numberIn = (term: string | undefined): number | undefined =>
  term?.trim() ? parseWhole(term) : undefined;

export const ITEM_NAMES = [
  'channel',
  'schedule',
  'tournament',
  'giveaway',
  'season',
  'daily',
  'settings',
] as const;

/** Something that a moderator has set up, as the panel and the log name it. */
export const itemDescriptionSchema = z.object({ name: z.enum(ITEM_NAMES), values: formValuesSchema });
export type ItemDescription = z.infer<typeof itemDescriptionSchema>;
