import { type APIModalInteractionResponseCallbackData, ComponentType, TextInputStyle } from 'discord.js';
import type { Range } from '../rules/range.ts';
import { between } from './text.ts';

export type Modal = APIModalInteractionResponseCallbackData;

export const GUESS_FIELD = 'number';

/** `range` is null when the store was too slow to say. */
export function guessModal(id: string, range: Range | null, game: 'solo' | 'tournament'): Modal {
  return {
    custom_id: id,
    title: 'Your guess',
    components: [
      {
        type: ComponentType.Label,
        label: range ? `Number ${between(range)}` : 'Number',
        description: game === 'solo' ? 'Type exit to give up.' : 'Type exit to leave the tournament.',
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
