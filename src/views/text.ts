import { partsOfDuration } from '../rules/input/duration.ts';
import { isBlank } from '../rules/input/plain-text.ts';
import type { Answer } from '../rules/range.ts';
import { SECOND } from '../rules/time.ts';
import type { Translator } from './translator.ts';

const LINE_BREAKS_AND_CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}]+/gu;
/** The blocks that Unicode keeps for scripts written from right to left. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Combining marks that stack on one letter. An invisible character between them does not end the run. */
const RUN_OF_MARKS = /[\p{M}\p{Cf}]+/gu;
/** Burmese, Tibetan and pointed Hebrew put this many on one letter. */
const MOST_MARKS = 5;
/** The marks that any script may borrow, of which Vietnamese and Greek need the most. */
const MOST_ACCENTS = 3;
const ACCENT = /\p{Script=Inherited}/u;

function withFewerMarks(run: string): string {
  let marks = 0;
  return run.replace(/\p{M}/gu, (mark) => {
    marks += 1;
    return marks <= (ACCENT.test(mark) ? MOST_ACCENTS : MOST_MARKS) ? mark : '';
  });
}

/** Keeps a name from breaking, reordering or overprinting its line. An ordinary name comes back unchanged. */
export function isolated(name: string): string {
  const tamed = name
    .replace(/\p{Bidi_Control}/gu, '')
    .replace(LINE_BREAKS_AND_CONTROLS, ' ')
    .replace(RUN_OF_MARKS, withFewerMarks);
  return RIGHT_TO_LEFT.test(tamed) ? `\u2068${tamed}\u2069` : tamed;
}

/** The arguments of a message that says how many lives are left. */
export const livesLeft = (lives: number) => ({ lives, unlimited: !Number.isFinite(lives) });

/** An arrow points the way to the number. */
export const ARROWS: Record<Answer, string> = { high: '⬇️', low: '⬆️', right: '🎯' };

export const small = (line: string): string => `-# ${line}`;

export const code = (text: string): string => `\`${text}\``;

export const relativeTime = (moment: number): string => `<t:${Math.round(moment / SECOND)}:R>`;

/** The weekday, date and time, as each reader's own clock has them. */
export const fullTime = (moment: number): string => `<t:${Math.round(moment / SECOND)}:F>`;

export function duration(t: Translator, milliseconds: number): string {
  const parts = partsOfDuration(milliseconds - (milliseconds % SECOND));
  const used = (['days', 'hours', 'minutes', 'seconds'] as const).filter((unit) => parts[unit] > 0);
  const words = used.map((unit) => t(`duration.${unit}`, { count: parts[unit] }));
  return t.list(words, 'units');
}

type Part = string | false | null | undefined;

export const lines = (...parts: Part[]): string =>
  parts.filter((part) => typeof part === 'string').join('\n');

export const joinWithDots = (...parts: Part[]): string => parts.filter(Boolean).join(' · ');

const withoutControls = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').trim();

/** Keeps what a person wrote as text: no formatting, link, emoji code or mention, and no harm to its line. */
export const safeText = (text: string): string =>
  isolated(
    withoutControls(text)
      .replace(/[\\*_~`|<>[\]#]/g, '\\$&')
      .replace(/^[-+]/, '\\$&')
      .replace(/@|:(?=\S)|\.(?=gg\/)/g, '$&\u200b'),
  );

/** A server's own emoji, or a channel's mention. */
const SHOWN_CODE = /(<a?:\w{2,32}:\d{17,20}>|<#\d{17,20}>)/;
const LETTER_OR_EMOJI = new RegExp(`${SHOWN_CODE.source}|.`, 'gsu');

/** As `safeText`, but a server's own emoji and channels show. Each counts as one letter towards `longest`. */
export function safeReward(t: Translator, reward: string, longest = Number.POSITIVE_INFINITY): string {
  if (t.hidesText) return '…';
  const letters = reward.match(LETTER_OR_EMOJI) ?? [];
  const parts = (letters.length > longest ? `${letters.slice(0, longest).join('')}…` : reward).split(
    SHOWN_CODE,
  );
  return parts
    .map((part, index) => (index % 2 === 1 ? part : safeText(part)))
    .filter(Boolean)
    .join(' ');
}

export const safeName = (t: Translator, name: string): string =>
  t.hidesText || isBlank(name) ? t('common.someone') : safeText(name);

/** A name for fields that show no markdown. */
export const plainName = (t: Translator, name: string): string =>
  t.hidesText || isBlank(name) ? t('common.someone') : isolated(withoutControls(name));

/** Cuts text to the 100 characters that a menu's entry may have. */
export const shortened = (text: string): string =>
  text.length > 100 ? `${text.slice(0, 99).toWellFormed()}…` : text;
