import { DiscordAPIError, type InternalRequest, REST } from 'discord.js';
import { Agent } from 'undici';
import { MINUTE, SECOND } from '../../rules/time.ts';
import { type Connection, restOptions } from '../connection/client.ts';
import { createOutbox, type Outbox } from './outbox.ts';

/** Discord allows 50. Requests sent evenly arrive unevenly, and start-up needs a few. */
const REQUESTS_PER_SECOND = 40;

/** On connections of its own, so that no reply ever waits behind a post. */
export function openOutbox(
  { token, apiUrl, shards }: Connection,
  now: () => number,
  onUnauthorized: () => void,
): Outbox {
  const rest = new REST({
    ...restOptions(apiUrl),
    agent: new Agent({ keepAliveTimeout: MINUTE }),
    retries: 0,
    timeout: 10 * SECOND,
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    rejectOnRateLimit: () => true,
    // Given as a header, because discord.js erases a token of its own at the first 401.
    headers: { Authorization: `Bot ${token}` },
  });
  const ask = (request: InternalRequest): Promise<unknown> =>
    rest.request({ ...request, auth: false }).catch((error: unknown) => {
      if (error instanceof DiscordAPIError && error.status === 401) onUnauthorized();
      throw error;
    });
  // The limit is the bot's, so each process takes its shards' share.
  const share = shards === 'auto' ? 1 : shards.ids.length / shards.count;
  return createOutbox(ask, REQUESTS_PER_SECOND * share, now);
}
