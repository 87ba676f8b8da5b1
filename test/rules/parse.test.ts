import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ambiguousDuration, parseDuration } from '../../src/rules/input/duration.ts';
import { parseChatGuess, parseWhole } from '../../src/rules/input/guess.ts';

const bothWays = (text) => [parseWhole(text), parseChatGuess(text)];

test.each([
  [42, [' 42 ', '042', '+42', '４２', '٤٢', '۴۲', '४२', '๔๒', '𝟜𝟚', '\u200f42\u200e', '4️⃣2️⃣', '4️⃣ 2️⃣']],
  [42, ['42?', '42 ?!', '42.', '42...', '¿42?', '42。', '４２！', '٤٢؟', '"42"', '「42」', '42~']],
  [42, ['**42**', '*42*', '__42__', '||42||', '`42`', '```\n42\n```', '# 42', '-# 42', '***42?***']],
  [42, ['42 🙏', '42🙏🏽', '🤞 42 🤞', '42 ❤️‍🔥', '42 🇫🇷', '42 <:pray:123456789012345678>', '42 :pray:']],
  [
    3000,
    ['3,000', '3.000', '3 000', '3\u202f000', "3'000", '3’000', '٣٬٠٠٠', '3k', '3 K', '3к', '3千', '**3k**?'],
  ],
  [100_000, ['1,00,000', '100.000', '10万', '10만']],
  [1100, ['1.1k', '1,1k', '1.10k']],
  [-5, ['-5', '−5', '－５', '**-5**', '➖5️⃣']],
  [-1e6, ['-1,000,000']],
  [10, ['🔟', '🔟?']],
  [0, ['-0']],
  [Number.MAX_VALUE, ['9'.repeat(400)]],
])('%d is read from %j', (value, texts) => {
  for (const text of texts) expect(bothWays(text), text).toEqual([value, value]);
});

test.each([
  ['+1', 1],
  ['2m', 2e6],
  ['1.5M', 1.5e6],
  ['#1', 1],
  ['8)', 8],
  ['(42)', 42],
  ['* 5', 5],
  ['~~7~~', 7],
])('%j is %d in a form, and only talk in chat', (text, value) => {
  expect(bothWays(text)).toEqual([value, Number.NaN]);
});

test.each([
  ['words', ['', ' ', '-', '42abc', 'I am 42', 'Infinity', '5km', '5 min', '1st', 'o7', 'k']],
  [
    'other numbers',
    ['4.5', '1,5', '.5', '1e3', '0x10', '4²', '½', '--5', '1.500k', '100%', '$5', '5€', '2+2'],
  ],
  ['bad grouping', ['1,000 000', '1.000,000', '0,500', '1,0000', '1.00.000']],
  ['two numbers', ['4 2', '4\n2', '4🙏2', '4, 2', '1-10', '10/10', '4 🔟', '🔟 4', '42 4️⃣']],
  ['mentions', ['<@123456789012345678>', '<#123456789012345678>', '<@123456789012345678> 42', '@42']],
  ['times and dates', ['20:00', '8pm', '20h', '25.12.', '25.12.2026', '2027-01-08', '<t:1799434800:R>']],
  ['lists and quotes', ['1. milk', '1. 42', '- 5', '• 5', '> 42']],
  [
    'faces',
    ['<:pray:123456789012345678>', '<a:42:123456789012345678>', ':100:', '💯', '<3', ':3', '0_0', '3:'],
  ],
])('%s are not guesses', (_kind, texts) => {
  for (const text of texts) expect(bothWays(text), text).toEqual([Number.NaN, Number.NaN]);
});

test('a number is read back as any country writes it, in any digits', () => {
  const locales = 'en en-IN de de-CH fr es pt-BR pl tr ru id sv ar-EG fa he bn mr my ne'.split(' ');
  const systems = Intl.supportedValuesOf('numberingSystem').filter((system) => system !== 'hanidec');
  const property = fc.property(
    fc.constantFrom(...locales),
    fc.option(fc.constantFrom(...systems), { nil: undefined, freq: 2 }),
    fc.integer(),
    (locale, numberingSystem, value) => {
      const text = value.toLocaleString(locale, { numberingSystem });
      expect(bothWays(text), text).toEqual([value, value]);
    },
  );
  fc.assert(property, { seed: 13, numRuns: 500 });
});

test.each([
  [90, ['90s', '90 secs', '1m30', '1.5', '1 minute and 30 seconds']],
  [1800, ['30', '٣٠', '30m', '30min', '30 mins.', '.5h', 'half an hour', '３０分', '30 минут', '30 dakika']],
  [3600, ['an hour', '1 hr', '1 Std.', '1시간', '1 jam']],
  [
    5400,
    [
      '1h30m',
      ' 1H  30M ',
      '1h30',
      '1 h 30',
      '1.5h',
      '1,5h',
      '1 hour 30 minutes',
      '1 hour, 30 min',
      '1時間30分',
    ],
  ],
  [604_800, ['7d', '7 days', '1w', 'a week', '6d 24h', '7 Tage', '7 días', '7 dni', '7天']],
  [2_592_000, ['30d', '1mo', '1 MONTH', 'a month', '1 Monat', '1 mes', '1 mois', '1ヶ月', '1달']],
])('%i seconds are read from %j', (seconds, texts) => {
  for (const text of texts) expect(parseDuration(text), text).toBe(seconds * 1000);
});

test.each([
  'soon',
  '',
  '-5m',
  '5m1h',
  '1h1h',
  'm',
  '1:30',
  '1h90',
  '1d12',
  '1,000s',
  '5ms',
  '2j',
  '1d 1mo',
  '1 30',
  '1e3',
  '5m ago',
])('%j is not a duration', (text) => expect(parseDuration(text)).toBeNaN());

test.each([
  ['1M', 1],
  [' 2 M ', 2],
  ['1,5M', 1.5],
  ['３Ｍ', 3],
])('%j could be minutes or months', (text, count) => {
  expect(ambiguousDuration(text)).toEqual([count * 60_000, count * 2_592_000_000]);
  expect(parseDuration(text)).toBeNaN();
});

test.each(['1m', '1H30M', '1M30S', '1M30', '1MIN', '1MO', 'M', '-1M'])('%j has no second length', (text) => {
  expect(ambiguousDuration(text)).toBeNull();
});

test("no language's word for a unit is taken for another unit", () => {
  const seconds = { month: 2_592_000, week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };
  for (const language of 'en es pt-BR fr de pl tr ru id ja ko zh-CN'.split(' ')) {
    for (const [unit, length] of Object.entries(seconds)) {
      for (const unitDisplay of ['long', 'short']) {
        const text = (22).toLocaleString(language, { style: 'unit', unit, unitDisplay });
        // Two languages share each of these.
        if (/\s(j|hr|m\.)$/.test(text)) continue;
        expect(parseDuration(text), `${language} ${text}`).toBe(22 * length * 1000);
      }
    }
  }
});
