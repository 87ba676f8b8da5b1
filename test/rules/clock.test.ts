import { expect, test } from 'vitest';
import { NO_CARDS, reconcile, withMessage } from '../../src/rules/cards.ts';
import { deadlineFrom, newClock, readClock } from '../../src/rules/clock.ts';
import { DAY, HOUR, MINUTE } from '../../src/rules/time.ts';

const move = (isRunning) => newClock(2 * MINUTE, 2 * MINUTE, isRunning);

test.for([
  ['before its deadline', true, 2 * MINUTE - 1, 0, 'waiting'],
  ['at its deadline', true, 2 * MINUTE, 0, 'expired'],
  ['during an outage', true, DAY, null, 'waiting'],
  ['after an outage in its first moment', true, 2 * MINUTE, 1, 'interrupted'],
  ['after an outage of nearly an hour', true, HOUR, HOUR - 1, 'interrupted'],
  ['after an outage of an hour', true, HOUR, HOUR, 'abandoned'],
  ['that no card has shown', false, HOUR - 1, 0, 'waiting'],
  ['that no card has shown for an hour', false, HOUR, 0, 'abandoned'],
])('a move %s', ([, isRunning, now, playableSince, state]) => {
  expect(readClock(move(isRunning), now, playableSince)).toBe(state);
});

test('a clock that starts late gets its whole length, but a round of days gets an hour at most', () => {
  expect(deadlineFrom(move(false), 5 * MINUTE)).toBe(7 * MINUTE);
  expect(deadlineFrom(newClock(7 * DAY, 7 * DAY, false), DAY)).toBe(7 * DAY);
  expect(deadlineFrom(newClock(7 * DAY, 7 * DAY, false), 7 * DAY)).toBe(7 * DAY + HOUR);
});

test('a message that arrives for a card which has been replaced is stale at once', () => {
  const [first, second] = ['first', 'second'].map((name) => ({ name, channel: '1' }));
  const cards = withMessage(reconcile(reconcile(NO_CARDS, [first]), [second]), first, 'late');
  expect(cards).toMatchObject({
    live: [{ name: 'second', messageId: null }],
    stale: [{ messageId: 'late' }],
  });
});
