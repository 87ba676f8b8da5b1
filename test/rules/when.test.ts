import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMoment } from '../../src/rules/schedule/when.ts';

const DAY = 86_400_000;
const at = Date.parse;
/** A Wednesday, at 15:00 in Paris. */
const NOW = at('2027-01-06T15:00+01:00');
const inParis = (typed, now = NOW) => readMoment(typed, 'Europe/Paris', now);
const winter = (wall) => at(`${wall}+01:00`);

test.each([
  'fri 20:00',
  '  FRI   20:00 ',
  'Friday at 8 pm',
  'on Fri., 8 p.m.',
  'this friday @ 20h',
  '8pm fri',
  'fri 20',
  'fri 20.00',
  'fri ２０：００',
  '8 jan 20:00',
  '8 jan 20',
  '20:00 8 jan',
  'January 8th, 2027 at 8:00 PM',
  'the 8th of January 8pm',
  'Fri 8 Jan 2027 20:00',
  'fri 08/01 20:00',
  '2027-01-08 20:00',
  '2027-01-08T20:00:00',
  '2027/1/8 8pm',
  'in 2 days at 8pm',
  'in 53 hours',
  '2027-01-08T19:00:00.000Z',
  '2027-01-08T14:00-05:00',
  '2027-01-09T00:30:00+05:30',
  '<t:1799434800:F>',
])('%j is Friday evening', async (typed) => {
  expect(await inParis(typed)).toEqual({ at: winter('2027-01-08T20:00') });
});

test.each([
  ['tomorrow 8pm', '2027-01-07T20:00'],
  ['tomorrow 12am', '2027-01-07T00:00'],
  ['tomorrow 12:30pm', '2027-01-07T12:30'],
  ['tomorrow noon', '2027-01-07T12:00'],
  ['midnight', '2027-01-07T00:00'],
  ['tonight at 8', '2027-01-06T20:00'],
  ['today 8', '2027-01-06T20:00'],
  ['in 2 hours', '2027-01-06T17:00'],
  ['in an hour', '2027-01-06T16:00'],
  ['in 1 hour 30 minutes', '2027-01-06T16:30'],
  ['in half an hour', '2027-01-06T15:30'],
  ['in 1,5h', '2027-01-06T16:30'],
  ['in 45m', '2027-01-06T15:45'],
  ['in a week', '2027-01-13T15:00'],
  ['20:00', '2027-01-06T20:00'],
  ['08:30', '2027-01-07T08:30'],
  ['15:00', '2027-01-07T15:00'],
  ['wed 20:00', '2027-01-06T20:00'],
  ['wed 14:00', '2027-01-13T14:00'],
  ['next wed 20:00', '2027-01-13T20:00'],
  ['25/01 20:00', '2027-01-25T20:00'],
  ['1/25/27 20:00', '2027-01-25T20:00'],
  ['25.1. 20:00', '2027-01-25T20:00'],
  ['02/02 20:00', '2027-02-02T20:00'],
  ['25/11 20:00', '2027-11-25T20:00'],
])('%j is %s', async (typed, wall) => expect(await inParis(typed)).toEqual({ at: winter(wall) }));

test.each([
  ['03/04 20:00', '2027-03-04T20:00+01:00', '2027-04-03T20:00+02:00'],
  ['03/04', '2027-03-04T12:00+01:00', '2027-04-03T12:00+02:00'],
  ['01/02 20:00', '2027-02-01T20:00+01:00', '2028-01-02T20:00+01:00'],
  ['fri 8', '2027-01-08T08:00+01:00', '2027-01-08T20:00+01:00'],
  ['fri 8:30', '2027-01-08T08:30+01:00', '2027-01-08T20:30+01:00'],
  ['fri midnight', '2027-01-08T00:00+01:00', '2027-01-09T00:00+01:00'],
  ['next fri 20:00', '2027-01-08T20:00+01:00', '2027-01-15T20:00+01:00'],
  // The clocks skip the first of these times, and show the second twice.
  ['28 mar 02:30', '2027-03-28T01:30+01:00', '2027-03-28T03:30+02:00'],
  ['31 oct 02:30', '2027-10-31T02:30+02:00', '2027-10-31T02:30+01:00'],
])('%j could be %s or %s', async (typed, ...readings) => {
  expect(await inParis(typed)).toEqual({ refused: 'ambiguous-time', readings: readings.map(at) });
});

