import type { Answer, Turn } from '../rules/game/game.ts';
import type { Range } from '../rules/range.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../rules/time.ts';

export const count = (n: number, one: string, many = `${one}s`): string => `${n} ${n === 1 ? one : many}`;

export const guesses = (n: number): string => count(n, 'guess', 'guesses');

export const livesLeft = (n: number): string =>
  Number.isFinite(n) ? `${count(n, 'life', 'lives')} left` : 'unlimited lives';

// Game numbers have no digit grouping, so that a revealed secret can be hashed exactly as it is shown.
export const between = ({ min, max }: Range): string => `between ${min} and ${max}`;

export const span = ({ min, max }: Range): string => (min === max ? `${min}` : `${min} to ${max}`);

/** An arrow points the way to the number. */
export const ARROWS: Record<Answer, string> = { high: '⬇️', low: '⬆️', right: '🎯' };

export const verdict = ({ guess, answer }: Turn): string =>
  `${guess} is ${answer === 'right' ? 'correct' : `too ${answer}`}`;

export const relativeTime = (moment: number): string => `<t:${Math.ceil(moment / SECOND)}:R>`;

export function duration(milliseconds: number): string {
  const parts = [
    [Math.floor(milliseconds / DAY), 'day'],
    [Math.floor((milliseconds % DAY) / HOUR), 'hour'],
    [Math.floor((milliseconds % HOUR) / MINUTE), 'minute'],
    [Math.floor((milliseconds % MINUTE) / SECOND), 'second'],
  ] as const;
  return parts.flatMap(([n, unit]) => (n > 0 ? [count(n, unit)] : [])).join(' ');
}

type Part = string | false | null | undefined;

export const lines = (...parts: Part[]): string =>
  parts.filter((part) => typeof part === 'string').join('\n');

export const dotted = (...parts: Part[]): string => parts.filter(Boolean).join(' · ');

/** For places that show no markdown. Drops controls that would turn the rest of the line around. */
export const plainName = (name: string): string =>
  name.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '').trim() || 'Someone';

/** Keeps a name as text: no formatting, link, emoji code or mention. */
export const safeName = (name: string): string =>
  plainName(name)
    .replace(/[\\*_~`|<>[\]#]/g, '\\$&')
    .replace(/^[-+]/, '\\$&')
    .replace(/@|:(?=\S)|\.(?=gg\/)/g, '$&\u200b');
