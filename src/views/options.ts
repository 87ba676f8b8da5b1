import { channelMention, roleMention, userMention } from 'discord.js';
import type { ItemDescription } from '../rules/form-values.ts';
import { DIFFICULTIES } from '../rules/game/settings.ts';
import { parseDuration } from '../rules/input/duration.ts';
import {
  type Difficulty,
  FORMAT_NAMES,
  type FormatName,
  OPTIONS,
  type Option,
  type OptionName,
  type ValueOf,
} from '../rules/options.ts';
import { LANGUAGES } from './languages.ts';
import { code, duration, safeReward, safeText, shortened } from './text.ts';
import { suitsWhom, tournamentTitle } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

type ChoiceKey<Name extends OptionName> = (typeof OPTIONS)[Name] extends { kind: 'choice' | 'flag' }
  ? `option.${Name}.${ValueOf<Name> & (string | boolean)}`
  : never;

/** What a menu offers for an option. It is empty for one that is typed or picked. */
export function choicesOf(t: Translator, name: OptionName): { value: string; label: string }[] {
  const option: Option = OPTIONS[name];
  if (option.kind === 'language')
    return Object.entries(LANGUAGES).map(([value, { name: label }]) => ({ value, label }));
  const values = option.kind === 'flag' ? ['false', 'true'] : option.kind === 'choice' ? option.choices : [];
  return values.map((value) => ({
    value,
    // The type makes the compiler ask for the words of every choice. Only a difficulty's take arguments.
    label: shortened(
      t(
        `option.${name}.${value}` as { [Name in OptionName]: ChoiceKey<Name> }[OptionName],
        DIFFICULTIES[value as Difficulty],
      ) + (name === 'format' ? ` (${suitsWhom(t, value as FormatName)})` : ''),
    ),
  }));
}

const MENTIONS = { channel: channelMention, role: roleMention, member: userMention };

/** An option's value as people read it.  */
export function optionText(t: Translator, name: OptionName, value: string): string {
  const { kind } = OPTIONS[name];
  if (value === '') return t('option.none');
  if (kind === 'duration') return duration(t, parseDuration(value));
  if (kind === 'number') return t.number(Number(value));
  if (kind === 'code') return code(value);
  if (kind === 'words') return safeReward(t, value);
  if (kind === 'channel' || kind === 'role' || kind === 'member')
    return value.split(' ').map(MENTIONS[kind]).join(' ');
  const choice = choicesOf(t, name).find((one) => one.value === value);
  // A choice's label may go on to explain it, after a colon.
  return choice?.label.split(/\s?[:：]/)[0] ?? safeText(value);
}

export const optionLine = (t: Translator, name: OptionName, value: string): string =>
  t('option.line', { option: t(`option.${name}`), value });

export function itemName(t: Translator, { name, values }: ItemDescription): string {
  if (name === 'settings') return t('settings.title');
  const format = tournamentTitle(t, {
    format: FORMAT_NAMES.find((one) => one === values.format) ?? 'closest',
    prize: values.prize || null,
    reward: values.reward || null,
  });
  return name === 'tournament' ? format : t(`item.${name}`, { format });
}
