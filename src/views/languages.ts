import { readFileSync } from 'node:fs';
import { en } from './locales/en.ts';

export type Key = keyof typeof en;

/** The terminal game is played only in English. */
type Catalogue = Record<Exclude<Key, `terminal.${string}`>, string>;

interface Language {
  /** What it calls itself. */
  name: string;
  read(): Catalogue;
}

/**
 * A language whose file is read on demand. An imported module would stay in memory after the commands were registered.
 * The type argument makes the compiler check the file against the English keys.
 */
function translation<_File extends Catalogue>(name: string, file: string): Language {
  return { name, read: () => JSON.parse(readFileSync(new URL(`locales/${file}`, import.meta.url), 'utf8')) };
}

/** By Discord's name for the locale, or the part before the dash to serve all its regions. */
export const LANGUAGES: Record<string, Language> = {
  en: { name: 'English', read: () => en },
  es: translation<typeof import('./locales/es.json')>('Español', 'es.json'),
  'pt-BR': translation<typeof import('./locales/pt-BR.json')>('Português (Brasil)', 'pt-BR.json'),
  fr: translation<typeof import('./locales/fr.json')>('Français', 'fr.json'),
  de: translation<typeof import('./locales/de.json')>('Deutsch', 'de.json'),
  pl: translation<typeof import('./locales/pl.json')>('Polski', 'pl.json'),
  tr: translation<typeof import('./locales/tr.json')>('Türkçe', 'tr.json'),
  ru: translation<typeof import('./locales/ru.json')>('Русский', 'ru.json'),
  id: translation<typeof import('./locales/id.json')>('Bahasa Indonesia', 'id.json'),
  ja: translation<typeof import('./locales/ja.json')>('日本語', 'ja.json'),
  ko: translation<typeof import('./locales/ko.json')>('한국어', 'ko.json'),
  'zh-CN': translation<typeof import('./locales/zh-CN.json')>('简体中文', 'zh-CN.json'),
};

export function languageOf(locale: string): string {
  if (Object.hasOwn(LANGUAGES, locale)) return locale;
  const [language = ''] = locale.split('-');
  return Object.hasOwn(LANGUAGES, language) ? language : 'en';
}
