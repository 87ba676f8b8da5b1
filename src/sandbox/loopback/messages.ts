import { checkMessage, must } from './limits.ts';
import { ApiError, type Channel, checkNotArchived, type Person, type Posted, type Upload } from './model.ts';
import { type AllowedMentions, checkMentions, PINGS_OF_A_POST, pingedBy } from './pings.ts';
import type { State } from './state.ts';

export type MessageBody = Partial<Pick<Posted, 'content' | 'embeds' | 'components'>> & {
  flags?: number;
  attachments?: { id: number | string; description?: string }[];
  allowed_mentions?: AllowedMentions;
  nonce?: string;
  enforce_nonce?: boolean;
};

export function blankMessage(
  state: State,
  channel: Channel,
  viewer: Person | null,
  author = state.bot,
): Posted {
  return {
    id: state.newId(),
    channel,
    author,
    viewer,
    content: '',
    embeds: [],
    components: [],
    files: [],
    reactions: [],
    pinged: [],
    mentioned: [],
    pinned: false,
  };
}

/**
 * Applies a body as an edit does: what it leaves out stays, and a body that is refused changes nothing.
 * Only a new message pings, and for one `usualPings` says whom, where the body does not.
 */
export function write(
  state: State,
  message: Posted,
  body: MessageBody,
  uploads: Upload[],
  usualPings?: AllowedMentions,
): Posted {
  if (message.deleted) throw new ApiError(404, 10008, 'Unknown Message');
  if (!usualPings) checkNotArchived(message.channel);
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
  if (body.allowed_mentions) checkMentions(body.allowed_mentions);
  Object.assign(message, next);
  if (body.content !== undefined)
    message.mentioned = pingedBy(message, body.allowed_mentions ?? usualPings ?? PINGS_OF_A_POST);
  if (usualPings) message.pinged = message.mentioned;
  const isNew = !state.messages.has(message.id);
  state.messages.set(message.id, message);
  state.events.emit(isNew ? 'posted' : 'edited', message);
  return message;
}
