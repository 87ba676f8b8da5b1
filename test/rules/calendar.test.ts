import fc from 'fast-check';
import { expect, test } from 'vitest';
import { moveToZone, nextDayAt, todayOn } from '../../src/rules/calendar.ts';

const HOUR = 3_600_000;
const at = Date.parse;
const inZone = (zone) => ({ zone, pinned: null });

test.each([
  ['America/New_York', '2027-03-14T05:00:00Z', 23],
  ['America/New_York', '2027-11-07T04:00:00Z', 25],
  ['Australia/Lord_Howe', '2027-10-02T13:30:00Z', 23.5],
  // Here the clocks change at midnight, so the day has no 00:00.
  ['America/Santiago', '2027-09-05T04:00:00Z', 23],
  ['UTC', '2027-01-01T00:00:00Z', 24],
])('in %s, the day that begins at %s lasts %d hours', (zone, start, hours) => {
  const calendar = inZone(zone);
  expect(nextDayAt(calendar, at(start) - 1)).toBe(at(start));
  expect(nextDayAt(calendar, at(start))).toBe(at(start) + hours * HOUR);
  expect(todayOn(calendar, at(start)).day).toBe(todayOn(calendar, at(start) - 1).day + 1);
});

test('weeks turn on Monday and months on the first, in the zone', () => {
  const tokyo = (time) => todayOn(inZone('Asia/Tokyo'), at(time));
  const [sunday, monday] = [tokyo('2027-01-31T14:59:59Z'), tokyo('2027-01-31T15:00:00Z')];
  expect(monday).toEqual({
    day: sunday.day + 1,
    week: sunday.week + 1,
    month: sunday.month + 1,
    date: '2027-02-01',
  });
  expect(tokyo('2027-02-07T14:59:59Z').week).toBe(monday.week);
});

test('through any changes of zone, days come in order, none is skipped, and none has under twelve hours', () => {
  const zone = fc.constantFrom(
    'UTC',
    'Pacific/Kiritimati',
    'Pacific/Pago_Pago',
    'Asia/Kathmandu',
    'Europe/Paris',
  );
  const property = fc.property(
    fc.array(fc.tuple(zone, fc.integer({ min: 0, max: 12 })), { maxLength: 12 }),
    (changes) => {
      let [calendar, now] = [inZone('UTC'), at('2027-03-25T00:00:00Z')];
      let [day, began] = [todayOn(calendar, now).day, now];
      for (const [next, hoursLater] of changes) {
        calendar = moveToZone(calendar, next, now);
        expect(todayOn(calendar, now).day).toBe(day);
        const end = nextDayAt(calendar, now);
        expect(todayOn(calendar, end).day).toBe(day + 1);
        expect(end - began).toBeGreaterThanOrEqual(12 * HOUR);
        now += hoursLater * HOUR;
        if (now >= end) [day, began] = [day + 1, end];
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test('moving there and back does not lengthen the day', () => {
  const now = at('2027-03-10T12:00:00Z');
  const back = moveToZone(moveToZone(inZone('UTC'), 'Asia/Tokyo', now), 'UTC', now);
  expect(nextDayAt(back, now)).toBe(at('2027-03-11T00:00:00Z'));
});
