import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, Routes } from 'discord.js';
import type { Actor } from '../../engine/services.ts';
import { SECOND } from '../../rules/time.ts';
import type { Log } from '../log.ts';
import { bodyOf } from '../payload.ts';
import type { Outbox } from './outbox.ts';

/** Discord adds about four reactions a second, so a longer queue would give its hints too late. */
const MOST_WAITING_REACTIONS = 4;
/** Leaves room in the channel's limit for the announcements. */
const GAP_BETWEEN_MESSAGES = 2 * SECOND;
const MESSAGE_LENGTH = 2000;

/** Answers typed guesses: with a reaction where that says enough and can be had soon, or else with a line. */
export function createHints(outbox: Outbox, log: Log) {
  const reacting = new Map<string, number>();
  const unposted = new Map<string, string[]>();

  function countReactions(channel: string, step: number): void {
    const waiting = (reacting.get(channel) ?? 0) + step;
    if (waiting === 0) reacting.delete(channel);
    else reacting.set(channel, waiting);
  }

  async function react({ place, channel, id }: Actor, emoji: string): Promise<boolean> {
    if ((reacting.get(channel) ?? 0) >= MOST_WAITING_REACTIONS) return false;
    const fullRoute = Routes.channelMessageOwnReaction(channel, id, encodeURIComponent(emoji));
    const build = async () => ({ method: RequestMethod.Put, fullRoute });
    countReactions(channel, 1);
    return outbox
      .send({ server: place, lane: `react ${channel}`, priority: 'hint', build })
      .then(
        () => true,
        () => false,
      )
      .finally(() => countReactions(channel, -1));
  }

  /** Lines that come while one waits go together; of too many, the oldest are dropped. */
  async function postLine({ place, channel }: Actor, line: string): Promise<void> {
    const isPosting = unposted.has(channel);
    const lines = unposted.get(channel) ?? [];
    lines.push(line);
    while (lines.join('\n').length > MESSAGE_LENGTH) lines.shift();
    if (isPosting) return;
    unposted.set(channel, lines);
    let taken: string[] = [];
    async function build() {
      // A rate limit makes the outbox build again, so what was taken is kept until it is out.
      if (taken.length === 0) taken = lines.splice(0);
      const body = bodyOf({ content: taken.join('\n') });
      return { method: RequestMethod.Post, fullRoute: Routes.channelMessages(channel), body };
    }
    try {
      while (lines.length > 0) {
        await outbox.send({ server: place, lane: `post ${channel}`, priority: 'hint', build });
        taken = [];
        await sleep(GAP_BETWEEN_MESSAGES);
      }
    } catch (err) {
      log.debug({ err, server: place, channel }, 'hints could not be posted');
    } finally {
      unposted.delete(channel);
    }
  }

  return {
    async give(actor: Actor, emoji: string | undefined, line: string | undefined): Promise<void> {
      if (emoji && (await react(actor, emoji))) return;
      if (line) await postLine(actor, line);
    },
  };
}
