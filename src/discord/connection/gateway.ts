import { type Client, Events, type REST, Status } from 'discord.js';
import type { Log } from '../log.ts';
import { type Connection, shardOf } from './client.ts';
import { explainClose } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';
import { checkBeforeLogin } from './login.ts';
import { createLoginThrottler, waitForLogins } from './reserve.ts';
import type { Shard } from './shard.ts';
import { type Receivers, supervisedStrategy } from './strategy.ts';

/** The lifecycle of this process's shards, from the checks before the first login. */
export function createGateway(
  client: Client,
  rest: REST,
  connection: Connection,
  lifecycle: Lifecycle,
  log: Log,
  now: () => number,
) {
  const shards = new Map<number, Shard>();
  /** Shards that have been told their servers, at least once. */
  const informed = new Set<number>();
  const shardIdOf = (place: string): number => shardOf(place, client.options.shardCount ?? 1);
  const isIn = (id: number): boolean => typeof shards.get(id)?.connectedAt() === 'number';
  const isConnected = (): boolean =>
    shards.size > 0 && [...shards.keys()].every((id) => informed.has(id) && isIn(id));

  client.on(Events.Error, (err) => log.error({ err }, 'the Discord client failed'));
  client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, 'a gateway connection failed'));
  client.on(Events.ShardDisconnect, ({ code }) => lifecycle.onFault(explainClose(code)));
  client.on(Events.ShardReady, (id) => informed.add(id));
  // Until it is ready, discord.js holds back every shard's events for the last server of the last shard.
  client.ws.status = Status.Ready;

  /** Never resolves after a stop, so that nothing more is begun. */
  function until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      function check(): void {
        if (lifecycle.signal.aborted || !holds()) return;
        client.off(Events.ShardReady, check).off(Events.ShardResume, check);
        resolve();
      }
      client.on(Events.ShardReady, check).on(Events.ShardResume, check);
      check();
    });
  }

  return {
    /** Resolves once the first shard is in, while the others go on taking their turns. */
    async logIn(receivers: Receivers): Promise<Client<true>> {
      const checked =
        connection.gateway ?? (await checkBeforeLogin(rest, connection.typedGuesses, lifecycle)).gateway;
      const needed = connection.shards === 'auto' ? checked.shards : connection.shards.ids.length;
      const facts = await waitForLogins(rest, checked, needed, lifecycle);
      lifecycle.signal.throwIfAborted();
      const supervision = { ...lifecycle, log, now, throttler: createLoginThrottler(rest, facts, lifecycle) };
      client.options.ws = {
        ...client.options.ws,
        buildStrategy: supervisedStrategy(client, facts, shards, receivers, supervision),
      };
      await client.login(connection.token);
      await until(() => informed.size > 0);
      return client as Client<true>;
    },
    isConnected,
    isResuming: (): boolean => [...informed].some((id) => !isIn(id)),
    untilConnected: (): Promise<void> => until(isConnected),
    /** Whether the client's list of servers can be trusted for this place. */
    knows: (place: string): boolean => informed.has(shardIdOf(place)),
    shardFor: (place: string): Shard | undefined => shards.get(shardIdOf(place)),
  };
}

export type Gateway = ReturnType<typeof createGateway>;
