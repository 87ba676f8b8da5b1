import { DAY } from '../time.ts';
import { MONTHS, WEEKDAYS } from './days-and-times.ts';

/**
 * The words of each language that Intl lacks, as patterns without accents, under the English that they stand for.
 * The first that fits is taken. `later` follows a wait, and the words under `''` carry no meaning.
 */
const SMALL_WORDS: Record<string, Record<string, string>> = {
  de: {
    daily: 'taglich|jeden tag',
    weekly: 'wochentlich|jede woche',
    every: 'jeden',
    next: 'nachste[nr]?|kommende[nr]?',
    morning: 'morgens|fruh|vormittags?',
    afternoon: 'nachmittags?',
    evening: 'abends?',
    oclock: 'uhr',
    '': 'am(?= )|um|de[nmr]|diesen',
  },
  es: {
    daily: 'todos los dias|cada dia|diariamente',
    weekly: 'todas las semanas|cada semana',
    every: '(?:todos )?los|cada',
    next: 'proximo|que viene',
    in: 'dentro de|en',
    morning: '(?:de|por) la manana',
    afternoon: '(?:de|por) la tarde',
    evening: '(?:de|por) la noche',
    tonight: 'esta noche',
    h: 'horas?|hr?s',
    days: 'dias',
    '': 'a las?|el|del?|este',
  },
  fr: {
    daily: 'tous les jours|chaque jour',
    weekly: 'toutes les semaines|chaque semaine',
    every: 'tous les|chaque',
    next: 'prochain',
    in: 'dans',
    morning: '(?:du )?matin',
    afternoon: '(?:de l)?apres-midi',
    evening: '(?:du )?soir',
    noon: 'midi',
    midnight: 'minuit',
    tonight: 'ce soir',
    h: 'heures?',
    '': 'a|le|ce|(?<=1)er',
  },
  id: {
    daily: '(?:se)?tiap hari(?= (?:jam|pukul|\\d)|$)',
    every: '(?:se)?tiap',
    next: 'depan',
    in: 'dalam',
    later: 'lagi',
    morning: 'pagi',
    afternoon: 'sore',
    evening: 'malam(?= \\d|$| jam| pukul)',
    '': 'pada|hari(?= \\p{L})(?! ini| lagi)|tanggal|pukul|jam(?= \\d)',
  },
  ja: {
    daily: '毎日',
    weekly: '毎週',
    next: '来週|次',
    later: '後$',
    morning: '朝',
    evening: '夜',
    tonight: '今夜|今晩',
    '': 'の|に|から',
  },
  ko: {
    daily: '매일',
    weekly: '매주',
    next: '다음 ?주',
    later: '(?:후|뒤)에?$',
    am: '오전',
    pm: '오후',
    morning: '아침',
    evening: '저녁|밤',
    '': '에',
  },
  pl: {
    daily: 'codziennie',
    weekly: 'co tydzien',
    every: 'co|kazd[ya]',
    next: 'nastepn[ya]|przyszl[ya]',
    in: 'za',
    today: 'dzis',
    morning: 'rano',
    afternoon: 'po poludniu',
    evening: 'wieczorem',
    '': 'we?|o|godz(?:inie)?(?= \\d)|r',
  },
  pt: {
    daily: 'todos os dias|todo dia|diariamente',
    weekly: 'todas as semanas|toda semana',
    every: 'tod[ao]s [ao]s|tod[ao]',
    next: 'proxim[ao]|que vem',
    in: 'daqui a|em',
    morning: 'd[ae] manha',
    afternoon: 'd?a tarde',
    evening: 'd?a noite',
    noon: 'meio-dia',
    h: 'horas?|hr?s',
    days: 'dias',
    '': 'as?|ao|n[ao]|de|dia(?= \\d)|feiras?',
  },
  ru: {
    daily: 'каждыи день|ежедневно',
    weekly: 'каждую неделю|еженедельно',
    every: 'кажд(?:ыи|ую|ое)',
    next: 'следующ(?:ии|ую|ее)',
    in: 'через',
    morning: 'утра|утром',
    afternoon: '(?<=\\d |часа |часов )дня',
    evening: 'вечера|вечером',
    oclock: 'час(?:а|ов)?',
    '': 'во?|г|года',
  },
  tr: {
    daily: 'her gun',
    weekly: 'her hafta',
    every: 'her',
    next: 'gelecek|haftaya',
    later: 'sonra',
    tonight: 'bu aksam',
    morning: 'sabahi?',
    evening: 'aksami?',
    '': 'saat(?= \\d)|gunu|(?<=\\d)[dt][ae]',
  },
  zh: {
    daily: '每天|每日',
    every: '每个?',
    next: '下个?(?=周|週|星期)',
    later: '以?[后後]$',
    morning: '早上',
    evening: '晚上',
    tonight: '今晚',
    sunday: '星期天|周天',
    '': '的',
  },
};

