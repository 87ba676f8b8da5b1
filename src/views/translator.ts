import { type Formatters, IntlMessageFormat, type PrimitiveType } from 'intl-messageformat';
import { en } from './locales/en.ts';
import type { Mention } from './message.ts';
import type { ArgumentsOf } from './message-arguments.ts';

export type Key = keyof typeof en;

type Arguments<K extends Key> = ArgumentsOf<(typeof en)[K]>;

/** The keys of messages that take no arguments. */
export type PlainKey = { [K in Key]: keyof Arguments<K> extends never ? K : never }[Key];

export interface Translator {
  <K extends Key>(key: K, ...values: keyof Arguments<K> extends never ? [] : [Arguments<K>]): string;
  command: Mention;
  locale: string;
}

const LOCALE = 'en';
const MOST_REMEMBERED_PLURALS = 1000;

// Intl takes microseconds to write a number or choose its plural, and a card has several of each.
const plainNumbers = { format: String } as unknown as Intl.NumberFormat;
const cardinals = new Intl.PluralRules(LOCALE);
const categories = new Map<number, Intl.LDMLPluralRule>();
const quickCardinals = {
  select(count: number) {
    const category = categories.get(count) ?? cardinals.select(count);
    if (categories.size < MOST_REMEMBERED_PLURALS) categories.set(count, category);
    return category;
  },
} as Intl.PluralRules;

const formatters: Formatters = {
  getNumberFormat: (_, style) =>
    style
      ? new Intl.NumberFormat(LOCALE, { useGrouping: false, ...(style as Intl.NumberFormatOptions) })
      : plainNumbers,
  getPluralRules: (_, style) =>
    style?.type === 'ordinal' ? new Intl.PluralRules(LOCALE, style) : quickCardinals,
  getDateTimeFormat: (_, style) => new Intl.DateTimeFormat(LOCALE, style),
};

const compiled = new Map<Key, IntlMessageFormat>();

export function compile(key: Key): IntlMessageFormat {
  let message = compiled.get(key);
  if (!message) {
    // Discord's mentions and timestamps look like tags.
    message = new IntlMessageFormat(en[key], LOCALE, undefined, { formatters, ignoreTag: true });
    compiled.set(key, message);
  }
  return message;
}

export function createTranslator(mention: Mention): Translator {
  const translate = (key: Key, values?: object): string =>
    compile(key).format(values as Record<string, PrimitiveType>) as string;
  return Object.assign(translate, { command: mention, locale: LOCALE });
}

/** For where the commands' ids are not known, so a command is written out and cannot be tapped. */
export const english = createTranslator((command) => `\`/${command}\``);
