import { setTimeout as sleep } from 'node:timers/promises';
import {
  type GatewayMessageCreateDispatchData,
  MessageType,
  RequestMethod,
  Routes,
  SnowflakeUtil,
} from 'discord.js';
import QuickLRU from 'quick-lru';
import { liveMessageIn, postCardAgain } from '../engine/channel.ts';
import { sharedLanguage } from '../engine/context.ts';
import { currentCommitmentIn, guessInChat } from '../engine/current-game.ts';
import type { Actor, Services } from '../engine/services.ts';
import { succeeds } from '../errors.ts';
import { parseChatGuess } from '../rules/input/guess.ts';
import { isRefusal } from '../rules/refusal.ts';
import { SECOND } from '../rules/time.ts';
import { type ChatAnswer, chatAnswer } from '../views/chat.ts';
import { isPermanentApiError } from './connection/errors.ts';
import { actorOfChat } from './interactions/actor.ts';
import type { AnswerContext } from './interactions/answer.ts';
import type { Log } from './log.ts';
import type { ChannelOrder, Outbox } from './outbox.ts';
import { bodyOf } from './payload.ts';
import { isTimedOut, mayAnswerChatIn } from './permissions.ts';

/** Reactions queued per channel. Discord adds about four a second, so more would arrive too late. */
const MOST_WAITING_REACTIONS = 4;
/** Unanswered guesses per channel, about two messages' worth. More could not be answered in time, so are ignored. */
const MOST_UNANSWERED = 50;
/** The pause between hint messages, which leaves room in the channel's rate limit for announcements. */
const GAP_BETWEEN_MESSAGES = 1.5 * SECOND;
const MESSAGE_LENGTH = 2000;

interface Line extends Pick<ChatAnswer, 'hunt'> {
  text: string;
}

/** The hints that one channel is still waiting for. */
interface PendingHints {
  inPlay: number;
  reactions: number;
  lines: Line[];
  isPosting: boolean;
  postedAt?: number;
}

function forOneMessage(lines: Line[]): Line[] {
  let length = 0;
  return lines.filter(({ text }) => {
    length += text.length + 1;
    return length <= MESSAGE_LENGTH;
  });
}

/** Answers typed guesses with a reaction if that says enough and can be sent soon, or else with a line of text. */
export function createHints(
  services: Services,
  outbox: Outbox,
  order: ChannelOrder,
  log: Log,
  stopping: AbortSignal,
) {
  const channels = new QuickLRU<string, PendingHints>({ maxSize: 5000 });

  function pendingHintsIn(channel: string): PendingHints {
    const pending = channels.get(channel) ?? { inPlay: 0, reactions: 0, lines: [], isPosting: false };
    channels.set(channel, pending);
    return pending;
  }

  async function react(
    { place, channel, id }: Actor,
    pending: PendingHints,
    emoji: string,
  ): Promise<boolean> {
    if (pending.reactions >= MOST_WAITING_REACTIONS) return false;
    const fullRoute = Routes.channelMessageOwnReaction(channel, id, encodeURIComponent(emoji));
    const request = { method: RequestMethod.Put, fullRoute };
    pending.reactions += 1;
    const isGiven = await succeeds(
      outbox.send({ server: place, lane: `react ${channel}`, priority: 'live', request }),
    );
    pending.reactions -= 1;
    return isGiven;
  }

  /** Posts the waiting lines as one message, dropping those about a number that has since been found. */
  async function postSome({ place, channel }: Actor, pending: PendingHints): Promise<void> {
    let taken: Line[] = [];
    let noteArrived = (): void => {};
    async function build() {
      noteArrived();
      noteArrived = order.enter(channel);
      const present = await currentCommitmentIn({ services, place }, channel);
      pending.lines = pending.lines.filter(({ hunt }) => !hunt || hunt === present);
      taken = forOneMessage(pending.lines);
      if (taken.length === 0) return null;
      const body = bodyOf({ content: taken.map(({ text }) => text).join('\n') });
      return { method: RequestMethod.Post, fullRoute: Routes.channelMessages(channel), body };
    }
    try {
      await outbox.send({ server: place, lane: `post ${channel}`, priority: 'live', request: build });
      pending.lines = pending.lines.slice(taken.length);
      pending.postedAt = performance.now();
    } catch (err) {
      log.debug({ err, server: place, channel }, 'hints could not be posted');
      if (isPermanentApiError(err) || stopping.aborted) pending.lines = [];
      else pending.postedAt = performance.now();
    }
    noteArrived();
  }

  async function postLines(actor: Actor, pending: PendingHints): Promise<void> {
    pending.isPosting = true;
    while (pending.lines.length > 0) {
      const wait = (pending.postedAt ?? Number.NEGATIVE_INFINITY) + GAP_BETWEEN_MESSAGES - performance.now();
      if (wait > 0) await sleep(wait, undefined, { signal: stopping }).catch(() => {});
      await postSome(actor, pending);
    }
    pending.isPosting = false;
  }

  return {
    /** Calls `play` and sends its hint, unless the channel has too many unanswered guesses. */
    async answer(actor: Actor, play: () => Promise<ChatAnswer>): Promise<void> {
      const pending = pendingHintsIn(actor.channel);
      if (pending.inPlay + pending.lines.length >= MOST_UNANSWERED) return;
      pending.inPlay += 1;
      try {
        const { emoji, line, hunt } = await play();
        if (!(emoji && (await react(actor, pending, emoji))) && line)
          pending.lines.push({ text: line, hunt });
      } finally {
        pending.inPlay -= 1;
      }
      if (!pending.isPosting) await postLines(actor, pending);
    },
  };
}

