import { IntlMessageFormat, type PrimitiveType } from 'intl-messageformat';
import { createFormats, createFormatters, type Formats } from './formats.ts';
import { type Key, LANGUAGES, languageOf } from './languages.ts';
import { en } from './locales/en.ts';

// Reads an ICU message at the type level. Every brace switches between text and an argument, so two states do.

type AfterClose<Rest> = Rest extends `${string}}${infer After}` ? After : never;
type BeforeClose<Rest> = Rest extends `${infer Before}}${string}` ? Before : never;
type HasClose = `${string}}${string}`;

/** Collects how each argument begins, such as `name` or `lives, plural, one {# life`. */
type InText<Rest, Found = never> = Rest extends `${infer Before}{${infer After}`
  ? Before extends HasClose
    ? InArgument<AfterClose<Rest>, Found>
    : InArgument<After, Found | BeforeClose<After>>
  : Found;

type InArgument<Rest, Found> = Rest extends `${infer Before}{${infer After}`
  ? InText<Before extends HasClose ? AfterClose<Rest> : After, Found>
  : Found;

type NameOf<Argument> = Argument extends `${infer Name},${string}` ? Name : Argument;

type ValueOf<Argument> = Argument extends `${string}, ${infer Kind}`
  ? Kind extends `select,${string}`
    ? string | boolean
    : number
  : string;

/** The values that a message needs. For a union of messages, it is all that any of them needs. */
type ArgumentsOf<Message extends string> = {
  [Argument in InText<Message> as NameOf<Argument> & string]: ValueOf<Argument>;
};

export type Arguments<K extends Key> = ArgumentsOf<(typeof en)[K]>;

/** The keys of messages that take no arguments. */
export type PlainKey = { [K in Key]: keyof Arguments<K> extends never ? K : never }[Key];

export interface Translator extends Formats {
  <K extends Key>(key: K, ...values: keyof Arguments<K> extends never ? [] : [Arguments<K>]): string;
  command: Mention;
  language: string;
  /** Set for a second try at a message whose words Discord has refused. It leaves out all that people wrote. */
  hidesText?: true;
}

export const withoutPeoplesText = (t: Translator): Translator =>
  Object.assign(t.bind(null), t, { hidesText: true });

export function createTranslator(mention: Mention, language = 'en'): Translator {
  const catalogue: Partial<Record<Key, string>> | undefined = LANGUAGES[language]?.read();
  const formats = createFormats(language);
  // Discord's mentions and timestamps look like tags.
  const options = { formatters: createFormatters(language, formats), ignoreTag: true };
  const compiled = new Map<Key, IntlMessageFormat>();

  function translate(key: Key, values?: object): string {
    const text = catalogue?.[key] ?? en[key];
    // Skip compiling a message with no arguments: the thousand command descriptions would slow every start.
    if (!values) return text;
    let message = compiled.get(key);
    if (!message) {
      message = new IntlMessageFormat(text, language, undefined, options);
      compiled.set(key, message);
    }
    return message.format(values as Record<string, PrimitiveType>) as string;
  }

  return Object.assign(translate, formats, { command: mention, language });
}

/** Takes one of Discord's locales, or a stored language. */
export type Translators = (locale: string) => Translator;

/** Each language is loaded when it is first needed. */
export function createTranslators(mention: Mention): Translators {
  const loaded = new Map<string, Translator>();
  return (locale) => {
    const language = languageOf(locale);
    const translator = loaded.get(language) ?? createTranslator(mention, language);
    loaded.set(language, translator);
    return translator;
  };
}

/** For where the commands' ids are not known, so a command is written out and cannot be tapped. */
export const untappableMention: Mention = (command) => `\`/${command}\``;

export const english = createTranslator(untappableMention);

/** Writes a command such as `guess start` so that it can be tapped. */
export type Mention = (command: string) => string;
