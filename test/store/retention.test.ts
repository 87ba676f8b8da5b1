import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../src/rules/time.ts';
import { expiredBackups, mayHold } from '../../src/store/backup/retention.ts';

const START = Date.parse('2027-01-01T03:00:00Z');
const YEAR = 365;

/** A folder, and a bot that backs up and prunes whenever it is run. */
function folder() {
  const kept = { copies: [], serial: 0, present: { id: 'a', source: 'here' } };
  return Object.assign(kept, {
    run(day, { kind = 'daily', hasPlayers = true } = {}) {
      const now = START + day * DAY;
      kept.copies.push({ ...kept.present, madeAt: now, day, serial: ++kept.serial, kind, hasPlayers });
      const expired = expiredBackups(kept.copies, kept.present, now);
      kept.copies = kept.copies.filter((copy) => !expired.includes(copy));
      return expired;
    },
    runDaily(from, to) {
      for (let day = from; day <= to; day++) kept.run(day);
    },
    days: () => kept.copies.map(({ day }) => day),
  });
}

const step = fc.record({
  wait: fc.oneof(
    { weight: 8, arbitrary: fc.constant(1) },
    { weight: 1, arbitrary: fc.integer({ min: 2, max: 60 }) },
  ),
  kind: fc.constantFrom('daily', 'daily', 'daily', 'before-upgrade'),
  hasPlayers: fc.boolean(),
});
const history = fc.array(step, { minLength: 1, maxLength: 80, size: 'max' });
const holds = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 60 });

test('the newest with players always stays, and nothing else outlives 30 days but before a recent gap', () =>
  holds(history, (steps) => {
    const backups = folder();
    const days = [];
    let newest = 0;
    for (const { wait, ...details } of steps) {
      const day = (days.at(-1) ?? 0) + wait;
      days.push(day);
      for (const copy of backups.run(day, details))
        expect(day - copy.day).toBeGreaterThan(copy.kind === 'daily' ? 7 : 29);
      if (details.hasPlayers) newest = day;
      if (newest) expect(backups.days()).toContain(newest);
      const isAfterGap = days.slice(-3).some((one, index, last) => last[index + 1] - one > 8);
      if (!isAfterGap) expect(backups.days().filter((one) => day - one >= 30 && one !== newest)).toEqual([]);
    }
  }));

test('one wrong clock, ahead or behind, costs no backup', () =>
  holds(fc.integer({ min: 1, max: 45 }), fc.constantFrom(10, 40, YEAR, -YEAR, -50 * YEAR), (days, error) => {
    const [wrong, right] = [folder(), folder()];
    for (const backups of [wrong, right]) backups.runDaily(1, days);
    expect(wrong.run(days + error)).toEqual([]);
    for (const backups of [wrong, right]) backups.runDaily(days + 1, days + 7);
    expect(wrong.days()).toEqual(right.days());
  }));

test('a marker guards just the backups that were made before it, whatever their dates', () =>
  holds(fc.array(fc.integer({ min: -YEAR, max: YEAR }), { minLength: 2 }), (days) => {
    const backups = folder();
    const half = Math.floor(days.length / 2);
    for (const day of days.slice(0, half)) backups.run(day);
    const marker = { id: 'a', serial: backups.serial };
    const earlier = [...backups.copies];
    for (const day of days.slice(half)) backups.run(day);
    for (const copy of backups.copies) expect(mayHold(copy, marker)).toBe(earlier.includes(copy));
  }));

test("an earlier database's backups go 30 days after it was replaced, and another location's never", () => {
  const backups = folder();
  backups.runDaily(1, 5);
  backups.copies.push({ ...backups.copies[0], id: 'other', source: 'there' });
  backups.present = { id: 'b', source: 'here' };
  const ids = () => [...new Set(backups.copies.map(({ id }) => id))];
  backups.runDaily(10, 39);
  expect(ids()).toEqual(['a', 'other', 'b']);
  backups.run(40);
  expect(ids()).toEqual(['other', 'b']);
});
