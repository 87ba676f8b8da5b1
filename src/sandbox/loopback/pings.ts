import { PermissionFlagsBits } from 'discord.js';
import { must } from './limits.ts';
import { botPermissionsIn, type Posted } from './model.ts';

export interface AllowedMentions {
  parse?: string[];
  users?: string[];
  roles?: string[];
}

export const PINGS_OF_A_REPLY: AllowedMentions = { parse: ['users'] };
export const PINGS_OF_A_POST: AllowedMentions = { parse: ['users', 'roles', 'everyone'] };

export function checkMentions(allowed: AllowedMentions): void {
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
export function pingedBy({ content, channel, author, viewer }: Posted, allowed: AllowedMentions): string[] {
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
