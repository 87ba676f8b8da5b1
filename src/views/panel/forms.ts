import {
  type APILabelComponent,
  ChannelType,
  ComponentType,
  Constants,
  SelectMenuDefaultValueType,
} from 'discord.js';
import type { Item, ManagedKind } from '../../engine/moderation/panel.ts';
import { type FormValues, versionHashOf } from '../../rules/form-values.ts';
import { FORMAT_NAMES, OPTIONS, type Option, type OptionName } from '../../rules/options.ts';
import { MOST_CHANNELS } from '../../rules/server.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { CHANGEABLE_OPTIONS } from '../../rules/tournament/settings.ts';
import { actionId, type FormName, type PlayerAction } from '../actions.ts';
import { type Modal, textField } from '../forms.ts';
import { en } from '../locales/en.ts';
import { button } from '../message.ts';
import { choicesOf, itemName } from '../options.ts';
import type { PlainKey, Translator } from '../translator.ts';

// A form holds five parts, so the first has the commonest options, and the rest are in further forms.

type Forms = Partial<Record<FormName, readonly OptionName[]>>;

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

const EDIT = {
  channel: { edit: ['hints', 'role', 'min', 'max', 'cooldown'] },
  schedule: {
    edit: ['when', 'format', 'ping', 'prize', 'reward'],
    more: ['repeat', 'duration', 'rounds', 'winners', 'required_role'],
    numbers: ['min', 'max', 'lives', 'scoring'],
  },
  season: { edit: ['length', 'role'] },
  daily: { edit: ['time'] },
  tournament: { edit: CHANGEABLE_OPTIONS, more: ['ping'] },
} as const satisfies Record<ManagedKind, Forms>;

export const SETTINGS_FORMS = {
  edit: ['timezone', 'language', 'log_channel', 'host_role', 'difficulty'],
  more: ['private', 'channels', 'account_age', 'member_age'],
} as const satisfies Forms;

const PLAYER_FORMS = {
  adjust: ['player', 'points', 'reason'],
  block: ['player', 'reason'],
  unblock: ['player'],
} as const satisfies Record<PlayerAction, readonly OptionName[]>;

type PartsOf<Each> = Each extends Record<string, readonly (infer Part)[]> ? Part : never;
type InAForm = 'channel' | PartsOf<(typeof EDIT)[ManagedKind] | typeof SETTINGS_FORMS | typeof PLAYER_FORMS>;
type MustBeNone<Names extends never> = Names;

/** A compile error here names an option that is in none of the forms above. Add it to one that has room. */
export type OptionsInNoForm = MustBeNone<Exclude<OptionName, InAForm>>;

const { GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum } = ChannelType;
const POSTED_IN = [
  GuildText,
  GuildAnnouncement,
  GuildVoice,
  GuildStageVoice,
  ...Constants.ThreadChannelTypes,
];
/** A forum has no messages of its own, but its posts can be played in. */
const PLAYED_IN = [...POSTED_IN, GuildForum];

export const channelTypesOf = (name: OptionName): ChannelType[] =>
  name === 'channels' ? PLAYED_IN : POSTED_IN;

/** An item's forms. It leaves out the options that its format does not use, or that cannot change once it has begun. */
export function formsOf({ kind, name: called, values, isUnreachable }: Item): Forms {
  if (isUnreachable) return { move: ['channel'] };
  const format = FORMAT_NAMES.find((name) => name === values.format);
  const { unusedOptions = [], lobby = null } = format ? FORMATS[format] : {};
  const fixed: OptionName[] = [
    ...unusedOptions,
    ...(called === 'tournament' ? (['ping'] as const) : []),
    ...(kind === 'tournament' && lobby !== null ? (['duration'] as const) : []),
  ];
  const forms = Object.entries<readonly OptionName[]>({ ...EDIT[kind], move: ['channel'] }).map(
    ([name, parts]) => [name, parts.filter((part) => !fixed.includes(part))] as const,
  );
  return Object.fromEntries(forms.filter(([, parts]) => parts.length > 0));
}

function partOf(t: Translator, name: OptionName, value = '', isNeeded = false): APILabelComponent {
  const option: Option = OPTIONS[name];
  const { kind, isRequired: required = isNeeded } = option;
  const choices = choicesOf(t, name);
  const label = t(`option.${name}`);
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
    value ? value.split(' ').map((id) => ({ id, type })) : undefined;
  if (choices.length > 0)
    return labelled({
      ...menu,
      type: ComponentType.StringSelect,
      options: choices.map((one) => ({ ...one, default: one.value === value })),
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
      longest: 'longest' in option ? option.longest : undefined,
    });
  return labelled({
    ...menu,
    type: ComponentType.ChannelSelect,
    channel_types: channelTypesOf(name),
    max_values: name === 'channels' ? MOST_CHANNELS : 1,
    default_values: chosen(SelectMenuDefaultValueType.Channel),
  });
}

function formOf(
  t: Translator,
  id: string,
  title: string,
  parts: readonly OptionName[],
  values: FormValues,
): Modal {
  return { custom_id: id, title, components: parts.map((name) => partOf(t, name, values[name])) };
}

export const addForm = (t: Translator, kind: ManagedKind, here: FormValues): Modal =>
  formOf(t, actionId('save', kind, '', '', ''), t(`panel.add.${kind}`), ADD[kind].parts, {
    ...ADD[kind].usual,
    ...here,
  });

export const zoneForm = (t: Translator, kind: ManagedKind): Modal => ({
  custom_id: actionId('zone-then-add', kind),
  title: t('panel.zoneFirst'),
  components: [partOf(t, 'timezone', '', true)],
});

export const repeatForm = (t: Translator, item: Item): Modal => ({
  custom_id: actionId('repeated', item.id),
  title: itemName(t, item),
  components: [{ ...partOf(t, 'repeat', '', true), description: undefined }],
});

/** With no name, it is the form that added the item. `shown` leaves out any role or channel that has been deleted. */
export function editForm(t: Translator, item: Item, form: FormName | '', shown: FormValues): Modal {
  const parts = (form && formsOf(item)[form]) || ADD[item.kind].parts;
  const id = actionId('save', item.kind, item.id, item.versionHash, form);
  return formOf(t, id, itemName(t, item), parts, shown);
}

export function settingsForm(t: Translator, values: FormValues, name: string, shown: FormValues): Modal {
  const form = name === 'more' ? name : 'edit';
  const id = actionId('save-settings', versionHashOf(values), form);
  return formOf(t, id, t('settings.title'), SETTINGS_FORMS[form], shown);
}

export const playerForm = (t: Translator, action: PlayerAction): Modal =>
  formOf(t, actionId('moderated', action), t(`button.${action}`), PLAYER_FORMS[action], {});

export const formButtons = (t: Translator, forms: Forms, idOf: (form: FormName) => string) =>
  (Object.keys(forms) as FormName[]).map((form) =>
    button(t(`button.${form}`), idOf(form), form === 'edit' ? 'primary' : undefined),
  );
