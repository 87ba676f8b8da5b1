import { setTimeout as sleep } from 'node:timers/promises';
import { Events } from 'discord.js';
import type { Fault } from '../fault.ts';
import { SECOND } from '../rules/time.ts';
import { createTranslator } from '../views/translator.ts';
import { type Connection, createClient, createReplyRest, createRest } from './connection/client.ts';
import { createCommandList } from './connection/command-list.ts';
import { createGateway } from './connection/gateway.ts';
import { createLife } from './connection/life.ts';
import { watchServers } from './connection/membership.ts';
import { type Receivers, receiveRaw } from './connection/receivers.ts';
import { createActors } from './interactions/actor.ts';
import { createInbox } from './interactions/inbox.ts';
import { createRouter, type RouterOptions } from './interactions/router.ts';
import { createTypedGuesses, isBareNumber } from './interactions/typed-guesses.ts';
import { createJobHandlers } from './jobs/handlers.ts';
import { createScheduler } from './jobs/scheduler.ts';
import { openOutbox } from './outbox/open.ts';
import { inviteLinks } from './permissions.ts';

/** For replies still on their way. Moves are waited for without limit, by the store. */
const LONGEST_GOODBYE = 8 * SECOND;

export interface BotOptions extends Connection, Omit<RouterOptions, 'mention' | 'actorOf' | 'rest'> {
  /** The one server to register commands in, or null for all. */
  commandScope: string | null;
  /** Discord has shut the bot out, and will again until something is changed. */
  onFault(fault: Fault): void;
  /** Something is in the way that the bot is waiting out. It is logged as well. */
  onObstacle?(fault: Fault): void;
  receivers?: Receivers;
}

export interface Identity {
  name: string;
  invites: ReturnType<typeof inviteLinks>;
}

export interface Bot {
  /** Resolves once every shard is in and the commands can be used. Rejects on a fault or a stop before then. */
  ready: Promise<Identity>;
  isConnected(): boolean;
  hasCommands(): boolean;
  /** Waits for the events in hand, then does all scheduled work that is due. */
  catchUp(): Promise<void>;
  stop(): Promise<void>;
}

/** Begins to log in. Each shard plays as soon as it is in, so the bot must be stopped even if never ready. */
export function startBot(options: BotOptions): Bot {
  const { services, log, typedGuesses } = options;
  const life = createLife(options);
  const client = createClient(options);
  const rest = createRest(options);
  const gateway = createGateway(client, rest, options, life, log);
  const commands = createCommandList(rest, options, life);
  const { mention } = commands;
  const inbox = createInbox(log);
  // Until its shard is in, a server would look as if it had removed the bot.
  const owns = (place: string): boolean => services.owns(place) && gateway.knows(place);
  const outbox = openOutbox(options, services.now);
  const publishing = { services, client, outbox, t: createTranslator(mention), log };
  const scheduler = createScheduler({ ...services, owns }, createJobHandlers(publishing), log);
  const actorOf = createActors(client, services.now);
  const route = createRouter({ ...options, mention, actorOf, rest: createReplyRest(client) });
  const answerTypedGuess = createTypedGuesses(client.rest, services, mention);

  receiveRaw(client, options.receivers ?? {});
  client.on(Events.InteractionCreate, (interaction) =>
    inbox.takeOnce(interaction.id, () => route(interaction)),
  );
  client.on(Events.MessageCreate, (chat) => {
    if (typedGuesses && isBareNumber(chat))
      inbox.takeOnce(chat.id, () => answerTypedGuess(actorOf(chat), chat.content));
  });
  watchServers(client, services, inbox.take);

  async function becomeReady(): Promise<Identity> {
    const loggedIn = await gateway.logIn();
    scheduler.start();
    await commands.establish(loggedIn);
    await gateway.untilConnected();
    return { name: loggedIn.user.username, invites: inviteLinks(loggedIn.application.id, typedGuesses) };
  }

  return {
    ready: life.unlessEnded(becomeReady()),
    isConnected: gateway.isConnected,
    hasCommands: commands.areUsable,
    catchUp: () => inbox.idle().then(scheduler.catchUp),
    async stop() {
      life.end();
      inbox.close();
      outbox.close();
      const timeUp = sleep(LONGEST_GOODBYE, undefined, { ref: false });
      await Promise.race([Promise.all([inbox.idle(), scheduler.stop()]), timeUp]);
      await client.destroy();
    },
  };
}
