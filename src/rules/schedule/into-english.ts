import { MONTHS, WEEKDAYS } from './day.ts';
import { SMALL_WORDS } from './small-words.ts';
import { fold, namesIn, waitsIn } from './vocabulary.ts';

const WEEKDAY = `(?:${WEEKDAYS.join('|')})`;
const MONTH = `(?:${MONTHS.join('|')})`;
const WITHOUT_SPACES = /^(?:ja|ko|th|zh)$/;
const AFTER_DAY_OF_MONTH = /(?:^| )\d\d?\.? (?:de )?$/;

const COUNTED_DATE = /(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]/;
const COUNTED_TIME = /(\d\d?) ?[時时点點시](?![間间간]) ?(?:(\d\d?)(?: ?[分분])?|([半반]))?/;

/** Chinese, Japanese and Korean put a sign after each number of a date or a time. */
const withoutCounters = (text: string): string =>
  text
    .replace(COUNTED_DATE, (_, year = '', month, day) => ` ${day} ${MONTHS[month - 1]} ${year} `)
    .replace(COUNTED_TIME, (_, hour, minute, half) => {
      const minutes = half ? '30' : minute?.padStart(2, '0');
      return minutes ? ` ${hour}:${minutes} ` : ` ${hour} oclock `;
    });

const ENGLISH_ORDER: [RegExp, string][] = [
  [/^(.+) later$/, 'in $1'],
  [new RegExp(`(${WEEKDAY}) next`), 'next $1'],
  [new RegExp(`(\\d+ ${MONTH}(?: \\d{4})?) (${WEEKDAY})`), '$2 $1'],
  [/(\d)(?:\.(\d\d) oclock| oclock (\d\d)$)/, '$1:$2$3'],
  [/(\d) h (\d\d)$/, '$1h$2'],
  [/(?<!\d ?)\b([ap]m) ([\d:]+)(?: oclock)?$/, '$2 $1'],
];

function translatorFrom(locale: string): (text: string) => string {
  const { language } = new Intl.Locale(locale);
  const waits = waitsIn(locale);
  const names = namesIn(locale).sort(([a], [b]) => b.length - a.length);
  const smallWords = Object.entries(SMALL_WORDS[language] ?? {});
  const choices = [...smallWords.map(([, pattern]) => `(${pattern})`), ...names.map(([name]) => name)].join(
    '|',
  );
  const edge = WITHOUT_SPACES.test(language) ? '[a-z]' : '[\\p{L}\\p{M}]';
  const anyWord = new RegExp(`(?<!${edge})(?:${choices})(?!${edge})`, 'gu');

  function englishFor({ 0: word, index, input }: RegExpExecArray): string {
    const meanings = names.filter(([name]) => name === word).map(([, english]) => english);
    // `mar` is both Tuesday and March in several languages.
    const wantsMonth = AFTER_DAY_OF_MONTH.test(input.slice(0, index));
    return meanings.find((english) => MONTHS.includes(english) === wantsMonth) ?? meanings[0] ?? word;
  }

  function wordForWord(text: string): string {
    const english = [...text.matchAll(anyWord)].map(
      (match) => smallWords.find((_, group) => match[group + 1])?.[0] ?? englishFor(match),
    );
    return text.replace(anyWord, () => ` ${english.shift()} `);
  }

  return (typed) => {
    const text = waits.reduce((text, [wait, unit]) => text.replace(wait, `in $1 ${unit} `), fold(typed));
    const words = wordForWord(withoutCounters(text)).replace(/ +/g, ' ').trim();
    return ENGLISH_ORDER.reduce((text, [pattern, order]) => text.replace(pattern, order), words);
  };
}

const translators = new Map<string, (text: string) => string>();

/** Puts a locale's words for days and times into English, and leaves those that it does not know. */
export function intoEnglish(text: string, locale: string): string {
  const translate = translators.get(locale) ?? translatorFrom(locale);
  translators.set(locale, translate);
  return translate(text);
}
