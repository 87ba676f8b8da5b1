import {
  type APILabelComponent,
  type APIModalInteractionResponseCallbackData,
  ComponentType,
  TextInputStyle,
} from 'discord.js';
import type { Range } from '../rules/range.ts';
import { actionId } from './actions.ts';
import type { Translator } from './translator.ts';

export type Modal = APIModalInteractionResponseCallbackData;

export const GUESS_FIELD = 'number';

const LONGEST_LABEL = 45;

interface TextField {
  description?: string;
  value?: string;
  placeholder?: string;
  required?: boolean;
  longest?: number;
}

export const textField = (
  name: string,
  label: string,
  { description, longest = 40, ...input }: TextField = {},
): APILabelComponent => ({
  type: ComponentType.Label,
  label,
  description,
  component: {
    type: ComponentType.TextInput,
    custom_id: name,
    style: TextInputStyle.Short,
    max_length: longest,
    ...input,
  },
});

function rangeLabel(t: Translator, range: Range): string {
  const inWords = t('form.numberBetween', range);
  return inWords.length <= LONGEST_LABEL ? inWords : `${t.number(range.min)} – ${t.number(range.max)}`;
}

/** `range` is null when the store was too slow to say. */
export function guessForm(
  t: Translator,
  id: string,
  range: Range | null,
  game: 'solo' | 'tournament' | 'channel',
): Modal {
  const description = game === 'channel' ? undefined : t(`form.exit.${game}`);
  return {
    custom_id: id,
    title: t('form.title'),
    components: [textField(GUESS_FIELD, range ? rangeLabel(t, range) : t('form.number'), { description })],
  };
}

export const customGameForm = (t: Translator): Modal => ({
  custom_id: actionId('custom-start'),
  title: t('form.custom.title'),
  components: (['min', 'max', 'lives'] as const).map((name) =>
    textField(name, t(`form.${name}`), { required: false }),
  ),
});
