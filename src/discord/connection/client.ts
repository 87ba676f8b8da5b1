import {
  Client,
  calculateShardId,
  DefaultRestOptions,
  GatewayIntentBits,
  Options,
  REST,
  type RESTGetAPIGatewayBotResult,
  type RESTOptions,
} from 'discord.js';
import { backOff } from '../../pacing.ts';
import { SECOND } from '../../rules/time.ts';
import type { Shards } from '../../store/database.ts';
import { DIRECT } from '../../store/keys.ts';
import { RateLimited } from './errors.ts';

export interface Connection {
  token: string;
  apiUrl?: string;
  typedGuesses: boolean;
  shards: Shards;
  /** Discord's gateway information, if the pre-login checks have already fetched it. */
  gateway?: RESTGetAPIGatewayBotResult;
}

/** How long after a shard's last server arrived it stops waiting for the rest, which may be in an outage. */
const WAIT_FOR_SERVERS = SECOND;
const LONGEST_QUIET_WAIT = 5 * SECOND;

/**
 * Reads each answer whole, within the request's time limit. discord.js leaves an error's body unread, which ends the
 * process if it is cut short, and asks again at once after a 429 that names no wait.
 */
function createRequester(): RESTOptions['makeRequest'] {
  let blindLimits = 0;
  return async (url, init) => {
    const answer = await DefaultRestOptions.makeRequest(url, init);
    const { status, headers } = answer;
    // These answers say all that matters in their status and headers.
    const body = await answer
      .arrayBuffer()
      .catch((error: unknown) => (status >= 429 ? new ArrayBuffer(0) : Promise.reject(error)));
    if (status !== 429) blindLimits = 0;
    else if (!headers.has('retry-after')) {
      headers.set('retry-after', `${backOff(++blindLimits, 1, 60)}`);
      headers.set('x-ratelimit-global', 'true');
    }
    const text = async (): Promise<string> => Buffer.from(body).toString();
    return {
      ...answer,
      body: null,
      arrayBuffer: async () => body,
      text,
      json: () => text().then(JSON.parse),
    };
  };
}

export const restOptions = (apiUrl?: string) => ({
  ...(apiUrl && { api: apiUrl }),
  makeRequest: createRequester(),
});

/** Throws `RateLimited` on a 429. discord.js would silently wait, however long, and drop Discord's explanation. */
const failingOnRateLimit =
  (request: RESTOptions['makeRequest']): RESTOptions['makeRequest'] =>
  async (url, init) => {
    const answer = await request(url, init);
    if (answer.status !== 429) return answer;
    const body = (await answer.json().catch(() => null)) as { message?: string; retry_after?: number } | null;
    const seconds = Math.max(Number(answer.headers.get('retry-after')) || 0, body?.retry_after ?? 0);
    throw new RateLimited(seconds * SECOND, body?.message ?? 'Too Many Requests');
  };

/** A REST client for startup and checks. It never retries, so that its caller can say why a request failed. */
export const createRest = ({ token, apiUrl }: Pick<Connection, 'token' | 'apiUrl'>): REST =>
  new REST({
    ...restOptions(apiUrl),
    retries: 0,
    timeout: 10 * SECOND,
    makeRequest: failingOnRateLimit(createRequester()),
    rejectOnRateLimit({ timeToReset }) {
      if (timeToReset > LONGEST_QUIET_WAIT) throw new RateLimited(timeToReset, 'its limit is used up');
      return false;
    },
  }).setToken(token);

export function createClient({ apiUrl, typedGuesses, shards }: Connection): Client {
  const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
  const isBot = ({ id, client }: { id: string; client: Client }): boolean => id === client.user?.id;
  return new Client({
    intents: typedGuesses ? [Guilds, GuildMessages, MessageContent] : [Guilds],
    // Without this option, discord.js would parse the SHARDS environment variable as JSON.
    ...(shards === 'auto' ? { shards } : { shards: shards.ids, shardCount: shards.count }),
    rest: restOptions(apiUrl),
    waitGuildTimeout: WAIT_FOR_SERVERS,
    // Every event carries what its handler needs, so nothing is kept that would grow with the players.
    makeCache: Options.cacheWithLimits({
      UserManager: { maxSize: 0, keepOverLimit: isBot },
      GuildMemberManager: { maxSize: 0, keepOverLimit: isBot },
      MessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      GuildScheduledEventManager: 0,
    }),
  });
}

/** The shard that receives a place's events. DMs go to shard 0. */
export const shardOf = (place: string, count: number): number =>
  place === DIRECT ? 0 : calculateShardId(place, count);

export const ownerOf =
  (shards: Shards) =>
  (place: string): boolean =>
    shards === 'auto' || shards.ids.includes(shardOf(place, shards.count));
