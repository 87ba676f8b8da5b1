import { onTestFinished, vi } from 'vitest';
import { LANGUAGES } from '../../src/views/languages.ts';
import { en } from '../../src/views/locales/en.ts';

/** Locales that the bot will not be translated into, each with letters to stand for a to z. */
const ALPHABETS = {
  uk: 'абцдефгхіжклмнопщрстувшчиз',
  el: 'αβψδεφγηιξκλμνοπςρστθωάχυζ',
  'zh-TW': '啊不次的額發個和一就看了嗎你哦片去人是他無為我下有在',
};
const TIGHT_KEYS = /^(command|form|difficulty|button)\.|\.(choice|scoring|hints)\b/;

/** Every brace of a message switches between text and an argument. What is in backticks is typed, and stays. */
function respell(message, spell) {
  let depth = 0;
  return message.replace(/`[^`]*`|[{}]|[a-z]/gi, (token) => {
    if (token === '{' || token === '}') depth += 1;
    return /^[a-z]$/i.test(token) && depth % 2 === 0 ? spell(token.toLowerCase()) : token;
  });
}

/** The English in other letters. Where Discord sets no limit of its own, each is doubled. */
function pseudoCatalogue(locale) {
  const entries = Object.entries(en).map(([key, message]) => {
    const times = TIGHT_KEYS.test(key) ? 1 : 2;
    return [key, respell(message, (letter) => ALPHABETS[locale][letter.charCodeAt(0) - 97].repeat(times))];
  });
  return Object.fromEntries(entries);
}

/** Adds a language to the list, for one test. Gives the function that reads its catalogue. */
export function addPseudoLanguage(locale) {
  const read = vi.fn(() => pseudoCatalogue(locale));
  LANGUAGES[locale] = { name: ALPHABETS[locale].slice(0, 5), read };
  onTestFinished(() => {
    delete LANGUAGES[locale];
  });
  return read;
}
