import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBlank } from '../../src/rules/input/plain-text.ts';
import { isolated } from '../../src/views/text.ts';

test.each([
  '',
  ' \n',
  '\u3164',
  '\u2800\u2800',
  '\u200b\u200d\ufeff',
  '\u115f\u1160\uffa0',
  '\u17b5',
  '\u{1d159}',
])('%j is blank', (name) => expect(isBlank(name)).toBe(true));

test.each([
  'ada',
  '.',
  'a\u3164',
  '⠁',
  'Nguyễn'.normalize('NFD'),
  '李雷',
  'श्रीं',
  'ကျော်',
  'น้ำ',
  'བསྒྲུབས',
  '👩🏽‍❤️‍👨🏻',
  '1️⃣',
  '🏴󠁧󠁢󠁳󠁣󠁴󠁿',
])('%j is an ordinary name', (name) => {
  expect(isBlank(name)).toBe(false);
  expect(isolated(name)).toBe(name);
});

test.each([
  ['ليلى', '\u2068ليلى\u2069'],
  ['ada שרה 7', '\u2068ada שרה 7\u2069'],
  ['\u2069ليلى\u2067', '\u2068ليلى\u2069'],
  ['\u202eada\u200f', 'ada'],
  ['a\r\nb\u2028c\u0085d', 'a b c d'],
  [`z${'\u0301'.repeat(30)}a`, 'z\u0301\u0301\u0301a'],
  [`ก${'\u0e49'.repeat(30)}`, `ก${'\u0e49'.repeat(5)}`],
  [`z${'\u0301\u200d'.repeat(5)}`, `z${'\u0301\u200d'.repeat(3)}\u200d\u200d`],
])('%j is shown as %j', (name, shown) => expect(isolated(name)).toBe(shown));

test('isolating twice changes nothing more', () => {
  const unit = fc.constantFrom('a', 'ل', '\u0301', '\u0e49', '\u200d', '\u202e', '\u2068', '\u2069', '\n');
  const property = fc.property(fc.string({ unit, maxLength: 32, size: 'max' }), (name) => {
    expect(isolated(isolated(name))).toBe(isolated(name));
  });
  fc.assert(property, { seed: 13 });
});
