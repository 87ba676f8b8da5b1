import { HINT_STYLES } from '../rules/channel.ts';
import { DIFFICULTY_NAMES } from '../rules/game/settings.ts';
import { parseDuration } from '../rules/input/duration.ts';
import { REPEATS } from '../rules/schedule.ts';
import { SEASON_LENGTHS } from '../rules/season.ts';
import type { ItemDescription, OptionName } from '../rules/terms.ts';
import { FORMAT_NAMES } from '../rules/tournament/formats.ts';
import { SCORINGS } from '../rules/tournament/settings.ts';
import { LANGUAGES } from './languages.ts';
import { difficultyLabel } from './solo.ts';
import { channelMention, code, duration, roleMention, safeReward, safeText, userMention } from './text.ts';
import { formatChoice, formatTitle } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

interface Choice {
  value: string;
  label: string;
}

type Choices = (t: Translator) => Choice[];

const among =
  <Value extends string>(values: readonly Value[], label: (t: Translator, value: Value) => string): Choices =>
  (t) =>
    values.map((value) => ({ value, label: label(t, value) }));

/** What each term holds, which says how it is shown and how a form asks for it. */
export const OPTION_KINDS = {
  channel: 'channel',
  log_channel: 'channel',
  channels: 'channel',
  role: 'role',
  prize: 'role',
  ping: 'role',
  required_role: 'role',
  host_role: 'role',
  player: 'member',
  duration: 'duration',
  cooldown: 'duration',
  account_age: 'duration',
  member_age: 'duration',
  min: 'number',
  max: 'number',
  lives: 'number',
  rounds: 'number',
  winners: 'number',
  points: 'number',
  when: 'code',
  time: 'code',
  timezone: 'code',
  reward: 'words',
  reason: 'words',
  format: among(FORMAT_NAMES, formatChoice),
  hints: among(HINT_STYLES, (t, style) => t(`channel.hints.${style}`)),
  repeat: among(REPEATS, (t, repeat) => t(`schedule.repeat.${repeat}`)),
  scoring: among(SCORINGS, (t, scoring) => t(`tournament.scoring.${scoring}`)),
  length: among(SEASON_LENGTHS, (t, length) => t(`season.length.${length}`)),
  difficulty: among(DIFFICULTY_NAMES, difficultyLabel),
  language: () => Object.entries(LANGUAGES).map(([value, { name }]) => ({ value, label: name })),
  private: among(['false', 'true'], (t, isOn) => t(isOn === 'true' ? 'term.on' : 'term.off')),
} as const satisfies Record<OptionName, string | Choices>;

const MENTIONS = { channel: channelMention, role: roleMention, member: userMention };

/** `longest` shortens a reward, for a list. */
export function optionText(t: Translator, name: OptionName, value: string, longest?: number): string {
  const kind = OPTION_KINDS[name];
  if (value === '') return t('term.none');
  // A choice's label may go on to explain it, after a colon.
  if (typeof kind === 'function')
    return (
      kind(t)
        .find((one) => one.value === value)
        ?.label.split(/\s?[:：]/)[0] ?? safeText(value)
    );
  if (kind === 'duration') return duration(t, parseDuration(value));
  if (kind === 'number') return t.number(Number(value));
  if (kind === 'code') return code(value);
  if (kind === 'words') return safeReward(value, longest);
  return value.split(' ').map(MENTIONS[kind]).join(' ');
}

export const optionLine = (t: Translator, name: OptionName, value: string): string =>
  t('term.line', { term: t(`term.${name}`), value });

export function itemName(t: Translator, { name, values }: ItemDescription): string {
  if (name === 'settings') return t('settings.title');
  const format = formatTitle(t, FORMAT_NAMES.find((one) => one === values.format) ?? 'closest');
  return name === 'tournament' ? format : t(`item.${name}`, { format });
}
