import * as z from 'zod/mini';
import { flag, int, maybeText, text } from './schema.ts';

/** A message that a feature wants kept up to date in a channel. */
export interface WantedCard {
  /** Identifies it among the feature's cards. A new name, or a new channel, makes a new message. */
  name: string;
  channel: string;
  /** True once nothing can be played on it, so that it is not posted again if it is lost. */
  isOver: boolean;
  /** Changes with each move, round or lobby whose clock this card starts. */
  step: number;
}

const cardSchema = z.object({
  name: text,
  channel: text,
  /** Null until it has been posted. */
  messageId: maybeText,
  /** Numbers the feature's posts, so that each has a job and a nonce of its own. */
  serial: int,
  /** False where it is posted in place of a lost one, which must not mention anyone again. */
  isNews: flag,
  /** For a stale card whose game has gone to another channel. */
  movedTo: z.optional(text),
});
export type Card = z.infer<typeof cardSchema>;

/** Every message that one game, tournament or season has in a channel. */
export const cardsSchema = z.object({
  live: z.array(cardSchema),
  /** Cards that have been replaced, and whose buttons have yet to be removed. */
  stale: z.array(cardSchema),
  lastSerial: int,
});
export type Cards = z.infer<typeof cardsSchema>;

export const NO_CARDS: Cards = { live: [], stale: [], lastSerial: 0 };

/** The most stale cards that are kept. Where the bot may not edit, they would otherwise pile up for ever. */
const MOST_STALE = 25;

export type Named = Pick<Card, 'name' | 'channel'>;

export const isSameCard = (one: Named, other: Named): boolean =>
  one.name === other.name && one.channel === other.channel;

const staleWith = ({ stale }: Cards, replaced: Card[]): Card[] =>
  [...stale, ...replaced.filter(({ messageId }) => messageId !== null)].slice(-MOST_STALE);

/** Updates the live cards to match the wanted ones. Returns the same object if they already are. */
export function reconcile(cards: Cards, wanted: WantedCard[]): Cards {
  const unwanted = cards.live.filter((card) => !wanted.some((one) => isSameCard(one, card)));
  const added = wanted
    .filter((one) => !cards.live.some((card) => isSameCard(one, card)))
    .map(({ name, channel }, index): Card => {
      return { name, channel, messageId: null, serial: cards.lastSerial + index + 1, isNews: true };
    });
  if (unwanted.length + added.length === 0) return cards;
  return {
    live: [...cards.live.filter((card) => !unwanted.includes(card)), ...added],
    stale: staleWith(cards, unwanted),
    lastSerial: cards.lastSerial + added.length,
  };
}

/** Records a card's new message; the old one becomes stale. A message for an already replaced card is stale at once. */
export function withMessage(cards: Cards, { name, channel }: Named, messageId: string): Cards {
  const card = cards.live.find((one) => isSameCard(one, { name, channel }));
  if (!card)
    return { ...cards, stale: staleWith(cards, [{ name, channel, messageId, serial: 0, isNews: false }]) };
  if (card.messageId === messageId) return cards;
  const live = cards.live.map((one) => (one === card ? { ...card, messageId } : one));
  return { ...cards, live, stale: staleWith(cards, [card]) };
}

/** Clears the message id, so that the card is posted again. The old message becomes stale, unless it is deleted. */
export function withMessageLost(cards: Cards, messageId: string, isDeleted: boolean): Cards {
  const card = cards.live.find((one) => one.messageId === messageId);
  if (!card) return cards;
  const serial = cards.lastSerial + 1;
  return {
    live: cards.live.map((one) => (one === card ? { ...card, messageId: null, serial, isNews: false } : one)),
    stale: staleWith(cards, isDeleted ? [] : [card]),
    lastSerial: serial,
  };
}

export const withoutStale = (cards: Cards, messageId: string): Cards => ({
  ...cards,
  stale: cards.stale.filter((card) => card.messageId !== messageId),
});
