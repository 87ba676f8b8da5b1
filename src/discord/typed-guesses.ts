import { type Message as ChatMessage, Routes } from 'discord.js';
import { guessInChat } from '../engine/tournaments/entering.ts';
import type { World } from '../engine/world.ts';
import { parseWhole } from '../rules/parse.ts';
import { isRefusal } from '../rules/refusal.ts';
import type { Mention } from '../views/message.ts';
import { entryMessage, reactionTo } from '../views/tournaments/entry.ts';
import { actorOf } from './actor.ts';
import { bodyOf } from './payload.ts';

export const isBareNumber = ({ author, guildId, webhookId, system, content }: ChatMessage): boolean =>
  guildId !== null && !author.bot && !webhookId && !system && !Number.isNaN(parseWhole(content));

/** Answers a bare number in a racing channel: with a reaction where that says enough, or else with a line. */
export async function answerTypedGuess(chat: ChatMessage, world: World, mention: Mention): Promise<void> {
  const { client, channelId, id } = chat;
  const result = await guessInChat(world, actorOf(chat, world.now()), parseWhole(chat.content));
  const emoji = reactionTo(result);
  if (emoji) {
    try {
      return void (await client.rest.put(
        Routes.channelMessageOwnReaction(channelId, id, encodeURIComponent(emoji)),
      ));
    } catch (error) {
      // A life was spent on the hint, so it is given in words where the bot may not react.
      if (isRefusal(result)) throw error;
    }
  }
  if (isRefusal(result)) return;
  await client.rest.post(Routes.channelMessages(channelId), { body: bodyOf(entryMessage(result, mention)) });
}
