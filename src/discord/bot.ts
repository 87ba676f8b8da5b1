import { setTimeout as sleep } from 'node:timers/promises';
import type { GatewayMessageCreateDispatchData } from 'discord.js';
import { type Shared, sharedLanguage } from '../engine/context.ts';
import { claimDatabase } from '../engine/registration.ts';
import type { Scope, Services } from '../engine/services.ts';
import { IntentIsOff, type OperatorError } from '../errors.ts';
import { SECOND } from '../rules/time.ts';
import { createTranslators } from '../views/translator.ts';
import { createBuriedCardWatch, createHints, createTypedGuesses } from './chat.ts';
import { type Connection, createClient, createRest } from './connection/client.ts';
import { createCommandList } from './connection/commands.ts';
import { createGateway } from './connection/gateway.ts';
import { createLifecycle } from './connection/lifecycle.ts';
import { createTokenCheck } from './connection/login.ts';
import { logServers, watchServers } from './connection/membership.ts';
import { type AnswerContext, createAgeMeter, createAnswerer } from './interactions/answer.ts';
import { createInbox, createShedCount, type ShedReason } from './interactions/inbox.ts';
import { openReplies } from './interactions/replies.ts';
import { createShownCards } from './jobs/delivery.ts';
import { createJobRunner } from './jobs/handlers.ts';
import { createRetries } from './jobs/owed.ts';
import { createScheduler } from './jobs/scheduler.ts';
import { createMembers } from './members.ts';
import { createDowntimes, createOutages } from './outages.ts';
import { createChannelOrder, openOutbox } from './outbox.ts';
import { inviteLinks } from './permissions.ts';

/** How long a stop waits for unsent replies. The store waits for moves without a limit. */
const SHUTDOWN_TIMEOUT = 8 * SECOND;

interface BotOptions extends Connection, Pick<AnswerContext, 'registry' | 'log' | 'onHandled'> {
  services: Omit<Services, 'playableSince' | 'members'>;
  /** The one server to register commands in, or null for all. */
  commandScope: string | null;
  /** Called when Discord has rejected the bot, and will again until the operator changes something. */
  onFault(fault: OperatorError): void;
  /** Called for a temporary problem that the bot is waiting out. It is logged as well. */
  onWarning?(fault: OperatorError): void;
  onShed?(reason: ShedReason): void;
}

/** Starts logging in. Each shard plays as soon as it connects, so the bot must be stopped even if never ready. */
export function startBot(options: BotOptions) {
  const { log } = options;
  const lifecycle = createLifecycle(options);
  const client = createClient(options);
  const rest = createRest(options);
  const gateway = createGateway(client, rest, options, lifecycle, log, options.services.now);
  const replies = openReplies(options.apiUrl);
  const outages = createOutages(client, gateway, replies, options.services);
  const downtimes = createDowntimes(gateway, options.services, options.shards);
  const outbox = openOutbox(options, options.services.now, createTokenCheck(options, lifecycle));
  const members = createMembers(client, outbox);
  const services = {
    ...options.services,
    members: members.at('live'),
    playableSince: outages.playableSince,
    downtimes: downtimes.current,
  };
  const commands = createCommandList(rest, { ...options, services }, lifecycle);
  const translators = createTranslators(commands.mention);
  const translatorFor = (scope: Scope, shared: Shared) => sharedLanguage(scope, shared).then(translators);
  const shed = createShedCount(log, options.onShed);
  function noteShed(reason: ShedReason, place: string): void {
    shed.add(reason);
    outages.noteTrouble(place);
  }
  const inbox = createInbox(log, (place) => noteShed('overload', place));

  const order = createChannelOrder();

  const shown = createShownCards();
  // Until its shard has connected, a server would look as if it had removed the bot.
  const owns = (place: string): boolean => services.owns(place) && gateway.hasServerListFor(place);
  const jobContext = { services, client, outbox, order, members, shown, translatorFor, log };
  const runJob = createJobRunner(jobContext, outages, createRetries(services, client, inbox.take));
  const scheduler = createScheduler({ ...services, owns }, runJob, log);
  const answering: AnswerContext = {
    ...options,
    ...jobContext,
    translators,
    replies,
    inbox,
    ages: createAgeMeter(services.now),
    isResuming: gateway.isResuming,
    onExpired: (place) => noteShed('expired', place),
    onUnsent: outages.noteTrouble,
  };

  const hints = createHints(services, outbox, order, log, lifecycle.signal);
  const playTyped = createTypedGuesses(answering, hints);
  const watchCards = createBuriedCardWatch(services);
  const receivers = {
    interaction: createAnswerer(answering),
    message(chat: GatewayMessageCreateDispatchData): void {
      playTyped(chat);
      inbox.take(() => watchCards(chat));
    },
  };
  const inBackground = { ...services, store: services.store.inBackground() };
  watchServers(client, inBackground, outbox, inbox.take, lifecycle.signal);
  logServers(client, log);

  async function becomeReady() {
    await downtimes.load();
    const loggedIn = await gateway.logIn(receivers);
    await claimDatabase(services, loggedIn.application.id);
    scheduler.start();
    downtimes.start();
    await commands.establish(loggedIn);
    await gateway.untilConnected();
    return {
      name: loggedIn.user.username,
      readsChat: options.typedGuesses,
      invites: inviteLinks(loggedIn.application.id),
    };
  }

  return {
    /** Resolves once every shard is connected and the commands work. Rejects on a fault or a stop before then. */
    ready: lifecycle.unlessEnded(becomeReady()),
    isConnected: gateway.isConnected,
    hasCommands: commands.areUsable,
    countServers: () => client.guilds.cache.size,

    /** Whether commands have been dropped in the last moments. */
    isShedding: shed.isShedding,

    /** Waits for the events being handled, then does all scheduled work that is due. */
    catchUp: () => inbox.idle().then(scheduler.catchUp),
    async stop() {
      lifecycle.end();
      inbox.close();
      outbox.close();
      outages.close();
      const timeUp = sleep(SHUTDOWN_TIMEOUT, undefined, { ref: false });
      await Promise.race([Promise.all([inbox.idle(), scheduler.stop(), downtimes.stop()]), timeUp]);
      shed.summarise();
      await Promise.all([client.destroy(), replies.close()]);
    },
  };
}
export type Bot = ReturnType<typeof startBot>;

/** As `startBot`, but if Discord withdraws the Message Content Intent, it logs in again without typed guesses. */
export function startBotWithOptionalChat(options: BotOptions): Bot {
  let isStopped = false;
  let replacing: Promise<void> | undefined;

  async function replace(): Promise<void> {
    options.log.warn(
      'Discord has withdrawn the Message Content Intent, so the bot goes on without typed guesses',
    );
    await bot.stop();
    if (!isStopped) bot = startBot({ ...options, typedGuesses: false, gateway: undefined });
  }

  function onFault(fault: OperatorError): void {
    if (fault instanceof IntentIsOff) replacing ??= replace();
    else options.onFault(fault);
  }

  let bot = startBot({ ...options, onFault });
  return {
    ready: bot.ready.catch((error: unknown) => replacing?.then(() => bot.ready) ?? Promise.reject(error)),
    isConnected: () => bot.isConnected(),
    hasCommands: () => bot.hasCommands(),
    countServers: () => bot.countServers(),
    isShedding: () => bot.isShedding(),
    catchUp: () => bot.catchUp(),
    async stop() {
      isStopped = true;
      await replacing;
      await bot.stop();
    },
  };
}
