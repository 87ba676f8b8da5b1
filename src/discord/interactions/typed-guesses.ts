import { type GatewayMessageCreateDispatchData, MessageType } from 'discord.js';
import { guessInChat } from '../../engine/current-game.ts';
import { sharedLanguage } from '../../engine/language.ts';
import type { Actor } from '../../engine/services.ts';
import { parseChatGuess } from '../../rules/input/guess.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { chatAnswer } from '../../views/chat.ts';
import { createHints } from '../outbox/hints.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { actorOfChat } from './actor.ts';
import type { Answering } from './answer.ts';

type Chat = GatewayMessageCreateDispatchData;

const isByAPerson = ({ guild_id, author, webhook_id, type }: Chat): boolean =>
  guild_id !== undefined &&
  !author.bot &&
  !webhook_id &&
  (type === MessageType.Default || type === MessageType.Reply);

/** Plays a bare number in chat, where a number is being hunted together. Other chat is not looked at again. */
export function createTypedGuesses(
  { services, client, translators, ages, inbox, log }: Answering,
  outbox: Outbox,
): (chat: Chat) => void {
  const hints = createHints(outbox, log);

  async function play(actor: Actor, guess: number): Promise<void> {
    const played = await guessInChat(services, actor, guess);
    if (isRefusal(played)) return;
    const t = translators(await sharedLanguage(services, actor.place, played.game));
    const { emoji, line } = chatAnswer(t, played.result, actor.name);
    // Apart, so that a slow channel keeps no command from its turn.
    if (emoji || line) inbox.take(() => hints.give(actor, emoji, line));
  }

  return (chat) => {
    const guess = isByAPerson(chat) ? parseChatGuess(chat.content ?? '') : Number.NaN;
    if (Number.isNaN(guess)) return;
    const actor = actorOfChat(client, chat, services.now() - ages.ageOf(chat.id));
    inbox.admit(chat.id, () => play(actor, guess));
  };
}
