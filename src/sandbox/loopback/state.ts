import { EventEmitter } from 'node:events';
import {
  type APIApplication,
  type APIModalInteractionResponseCallbackData,
  type InteractionType,
  SnowflakeUtil,
} from 'discord.js';
import { DAY, HOUR } from '../../rules/time.ts';
import type { GatewayFault, GatewayStep } from './faults.ts';
import type { Figures } from './figures.ts';
import type { Choice, Definition } from './limits.ts';
import type { Channel, Guild, Person, Posted } from './model.ts';

/** What a person sees in answer to an interaction. */
export interface Shown {
  message?: Posted;
  modal?: APIModalInteractionResponseCallbackData;
  choices?: Choice[];
}

/** One interaction, from being sent until its token dies. */
export interface Exchange {
  id: string;
  token: string;
  type: InteractionType;
  person: Person;
  channel: Channel;
  /** The message whose button began it. */
  source?: Posted;
  sentAt: number;
  /** The type of its first response. */
  acknowledged?: number;
  expired?: boolean;
  /** What `@original` means. A deferred reply's is a placeholder until it is first edited. */
  original?: Posted;
  isPlaceholder?: boolean;
  show(shown: Shown): void;
  fail(error: Error): void;
}

export type Registered = Definition & {
  id: string;
  contexts?: number[];
  default_member_permissions?: string;
};

export interface Events {
  posted: [message: Posted];
  edited: [message: Posted];
  pinned: [message: Posted];
  reacted: [message: Posted, emoji: string];
  granted: [person: Person, role: string];
  revoked: [person: Person, role: string];
}

/** Everything that the stand-in knows. Tests may change it to set a scene. */
export function createState(now: () => number, figures: Figures) {
  // discord.js has one counter for the whole process, which would make ids depend on what ran before.
  let idsMade = 0n;
  const newId = (age = 0): string =>
    SnowflakeUtil.generate({ timestamp: Math.floor(now() - age), increment: idsMade++ }).toString();
  return {
    ...figures,
    now,
    newId,
    /** An id says when its account was made, and a giveaway turns new ones away. */
    newPerson: (name: string, age = 365 * DAY): Person => ({ id: newId(age), name }),
    token: 'loopback-token',
    bot: { id: newId(), name: 'guess-bot', bot: true } as Person,
    mayReadChat: true,
    /** Other fields of the application, as the portal's switches set them. */
    portal: {} as Partial<APIApplication>,
    /** While it is set, no interaction arrives by the gateway. */
    interactionsEndpoint: null as string | null,
    /** Asked at each step of connecting. Where it gives nothing, the step goes ahead. */
    gatewayFault: null as ((step: GatewayStep) => GatewayFault | undefined) | null,
    logins: 0,
    /** Milliseconds until the day's logins are said to be renewed. */
    loginsRenewIn: HOUR,
    /** Answers of 429. */
    rateLimited: 0,
    /** Answers of 401, 403 or 429, too many of which get a host banned. */
    invalidRequests: 0,
    guilds: [] as Guild[],
    channels: new Map<string, Channel>(),
    messages: new Map<string, Posted>(),
    /** By scope: a server's id, or `global`. */
    commands: new Map<string, Registered[]>(),
    exchanges: new Map<string, Exchange>(),
    events: new EventEmitter<Events>(),
  };
}

export type State = ReturnType<typeof createState>;
