import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextRun } from '../../src/rules/schedule.ts';

const MINUTE = 60_000;
const DAY = 86_400_000;
const at = Date.parse;

function runsFrom(first, repeat, zone, count) {
  const runs = [nextRun(first, repeat, zone, first - 1)];
  while (runs.length < count) runs.push(nextRun(first, repeat, zone, runs.at(-1)));
  return runs;
}

test.each([
  ['weekly', 'Europe/Paris', ['2027-03-26T20:00+01:00', '2027-04-02T20:00+02:00']],
  ['daily', 'Europe/Paris', ['2027-03-27T02:30+01:00', '2027-03-28T03:30+02:00', '2027-03-29T02:30+02:00']],
  ['daily', 'Europe/Paris', ['2027-10-30T02:30+02:00', '2027-10-31T02:30+02:00', '2027-11-01T02:30+01:00']],
  ['daily', 'Europe/Paris', ['2027-10-31T02:30+01:00', '2027-11-01T02:30+01:00']],
  ['daily', 'America/Nuuk', ['2027-03-26T23:30-02:00', '2027-03-28T00:30-01:00', '2027-03-28T23:30-01:00']],
])('%s in %s runs at %j', (repeat, zone, moments) => {
  expect(runsFrom(at(moments[0]), repeat, zone, moments.length)).toEqual(moments.map(at));
});

test('a skipped time is still to come when the wall has passed it', () => {
  const run = nextRun(at('2027-03-01T02:30+01:00'), 'daily', 'Europe/Paris', at('2027-03-28T03:10+02:00'));
  expect(run).toBe(at('2027-03-28T03:30+02:00'));
});

test('through a year, each period has one run at the same wall time, from wherever it is asked', () => {
  const zones = ['UTC', 'Europe/London', 'America/New_York', 'America/Santiago', 'Australia/Lord_Howe'];
  const property = fc.property(
    fc.constantFrom(...zones),
    fc.constantFrom(['daily', 1], ['weekly', 7]),
    fc.integer({ min: 0, max: 7 * 48 }).map((halfHours) => at('2027-01-01T00:00Z') + halfHours * 30 * MINUTE),
    fc.integer({ min: 0, max: 350 * 24 * 60 }),
    (timeZone, [repeat, days], first, minutes) => {
      const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
      const wall = (moment) => at(`${clock.format(moment).replace(' ', 'T')}Z`);
      const runs = runsFrom(first, repeat, timeZone, 364 / days);
      const lateness = runs.map((run, index) => wall(run) - wall(first) - index * days * DAY).filter(Boolean);
      expect([[], [30 * MINUTE], [60 * MINUTE]]).toContainEqual(lateness);
      const after = first + minutes * MINUTE;
      expect(nextRun(first, repeat, timeZone, after)).toBe(runs.find((run) => run > after));
    },
  );
  fc.assert(property, { seed: 11, numRuns: 40 });
});
