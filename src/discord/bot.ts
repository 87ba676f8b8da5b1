import { setTimeout as sleep } from 'node:timers/promises';
import { type APIApplicationCommand, type Client, Events, Status } from 'discord.js';
import { noteRemoved, noteReturned, reconcileServers } from '../engine/retention/removal.ts';
import { DIRECT, type Services } from '../engine/services.ts';
import type { Fault } from '../fault.ts';
import { MINUTE, SECOND } from '../rules/time.ts';
import type { Mention } from '../views/message.ts';
import { type Connection, createClient, createReplyRest } from './connection/client.ts';
import { explainClose } from './connection/errors.ts';
import { logIn } from './connection/login.ts';
import { commandsRoute, register } from './connection/register.ts';
import { createActors } from './interactions/actor.ts';
import { createInbox } from './interactions/inbox.ts';
import { createRouter, type RouterOptions } from './interactions/router.ts';
import { createTypedGuesses, isBareNumber } from './interactions/typed-guesses.ts';
import { createScheduler } from './jobs/scheduler.ts';
import { inviteLinks } from './permissions.ts';

/** For replies still on their way. Moves are waited for without limit, by the store. */
const LONGEST_GOODBYE = 8 * SECOND;

export interface BotOptions extends Connection, Omit<RouterOptions, 'mention' | 'actorOf' | 'rest'> {
  /** The one server to register commands in, or null for all. */
  commandScope: string | null;
  /** Discord has shut the bot out, and will again until something is changed. */
  onFault(fault: Fault): void;
}

export interface Bot {
  invites: ReturnType<typeof inviteLinks>;
  name: string;
  /** Why the commands could not be registered, if they could not. */
  registrationError: unknown;
  isConnected(): boolean;
  /** Waits for the events in hand, then does all scheduled work that is due. */
  catchUp(): Promise<void>;
  stop(): Promise<void>;
}

/** Only the process with the first shard registers; the others just need the ids. */
async function findCommands(client: Client<true>, { registry, services, commandScope }: BotOptions) {
  if (services.owns(DIRECT)) return register(client, services, registry.commands, commandScope);
  return (await client.rest.get(
    commandsRoute(client.application.id, commandScope),
  )) as APIApplicationCommand[];
}

function watchServers(
  client: Client,
  services: Services,
  take: (work: () => Promise<unknown>) => void,
): void {
  // An outage is `guildUnavailable`, a different event, and starts no countdown.
  client.on(Events.GuildDelete, ({ id }) => take(() => noteRemoved(services, id)));
  client.on(Events.GuildCreate, ({ id }) => take(() => noteReturned(services, id)));
  client.once(Events.ClientReady, () =>
    take(() => reconcileServers(services, (id) => client.guilds.cache.has(id))),
  );
}

export async function startBot(options: BotOptions): Promise<Bot> {
  const { services, log, commandScope } = options;
  const client = createClient(options);
  const inbox = createInbox(log);
  const scheduler = createScheduler(client, services, log);
  let commands: APIApplicationCommand[] = [];
  const mention: Mention = (path) => {
    const command = commands.find(({ name }) => path.startsWith(`${name} `));
    return command ? `</${path}:${command.id}>` : `\`/${path}\``;
  };
  const actorOf = createActors(client, services.now);
  const route = createRouter({ ...options, mention, actorOf, rest: createReplyRest(client) });
  const answerTypedGuess = createTypedGuesses(client.rest, services, mention);

  client.on(Events.Error, (err) => log.error({ err }, 'the Discord client failed'));
  client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, 'a gateway connection failed'));
  client.on(Events.ShardResume, (shard) => log.info({ shard }, 'a gateway connection was resumed'));
  client.on(Events.InteractionCreate, (interaction) =>
    inbox.takeOnce(interaction.id, () => route(interaction)),
  );
  client.on(Events.MessageCreate, (chat) => {
    if (options.typedGuesses && isBareNumber(chat))
      inbox.takeOnce(chat.id, () => answerTypedGuess(actorOf(chat), chat.content));
  });
  watchServers(client, services, inbox.take);

  const ready = await logIn(client, options, log).catch(async (error: unknown) => {
    await client.destroy();
    throw error;
  });
  client.on(Events.ShardDisconnect, ({ code }) => options.onFault(explainClose(code)));
  scheduler.start();

  const loadCommands = async (): Promise<void> => {
    commands = await findCommands(ready, options);
    // On a first start, the process with the first shard may not have registered them yet.
    if (commands.length === 0) setTimeout(() => inbox.take(loadCommands), MINUTE).unref();
  };
  // A development server cannot be registered in until the bot has been invited to it.
  client.on(Events.GuildCreate, ({ id }) => {
    if (id === commandScope) inbox.take(loadCommands);
  });

  return {
    invites: inviteLinks(ready.application.id, options.typedGuesses),
    name: ready.user.username,
    // Not fatal: a supervisor would only log in again and again, and the old commands may still work.
    registrationError: await loadCommands().catch((error: unknown) => error),
    // `isReady()` stays true after Discord has closed a shard for good.
    isConnected: () => client.ws.shards.every(({ status }) => status === Status.Ready),
    catchUp: () => inbox.idle().then(scheduler.catchUp),
    async stop() {
      inbox.close();
      const timeUp = sleep(LONGEST_GOODBYE, undefined, { ref: false });
      await Promise.race([Promise.all([inbox.idle(), scheduler.stop()]), timeUp]);
      await client.destroy();
    },
  };
}
