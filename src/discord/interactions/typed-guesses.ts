import { type GatewayMessageCreateDispatchData, MessageType } from 'discord.js';
import { sharedLanguage } from '../../engine/context.ts';
import { guessInChat } from '../../engine/current-game.ts';
import type { Actor } from '../../engine/services.ts';
import { parseChatGuess } from '../../rules/input/guess.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { type ChatAnswer, chatAnswer } from '../../views/chat.ts';
import type { Hints } from '../outbox/hints.ts';
import { mayAnswerChatIn } from '../permissions.ts';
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
  { services, client, translators, ages, inbox }: Answering,
  hints: Hints,
): (chat: Chat) => void {
  async function play(actor: Actor, guess: number): Promise<ChatAnswer> {
    const played = await guessInChat(services, actor, guess);
    if (isRefusal(played)) return {};
    const t = translators(await sharedLanguage(services, actor.place, played.game));
    return chatAnswer(t, played.result, actor.name, played.hunt);
  }

  /** Ends with the play. The answer goes on apart, so that a slow channel keeps no command from its turn. */
  const playAndAnswer = (actor: Actor, guess: number): Promise<unknown> =>
    new Promise((done) =>
      inbox.take(() =>
        hints.answer(actor, () => play(actor, guess).finally(() => done(null))).finally(() => done(null)),
      ),
    );

  return (chat) => {
    const guess = isByAPerson(chat) ? parseChatGuess(chat.content ?? '') : Number.NaN;
    if (Number.isNaN(guess) || !mayAnswerChatIn(client, chat.channel_id)) return;
    const actor = actorOfChat(client, chat, services.now() - ages.ageOf(chat.id));
    inbox.admit(chat.id, actor.place, () => playAndAnswer(actor, guess));
  };
}
