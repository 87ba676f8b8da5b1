import type { Answer } from '../rules/game/turn.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../rules/time.ts';
import type { Translator } from './translator.ts';

/** The arguments of a message that says how many lives are left. */
export const livesLeft = (lives: number) => ({ lives, unlimited: !Number.isFinite(lives) });

/** An arrow points the way to the number. */
export const ARROWS: Record<Answer, string> = { high: '⬇️', low: '⬆️', right: '🎯' };

export const small = (line: string): string => `-# ${line}`;

export const roleMention = (id: string): string => `<@&${id}>`;

export const userMention = (id: string): string => `<@${id}>`;

export const channelMention = (id: string): string => `<#${id}>`;

/** In angle brackets, Discord shows no preview. */
export const quietLink = (url: string): string => `<${url}>`;

export const relativeTime = (moment: number): string => `<t:${Math.ceil(moment / SECOND)}:R>`;

/** The weekday, date and time, as each reader's own clock has them. */
export const fullTime = (moment: number): string => `<t:${Math.ceil(moment / SECOND)}:F>`;

export function duration(t: Translator, milliseconds: number): string {
  const parts = [
    [Math.floor(milliseconds / DAY), 'duration.days'],
    [Math.floor((milliseconds % DAY) / HOUR), 'duration.hours'],
    [Math.floor((milliseconds % HOUR) / MINUTE), 'duration.minutes'],
    [Math.floor((milliseconds % MINUTE) / SECOND), 'duration.seconds'],
  ] as const;
  return parts.flatMap(([count, unit]) => (count > 0 ? [t(unit, { count })] : [])).join(' ');
}

type Part = string | false | null | undefined;

export const lines = (...parts: Part[]): string =>
  parts.filter((part) => typeof part === 'string').join('\n');

export const dotted = (...parts: Part[]): string => parts.filter(Boolean).join(' · ');

/** For places that show no markdown. Drops controls that would turn the rest of the line around. */
export const plainName = (t: Translator, name: string): string =>
  name.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '').trim() || t('common.someone');

/** Keeps a name as text: no formatting, link, emoji code or mention. */
export const safeName = (t: Translator, name: string): string =>
  plainName(t, name)
    .replace(/[\\*_~`|<>[\]#]/g, '\\$&')
    .replace(/^[-+]/, '\\$&')
    .replace(/@|:(?=\S)|\.(?=gg\/)/g, '$&\u200b');
