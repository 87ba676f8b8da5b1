import { type APIModalInteractionResponseCallbackData, ComponentType, TextInputStyle } from 'discord.js';
import type { Range } from '../rules/range.ts';
import type { Translator } from './translator.ts';

export type Modal = APIModalInteractionResponseCallbackData;

const GUESS_FIELD = 'number';

const LONGEST_LABEL = 45;

function rangeLabel(t: Translator, range: Range): string {
  const inWords = t('form.numberBetween', range);
  return inWords.length <= LONGEST_LABEL ? inWords : `${t.number(range.min)} – ${t.number(range.max)}`;
}

/** `range` is null when the store was too slow to say. */
export function guessModal(
  t: Translator,
  id: string,
  range: Range | null,
  game: 'solo' | 'tournament' | 'channel',
): Modal {
  return {
    custom_id: id,
    title: t('form.title'),
    components: [
      {
        type: ComponentType.Label,
        label: range ? rangeLabel(t, range) : t('form.number'),
        description: game === 'channel' ? undefined : t(`form.exit.${game}`),
        component: {
          type: ComponentType.TextInput,
          custom_id: GUESS_FIELD,
          style: TextInputStyle.Short,
          max_length: 40,
        },
      },
    ],
  };
}
