import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMoment, writeMoment, writeWhen } from '../../src/rules/when/when.ts';

const DAY = 86_400_000;
const at = Date.parse;
/** A Wednesday, at 15:00 in Paris. */
const NOW = at('2027-01-06T15:00+01:00');
const inParis = (typed, now = NOW) => readMoment(typed, { zone: 'Europe/Paris', locale: 'en-GB' }, now);
const once = (moment) => ({ at: moment, zone: null, repeat: null });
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
  expect(await inParis(typed)).toEqual(once(winter('2027-01-08T20:00')));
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
])('%j is %s', async (typed, wall) => expect(await inParis(typed)).toEqual(once(winter(wall))));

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
    'fri 8-9pm',
    'fri 25:00',
    'fri 20:60',
    'fri 13pm',
    'sat 8 jan 20:00',
    '31/02 20:00',
    '2027-02-30 20:00',
    '2027-02-30T20:00Z',
    'fri '.repeat(1500),
  ],
};

test.each(Object.entries(REFUSED))('%s', async (refused, texts) => {
  for (const typed of texts) expect(await inParis(typed), typed).toEqual({ refused });
});

test('a change of the clocks moves days, but not hours', async () => {
  const saturday = at('2027-03-27T20:00+01:00');
  for (const typed of ['tomorrow 20:00', 'sun 8pm', '20:00', 'in 1 day', 'in 23 hours']) {
    expect(await inParis(typed, saturday), typed).toEqual(once(at('2027-03-28T20:00+02:00')));
  }
});

test('today is the day in the zone', async () => {
  const tomorrow = (zone) => readMoment('tomorrow 20:00', { zone, locale: 'en-GB' }, at('2027-01-06T10:30Z'));
  expect(await tomorrow('Pacific/Kiritimati')).toEqual(once(at('2027-01-08T20:00+14:00')));
  expect(await tomorrow('Pacific/Pago_Pago')).toEqual(once(at('2027-01-06T20:00-11:00')));
});

