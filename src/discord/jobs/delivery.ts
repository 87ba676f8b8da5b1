import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import {
  type CardTicket,
  type Delivery,
  noteCardShown,
  noteNoticePosted,
} from '../../engine/features/cards.ts';
import { featureOf } from '../../engine/features/index.ts';
import type { Scope } from '../../engine/services.ts';
import { SECOND } from '../../rules/time.ts';
import type { Message } from '../../views/message.ts';
import type { Answer } from '../interactions/command.ts';

const digestOf = ({ embed, rows, picture }: Message): string =>
  createHash('sha1')
    .update(JSON.stringify([embed, rows, picture?.svg]))
    .digest('base64');

/** Remembers what each card was last made to show, so that one which has not changed is left alone. */
export function createShownCards() {
  const known = new QuickLRU<string, { digest: string; content: string | undefined }>({ maxSize: 10_000 });
  const edits = new Map<string, { onTheirWay: number; haveOverlapped: boolean }>();

  function note(messageId: string, message: Message): void {
    known.set(messageId, { digest: digestOf(message), content: message.content });
  }

  return {
    note,
    isBeingEdited: (messageId: string): boolean => edits.has(messageId),

    isShowing(messageId: string, message: Message): boolean {
      const { digest, content } = known.get(messageId) ?? {};
      return digest === digestOf(message) && (message.content ?? content) === content;
    },

    /** Returns a function to call when the edit ends. If edits overlap, the card's content becomes unknown. */
    beginEdit(messageId: string, message: Message): (hasArrived: boolean) => void {
      const edit = edits.get(messageId) ?? { onTheirWay: 0, haveOverlapped: false };
      edit.haveOverlapped = edit.onTheirWay > 0;
      edit.onTheirWay += 1;
      edits.set(messageId, edit);
      return (hasArrived) => {
        if (hasArrived && !edit.haveOverlapped) note(messageId, message);
        else known.delete(messageId);
        edit.onTheirWay -= 1;
        if (edit.onTheirWay === 0) edits.delete(messageId);
      };
    },
  };
}

export type ShownCards = ReturnType<typeof createShownCards>;

/** A card that arrives within this time of being rendered shows a deadline close enough to need no second edit. */
const CLOCK_TOLERANCE = 2 * SECOND;

/** Tells the engine that a card has been delivered, whether by a job or by a reply. */
export function noteDelivery(scope: Scope, ticket: CardTicket, delivery: Delivery): Promise<void> {
  const now = scope.services.now();
  const at = now - ticket.at > CLOCK_TOLERANCE ? now : ticket.at;
  return noteCardShown(scope, featureOf(ticket.subject), { ...ticket, at }, delivery);
}

/** Called as a reply is sent. Returns a callback that takes the message's id, or nothing if it did not arrive. */
export function trackReply(scope: Scope, shown: ShownCards, answer: Answer, pressed?: string) {
  if (!('ticket' in answer) || !answer.ticket) return undefined;
  const { ticket } = answer;
  const endEdit = 'update' in answer && pressed ? shown.beginEdit(pressed, answer.update) : undefined;

  return async (messageId?: string): Promise<void> => {
    endEdit?.(messageId !== undefined);
    if (!messageId) return;
    if ('notice' in ticket) return noteNoticePosted(scope, ticket, messageId);
    if ('post' in answer) shown.note(messageId, answer.post);
    return noteDelivery(scope, ticket, endEdit ? { how: 'edited-by-reply' } : { how: 'posted', messageId });
  };
}
