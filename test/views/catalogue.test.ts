import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OPTIONS } from '../../src/rules/options.ts';
import { en } from '../../src/views/locales/en.ts';
import { english } from '../../src/views/translator.ts';

const keys = Object.keys(en);
const source = ['src', 'commands']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => path.endsWith('.ts') && !path.includes('locales'))
  .map((path) => readFileSync(path, 'utf8'))
  .join('\n');

/** Keys built from a value, such as `format.${format}.title`. */
const families = [...source.matchAll(/`([\w.-]+\.)\$\{[\w.]+\}([\w.]*)`/g)].map(
  ([, before, after]) => new RegExp(`^${before}([\\w-]+)${after}$`),
);

/** The label of each choice of an option is found by the option's row. */
const choiceKeys = Object.entries(OPTIONS).flatMap(([name, { kind, choices = [] }]) =>
  (kind === 'flag' ? [true, false] : choices).map((choice) => `option.${name}.${choice}`),
);

function isUsed(key) {
  const values = families.flatMap((family) => family.exec(key)?.[1] ?? []);
  return (
    source.includes(`'${key}'`) ||
    choiceKeys.includes(key) ||
    values.some((value) => new RegExp(`'${value}'|\\b${value}[:,]`).test(source))
  );
}

test('every message is used', () => {
  expect(keys.filter((key) => !isUsed(key))).toEqual([]);
  expect(['solo.nonsense', 'refusal.no-such-thing'].filter(isUsed)).toEqual([]);
});

test('numbers are grouped from five digits, and a name is never read as a message', () => {
  expect(english('common.guesses', { guesses: 1 })).toBe('1 guess');
  expect(english('common.guesses', { guesses: 12345 })).toBe('12,345 guesses');
  expect(english('common.guesses', { guesses: 9999 })).toBe('9999 guesses');
  expect(english('solo.opening', { min: -1e9, max: 1e9 })).toContain('-1,000,000,000 and 1,000,000,000');
  expect(english('solo.title', { name: "{min} '#", min: 1 })).toBe("{min} '#'s game");
});
