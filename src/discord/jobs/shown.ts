import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { Message } from '../../views/message.ts';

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

    /** Gives a function to call when the edit has ended. Of two that overlap, nobody knows which stands. */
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