type Hints = ReturnType<typeof createHints>;

type Chat = GatewayMessageCreateDispatchData;

const isByAPerson = ({ guild_id, author, webhook_id, type }: Chat): boolean =>
  guild_id !== undefined &&
  !author.bot &&
  !webhook_id &&
  (type === MessageType.Default || type === MessageType.Reply);

/** Plays a chat message that is just a number as a guess in the channel's shared game. Other chat is ignored. */
export function createTypedGuesses(
  { services, client, translators, ages, inbox }: AnswerContext,
  hints: Hints,
): (chat: Chat) => void {
  async function play(actor: Actor, guess: number): Promise<ChatAnswer> {
    const caller = { services, place: actor.place, actor };
    const played = await guessInChat(caller, guess);
    if (isRefusal(played)) return {};
    const t = translators(await sharedLanguage(caller, played.game));
    return chatAnswer(t, played.result, actor.name, played.hunt);
  }

  /** Resolves once the guess is played. The hint is sent separately, so that a slow channel delays no command. */
  const playAndAnswer = (actor: Actor, guess: number): Promise<unknown> =>
    new Promise((done) =>
      inbox.take(() =>
        hints.answer(actor, () => play(actor, guess).finally(() => done(null))).finally(() => done(null)),
      ),
    );

  return (chat) => {
    const guess = isByAPerson(chat) ? parseChatGuess(chat.content ?? '') : Number.NaN;
    if (Number.isNaN(guess) || !mayAnswerChatIn(client, chat.channel_id)) return;
    if (isTimedOut(client, chat.guild_id ?? '', services.now())) return;
    const actor = actorOfChat(client, chat, services.now() - ages.ageOf(chat.id));
    inbox.admit(chat.id, actor.place, () => playAndAnswer(actor, guess));
  };
}

const MESSAGES_THAT_BURY = 15;
const SHORTEST_GAP = 30 * SECOND;

/** Reposts a game channel's card once chat has pushed it out of sight. It keeps only the ids of messages. */
export function createBuriedCardWatch(services: Services): (chat: Chat) => Promise<void> {
  const latest = new QuickLRU<string, bigint[]>({ maxSize: 2000 });

  return async ({ id, guild_id: place, channel_id: channel }) => {
    if (!place) return;
    const messages = [...(latest.get(channel) ?? []), BigInt(id)].slice(-MESSAGES_THAT_BURY);
    latest.set(channel, messages);
    if (messages.length < MESSAGES_THAT_BURY) return;
    const card = await liveMessageIn({ services, place }, channel);
    // Restart the count, so that a channel with no game is not looked up for every message.
    if (!card) latest.delete(channel);
    else if (
      messages.every((message) => message > BigInt(card)) &&
      services.now() - SnowflakeUtil.timestampFrom(card) >= SHORTEST_GAP
    )
      await postCardAgain({ services, place }, channel, card);
  };
}
