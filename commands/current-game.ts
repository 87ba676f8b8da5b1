import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Answer,
  type Call,
  inReadersLanguage,
  type Reply,
} from '../src/discord/interactions/command.ts';
import { postingProblem } from '../src/discord/permissions.ts';
import type { ChannelOutcome } from '../src/engine/channel.ts';
import { type GameRefusal, sharedLanguage } from '../src/engine/context.ts';
import { exitCurrentGame, guessInCurrentGame, showCurrentGame } from '../src/engine/current-game.ts';
import type { DuelOutcome } from '../src/engine/duel/feature.ts';
import type { GameOutcome } from '../src/engine/features/index.ts';
import type { EntryOutcome } from '../src/engine/tournament/entering.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { channelReply } from '../src/views/channel.ts';
import { acceptedMessage, answerConfirmed, askToResign, duelCard, peekMessage } from '../src/views/duel.ts';
import { GUESS_FIELD } from '../src/views/forms.ts';
import type { Message } from '../src/views/message.ts';
import { refusalMessage } from '../src/views/refusals.ts';
import { soloCard } from '../src/views/solo.ts';
import { entryMessage, privateEntryMessage } from '../src/views/tournament/entry.ts';
import { pastRoundCard, roundCard } from '../src/views/tournament/round.ts';
import type { Translator } from '../src/views/translator.ts';
import { integer, required, subcommand } from './define.ts';

/** Edits the pressed message if both it and the reply are private. Otherwise sends a new message. */
export const inPlaceIfPrivate = ({ interaction }: Call, message: Message): Answer =>
  message.private && interaction.message?.isPrivate ? { update: message } : message;

function entryReply(call: Call, t: Translator, outcome: EntryOutcome): Answer {
  const { tournament, won, play, liveCard } = outcome;
  const source = call.interaction.message;
  const isOnCard = liveCard !== null && source?.id === liveCard.messageId;
  if (outcome.ignored)
    return {
      ...inPlaceIfPrivate(call, entryMessage(t, outcome)),
      followUp: refusalMessage(call.t, outcome.ignored),
    };
  if (won) {
    const { content } = entryMessage(t, outcome);
    const { ticket, result } = won;
    return isOnCard
      ? { update: { ...pastRoundCard(t, tournament, result, false), content }, ticket }
      : { post: { content }, ticket };
  }
  if (play && isOnCard) return { update: roundCard(t, tournament), ticket: liveCard.ticket };
  // The round's live card shows everyone a button's hint, so it needs no public line.
  return inPlaceIfPrivate(
    call,
    (source && liveCard?.messageId ? privateEntryMessage : entryMessage)(t, outcome),
  );
}

function replyInChannel(call: Call, t: Translator, outcome: ChannelOutcome): Answer {
  const message = channelReply(t, outcome, call.interaction.message !== null);
  return outcome.newCard ? { post: message, ticket: outcome.newCard } : inPlaceIfPrivate(call, message);
}

function duelReply(call: Call, t: Translator, { event, match, own, liveCard }: DuelOutcome): Answer {
  const { messageId, ticket } = liveCard;
  if (event === 'peeked' && own) return peekMessage(t, match, own);
  if (event === 'asked') return askToResign(t, match);
  const card = duelCard(t, match);
  if (event === 'posted') return { post: card, ticket };
  if (call.interaction.message?.id === messageId) return { update: card, ticket };
  // Where no job can edit the card, only a reply can show the room a move.
  if (postingProblem(call, [])) return { post: { ...card, pings: undefined }, ticket };
  return inPlaceIfPrivate(call, { ...card, private: true });
}

async function duelFollowUp(
  call: Call,
  { event, match, own, said }: DuelOutcome,
): Promise<Message | undefined> {
  const { t, translators } = call;
  if (said) return answerConfirmed(t, said);
  if (event === 'accepted') return acceptedMessage(translators(await sharedLanguage(call, match)), match);
  return event === 'first-guess' && own ? peekMessage(t, match, own) : undefined;
}

const answerInDuel = async (call: Call, outcome: DuelOutcome): Promise<Answer> => ({
  ...(await inReadersLanguage(call, outcome.match, (t) => duelReply(call, t, outcome))),
  followUp: await duelFollowUp(call, outcome),
});

/** Builds the reply to a move in any kind of game. A public card is edited only with what everyone should see. */
export function gameReply(call: Call, outcome: GameOutcome | GameRefusal): Reply | Promise<Reply> {
  if (isRefusal(outcome)) return outcome;
  switch (outcome.kind) {
    case 'solo':
      return soloCard(call.t, outcome);
    case 'entry':
      return inReadersLanguage(call, outcome.tournament, (t) => entryReply(call, t, outcome));
    case 'knockout':
      return entryMessage(call.t, outcome);
    case 'duel':
      return answerInDuel(call, outcome);
    case 'channel':
      return inReadersLanguage(call, outcome.game, (t) => replyInChannel(call, t, outcome));
  }
}

/** How long a lookup may delay a form. A form must be the first response, so it must precede the defer at 2 s. */
const LOOKUP_TIME = 1200;

/** Returns null if the lookup is slow. The form then opens unchecked, and its input is still validated on submit. */
export const unlessSlow = <Found>(lookup: Promise<Found>): Promise<Found | null> =>
  Promise.race([lookup, sleep(LOOKUP_TIME, null, { ref: false })]);

export const typedGuessOf = ({ interaction }: Call): string => interaction.fields[GUESS_FIELD] ?? '';

// The commands that act on whichever game a person is currently playing.

export const n = subcommand('command.guess.n', {
  options: { number: required(integer('command.guess.n.number')) },
  run: async (call, { number }) => gameReply(call, await guessInCurrentGame(call, number)),
});

export const exit = subcommand('command.guess.exit', {
  run: async (call) => gameReply(call, await exitCurrentGame(call)),
});

export const status = subcommand('command.guess.status', {
  run: async (call) => gameReply(call, await showCurrentGame(call)),
});