const FIRST_SUNDAY = 3 * DAY;
const NEAR_DAYS = ['yesterday', 'today', 'tomorrow', 'in 2 days'];
/** Between them, these take every plural form. */
const SAMPLE_COUNTS = [1, 2, 5, 21];

/** Drops case, accents and marks, which people often do not type. */
const fold = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f'’ʼ]/g, '')
    .normalize('NFC')
    .replaceAll('ı', 'i')
    .replaceAll('ł', 'l')
    .replace(/(?<=\p{L})(?:\.|-(?=\p{L}))/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/** The forms that a weekday takes in a sentence, beside the one that Intl gives. */
const formsOf = (weekday: string): string[] => [
  weekday,
  weekday.replace(/ feira$|(?<=曜)日$/, ''),
  weekday.replace(/а$/, 'у').replace(/(?<=srod|sobot|niedziel)a$/, 'e'),
];

/** What Intl calls days, months and the halves of the day in a locale, folded, with the English for each. */
function dateWordsOf(locale: string): [name: string, english: string][] {
  function namer(type: string, options: Intl.DateTimeFormatOptions): (at: number) => string {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC', calendar: 'gregory' });
    return (at) => fold(format.formatToParts(at).find((part) => part.type === type)?.value ?? '');
  }
  const names: [string, string][] = [];
  for (const width of ['long', 'short'] as const) {
    const weekdayAt = namer('weekday', { weekday: width });
    for (const [index, english] of WEEKDAYS.entries()) {
      for (const name of formsOf(weekdayAt(FIRST_SUNDAY + index * DAY))) {
        names.push([name, english]);
        // A plural such as `freitags` or `vendredis` means every week.
        if (width === 'long') names.push([`${name}s`, `${english}s`]);
      }
    }
    // Some languages change a month's name when it stands beside a day.
    for (const monthAt of [
      namer('month', { month: width }),
      namer('month', { month: width, day: 'numeric' }),
    ]) {
      for (const [index, english] of MONTHS.entries()) names.push([monthAt(Date.UTC(2027, index)), english]);
    }
  }
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  for (const [index, english] of NEAR_DAYS.entries())
    names.push([fold(relative.format(index - 1, 'day')), english]);
  const halfAt = namer('dayPeriod', { hour: 'numeric', hour12: true });
  names.push([halfAt(DAY / 4), 'am'], [halfAt((DAY * 3) / 4), 'pm']);
  return names.filter(([name]) => /^[\p{L}\p{M} ]+$/u.test(name));
}

/** Patterns for a locale's way of saying `in 3 hours`, which capture the count, with the English unit of each. */
function waitsIn(locale: string): [RegExp, unit: string][] {
  const relative = new Intl.RelativeTimeFormat(locale);
  return (['week', 'day', 'hour', 'minute'] as const).flatMap((unit) =>
    SAMPLE_COUNTS.map((count): [RegExp, string] => {
      const words = fold(relative.format(count, unit)).replace(/[^\p{L}\p{M}\p{Nd}]+/gu, ' ?');
      return [new RegExp(`^${words.replace(/\p{Nd}+/u, '(\\d+)')}(?!\\p{L})`, 'u'), `${unit}s`];
    }),
  );
}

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
  const names = dateWordsOf(locale).sort(([a], [b]) => b.length - a.length);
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
