import { tzOffset } from '@date-fns/tz';
import { rawTimeZones } from '@vvo/tzdb';
import { lazily } from '../pacing.ts';
import { OTHER_LANGUAGES } from './input/duration.ts';

type ZoneMatch = { zone: string } | { choices: string[] } | null;

/** Abbreviations that many zones share, or that the library lacks, and the zones that people mean by them. */
const ABBREVIATIONS: [names: string, ...zones: string[]][] = [
  ['utc gmt', 'UTC'],
  ['est edt et eastern', 'America/New_York'],
  ['cst', 'America/Chicago', 'America/Mexico_City', 'Asia/Shanghai'],
  ['cdt ct central', 'America/Chicago'],
  ['mst', 'America/Denver', 'America/Phoenix'],
  ['mdt mt mountain', 'America/Denver'],
  ['pst pdt pt pacific', 'America/Los_Angeles'],
  ['ast', 'America/Halifax', 'America/Puerto_Rico', 'Asia/Riyadh'],
  ['adt', 'America/Halifax'],
  ['hst', 'Pacific/Honolulu'],
  ['bst uk', 'Europe/London'],
  ['wet west', 'Europe/Lisbon'],
  ['cet cest', 'Europe/Paris'],
  ['mez mesz', 'Europe/Berlin'],
  ['eet eest', 'Europe/Athens'],
  ['msk мск', 'Europe/Moscow'],
  ['wat', 'Africa/Lagos'],
  ['cat', 'Africa/Maputo'],
  ['eat', 'Africa/Nairobi'],
  ['sast', 'Africa/Johannesburg'],
  ['gst', 'Asia/Dubai'],
  ['ist', 'Asia/Kolkata', 'Europe/Dublin', 'Asia/Jerusalem'],
  ['ict', 'Asia/Bangkok'],
  ['pht', 'Asia/Manila'],
  ['kst', 'Asia/Seoul'],
  ['awst', 'Australia/Perth'],
  ['nzst nzdt', 'Pacific/Auckland'],
];

/** Towns that have a well-known namesake in a zone whose largest cities they are not among. */
const NAMESAKES: [names: string, zone: string][] = [
  ['newcastle birmingham cambridge', 'Europe/London'],
  ['birmingham', 'America/Chicago'],
  ['cambridge portland', 'America/New_York'],
  ['portland sanjose', 'America/Los_Angeles'],
  ['valencia cordoba barcelona', 'Europe/Madrid'],
  ['hamilton kingston', 'America/Toronto'],
  ['hamilton', 'Pacific/Auckland'],
  ['victoria', 'America/Vancouver'],
];

