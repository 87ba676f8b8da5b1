import { EventEmitter } from 'node:events';
import {
  type APIApplication,
  type APIModalInteractionResponseCallbackData,
  type InteractionType,
  SnowflakeUtil,
} from 'discord.js';
import { seeded } from '../../rules/dice.ts';
import { DAY, HOUR, SECOND } from '../../rules/time.ts';
import type { Choice, Definition } from './limits.ts';
import type { Channel, GatewayFault, GatewayStep, Guild, Person, Posted } from './model.ts';

export interface Limit {
  requests: number;
  /** In milliseconds. */
  per: number;
}

/** How slow and how strict the stand-in is. A limit of null is not enforced. */
export interface Figures {
  /** Milliseconds for each request: half before it takes effect, and half after. */
  latency: { least: number; most: number } | null;
  /** Draws the latencies, which are the same in every run. */
  random: ReturnType<typeof seeded>;
  /** For a channel's messages, and again for its edits. */
  channelLimit: Limit | null;
  reactionLimit: Limit | null;
  /** For a channel's edits of messages over an hour old. */
  oldEditLimit: Limit | null;
  /** For all requests with the bot's token. */
  globalLimit: Limit | null;
  /** Whether answers say what is left of their bucket, which makes discord.js wait by the real clock. */
  limitHeaders: boolean;
  /** The number of shards that Discord advises. */
  shards: number;
  /** How many shards may log in together. */
  maxConcurrency: number;
  /** Real milliseconds from one set of logins to the next. One that comes sooner gets an invalid session. */
  loginInterval: number;
}

/** Answers at once, and suits a clock that stands still. */
const PLAIN: Omit<Figures, 'random'> = {
  latency: null,
  channelLimit: { requests: 5, per: 5 * SECOND },
  reactionLimit: null,
  oldEditLimit: null,
  globalLimit: null,
  limitHeaders: false,
  shards: 1,
  maxConcurrency: 16,
  loginInterval: 0,
};

/** Discord publishes the global limit and the pace of logins. The rest is what developers commonly see. */
const REALISTIC: typeof PLAIN = {
  ...PLAIN,
  latency: { least: 80, most: 250 },
  reactionLimit: { requests: 1, per: 250 },
  oldEditLimit: { requests: 3, per: 20 * SECOND },
  globalLimit: { requests: 50, per: SECOND },
  limitHeaders: true,
  maxConcurrency: 1,
  loginInterval: 5 * SECOND,
};

export const figuresFor = (realistic: boolean | Partial<Figures>): Figures => ({
  random: seeded(1),
  ...(realistic ? REALISTIC : PLAIN),
  ...(typeof realistic === 'object' && realistic),
});

export const nextLatency = ({ latency, random }: Figures): number =>
  latency ? latency.least + random(latency.most - latency.least + 1) : 0;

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

interface Events {
  posted: [message: Posted];
  edited: [message: Posted];
  /** By a person, in chat. */
  said: [message: Posted];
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
    /** Where sessions are told to resume, if not at the gateway's own address. */
    resumeUrl: null as string | null,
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
