import { REST } from 'discord.js';
import { Agent } from 'undici';
import { MINUTE, SECOND } from '../../rules/time.ts';
import type { Connection } from '../connection/client.ts';
import { restOptions } from '../connection/client.ts';
import type { Outbox } from './outbox.ts';
import { createOutbox } from './outbox.ts';

/** Discord allows 50. Requests sent evenly arrive unevenly, and start-up needs a few. */
const REQUESTS_PER_SECOND = 40;

/** On connections of its own, so that no reply ever waits behind a post. */
export function openOutbox({ token, apiUrl, shards }: Connection, now: () => number): Outbox {
  const rest = new REST({
    ...restOptions(apiUrl),
    agent: new Agent({ keepAliveTimeout: MINUTE }),
    retries: 0,
    timeout: 10 * SECOND,
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    rejectOnRateLimit: () => true,
  }).setToken(token);
  // The limit is the bot's, so each process takes its shards' share.
  const share = shards === 'auto' ? 1 : shards.ids.length / shards.count;
  return createOutbox(rest, REQUESTS_PER_SECOND * share, now);
}