const OFFSET = /^(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?$/;
/** One moment of each half of a year, to see a zone's offset with daylight saving and without. */
const SEASONS = [new Date('2027-01-15'), new Date('2027-07-15')];
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', ı: 'i', đ: 'd' };

/** Drops case, accents and punctuation, so that `sao paulo` finds São Paulo. */
const fold = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[łøıđ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Node's own spelling of a zone, which is the one that is stored, or null if it has no such zone. */
function spelled(name: string): string | null {
  try {
    const timeZone = name.trim().replaceAll(' ', '_');
    return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

const listedZones = (): string[] => Intl.supportedValuesOf('timeZone');

const cityOf = (zone: string): string => zone.slice(zone.lastIndexOf('/') + 1);

function indexNames(): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  const listed = new Set(listedZones());
  const respelled = new Map<string, string | null>();
  function add(names: string[], given: string): void {
    const zone = listed.has(given) ? given : (respelled.get(given) ?? spelled(given));
    respelled.set(given, zone);
    if (zone === null) return;
    for (const name of names.map(fold).filter(Boolean))
      index.set(name, (index.get(name) ?? new Set()).add(zone));
  }
  for (const zone of listed) add([cityOf(zone)], zone);
  for (const zone of rawTimeZones) {
    const abbreviations = [zone.abbreviation, zone.dstAbbreviation ?? ''].filter((name) => !/\d/.test(name));
    const { name, countryName, alternativeName, mainCities } = zone;
    add([name, cityOf(name), countryName, alternativeName, ...mainCities, ...abbreviations], name);
  }
  for (const [names, zone] of NAMESAKES) add(names.split(' '), zone);
  // A country's name in another language never makes an English name ambiguous.
  const english = new Set(index.keys());
  for (const language of OTHER_LANGUAGES)
    for (const style of ['long', 'short'] as const) {
      const countries = new Intl.DisplayNames(language, { type: 'region', style });
      for (const { countryCode, name } of rawTimeZones) {
        const country = fold(countries.of(countryCode) ?? '');
        // USA is clear, but two letters are not: RU is Spanish for the United Kingdom.
        if (!english.has(country) && !/^[a-z]{2}$/.test(country)) add([country], name);
      }
    }
  for (const [names, ...zones] of ABBREVIATIONS) {
    for (const name of names.split(' ')) index.delete(name);
    for (const zone of zones) add(names.split(' '), zone);
  }
  return index;
}

/** Cities, countries and abbreviations, folded. Built when first needed, since most runs never look up a zone. */
const zonesByName = lazily(indexNames);

function matchAmong(zones: string[]): ZoneMatch {
  const [zone] = zones;
  if (zone === undefined) return null;
  return zones.length === 1 ? { zone } : { choices: zones };
}

function zoneAtOffset(minutes: number): ZoneMatch {
  if (minutes % 60 === 0) {
    // These zones are named with the opposite sign.
    const zone = spelled(`Etc/GMT${minutes > 0 ? '-' : '+'}${Math.abs(minutes / 60)}`);
    return zone === null ? null : { zone };
  }
  const fits = (zone: string) => (season: Date) => tzOffset(zone, season) === minutes;
  const places = rawTimeZones.filter(({ rawOffsetInMinutes }) => rawOffsetInMinutes % 60 !== 0);
  const zones = places.flatMap(({ name }) => spelled(name) ?? []).filter((zone) => SEASONS.some(fits(zone)));
  // A zone that keeps this offset for only part of the year is offered, and never assumed.
  return zones.every((zone) => SEASONS.every(fits(zone))) ? matchAmong(zones) : { choices: zones };
}

/** Reads `Paris`, or `Barcelona, Spain`. A town that is not known there stands for its country. */
function zonesAt(place: string): string[] {
  const named = (name: string): string[] => [...(zonesByName().get(fold(name)) ?? [])];
  const [town = [], ...regions] = place.split(',').map(named);
  const country = regions.at(-1);
  if (!country || named(place).length > 0) return named(place);
  const both = town.filter((zone) => country.includes(zone));
  return both.length > 0 ? both : country;
}

/** The zone meant by a name, a city, a country, an abbreviation or an offset, or the several that fit. */
export function zoneNamed(typed: string): ZoneMatch {
  const compact = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/\s/g, '');
  const [, sign, hours, minutes = 0] = OFFSET.exec(compact) ?? [];
  if (sign) return zoneAtOffset((sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)));
  const zone = spelled(typed);
  // Node's own names go first, but for its abbreviations: it takes BST for Dhaka and ART for Cairo.
  if (zone !== null && compact.length > 3) return { zone };
  return matchAmong(zonesAt(typed)) ?? (zone === null ? null : { zone });
}

/** For autocomplete: what the text means as it stands, and then the zones that it could be the start of. */
export function zonesLike(typed: string): string[] {
  const match = zoneNamed(typed);
  const meant = match === null ? [] : 'zone' in match ? [match.zone] : match.choices;
  const wanted = fold(typed);
  if (/[+\d]/.test(typed)) return meant;
  const byZone = ['UTC', ...listedZones()].filter((zone) => fold(zone).includes(wanted));
  const byName = [...zonesByName()].flatMap(([name, zones]) => (name.startsWith(wanted) ? [...zones] : []));
  return [...new Set([...meant, ...byZone, ...byName])];
}

/** How to show a zone: `UTC+2` for `Etc/GMT-2`, and `Europe/Kyiv` where Node says `Europe/Kiev`. */
export function zoneLabel(zone: string): string {
  const [, sign, hours] = /^Etc\/GMT([+-])(\d+)$/.exec(zone) ?? [];
  if (sign) return `UTC${sign === '-' ? '+' : '-'}${hours}`;
  const current = rawTimeZones.find(({ group }) => group.includes(zone))?.name ?? zone;
  return current !== zone && spelled(current) === zone ? current : zone;
}
