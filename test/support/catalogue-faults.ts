import { IntlMessageFormat } from 'intl-messageformat';
import { en } from '../../src/views/locales/en.ts';
import { emsOfWords } from '../../src/views/pictures/svg.ts';

const TYPES = { argument: 1, number: 2, select: 5, plural: 6 };
const KINDS = { 1: 'text', 2: 'a number', 5: 'a select', 6: 'a number' };
/** Between them, these take every plural branch, and the last is as long as a number gets. */
const NUMBERS = [0, 1, 2, 5, 21, 1_000_000_000, -1_000_000_000];
const COUNTS = Array.from({ length: 200 }, (_, count) => count);
/** As long as a command's link, and longer than a name. */
const LONG_TEXT = 'x'.repeat(50);
/** A longer caption would be drawn too small for a phone. */
const WIDEST_CAPTION = 36;

const LIMITS = [
  [
    /^form\.(title|number|min|max|lives|custom\.title)$|^panel\.(add\.|zoneFirst)|^term\.(?!line)/,
    45,
    "a form's title or label",
  ],
  [/^button\.|^board\.period\.all$/, 80, "a button's label"],
  [/^form\.(exit|about)\./, 100, "a form's description"],
  [/^help\.more|^panel\.(choose|reroll)$|^duel\.chooseMember$|^stats\.someoneElse$/, 100, 'a menu'],
  [/^command\./, 100, "a command's description"],
  [/\.(title|\w+Title|heading|table)$/, 200, "its part of an embed's title"],
  [/\.alt$/, 1024, "a picture's alt text"],
];

const TRANSLATED_KEYS = Object.keys(en).filter((key) => !key.startsWith('terminal.'));

const compile = (text, language) => new IntlMessageFormat(text, language, undefined, { ignoreTag: true });

const partsOf = (ast) =>
  ast.flatMap((part) => [part, ...Object.values(part.options ?? {}).flatMap(({ value }) => partsOf(value))]);

const argumentsIn = (message) => partsOf(message.getAst()).filter(({ type }) => type in KINDS);

const branchesOf = ({ options }) => Object.keys(options).sort().join(', ');

const signatureOf = (part) =>
  `{${part.value}} as ${KINDS[part.type]}${part.type === TYPES.select ? ` of ${branchesOf(part)}` : ''}`;

const without = (some, others) => [...new Set(some)].filter((one) => !others.includes(one));

/** Every choice of the selects, with each number in turn taking each value while the others stay at `usual`. */
function casesOf(parts, usual) {
  let cases = [
    Object.fromEntries(parts.map(({ type, value }) => [value, type === TYPES.argument ? LONG_TEXT : usual])),
  ];
  for (const { value: name, options } of parts.filter(({ type }) => type === TYPES.select))
    cases = cases.flatMap((values) => Object.keys(options).map((branch) => ({ ...values, [name]: branch })));
  const numbers = parts.filter(({ type }) => KINDS[type] === 'a number').map(({ value }) => value);
  const varied = numbers.flatMap((name) =>
    NUMBERS.flatMap((number) =>
      cases.map((values) => ({ values: { ...values, [name]: number }, name, number })),
    ),
  );
  return [...cases.map((values) => ({ values })), ...varied];
}

const longestOf = (message, parts) =>
  Math.max(...casesOf(parts, NUMBERS.at(-1)).map(({ values }) => message.format(values).length));

function* argumentFaults(parts, wanted) {
  const has = parts.map(signatureOf);
  const needs = wanted.map(signatureOf);
  for (const missing of without(needs, has)) yield `lacks ${missing}`;
  for (const extra of without(has, needs)) yield `has ${extra}, which the English does not`;
}

