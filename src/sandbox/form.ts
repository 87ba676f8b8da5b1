import { type APILabelComponent, ComponentType } from 'discord.js';
import { type Answers, type Form, filledIn, partsOf } from './loopback/forms.ts';
import type { Loopback } from './loopback/index.ts';
import type { Sent } from './loopback/people.ts';
import { CannotSend } from './loopback/slash.ts';
import type { Exchange, State } from './loopback/state.ts';

/** A form that the person at the keyboard is filling in. */
export interface OpenForm {
  form: Form;
  take(line: string): Sent | 'open' | 'closed';
}

/** What a part holds as the form opens, by the names that a person sees. */
export function shownIn(part: APILabelComponent, state: State): string {
  const { component } = part;
  const options = component.type === ComponentType.StringSelect ? component.options : [];
  const roles = state.guilds.flatMap((guild) => guild.roles);
  const nameOf = (value: string): string =>
    options.find((option) => option.value === value)?.label ??
    (state.channels.get(value) ?? roles.find(({ id }) => id === value))?.name ??
    value;
  return filledIn(part).map(nameOf).join(', ');
}

function partText(part: APILabelComponent, state: State): string {
  const { label, description, component } = part;
  const choices =
    component.type === ComponentType.StringSelect ? component.options.map((one) => one.label) : [];
  const notes = [description, ...choices].flatMap((note) => (note ? `\n      ${note}` : []));
  return `  ${label} = ${shownIn(part, state)}${notes.join('')}`;
}

export function openForm(
  discord: Loopback,
  opener: Exchange,
  form: Form,
  print: (text: string) => void,
): OpenForm {
  const parts = partsOf(form);
  const [only] = parts.length === 1 ? parts : [];
  const answers: Answers = {};
  print(
    only
      ? `A form opens: ${only.label}. Type your answer, or nothing to close it.`
      : `A form opens: ${form.title}\n${parts.map((part) => partText(part, discord.state)).join('\n')}\nType "label = answer" for each change, and then "send" or "close".`,
  );

  function fill(line: string): Sent | 'open' {
    if (line === 'send') return discord.submit(opener, form, answers);
    const [, name = '', answer = ''] = /^(.+?)\s*=\s*(.*)$/.exec(line) ?? [];
    const part = parts.find(
      ({ label, component }) =>
        name && (label.toLowerCase().startsWith(name.toLowerCase()) || component.custom_id === name),
    );
    if (!part) throw new CannotSend('Type "label = answer", "send" or "close".');
    answers[part.label] = answer;
    return 'open';
  }

  return {
    form,
    take(line) {
      if (only) return line === '' ? 'closed' : discord.submit(opener, form, line);
      try {
        return line === 'close' ? 'closed' : fill(line);
      } catch (error) {
        if (!(error instanceof CannotSend)) throw error;
        print(error.message);
        return 'open';
      }
    },
  };
}
