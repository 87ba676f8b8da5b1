import { type APILabelComponent, ChannelType, ComponentType, SelectMenuDefaultValueType } from 'discord.js';
import { LONGEST_REASON } from '../../engine/moderation/log.ts';
import type { Item, ManagedKind } from '../../engine/moderation/panel.ts';
import { MOST_CHANNELS } from '../../engine/moderation/settings.ts';
import { type FormValues, type OptionName, versionHashOf } from '../../rules/terms.ts';
import { FORMAT_NAMES, FORMATS } from '../../rules/tournament/formats.ts';
import { LONGEST_REWARD } from '../../rules/tournament/settings.ts';
import { actionId, type FormName, type PlayerAction } from '../actions.ts';
import { type Modal, textField } from '../forms.ts';
import { en } from '../locales/en.ts';
import { itemName, OPTION_KINDS } from '../terms.ts';
import type { PlainKey, Translator } from '../translator.ts';

// A form holds five parts, so each has the commonest values, and the rest are in further forms.

type Forms = Partial<Record<FormName, OptionName[]>>;

const ADD: Record<ManagedKind, { parts: OptionName[]; usual: FormValues }> = {
  channel: {
    parts: ['channel', 'hints', 'role', 'min', 'max'],
    usual: { hints: 'arrows', min: '1', max: '1000' },
  },
  schedule: { parts: ['channel', 'when', 'format', 'ping', 'prize'], usual: { format: 'race' } },
  season: { parts: ['channel', 'length', 'role'], usual: { length: 'month' } },
  daily: { parts: ['channel', 'time'], usual: { time: '09:00' } },
  tournament: {
    parts: ['channel', 'reward', 'duration', 'winners', 'prize'],
    usual: { duration: '1d', winners: '1' },
  },
};

const EDIT: Record<ManagedKind, Forms> = {
  channel: { edit: ['hints', 'role', 'min', 'max', 'cooldown'] },
  schedule: {
    edit: ['when', 'format', 'ping', 'prize', 'reward'],
    more: ['repeat', 'duration', 'rounds', 'winners', 'required_role'],
    numbers: ['min', 'max', 'lives', 'scoring'],
  },
  season: { edit: ['length', 'role'] },
  daily: { edit: ['time'] },
  tournament: { edit: ['reward', 'duration', 'winners', 'prize', 'required_role'] },
};

export const SETTINGS_FORMS = {
  edit: ['timezone', 'language', 'log_channel', 'host_role', 'difficulty'],
  more: ['private', 'channels', 'account_age', 'member_age'],
} satisfies Forms;

const REQUIRED: OptionName[] = [
  'channel',
  'when',
  'format',
  'hints',
  'length',
  'difficulty',
  'private',
  'player',
  'points',
];
const LONGEST: Partial<Record<OptionName, number>> = {
  reward: LONGEST_REWARD,
  reason: LONGEST_REASON,
  when: 100,
  timezone: 64,
};

const { GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread } = ChannelType;
export const POSTED_IN = [GuildText, GuildAnnouncement, GuildVoice, PublicThread, PrivateThread];
/** A forum has no messages of its own, but its posts can be played in. */
export const PLAYED_IN = [GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread];

/** Leaves out the values that its format does not use, or that cannot change once it has begun. */
export function formsOf({ kind, values }: Item): Forms {
  const format = FORMAT_NAMES.find((name) => name === values.format);
  const { unusedOptions = [], lobby = null } = format ? FORMATS[format] : {};
  const fixed: OptionName[] = [
    ...unusedOptions,
    ...(kind === 'tournament' && lobby !== null ? (['duration'] as const) : []),
  ];
  const forms = Object.entries({ ...EDIT[kind], move: ['channel'] } satisfies Forms).map(
    ([name, parts]) => [name, parts.filter((part) => !fixed.includes(part))] as const,
  );
  return Object.fromEntries(forms.filter(([, parts]) => parts.length > 0));
}

function partOf(
  t: Translator,
  name: OptionName,
  value = '',
  required = REQUIRED.includes(name),
): APILabelComponent {
  const kind = OPTION_KINDS[name];
  const label = t(`term.${name}`);
  const about = `form.about.${name}`;
  const description = Object.hasOwn(en, about) ? t(about as PlainKey) : undefined;
  const menu = { custom_id: name, required, min_values: required ? 1 : 0 };
  const labelled = (component: APILabelComponent['component']): APILabelComponent => ({
    type: ComponentType.Label,
    label,
    description,
    component,
  });
  const chosen = <Type extends SelectMenuDefaultValueType>(type: Type) =>
    value.split(' ').flatMap((id) => (id ? [{ id, type }] : []));
  if (typeof kind === 'function')
    return labelled({
      ...menu,
      type: ComponentType.StringSelect,
      options: kind(t).map((one) => ({ ...one, default: one.value === value })),
    });
  if (kind === 'member') return labelled({ ...menu, type: ComponentType.UserSelect });
  if (kind === 'role')
    return labelled({
      ...menu,
      type: ComponentType.RoleSelect,
      default_values: chosen(SelectMenuDefaultValueType.Role),
    });
  if (kind !== 'channel')
    return textField(name, label, {
      description,
      required,
      value: value || undefined,
      longest: LONGEST[name],
    });
  return labelled({
    ...menu,
    type: ComponentType.ChannelSelect,
    channel_types: name === 'channels' ? PLAYED_IN : POSTED_IN,
    max_values: name === 'channels' ? MOST_CHANNELS : 1,
    default_values: chosen(SelectMenuDefaultValueType.Channel),
  });
}

const formOf = (
  t: Translator,
  id: string,
  title: string,
  parts: OptionName[],
  values: FormValues,
): Modal => ({
  custom_id: id,
  title,
  components: parts.map((name) => partOf(t, name, values[name])),
});

export const addForm = (t: Translator, kind: ManagedKind): Modal =>
  formOf(t, actionId('save', kind, '', ''), t(`panel.add.${kind}`), ADD[kind].parts, ADD[kind].usual);

export const addedParts = (kind: ManagedKind): OptionName[] => ADD[kind].parts;

export const zoneForm = (t: Translator, kind: ManagedKind): Modal => ({
  custom_id: actionId('zone-then-add', kind),
  title: t('panel.zoneFirst'),
  components: [partOf(t, 'timezone', '', true)],
});

/** `shown` is its values without any role or channel that has been deleted. */
export const editForm = (t: Translator, item: Item, parts: OptionName[], shown: FormValues): Modal =>
  formOf(t, actionId('save', item.kind, item.id, item.stamp), itemName(t, item), parts, shown);

export const settingsForm = (
  t: Translator,
  values: FormValues,
  parts: OptionName[],
  shown: FormValues,
): Modal => formOf(t, actionId('save-settings', versionHashOf(values)), t('settings.title'), parts, shown);

const PLAYER_FORMS: Record<PlayerAction, OptionName[]> = {
  adjust: ['player', 'points', 'reason'],
  block: ['player', 'reason'],
  unblock: ['player'],
};

export const playerForm = (t: Translator, action: PlayerAction): Modal =>
  formOf(t, actionId('moderated', action), t(`button.${action}`), PLAYER_FORMS[action], {});