function* pluralFaults(parts, language, english) {
  const rules = new Intl.PluralRules(language);
  const known = rules.resolvedOptions().pluralCategories;
  for (const { value: name, options } of parts.filter(({ type }) => type === TYPES.plural)) {
    const branches = Object.keys(options).filter((branch) => !branch.startsWith('='));
    const needed = COUNTS.filter((count) => !options[`=${count}`]).map((count) => rules.select(count));
    for (const branch of without(branches, known))
      yield `{${name}} has the plural branch "${branch}", but this language has only ${known.join(', ')}`;
    // Where the English needs no categories either, the plural only singles out a number, as in "spot on".
    if (branches.length === 1 && !/\bone \{/.test(english)) continue;
    for (const branch of without(needed, branches)) yield `{${name}} lacks the plural branch "${branch}"`;
  }
}

function* textFaults(message, english, wanted) {
  for (const { values, name, number } of casesOf(wanted, 777)) {
    const text = message.format(values);
    const shows = (shown) => new RegExp(`(?<!\\d)${number}(?!\\d)`).test(shown);
    if (text.trim() === '') yield 'is empty';
    if (/[{}]/.test(text)) yield "shows a brace: write ’ in place of ' before an argument";
    if (text.split('**').length % 2 === 0) yield 'opens bold with ** and does not close it';
    if (number === 21 && shows(english.format(values)) && !shows(text))
      yield `does not show {${name}} when it is ${number}: that branch needs #`;
  }
}

function* markupFaults(text, english) {
  const fixedIn = (source) => source.match(/`[^`]+`|\]\(\{\w+\}\)/g) ?? [];
  for (const fixed of without(fixedIn(english), fixedIn(text)))
    yield `lacks ${fixed}, which must stay as it is`;
}

function* lengthFaults(key, message, english, wanted) {
  const longest = longestOf(message, wanted);
  const inEnglish = longestOf(english, wanted);
  const [, most, what] = LIMITS.find(([keys]) => keys.test(key)) ?? [];
  if (longest > most) yield `may be ${longest} characters long, and ${what} holds ${most}`;
  // Many lines share one message, which the pseudo-language shows to have room for them at this length.
  const room = Math.max(2 * inEnglish, inEnglish + 25);
  if (longest > room) yield `may be ${longest} characters long, and its message has room for ${room}`;
  if (key === 'form.numberBetween' && message.format({ min: 1, max: 10_000 }).length > 45)
    yield "is longer than the 45 characters of a form's label, for 1 to 10,000";
  if (
    /\.chart\.(heading|\w*key)$/i.test(key) &&
    emsOfWords(message.format({ secret: 1000 })) > WIDEST_CAPTION
  )
    yield 'is too wide for its picture: keep it to about 60 characters';
}

function faultsOfMessage(key, text, language) {
  if (typeof text !== 'string') return ['is missing'];
  try {
    compile(text, language);
  } catch (error) {
    return [`is not a valid ICU message (${error.message})`];
  }
  const message = compile(text, language);
  const english = compile(en[key], 'en');
  const wanted = argumentsIn(english);
  const parts = argumentsIn(message);
  const misfits = [...argumentFaults(parts, wanted)];
  if (misfits.length > 0)
    return /'[{}#]/.test(text) ? [...misfits, "has ' before a brace, which hides it: write ’"] : misfits;
  return [
    ...pluralFaults(parts, language, en[key]),
    ...textFaults(message, english, wanted),
    ...markupFaults(text, en[key]),
    ...lengthFaults(key, message, english, wanted),
  ];
}

/** Each names the language, the key and the cause. */
export function catalogueFaults(language, catalogue) {
  const faults = TRANSLATED_KEYS.flatMap((key) =>
    [...new Set(faultsOfMessage(key, catalogue[key], language))].map((fault) => `${key} ${fault}`),
  );
  const unknown = without(Object.keys(catalogue), [...Object.keys(en), 'glossary']);
  return [...faults, ...unknown.map((key) => `${key} is not a key of the English`)].map(
    (fault) => `${language}: ${fault}`,
  );
}
