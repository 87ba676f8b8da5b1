import {
  type APILabelComponent,
  type APISelectMenuComponent,
  ComponentType,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { isSelect } from './limits.ts';
import type { Channel } from './model.ts';
import { CannotSend, noneResolved, optionValue, type Resolved } from './slash.ts';
import type { Shown } from './state.ts';

// Turns what a person picks or types in menus and forms into an interaction's data.

export type Form = NonNullable<Shown['modal']>;

/** By each part's label or id. One that is left out stays as the form had it, and an empty one is cleared. */
export type Answers = Record<string, string>;

const PICKS: Partial<Record<ComponentType, Type>> = {
  [ComponentType.UserSelect]: Type.User,
  [ComponentType.RoleSelect]: Type.Role,
  [ComponentType.ChannelSelect]: Type.Channel,
};

export const partsOf = ({ components }: Form): APILabelComponent[] =>
  components.filter((part) => part.type === ComponentType.Label);

/** An option is named by its label, or by a part of it. */
export function optionIn(menu: APISelectMenuComponent, name: string): string | undefined {
  const options = menu.type === ComponentType.StringSelect ? menu.options : [];
  const wanted = name.toLowerCase();
  const found =
    options.find(({ label, value }) => label.toLowerCase() === wanted || value === name) ??
    options.find(({ label }) => label.toLowerCase().includes(wanted));
  return found?.value;
}

function pick(menu: APISelectMenuComponent, name: string, channel: Channel, resolved: Resolved): string {
  if (menu.type !== ComponentType.StringSelect)
    return String(optionValue({ name, type: PICKS[menu.type] }, name, channel, resolved));
  const value = optionIn(menu, name);
  if (value === undefined)
    throw new CannotSend(`Choose from: ${menu.options.map(({ label }) => label).join('; ')}.`);
  return value;
}

export function filledIn({ component }: APILabelComponent): string[] {
  if (!isSelect(component)) return 'value' in component && component.value ? [component.value] : [];
  return component.type === ComponentType.StringSelect
    ? component.options.filter((option) => option.default).map(({ value }) => value)
    : (component.default_values ?? []).map(({ id }) => id);
}

export function selectData(menu: APISelectMenuComponent, name: string, channel: Channel): object {
  const resolved = noneResolved();
  const values = [pick(menu, name, channel, resolved)];
  return { custom_id: menu.custom_id, component_type: menu.type, values, resolved };
}

export function formData(form: Form, answers: Answers, channel: Channel): object {
  const resolved = noneResolved();
  const parts = partsOf(form);
  const unknown = Object.keys(answers).find((name) =>
    parts.every(({ label, component }) => name !== label && name !== component.custom_id),
  );
  if (unknown) throw new CannotSend(`The form has no ${unknown}.`);
  const components = parts.map((part) => {
    const { label, component } = part;
    const { type, custom_id } = component;
    const given = answers[label] ?? answers[custom_id];
    if (!isSelect(component))
      return { type: part.type, component: { type, custom_id, value: given ?? filledIn(part)[0] ?? '' } };
    const names = given?.split(/\s*,\s*/).filter(Boolean);
    const values = names?.map((name) => pick(component, name, channel, resolved)) ?? filledIn(part);
    if (values.length === 0 && component.required !== false) throw new CannotSend(`${label} is required.`);
    return { type: part.type, component: { type, custom_id, values } };
  });
  return { custom_id: form.custom_id, components, resolved };
}
