import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, Routes } from 'discord.js';
import QuickLRU from 'quick-lru';
import { huntIn } from '../../engine/current-game.ts';
import type { Actor, Services } from '../../engine/services.ts';
import { SECOND } from '../../rules/time.ts';
import type { ChatAnswer } from '../../views/chat.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import type { Log } from '../log.ts';
import { bodyOf } from '../payload.ts';
import type { ChannelOrder } from './order.ts';
import type { Outbox } from './outbox.ts';

/** Discord adds about four reactions a second, so a longer queue would give its hints too late. */
const MOST_WAITING_REACTIONS = 4;
/** About two messages of lines. A guess beyond that could not be answered in time, so it is not played. */
const MOST_UNANSWERED = 50;
/** Leaves room in the channel's limit for the announcements. */
const GAP_BETWEEN_MESSAGES = 1.5 * SECOND;
const MESSAGE_LENGTH = 2000;

interface Line extends Pick<ChatAnswer, 'hunt'> {
  text: string;
}

/** What one channel is still owed. */
interface Owed {
  inPlay: number;
  reactions: number;
  lines: Line[];
  isPosting: boolean;
  postedAt: number;
}

function forOneMessage(lines: Line[]): Line[] {
  let length = 0;
  return lines.filter(({ text }) => {
    length += text.length + 1;
    return length <= MESSAGE_LENGTH;
  });
}

/** Answers typed guesses: with a reaction where that says enough and can be had soon, or else with a line. */
export function createHints(
  services: Services,
  outbox: Outbox,
  order: ChannelOrder,
  log: Log,
  stopping: AbortSignal,
) {
  const channels = new QuickLRU<string, Owed>({ maxSize: 5000 });

  function owedIn(channel: string): Owed {
    const owed = channels.get(channel) ?? {
      inPlay: 0,
      reactions: 0,
      lines: [],
      isPosting: false,
      postedAt: Number.NEGATIVE_INFINITY,
    };
    channels.set(channel, owed);
    return owed;
  }

  async function react({ place, channel, id }: Actor, owed: Owed, emoji: string): Promise<boolean> {
    if (owed.reactions >= MOST_WAITING_REACTIONS) return false;
    const fullRoute = Routes.channelMessageOwnReaction(channel, id, encodeURIComponent(emoji));
    const build = async () => ({ method: RequestMethod.Put, fullRoute });
    owed.reactions += 1;
    const sending = outbox.send({ server: place, lane: `react ${channel}`, priority: 'live', build });
    const isGiven = await sending.then(
      () => true,
      () => false,
    );
    owed.reactions -= 1;
    return isGiven;
  }

  /** Lines that come while one waits go together. Those about a number that has since been found are dropped. */
  async function postSome({ place, channel }: Actor, owed: Owed): Promise<void> {
    let taken: Line[] = [];
    let noteArrived = (): void => {};
    async function build() {
      noteArrived();
      noteArrived = order.enter(channel);
      const present = await huntIn(services, place, channel);
      owed.lines = owed.lines.filter(({ hunt }) => !hunt || hunt === present);
      taken = forOneMessage(owed.lines);
      if (taken.length === 0) return null;
      const body = bodyOf({ content: taken.map(({ text }) => text).join('\n') });
      return { method: RequestMethod.Post, fullRoute: Routes.channelMessages(channel), body };
    }
    try {
      await outbox.send({ server: place, lane: `post ${channel}`, priority: 'live', build });
      owed.lines = owed.lines.slice(taken.length);
      owed.postedAt = performance.now();
    } catch (err) {
      log.debug({ err, server: place, channel }, 'hints could not be posted');
      if (isPermanentApiError(err) || stopping.aborted) owed.lines = [];
      else owed.postedAt = performance.now();
    }
    noteArrived();
  }

  async function postLines(actor: Actor, owed: Owed): Promise<void> {
    owed.isPosting = true;
    while (owed.lines.length > 0) {
      const wait = owed.postedAt + GAP_BETWEEN_MESSAGES - performance.now();
      if (wait > 0) await sleep(wait, undefined, { signal: stopping }).catch(() => {});
      await postSome(actor, owed);
    }
    owed.isPosting = false;
  }

  return {
    /** Has `play` make the guess only if there is room to answer it. */
    async answer(actor: Actor, play: () => Promise<ChatAnswer>): Promise<void> {
      const owed = owedIn(actor.channel);
      if (owed.inPlay + owed.lines.length >= MOST_UNANSWERED) return;
      owed.inPlay += 1;
      try {
        const { emoji, line, hunt } = await play();
        if (!(emoji && (await react(actor, owed, emoji))) && line) owed.lines.push({ text: line, hunt });
      } finally {
        owed.inPlay -= 1;
      }
      if (!owed.isPosting) await postLines(actor, owed);
    },
  };
}

export type Hints = ReturnType<typeof createHints>;
