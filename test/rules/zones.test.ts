import { expect, test } from 'vitest';
import { zoneLabel, zoneNamed, zonesLike } from '../../src/rules/zones.ts';

const spelled = (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;

test.each([
  [' america/new york', 'America/New_York'],
  ['US/Eastern', 'America/New_York'],
  ['EST', 'America/New_York'],
  ['pdt', 'America/Los_Angeles'],
  ['BST', 'Europe/London'],
  ['CEST', 'Europe/Paris'],
  ['JST', 'Asia/Tokyo'],
  ['WIB', 'Asia/Jakarta'],
  ['ART', 'America/Argentina/Buenos_Aires'],
  ['GMT', 'UTC'],
  ['GMT+0', 'UTC'],
  ['UTC+2', 'Etc/GMT-2'],
  ['gmt − 05:00', 'Etc/GMT+5'],
  ['+0100', 'Etc/GMT-1'],
  ['Etc/GMT+2', 'Etc/GMT+2'],
  ['+5:45', 'Asia/Kathmandu'],
  ['paris', 'Europe/Paris'],
  ['London', 'Europe/London'],
  ['são paulo', 'America/Sao_Paulo'],
  ['İstanbul', 'Europe/Istanbul'],
  ['lodz', 'Europe/Warsaw'],
  ['Kyiv', 'Europe/Kyiv'],
  ['Kiev', 'Europe/Kyiv'],
  ['Mumbai', 'Asia/Kolkata'],
  ['Beijing', 'Asia/Shanghai'],
  ['Japan', 'Asia/Tokyo'],
  ['Poland', 'Europe/Warsaw'],
  ['Portugal', 'Europe/Lisbon'],
  ['NZ', 'Pacific/Auckland'],
])('%j is %s', (typed, zone) => expect(zoneNamed(typed)).toEqual({ zone: spelled(zone) }));

test.each([
  ['IST', ['Asia/Kolkata', 'Europe/Dublin', 'Asia/Jerusalem']],
  ['CST', ['America/Chicago', 'America/Mexico_City', 'Asia/Shanghai']],
  ['AEST', ['Australia/Brisbane', 'Australia/Sydney']],
  ['+05:30', ['Asia/Colombo', 'Asia/Kolkata']],
  ['-2:30', ['America/St_Johns']],
])('%j could be any of %j', (typed, zones) => {
  expect(zoneNamed(typed)).toEqual({ choices: zones.map(spelled) });
  expect(zonesLike(typed).slice(0, zones.length)).toEqual(zones.map(spelled));
});

test.each(['', '?', 'Mars', 'Mars/Olympus', 'UTC+15', '+2:17', '5', 'constructor'])(
  '%j is no zone',
  (typed) => expect(zoneNamed(typed)).toBeNull(),
);

test('every zone is read back from its name and from its label', () => {
  for (const zone of [...Intl.supportedValuesOf('timeZone'), 'UTC', 'Etc/GMT-14', 'Etc/GMT+12']) {
    expect(zoneNamed(zone)).toEqual({ zone });
    expect(zoneNamed(zoneLabel(zone))).toEqual({ zone });
  }
});

test('labels are what people know', () => {
  const labels = ['Etc/GMT-2', 'Europe/Kiev', 'America/Detroit'].map(spelled).map(zoneLabel);
  expect(labels).toEqual(['UTC+2', 'Europe/Kyiv', 'America/Detroit']);
});

test('half a name suggests its zones', () => {
  expect(zonesLike('new y')).toEqual(['America/New_York']);
  expect(zonesLike('mumb')).toEqual([spelled('Asia/Kolkata')]);
  expect(zonesLike('europe/ky')).toEqual([spelled('Europe/Kyiv')]);
  expect(zonesLike('utc+2')).toEqual(['Etc/GMT-2']);
  expect(zonesLike('')[0]).toBe('UTC');
});
