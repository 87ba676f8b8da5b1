import { setTimeout as sleep } from 'node:timers/promises';
import { type Message as ChatMessage, type REST, Routes } from 'discord.js';
import QuickLRU from 'quick-lru';
import type { Actor, Services } from '../../engine/services.ts';
import { guessInChat } from '../../engine/tournaments/entering.ts';
import { parseWhole } from '../../rules/parse.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { MINUTE } from '../../rules/time.ts';
import type { Mention } from '../../views/message.ts';
import { entryMessage, reactionTo } from '../../views/tournaments/entry.ts';
import { createTranslator } from '../../views/translator.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import { bodyOf } from '../payload.ts';

/** Discord adds about four reactions a second, so a longer queue would give its hints too late. */
const MOST_WAITING_REACTIONS = 4;
/** Leaves room in the channel's limit for the announcements. */
const GAP_BETWEEN_MESSAGES = 2000;
const MESSAGE_LENGTH = 2000;

export const isBareNumber = ({ author, guildId, webhookId, system, content }: ChatMessage): boolean =>
  guildId !== null && !author.bot && !webhookId && !system && !Number.isNaN(parseWhole(content));

/** Posts lines to channels. Those that come while it waits go together; of too many, the oldest are dropped. */
function createLinePoster(rest: REST): (channel: string, line: string) => Promise<void> {
  const waiting = new Map<string, string[]>();
  return async (channel, line) => {
    const queued = waiting.get(channel);
    if (queued) {
      queued.push(line);
      return;
    }
    const lines = [line];
    waiting.set(channel, lines);
    try {
      while (lines.length > 0) {
        while (lines.join('\n').length > MESSAGE_LENGTH) lines.shift();
        await rest.post(Routes.channelMessages(channel), {
          body: bodyOf({ content: lines.splice(0).join('\n') }),
        });
        await sleep(GAP_BETWEEN_MESSAGES);
      }
    } finally {
      waiting.delete(channel);
    }
  };
}

/** Answers a bare number in a racing channel: with a reaction where that says enough, or else with a line. */
export function createTypedGuesses(rest: REST, services: Services, mention: Mention) {
  const t = createTranslator(mention);
  const postLine = createLinePoster(rest);
  const reacting = new Map<string, number>();
  // Each refused request counts towards a ban, so a channel that refuses one is not asked again for a while.
  const refusesReactions = new QuickLRU<string, true>({ maxSize: 1000, maxAge: 5 * MINUTE });

  function count(channel: string, step: number): void {
    const waiting = (reacting.get(channel) ?? 0) + step;
    if (waiting === 0) reacting.delete(channel);
    else reacting.set(channel, waiting);
  }

  async function react({ channel, id }: Actor, emoji: string): Promise<boolean> {
    if (refusesReactions.has(channel) || (reacting.get(channel) ?? 0) >= MOST_WAITING_REACTIONS) return false;
    count(channel, 1);
    try {
      await rest.put(Routes.channelMessageOwnReaction(channel, id, encodeURIComponent(emoji)));
      return true;
    } catch (error) {
      if (isFinalRefusal(error)) refusesReactions.set(channel, true);
      return false;
    } finally {
      count(channel, -1);
    }
  }

  return async (actor: Actor, text: string): Promise<void> => {
    const result = await guessInChat(services, actor, parseWhole(text));
    const emoji = reactionTo(result);
    if ((emoji && (await react(actor, emoji))) || isRefusal(result)) return;
    await postLine(actor.channel, entryMessage(t, result).content ?? '');
  };
}
