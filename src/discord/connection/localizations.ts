import { Locale } from 'discord.js';
import { LANGUAGES, languageOf } from '../../views/languages.ts';
import { createTranslator, type Translator, writtenOut } from '../../views/translator.ts';
import type { Worded } from '../interactions/command.ts';

/** A command, an option or a choice. */
interface Part extends Worded {
  name: string;
  description?: string;
  options?: Part[];
  choices?: Part[];
}

function localize({ words, ...part }: Part, translators: [Locale, Translator][]): object {
  const field = part.description === undefined ? 'name_localizations' : 'description_localizations';
  return {
    ...part,
    [field]: words && Object.fromEntries(translators.map(([locale, t]) => [locale, words(t)])),
    options: part.options?.map((option) => localize(option, translators)),
    choices: part.choices?.map((choice) => localize(choice, translators)),
  };
}

/** Adds each description and choice in every language. The translators are its own, so that none is kept. */
export function withLocalizations(commands: Part[]): object[] {
  const languages = Object.keys(LANGUAGES).filter((language) => language !== 'en');
  const translators = languages.flatMap((language) => {
    const t = createTranslator(writtenOut, language);
    const locales = Object.values(Locale).filter((locale) => languageOf(locale) === language);
    return locales.map((locale): [Locale, Translator] => [locale, t]);
  });
  return commands.map((command) => localize(command, translators));
}
