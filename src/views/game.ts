import type { GameOutcome } from '../engine/current-game.ts';
import type { Message } from './message.ts';
import { soloCard } from './solo/card.ts';
import { entryMessage } from './tournaments/entry.ts';
import type { Translator } from './translator.ts';

/** The reply of a command that acts on whichever game the player has in hand. */
export const gameMessage = (t: Translator, outcome: GameOutcome): Message =>
  outcome.kind === 'solo' ? soloCard(t, outcome) : entryMessage(t, outcome);
