import { WEEKDAYS } from './day.ts';
import type { Repeat } from './schedule.ts';

const WEEKDAY = `(?:${WEEKDAYS.map((name) => name.slice(0, 3)).join('|')})[a-z]*`;

/** What a pattern captures also names the first day or the time, and so stays in the text. */
const PHRASES: [RegExp, Repeat][] = [
  [/\b(?:daily|every ?day|every (morning|afternoon|evening))\b/, 'daily'],
  [new RegExp(`\\b(?:every )?(${WEEKDAYS.join('|')})s\\b`), 'weekly'],
  [new RegExp(`\\bevery (${WEEKDAY})`), 'weekly'],
  [/\b(?:weekly|every week)\b/, 'weekly'],
];

/** Parts words such as `every` from those that say when the first time is. */
export function takeRepeat(text: string): { rest: string; repeat: Repeat | null } {
  const [pattern, repeat = null] = PHRASES.find(([words]) => words.test(text)) ?? [];
  if (!pattern) return { rest: text, repeat };
  const rest = text.replace(pattern, pattern.exec(text)?.[1] ?? '');
  return { rest: rest.replace(/ +/g, ' ').trim(), repeat };
}
