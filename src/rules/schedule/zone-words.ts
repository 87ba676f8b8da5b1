import { DAY } from '../time.ts';
import { zoneLabel, zoneNamed } from '../zones.ts';
import { offsetAt } from './wall-clock.ts';

const MOST_WORDS = 4;
/** An offset with a minus needs its `UTC`, since `8 - 9` is a span of hours. */
const OFFSET = /^(?:(?:utc|gmt) ?[+-]|\+) ?\d/;
const ABBREVIATION_OR_ID =
  /^(?:\p{L}{2,3}|\p{L}{3}t|me?sz|wita|eastern|central|mountain|pacific|\p{L}+\/\S+)$/u;
/** These name zones, but after a time they are more likely to be ordinary words. */
const ORDINARY_WORDS = new Set('act bet center christmas easter mit net reunion wake'.split(' '));

/** A place counts only if the zone is named after it, since too many towns share a name with something else. */
function zonesCalled(name: string): string[] {
  const isOffset = OFFSET.test(name);
  if (ORDINARY_WORDS.has(name) || (!isOffset && !/^\p{L}[^\d]+$/u.test(name))) return [];
  const match = zoneNamed(name);
  const zones = match === null ? [] : 'zone' in match ? [match.zone] : match.choices;
  if (isOffset || ABBREVIATION_OR_ID.test(name)) return zones;
  const city = name.normalize('NFD').replace(/\p{M}/gu, '').replaceAll(' ', '_');
  return zones.filter((zone) => zoneLabel(zone).toLowerCase().endsWith(`/${city}`));
}

/** Parts a zone at the end of a text from the rest. A name that fits the reader's own zone means that one. */
export function takeZone(text: string, ownZone: string): { rest: string; zones: string[] } | null {
  const words = text.replace(/ time$/, '').split(' ');
  for (let cut = Math.max(1, words.length - MOST_WORDS); cut < words.length; cut++) {
    const zones = zonesCalled(words.slice(cut).join(' '));
    const rest = words.slice(0, cut).join(' ');
    if (zones.length > 0) return { rest, zones: zones.includes(ownZone) ? [ownZone] : zones };
  }
  return null;
}

/** Whether the zones' clocks agree all year, so that it does not matter which of them a schedule follows. */
export const keepSameTime = (zones: string[], now: number): boolean =>
  [0, 90, 180, 270].every(
    (days) => new Set(zones.map((zone) => offsetAt(now + days * DAY, zone))).size === 1,
  );
