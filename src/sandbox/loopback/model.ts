import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIEmbed,
  type APISelectMenuComponent,
  PermissionFlagsBits,
  PermissionsBitField,
} from 'discord.js';

export interface Person {
  id: string;
  name: string;
  /** The same as their name, unless it says. */
  username?: string;
  bot?: boolean;
  /** The language of their Discord app, such as `pt-BR`. */
  locale?: string;
}

export interface Role {
  id: string;
  name: string;
  position: number;
  permissions: bigint;
  managed?: boolean;
  mentionable?: boolean;
}

export interface ThreadState {
  isPrivate?: boolean;
  /** Whether the bot has been added to it. */
  hasBot?: boolean;
  archived?: boolean;
  locked?: boolean;
}

/** What a channel gives to, or takes from, one role or one member. */
interface Overwrite {
  id: string;
  allow: bigint;
  deny: bigint;
}

export interface Channel extends ThreadState {
  id: string;
  name: string;
  /** Null for a DM. */
  guild: Guild | null;
  /** Set for a thread. */
  parent: Channel | null;
  /** What this channel's overwrites take from the bot. */
  deniedToBot: bigint;
  overwrites: Overwrite[];
  isVoice?: boolean;
}

export interface Guild {
  id: string;
  name: string;
  /** The first is @everyone. */
  roles: Role[];
  channels: Channel[];
  /** Each member's role ids, by their id. */
  members: Map<string, { person: Person; roles: string[]; joinedAt?: number }>;
  /** Where Discord puts its own notices, and bots their welcome. */
  systemChannel?: Channel;
  /** A login lists it as unavailable, and then says no more of it. */
  stuck?: boolean;
  /** It asks for two-factor authentication, which the bot's owner lacks. */
  needs2fa?: boolean;
  botTimedOutUntil?: number;
}

export interface Upload {
  name: string;
  description?: string;
  data: Buffer;
}

/** A message as it now stands. */
export interface Posted {
  id: string;
  channel: Channel;
  author: Person;
  /** The one person who can see it, if it is ephemeral. */
  viewer: Person | null;
  content: string;
  embeds: APIEmbed[];
  components: APIActionRowComponent<APIButtonComponentWithCustomId | APISelectMenuComponent>[];
  files: Upload[];
  reactions: string[];
  /** The ids of the users and roles that it notified when it was posted. */
  pinged: string[];
  /** Those whom it highlights now. An edit works this out anew, and notifies nobody. */
  mentioned: string[];
  pinned: boolean;
  deleted?: boolean;
}

/** One of Discord's error answers. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: number;
  readonly retryAfter?: number;

  constructor(status: number, code: number, message: string, retryAfter?: number) {
    super(message);
    this.status = status;
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

export const rolesOf = (guild: Guild, person: Person): Role[] =>
  guild.roles.filter(({ id }) => id === guild.id || guild.members.get(person.id)?.roles.includes(id));

export function permissionsOf(guild: Guild, person: Person): bigint {
  const granted = rolesOf(guild, person).reduce((all, role) => all | role.permissions, 0n);
  return granted & PermissionFlagsBits.Administrator ? PermissionsBitField.All : granted;
}

const IN_DMS =
  PermissionFlagsBits.AttachFiles | PermissionFlagsBits.EmbedLinks | PermissionFlagsBits.MentionEveryone;

/** A thread has its parent's overwrites. Those of @everyone apply first, then the roles', and then the member's own. */
export function permissionsIn({ guild, parent, overwrites }: Channel, person: Person): bigint {
  if (!guild) return IN_DMS;
  let held = permissionsOf(guild, person);
  if (held & PermissionFlagsBits.Administrator) return held;
  for (const ids of [[guild.id], guild.members.get(person.id)?.roles ?? [], [person.id]]) {
    const applying = (parent?.overwrites ?? overwrites).filter(({ id }) => ids.includes(id));
    for (const { deny } of applying) held &= ~deny;
    for (const { allow } of applying) held |= allow;
  }
  return held;
}

export const botPermissionsIn = (channel: Channel, bot: Person): bigint =>
  permissionsIn(channel, bot) & ~channel.deniedToBot;

export const managesThreads = (channel: Channel, bot: Person): boolean =>
  (botPermissionsIn(channel, bot) & PermissionFlagsBits.ManageThreads) !== 0n;

/** True where the bot is not in the server, or not in the private thread. Its permissions show neither. */
export function isClosedTo(channel: Channel, bot: Person): boolean {
  if (channel.guild && !channel.guild.members.has(bot.id)) return true;
  return Boolean(channel.isPrivate) && !channel.hasBot && !managesThreads(channel, bot);
}

export function checkNotArchived({ archived }: Channel): void {
  if (archived) throw new ApiError(400, 50083, 'Thread is archived');
}

/** An error page from the proxy in front of Discord, which has no JSON and no code. */
export class HtmlError extends ApiError {
  constructor(status: number, retryAfter?: number) {
    super(status, 0, `<!DOCTYPE html><html><body><h1>Error ${status}</h1></body></html>`, retryAfter);
  }
}

/** An error page that is cut off part of the way through, or with `stalls` never ends. */
export class BrokenPage extends HtmlError {
  stalls = false;
}

/** A 429. With no seconds given, it has no Retry-After. */
export class RateLimited extends ApiError {
  readonly isGlobal: boolean;

  constructor(
    seconds?: number,
    { isGlobal = false, code = 0, message = 'You are being rate limited.' } = {},
  ) {
    super(429, code, message, seconds);
    this.isGlobal = isGlobal;
  }
}

export type GatewayStep = 'connect' | 'identify' | 'resume';

/** What the gateway does in place of a step: a number is a close code, and `reset` cuts the connection. */
export type GatewayFault = number | 'invalid-session' | 'reset' | 'silence';
