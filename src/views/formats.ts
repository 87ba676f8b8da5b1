import type { Formatters } from 'intl-messageformat';
import { lazily } from '../pacing.ts';

const MOST_REMEMBERED_PLURALS = 1000;
const LEAST_GROUPED = 10_000;
const GROUPING = { useGrouping: 'min2' } as const;

const LISTS = {
  and: { type: 'conjunction' },
  or: { type: 'disjunction' },
  commas: { type: 'conjunction', style: 'narrow' },
  units: { type: 'unit', style: 'narrow' },
} as const;

/** Formats numbers, lists and dates in one language. */
export interface Formats {
  /** Grouped from five digits. */
  number(value: number): string;
  list(items: readonly string[], kind?: keyof typeof LISTS): string;
  /** Takes a date such as `2027-03-10`. */
  day(date: string): string;
}

export function createFormats(language: string): Formats {
  const numbers = lazily(() => new Intl.NumberFormat(language, GROUPING));
  const days = lazily(() => new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeZone: 'UTC' }));
  const lists = new Map<keyof typeof LISTS, Intl.ListFormat>();
  return {
    // Small whole numbers skip Intl: one takes 1.1 µs this way against 5.8 µs, and a card has dozens.
    number: (value) =>
      Number.isInteger(value) && Math.abs(value) < LEAST_GROUPED ? String(value) : numbers().format(value),
    list(items, kind = 'and') {
      const format = lists.get(kind) ?? new Intl.ListFormat(language, LISTS[kind]);
      lists.set(kind, format);
      return format.format(items);
    },
    day: (date) => days().format(Date.parse(date)),
  };
}

/** The formatters for ICU messages. They use the fast `number`, and cache plural categories for speed. */
export function createFormatters(language: string, { number }: Formats): Formatters {
  const plainNumbers = { format: number } as Intl.NumberFormat;
  const cardinals = lazily(() => new Intl.PluralRules(language));
  const categories = new Map<number, Intl.LDMLPluralRule>();
  const quickCardinals = {
    select(count: number) {
      const category = categories.get(count) ?? cardinals().select(count);
      if (categories.size < MOST_REMEMBERED_PLURALS) categories.set(count, category);
      return category;
    },
  } as Intl.PluralRules;
  return {
    getNumberFormat: (_, style) =>
      style
        ? new Intl.NumberFormat(language, { ...GROUPING, ...(style as Intl.NumberFormatOptions) })
        : plainNumbers,
    getPluralRules: (_, style) =>
      style?.type === 'ordinal' ? new Intl.PluralRules(language, style) : quickCardinals,
    getDateTimeFormat: (_, style) => new Intl.DateTimeFormat(language, style),
  };
}
