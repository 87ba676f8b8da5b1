import { SECOND } from '../../rules/time.ts';

export interface Limit {
  requests: number;
  /** In milliseconds. */
  per: number;
}

/** How slow and how strict the stand-in is. A limit of null is not enforced. */
export interface Figures {
  /** Milliseconds for each request: half before it takes effect, and half after. */
  latency: { least: number; most: number } | null;
  /** The same seed gives the same run of latencies. */
  seed: number;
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
const PLAIN: Figures = {
  latency: null,
  seed: 1,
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
const REALISTIC: Figures = {
  ...PLAIN,
  latency: { least: 80, most: 250 },
  reactionLimit: { requests: 1, per: 250 },
  oldEditLimit: { requests: 3, per: 20 * SECOND },
  globalLimit: { requests: 50, per: SECOND },
  limitHeaders: true,
  maxConcurrency: 1,
  loginInterval: 5 * SECOND,
};

export function figuresFor(realistic: boolean | Partial<Figures>): Figures {
  if (typeof realistic === 'object') return { ...REALISTIC, ...realistic };
  return realistic ? REALISTIC : PLAIN;
}

/** Draws the next latency, and moves the seed on as a linear congruential generator does. */
export function nextLatency(figures: Figures): number {
  if (!figures.latency) return 0;
  const { least, most } = figures.latency;
  figures.seed = (Math.imul(figures.seed, 1_664_525) + 1_013_904_223) >>> 0;
  return least + (most - least) * (figures.seed / 2 ** 32);
}
