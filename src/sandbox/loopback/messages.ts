import { checkMessage, must } from './limits.ts';
import type { Channel, Person, Posted, Upload } from './model.ts';
import type { State } from './state.ts';

export type MessageBody = Partial<Pick<Posted, 'content' | 'embeds' | 'components'>> & {
  flags?: number;
  attachments?: { id: number | string; description?: string }[];
  nonce?: string;
  enforce_nonce?: boolean;
};

export function blankMessage(
  state: State,
  channel: Channel,
  viewer: Person | null,
  author = state.bot,
): Posted {
  const empty = { content: '', embeds: [], components: [], files: [], reactions: [] };
  return { id: state.newId(), channel, author, viewer, ...empty };
}

/** Applies a body as an edit does: what it leaves out stays, and a body that is refused changes nothing. */
export function write(state: State, message: Posted, body: MessageBody, uploads: Upload[]): Posted {
  const described = uploads.map((upload, index) => ({
    ...upload,
    description: body.attachments?.[index]?.description,
  }));
  const next = {
    content: body.content ?? message.content,
    embeds: body.embeds ?? message.embeds,
    components: body.components ?? message.components,
    files: body.attachments ? described : [...message.files, ...described],
  };
  must((body.nonce?.length ?? 0) <= 25, 'nonce holds at most 25 characters');
  checkMessage({ ...message, ...next });
  Object.assign(message, next);
  const isNew = !state.messages.has(message.id);
  state.messages.set(message.id, message);
  state.events.emit(isNew ? 'posted' : 'edited', message);
  return message;
}
