import { DAY } from '../time.ts';
import { MONTHS, WEEKDAYS } from './day.ts';

const FIRST_SUNDAY = 3 * DAY;
const NEAR_DAYS = ['yesterday', 'today', 'tomorrow', 'in 2 days'];
/** Between them, these take every plural form. */
const SAMPLE_COUNTS = [1, 2, 5, 21];

/** Drops case, accents and marks, which people often do not type. */
export const fold = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f'’ʼ]/g, '')
    .normalize('NFC')
    .replaceAll('ı', 'i')
    .replaceAll('ł', 'l')
    .replace(/(?<=\p{L})(?:\.|-(?=\p{L}))/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/** The forms that a weekday takes in a sentence, beside the one that Intl gives. */
const formsOf = (weekday: string): string[] => [
  weekday,
  weekday.replace(/ feira$|(?<=曜)日$/, ''),
  weekday.replace(/а$/, 'у').replace(/(?<=srod|sobot|niedziel)a$/, 'e'),
];

/** What Intl calls days, months and the halves of the day in a locale, folded, with the English for each. */
export function namesIn(locale: string): [name: string, english: string][] {
  function namer(type: string, options: Intl.DateTimeFormatOptions): (at: number) => string {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC', calendar: 'gregory' });
    return (at) => fold(format.formatToParts(at).find((part) => part.type === type)?.value ?? '');
  }
  const names: [string, string][] = [];
  for (const width of ['long', 'short'] as const) {
    const weekdayAt = namer('weekday', { weekday: width });
    for (const [index, english] of WEEKDAYS.entries()) {
      for (const name of formsOf(weekdayAt(FIRST_SUNDAY + index * DAY))) {
        names.push([name, english]);
        // A plural such as `freitags` or `vendredis` means every week.
        if (width === 'long') names.push([`${name}s`, `${english}s`]);
      }
    }
    // Some languages change a month's name when it stands beside a day.
    for (const monthAt of [
      namer('month', { month: width }),
      namer('month', { month: width, day: 'numeric' }),
    ]) {
      for (const [index, english] of MONTHS.entries()) names.push([monthAt(Date.UTC(2027, index)), english]);
    }
  }
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  for (const [index, english] of NEAR_DAYS.entries())
    names.push([fold(relative.format(index - 1, 'day')), english]);
  const halfAt = namer('dayPeriod', { hour: 'numeric', hour12: true });
  names.push([halfAt(DAY / 4), 'am'], [halfAt((DAY * 3) / 4), 'pm']);
  return names.filter(([name]) => /^[\p{L}\p{M} ]+$/u.test(name));
}

/** Patterns for a locale's way of saying `in 3 hours`, which capture the count, with the English unit of each. */
export function waitsIn(locale: string): [RegExp, unit: string][] {
  const relative = new Intl.RelativeTimeFormat(locale);
  return (['week', 'day', 'hour', 'minute'] as const).flatMap((unit) =>
    SAMPLE_COUNTS.map((count): [RegExp, string] => {
      const words = fold(relative.format(count, unit)).replace(/[^\p{L}\p{M}\p{Nd}]+/gu, ' ?');
      return [new RegExp(`^${words.replace(/\p{Nd}+/u, '(\\d+)')}(?!\\p{L})`, 'u'), `${unit}s`];
    }),
  );
}