test.each([
  ['today 14:00', '2027-01-06T14:00'],
  ['yesterday 8pm', '2027-01-05T20:00'],
  ['5 jan 20:00', '2027-01-05T20:00'],
  ['25/12 20:00', '2026-12-25T20:00'],
  ['2020-01-08 20:00', '2020-01-08T20:00'],
  ['2027-01-06T14:00Z', '2027-01-06T15:00'],
])('%j has passed', async (typed, wall) => {
  expect(await inParis(typed)).toEqual({ refused: 'past-time', at: winter(wall) });
});

const REFUSED = {
  'needs-time-of-day': ['fri', 'tomorrow', '25/12', 'jan 8', '8 jan 2027', '2027-01-08', '20.10'],
  'time-too-far': ['2028-01-08 20:00', 'in 60 weeks', `in ${'9'.repeat(30)} days`, '29 feb 20:00'],
  'unreadable-time': [
    '',
    'soon',
    'in 5',
    'in 2 months',
    'sexta 20:00',
    'fri 20:00 EST',
    'fri 8-9pm',
    'fri 25:00',
    'fri 20:60',
    'fri 13pm',
    'sat 8 jan 20:00',
    '31/02 20:00',
    '2027-02-30 20:00',
    '2027-02-30T20:00Z',
    'every fri 20:00',
    'fri '.repeat(1500),
  ],
};

test.each(Object.entries(REFUSED))('%s', async (refused, texts) => {
  for (const typed of texts) expect(await inParis(typed), typed).toEqual({ refused });
});

test('a change of the clocks moves days, but not hours', async () => {
  const saturday = at('2027-03-27T20:00+01:00');
  for (const typed of ['tomorrow 20:00', 'sun 8pm', '20:00', 'in 1 day', 'in 23 hours']) {
    expect(await inParis(typed, saturday), typed).toEqual({ at: at('2027-03-28T20:00+02:00') });
  }
});

test('today is the day in the zone', async () => {
  const tomorrow = (zone) => readMoment('tomorrow 20:00', zone, at('2027-01-06T10:30Z'));
  expect(await tomorrow('Pacific/Kiritimati')).toEqual({ at: at('2027-01-08T20:00+14:00') });
  expect(await tomorrow('Pacific/Pago_Pago')).toEqual({ at: at('2027-01-06T20:00-11:00') });
});

test('any moment to come is read back from its wall time and from its instant', async () => {
  const zones = ['UTC', 'America/New_York', 'America/Santiago', 'Australia/Lord_Howe', 'Asia/Kathmandu'];
  const minutes = fc.integer({ min: 1, max: (365 * DAY) / 60_000 });
  const property = fc.asyncProperty(fc.constantFrom(...zones), minutes, async (timeZone, later) => {
    const moment = new Date(NOW + later * 60_000);
    const read = await readMoment(moment.toLocaleString('sv', { timeZone }), timeZone, NOW);
    expect(read.readings ?? [read.at]).toContain(moment.getTime());
    expect(await readMoment(moment.toISOString(), timeZone, NOW)).toEqual({ at: moment.getTime() });
  });
  await fc.assert(property, { seed: 11, numRuns: 200 });
});

test('any jumble of words is refused, or is a moment within a year', async () => {
  const word = fc.constantFrom(
    ...'in next fri jan 0 8 31 2027 9999 pm 20:00 03/04 days h tonight'.split(' '),
  );
  const property = fc.asyncProperty(fc.array(word, { maxLength: 4 }), async (words) => {
    const read = await inParis(words.join(' '));
    expect('refused' in read || (read.at > NOW && read.at <= NOW + 366 * DAY)).toBe(true);
    expect([read.at ?? 0, ...(read.readings ?? [])].every(Number.isFinite)).toBe(true);
  });
  await fc.assert(property, { seed: 11, numRuns: 1000 });
});
