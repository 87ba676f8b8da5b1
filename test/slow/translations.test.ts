// Run this file to check a translation: npx vitest run test/slow/translations.test.ts
import { readdirSync } from 'node:fs';
import { Locale } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { registry } from '../../commands/index.ts';
import { definitionOf, withLocalizations } from '../../src/discord/connection/commands.ts';
import { parseChatGuess, parseWhole } from '../../src/rules/input/guess.ts';
import { definitionLength } from '../../src/sandbox/loopback/limits.ts';
import { createFormats } from '../../src/views/formats.ts';
import { LANGUAGES, languageOf } from '../../src/views/languages.ts';
import { createTranslator, untappableMention } from '../../src/views/translator.ts';
import { catalogueFaults } from '../support/catalogue-faults.ts';

const definitions = registry.commands.map((command) => definitionOf(command, true));

const partsOf = (part) => [part, ...[...(part.options ?? []), ...(part.choices ?? [])].flatMap(partsOf)];

/** The descriptions and choices of one command, each with its key. */
function pickerWords(definition, language) {
  const t = createTranslator(untappableMention, language);
  return partsOf(definition)
    .filter(({ words }) => words)
    .map(({ words }) => ({ key: words((key) => key), length: words(t).length }));
}

/** Printed whole, since a difference of two long lists is cut short. */
function expectNone(faults) {
  if (faults.length > 0) expect.fail(`\n${[...new Set(faults)].join('\n')}`);
}

describe.each(Object.keys(LANGUAGES))('%s', (language) => {
  test('has every message, with its arguments and plurals, within its limits', () => {
    expectNone(catalogueFaults(language, LANGUAGES[language].read()));
  });

  test("fits Discord's command picker", () => {
    const tooLong = definitions
      .flatMap((one) => pickerWords(one, language))
      .filter(({ length }) => length > 100);
    expectNone(
      tooLong.map(
        ({ key, length }) => `${language}: ${key} has ${length} characters, and the picker takes 100`,
      ),
    );
  });

  test("is the language of one of Discord's locales", () => {
    expect(Object.values(Locale).map(languageOf)).toContain(language);
  });
});

test('every file of translations is in the list of languages', () => {
  const files = readdirSync('src/views/locales').map((file) => file.replace(/\.\w+$/, ''));
  expect(files.sort()).toEqual(Object.keys(LANGUAGES).sort());
});

test.each(withLocalizations(definitions))(
  '/$name fits 8,000 characters, each part at its longest',
  (command) => {
    const definition = definitions.find(({ name }) => name === command.name);
    const totals = Object.keys(LANGUAGES).map(
      (language) =>
        `${language} ${pickerWords(definition, language).reduce((sum, { length }) => sum + length, 0)}`,
    );
    const advice = `shorten its descriptions in the longest of these languages: ${totals.join(', ')}`;
    expect(definitionLength(command), advice).toBeLessThanOrEqual(8000);
  },
);

test.each(Object.values(Locale))('a number as %s writes it can be typed back', (locale) => {
  const { number } = createFormats(locale);
  expect(number(9999)).toBe('9999');
  expect(number(10_000)).toMatch(/^10\D000$/);
  for (const value of [-5, 12_345, -999_999, 1_000_000_000])
    expect([parseWhole(number(value)), parseChatGuess(number(value))]).toEqual([value, value]);
});

test.each([
  ['de', 'button.join', undefined, 'is missing'],
  ['de', 'button.joyn', 'Mitmachen', 'is not a key of the English'],
  ['de', 'button.join', 'x'.repeat(81), "a button's label holds 80"],
  ['de', 'guess.stillOpen', '{min, number', 'is not a valid ICU message'],
  ['de', 'guess.stillOpen', '{min} bis {max, number}', 'lacks {min} as a number'],
  ['de', 'round.over', '{secret, number}', 'has {secret} as a number'],
  ['de', 'guess.missed', '{guess, number} {hint, select, other {falsch}}', 'a select of high, other'],
  ['de', 'refusal.one-number', '`min` und `Max`', 'lacks `max`'],
  ['de', 'standings.champion', '**{name} gewinnt', 'does not close it'],
  ['de', 'solo.practice', 'x'.repeat(40), 'has room for 33'],
  ['de', 'review.chart.key', 'W'.repeat(50), 'too wide for its picture'],
  ['fr', 'stats.title', "Stats d'{name}", 'write ’'],
  ['ja', 'common.guesses', '{guesses, plural, one {#回} other {#回}}', 'this language has only other'],
  [
    'pl',
    'common.guesses',
    '{guesses, plural, one {# próba} other {# prób}}',
    'lacks the plural branch "few"',
  ],
  ['ru', 'common.guesses', '{guesses, plural, one {раз} few {#} many {#} other {#}}', 'when it is 21'],
])('the checks find in %s that %s as %j %s', (language, key, text, cause) => {
  const faults = catalogueFaults(language, { [key]: text });
  expect(faults.filter((fault) => fault.startsWith(`${language}: ${key} `)).join('\n')).toContain(cause);
});
