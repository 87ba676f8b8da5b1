// Tells the engine of a card or a notice that has arrived, whether a job or a reply carried it.

import {
  type CardTicket,
  type Delivery,
  noteCardShown,
  noteNoticePosted,
} from '../../engine/features/cards.ts';
import { FEATURES } from '../../engine/features/index.ts';
import type { Services } from '../../engine/services.ts';
import { SECOND } from '../../rules/time.ts';
import type { FeatureKind } from '../../store/jobs.ts';
import type { Answer } from '../interactions/command.ts';
import type { ShownCards } from './shown.ts';

/** A card that arrives within this time of being drawn shows its clock truly enough to need no second edit. */
const CLOCK_TOLERANCE = 2 * SECOND;

export function noteDelivery<K extends FeatureKind>(
  services: Services,
  kind: K,
  place: string,
  ticket: CardTicket,
  delivery: Delivery,
): Promise<void> {
  const now = services.now();
  return noteCardShown(
    services,
    FEATURES[kind],
    place,
    now - ticket.at > CLOCK_TOLERANCE ? { ...ticket, at: now } : ticket,
    delivery,
  );
}

/** Called as a reply is sent. Gives what to call with its message's id, or with none if it did not arrive. */
export type ReplyCarrier = (
  place: string,
  answer: Answer,
  pressed?: string,
) => ((messageId?: string) => Promise<void>) | undefined;

export const createReplyCarrier =
  (services: Services, shown: ShownCards): ReplyCarrier =>
  (place, answer, pressed) => {
    if (!('ticket' in answer) || !answer.ticket) return undefined;
    const { ticket } = answer;
    const endEdit = 'update' in answer && pressed ? shown.beginEdit(pressed, answer.update) : undefined;
    return async (messageId) => {
      endEdit?.(messageId !== undefined);
      if (!messageId) return;
      if ('notice' in ticket) return noteNoticePosted(services, place, ticket, messageId);
      if ('post' in answer) shown.note(messageId, answer.post);
      const delivery: Delivery = endEdit ? { how: 'edited-by-reply' } : { how: 'posted', messageId };
      return noteDelivery(services, ticket.subject.kind, place, ticket, delivery);
    };
  };
