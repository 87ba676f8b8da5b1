import { isDeepStrictEqual } from 'node:util';
import { PermissionFlagsBits } from 'discord.js';
import { checkMessage, must } from './limits.ts';
import {
  ApiError,
  botPermissionsIn,
  type Channel,
  checkNotArchived,
  type Person,
  type Posted,
  type Upload,
} from './model.ts';
import type { State } from './state.ts';

interface AllowedMentions {
  parse?: string[];
  users?: string[];
  roles?: string[];
}

export const PINGS_OF_A_REPLY: AllowedMentions = { parse: ['users'] };
export const PINGS_OF_A_POST: AllowedMentions = { parse: ['users', 'roles', 'everyone'] };

function checkMentions(allowed: AllowedMentions): void {
  for (const kind of ['users', 'roles'] as const) {
    const listed = allowed[kind]?.length ?? 0;
    must(listed <= 100, 'allowed_mentions lists at most 100 of a kind');
    must(
      listed === 0 || !allowed.parse?.includes(kind),
      'allowed_mentions cannot both parse and list a kind',
    );
  }
}

/** Whom a new message notifies. Mentions in embeds never do, and the id of @everyone is the server's. */
function pingedBy({ content, channel, author, viewer }: Posted, allowed: AllowedMentions): string[] {
  if (!content.includes('@')) return [];
  const mentioned = (kind: 'users' | 'roles', pattern: RegExp): string[] =>
    [...content.matchAll(pattern)]
      .map(([, id = '']) => id)
      .filter((id) => allowed.parse?.includes(kind) || allowed[kind]?.includes(id));
  const { guild } = channel;
  const mayPingAll = (botPermissionsIn(channel, author) & PermissionFlagsBits.MentionEveryone) !== 0n;
  const roles = mentioned('roles', /<@&(\d+)>/g).filter((id) =>
    guild?.roles.some((role) => role.id === id && (role.mentionable || mayPingAll)),
  );
  const pinged = new Set([...mentioned('users', /<@!?(\d+)>/g), ...roles]);
  if (guild && mayPingAll && allowed.parse?.includes('everyone') && /@(everyone|here)/.test(content)) {
    pinged.add(guild.id);
  }
  return [...pinged].filter((id) => !viewer || id === viewer.id);
}

export type MessageBody = Partial<Pick<Posted, 'content' | 'embeds' | 'components'>> & {
  flags?: number;
  attachments?: { id: number | string; description?: string }[];
  allowed_mentions?: AllowedMentions;
  nonce?: string;
  enforce_nonce?: boolean;
};

export function blankMessage(state: State, channel: Channel, viewer: Person | null): Posted {
  const empty = {
    content: '',
    embeds: [],
    components: [],
    files: [],
    reactions: [],
    pinged: [],
    mentioned: [],
  };
  return { id: state.newId(), channel, author: state.bot, viewer, pinned: false, ...empty };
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
  // An edit that only sends a menu again, to clear its choice, shows nothing new.
  const isChanged =
    Object.keys(body).join() !== 'components' || !isDeepStrictEqual(message.components, body.components);
  Object.assign(message, next);
  if (body.content !== undefined)
    message.mentioned = pingedBy(message, body.allowed_mentions ?? usualPings ?? PINGS_OF_A_POST);
  if (usualPings) message.pinged = message.mentioned;
  const isNew = !state.messages.has(message.id);
  state.messages.set(message.id, message);
  if (isChanged) state.events.emit(isNew ? 'posted' : 'edited', message);
  return message;
}
