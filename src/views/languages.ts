import { readFileSync } from 'node:fs';
import { en } from './locales/en.ts';

export type Key = keyof typeof en;

/** The terminal game is played only in English. */
export type Catalogue = Record<Exclude<Key, `terminal.${string}`>, string>;

export interface Language {
  /** What it calls itself. */
  name: string;
  read(): Catalogue;
}

/**
 * Read, and not imported, since a module could never be let go of once the commands were registered.
 * The type argument makes the compiler hold the file to the English keys.
 */
export function translation<_File extends { default: Catalogue }>(name: string, file: string): Language {
  return { name, read: () => JSON.parse(readFileSync(new URL(`locales/${file}`, import.meta.url), 'utf8')) };
}

/** By Discord's name for the locale, or the part before the dash to serve all its regions. */
export const LANGUAGES: Record<string, Language> = {
  en: { name: 'English', read: () => en },
};

export function languageOf(locale: string): string {
  if (Object.hasOwn(LANGUAGES, locale)) return locale;
  const [language = ''] = locale.split('-');
  return Object.hasOwn(LANGUAGES, language) ? language : 'en';
}