test('any moment to come is read back from its wall time and from its instant', async () => {
  const zones = ['UTC', 'America/New_York', 'America/Santiago', 'Australia/Lord_Howe', 'Asia/Kathmandu'];
  const minutes = fc.integer({ min: 1, max: (365 * DAY) / 60_000 });
  const property = fc.asyncProperty(fc.constantFrom(...zones), minutes, async (timeZone, later) => {
    const moment = new Date(NOW + later * 60_000);
    const reader = { zone: timeZone, locale: 'en-US' };
    const read = await readMoment(moment.toLocaleString('sv', { timeZone }), reader, NOW);
    expect(read.readings ?? [read.at]).toContain(moment.getTime());
    expect(await readMoment(moment.toISOString(), reader, NOW)).toEqual(once(moment.getTime()));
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

/** A Wednesday, at 08:00 in New York. */
const MARCH = at('2027-03-24T08:00-04:00');
const inNewYork = (typed, locale = 'en-US') => readMoment(typed, { zone: 'America/New_York', locale }, MARCH);
const summer = (wall) => at(`2027-${wall}-04:00`);
const either = (...readings) => ({ refused: 'ambiguous-time', readings });

test.each([
  ['fri 8pm ET', '20:00-04:00', 'America/New_York'],
  ['fri 8pm (PT)', '20:00-07:00', 'America/Los_Angeles'],
  ['fri 8pm pacific time', '20:00-07:00', 'America/Los_Angeles'],
  ['fri 20:00 UTC', '20:00Z', 'UTC'],
  ['fri 20:00 CET', '20:00+01:00', 'Europe/Paris'],
  ['fri 20:00 UTC+2', '20:00+02:00', 'Etc/GMT-2'],
  ['fri 20:00 GMT -3', '20:00-03:00', 'Etc/GMT+3'],
  ['fri 20:00 UTC+5:30', '20:00+05:30', expect.stringMatching(/^Asia/)],
  ['2027-03-26 20:00 Europe/Paris', '20:00+01:00', 'Europe/Paris'],
  ['8pm friday Sao Paulo time', '20:00-03:00', 'America/Sao_Paulo'],
])('%j is read in the zone that it names', (typed, time, zone) => {
  expect(inNewYork(typed)).toEqual({ at: at(`2027-03-26T${time}`), zone, repeat: null });
});

test("a name that several zones share is not guessed at, unless one is the reader's", () => {
  expect(inNewYork('fri 8pm MST')).toEqual(
    either(at('2027-03-26T20:00-06:00'), at('2027-03-26T20:00-07:00')),
  );
  expect(inParis('fri 8pm MST').refused).toBe('ambiguous-zone');
  expect(inNewYork('today 5pm IST').refused).toBe('ambiguous-zone');
  expect(readMoment('fri 8pm CST', { zone: 'America/Chicago', locale: 'en-US' }, MARCH).zone).toBe(
    'America/Chicago',
  );
});

test.each([
  ['en-US', '30m', '03-24T08:30'],
  ['en-US', '2 hours', '03-24T10:00'],
  ['en-US', '2d', '03-26T08:00'],
  ['en-US', 'in 30M', '03-24T08:30'],
  ['en-US', 'fri 8h', '03-26T08:00'],
  ['fr', 'demain 20 heures 30', '03-25T20:30'],
  ['es-ES', 'en 2 días a las 20 hrs', '03-26T20:00'],
  ['fr', '8h', '03-25T08:00'],
  ['en-US', 'fri 6p', '03-26T18:00'],
  ['en-US', 'fri 6:30a', '03-26T06:30'],
  ['en-US', 'fri 09:30', '03-26T09:30'],
  ['en-US', 'friday evening at 8', '03-26T20:00'],
  ['en-US', '2027-03-26 10:30', '03-26T10:30'],
  ['en-GB', 'fri 10:30', '03-26T10:30'],
  ['de', '04.05.2027 20:00', '05-04T20:00'],
  ['ru', '4.5 20:00', '05-04T20:00'],
  ['en-US', '10.25.2027 20:00', '10-25T20:00'],
  ['de', 'morgen 20 Uhr', '03-25T20:00'],
  ['de', 'übermorgen 20.10 Uhr', '03-26T20:10'],
  ['es-ES', 'mar 20:00', '03-30T20:00'],
  ['es-ES', 'mar 30 mar 20:00', '03-30T20:00'],
  ['es-ES', 'mañana a las 9 de la mañana', '03-25T09:00'],
  ['ja', '明日午後8時半', '03-25T20:30'],
  ['ko', '내일 20시 15분', '03-25T20:15'],
])('from %s, %j is %s', (locale, typed, wall) =>
  expect(inNewYork(typed, locale)).toEqual(once(summer(wall))),
);

test.each([
  ['en-US', '8h', '03-24T16:00', '03-25T08:00'],
  ['en-GB', '1h30', '03-24T09:30', '03-25T01:30'],
  ['es-ES', '2 horas', '03-24T10:00', '03-25T02:00'],
  ['en-US', 'in 1M', '03-24T08:01', '04-23T08:00'],
  ['en-US', 'fri 10:30', '03-26T10:30', '03-26T22:30'],
  ['en-US', '04.05.2027 20:00', '04-05T20:00', '05-04T20:00'],
  ['de', '04/05/2027 20:00', '04-05T20:00', '05-04T20:00'],
  ['fr', 'vendredi prochain 20h', '03-26T20:00', '04-02T20:00'],
  ['pl', '20:00 pt', '03-24T23:00', '03-26T20:00'],
])('from %s, %j could be %s or %s', (locale, typed, ...walls) => {
  expect(inNewYork(typed, locale)).toEqual(either(...walls.map(summer)));
});

test('a date with dots that has passed is not turned round', () => {
  expect(inNewYork('12.03.2027 20:00', 'de')).toEqual({
    refused: 'past-time',
    at: at('2027-03-12T20:00-05:00'),
  });
});

test.each([
  ['de', 'am Freitag um 20 Uhr', 'Fr., 26. März 2027, 20:00', 'Freitag 8 Uhr abends', 'in 60 Stunden'],
  ['es-419', 'el viernes a las 8 p. m.', '26 de marzo de 2027 20:00', 'pasado manana 20:00'],
  ['pt-BR', 'sexta 20:00', 'sexta-feira às 20h', 'na sexta às 8 da noite', 'daqui a 60 horas'],
  ['fr', 'vendredi à 20h', 'le 26 mars à 20 heures', 'après-demain 20h00', 'dans 2 jours à 20h'],
  ['pl', 'w piątek o 20:00', '26 marca 20:00', 'pt 20:00', 'za 60 godzin'],
  ['tr', 'Cuma saat 20:00', '26 Mart 2027 Cuma 20.00', 'cuma akşam 8', "cuma 20:00'de", '60 saat sonra'],
  ['ru', 'в пятницу в 20:00', '26 марта 2027 г. в 20:00', 'пт 8 вечера', 'через 60 часов'],
  ['id', 'hari Jumat pukul 20.00', 'lusa jam 8 malam', '60 jam lagi'],
  ['ja', '金曜20時', '2027年3月26日(金) 20:00', '金曜日の午後8時', '60時間後'],
  ['ko', '금요일 오후 8시에', '3월 26일 20:00', '60시간 후'],
  ['zh-CN', '周五晚上8点', '3月26日星期五 20:00', '后天20点', '60小时后'],
  ['nl', 'vrijdag 20:00', '26 maart 20:00', 'over 60 uur'],
  ['not a locale'],
])('%s has its own words for Friday evening, and the English ones', (locale, ...texts) => {
  for (const typed of [...texts, 'fri 8pm']) {
    expect(inNewYork(typed, locale), typed).toEqual(once(summer('03-26T20:00')));
  }
});

test.each([
  ['en-US', 'every friday 8pm', 'every day at 8pm'],
  ['en-US', 'Fridays at 8pm', '8pm daily'],
  ['en-US', 'every week on fri 8pm', 'every evening at 8'],
  ['de', 'freitags 20 Uhr', 'jeden Tag um 20 Uhr'],
  ['es-ES', 'los viernes a las 20:00', 'todos los días 20:00'],
  ['pt-BR', 'toda sexta 20h', 'todo dia às 20h'],
  ['fr', 'tous les vendredis à 20h', 'chaque jour à 20h'],
  ['pl', 'w każdy piątek o 20', 'codziennie o 20'],
  ['tr', 'her cuma 20:00', 'her gün 20:00'],
  ['ru', 'каждую пятницу в 20:00', 'каждый день в 20:00'],
  ['id', 'setiap hari Jumat 20.00', 'setiap hari jam 20.00'],
  ['ja', '毎週金曜日20時', '毎日20時'],
  ['ko', '매주 금요일 20시', '매일 20시'],
  ['zh-CN', '每周五20点', '每天20点'],
])('from %s, %j is weekly and %j is daily', (locale, weekly, daily) => {
  expect(inNewYork(weekly, locale)).toEqual({ at: summer('03-26T20:00'), zone: null, repeat: 'weekly' });
  expect(inNewYork(daily, locale)).toEqual({ at: summer('03-24T20:00'), zone: null, repeat: 'daily' });
});

test.each([
  ['en-US', 'in 4² hours', 'in 1½ hours', 'fri ⑧pm', '2 months', '2000 hrs', 'ET', 'daily'],
  ['en-US', 'every 2 hours', 'every other friday 8pm', 'every 8 may 8pm', 'every mon fri 8pm'],
  ['en-US', 'fri 8 - 9', 'fri 08:00 -10:00', 'fri 8pm nice', 'sat 8pm easter', 'fri 8pm XYZ'],
  ['en-US', 'Saturday, 2027-03-26 20:00 · America/New_York'],
  ['de', 'Freitag 20:00 mit', 'Freitag halb 8', 'in 2 Monaten'],
  ['es-ES', 'viernes 12 de la noche'],
  ['ja', '26日', '3月'],
])('from %s, nothing is made of %j and its like', (locale, ...texts) => {
  for (const typed of texts)
    expect(inNewYork(typed, locale).refused, typed).toMatch(/^(unreadable|needs)-time/);
});

test('each moment of an hour that the clocks show twice can be chosen', () => {
  const berlin = { zone: 'Europe/Berlin', locale: 'de' };
  const { readings } = readMoment('2027-10-31 02:30', berlin, MARCH);
  expect(readings.map((moment) => writeWhen(moment, berlin.zone))).toEqual([
    '2027-10-31 02:30+02:00',
    '2027-10-31 02:30+01:00',
  ]);
  expect(writeWhen(at('2027-10-31T03:30+01:00'), berlin.zone)).toBe('2027-10-31 03:30');
});

test('a label keeps its zone for a reader in another', () => {
  const moment = at('2027-10-31T02:30+01:00');
  const label = writeMoment(moment, 'Europe/Berlin', 'de');
  expect(label).toBe('Sonntag, 2027-10-31 02:30+01:00 · Europe/Berlin');
  expect(inNewYork(label, 'de')).toEqual({ at: moment, zone: 'Europe/Berlin', repeat: null });
});

test('a label and a short form are read back exactly, in any locale', () => {
  const locales =
    'en-US en-GB de es-ES es-419 pt-BR fr pl tr ru id ja ko zh-CN zh-TW th vi hi el uk ar'.split(' ');
  const nearChange = (zone, change) =>
    fc.tuple(
      fc.constant(zone),
      fc.integer({ min: -6, max: 6 }).map((quarters) => at(change) + quarters * 900_000),
    );
  const zonedMoment = fc.oneof(
    fc.tuple(
      fc.constantFrom('UTC', 'Etc/GMT-2', ...Intl.supportedValuesOf('timeZone')),
      fc.integer({ min: 1, max: 365 * DAY }).map((later) => NOW + later),
    ),
    nearChange('Europe/Berlin', '2027-03-28T01:00Z'),
    nearChange('America/St_Johns', '2027-11-07T04:30Z'),
    nearChange('Australia/Lord_Howe', '2027-04-03T15:00Z'),
  );
  const property = fc.property(zonedMoment, fc.constantFrom(...locales), ([zone, moment], locale) => {
    for (const text of [writeMoment(moment, zone, locale), writeWhen(moment, zone)]) {
      expect(text.length).toBeLessThanOrEqual(100);
      expect(readMoment(text, { zone, locale }, NOW), text).toEqual(once(moment));
    }
  });
  fc.assert(property, { seed: 11, numRuns: 400 });
});

test('a label keeps its repeat, in any locale', () => {
  const moment = summer('03-26T20:00');
  for (const locale of 'en-US de es-419 pt-BR fr pl tr ru id ja ko zh-CN th ar'.split(' '))
    for (const repeat of ['daily', 'weekly']) {
      const label = writeMoment(moment, 'America/New_York', locale, repeat);
      expect(inNewYork(label, locale), label).toEqual({ at: moment, zone: null, repeat });
    }
});
