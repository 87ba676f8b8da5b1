import { zoneLabel, zoneNamed } from '../zones.ts';
import { daysMeant } from './day.ts';
import { knownLocale } from './habits.ts';
import { REPEATS, type Repeat } from './schedule.ts';
import { momentsAt, offsetAt, wallTime } from './wall-clock.ts';

const STAMP = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?$/;
const LABEL = /^(.+), (\d{4}-.+) · (\S+)(?: · (🔁 .+))?$/u;

/** Such as `2027-10-31 02:30`. Seconds and an offset are added only where the moment needs them. */
export function writeWhen(at: number, zone: string): string {
  const wall = wallTime(at, zone);
  const stamp = new Date(wall)
    .toISOString()
    .replace('T', ' ')
    .replace(/(?:(?::00)?\.000)?Z$/, '');
  if (momentsAt(wall, zone).length === 1) return stamp;
  const offset = offsetAt(at, zone);
  return `${stamp}${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

/** The moments that a text like those of `writeWhen` can mean. Its clock has 24 hours in every locale. */
export function momentsStamped(text: string, zone: string): number[] {
  const [, date, time, offset] = STAMP.exec(text) ?? [];
  // Date.parse alone would take the 30th of February.
  if (!date || daysMeant(date, 0).length === 0) return [];
  const parsed = Date.parse(`${date}T${time}${offset?.toUpperCase() ?? 'Z'}`);
  if (Number.isNaN(parsed)) return [];
  return offset ? [parsed] : momentsAt(parsed, zone);
}

const weekdayName = (at: number, timeZone: string, locale: string): string =>
  new Intl.DateTimeFormat(knownLocale(locale), { weekday: 'long', timeZone }).format(at);

function repeatMark(repeat: Repeat | null, locale: string): string | undefined {
  if (!repeat) return undefined;
  const unit = repeat === 'daily' ? 'day' : 'week';
  return `🔁 ${new Intl.NumberFormat(knownLocale(locale), { style: 'unit', unit, unitDisplay: 'long' }).format(1)}`;
}

/** The label of a suggestion. Its date is in figures, which can be read back in any language. */
export const writeMoment = (at: number, zone: string, locale: string, repeat: Repeat | null = null): string =>
  [`${weekdayName(at, zone, locale)}, ${writeWhen(at, zone)}`, zoneLabel(zone), repeatMark(repeat, locale)]
    .filter(Boolean)
    .join(' · ');

/** Reads a label of `writeMoment`, which clients sometimes send in place of the suggestion's value. */
export function readLabel(
  typed: string,
  ownZone: string,
  locale: string,
): { moments: number[]; zone: string; repeat: Repeat | null } | null {
  const [, weekday, stamp = '', name, mark] = LABEL.exec(typed.trim()) ?? [];
  const repeat = [null, ...REPEATS].find((one) => repeatMark(one, locale) === mark);
  if (!name || repeat === undefined) return null;
  const match = name === zoneLabel(ownZone) ? { zone: ownZone } : zoneNamed(name);
  if (match === null || !('zone' in match)) return null;
  const { zone } = match;
  const moments = momentsStamped(stamp, zone).filter((at) => weekdayName(at, zone, locale) === weekday);
  return moments.length > 0 ? { moments, zone, repeat } : null;
}
