import type { GameOutcome } from '../engine/current-game.ts';
import type { Mention, Message } from './message.ts';
import { soloCard } from './solo/card.ts';
import { entryMessage } from './tournaments/entry.ts';

/** The reply of a command that acts on whichever game the player has in hand. */
export const gameMessage = (outcome: GameOutcome, mention: Mention): Message =>
  outcome.kind === 'solo' ? soloCard(outcome, mention) : entryMessage(outcome, mention);
