import { expect, test } from 'vitest';
import { parseDuration, parseWhole } from '../../src/rules/parse.ts';

test.each([
  [' 42 ', 42],
  ['+42', 42],
  ['007', 7],
  ['1,000', 1000],
  ['1 000', 1000],
  ['1\u202f000', 1000],
  ['−5', -5],
  ['４２', 42],
  ['－５', -5],
  ['-1,000,000', -1e6],
  ['-0', 0],
  ['9'.repeat(400), Number.MAX_VALUE],
])('%j is %d', (text, value) => expect(parseWhole(text)).toBe(value));

test.each([
  '42abc',
  '4.5',
  '1,5',
  '1e3',
  '0x10',
  '',
  ' ',
  '-',
  '4²',
  '1,000 000',
  '0,500',
  '1,0000',
  '4 2',
  '--5',
  'Infinity',
])('%j is not a whole number', (text) => expect(parseWhole(text)).toBeNaN());

test.each([
  ['90s', 90],
  ['5m', 300],
  ['2h', 7200],
  ['7d', 604_800],
  ['1h30m', 5400],
  [' 1H 30M ', 5400],
  ['15', 900],
])('%j lasts %i seconds', (text, seconds) => expect(parseDuration(text)).toBe(seconds * 1000));

test.each(['soon', '', '1.5h', '-5m', '5m1h', '1h30', 'm'])('%j is not a duration', (text) =>
  expect(parseDuration(text)).toBeNaN(),
);
