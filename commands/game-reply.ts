import type { Answer, Call, Reply } from '../src/discord/interactions/command.ts';
import { forReaders } from '../src/discord/interactions/readers.ts';
import type { ChannelOutcome } from '../src/engine/channel/playing.ts';
import { noteGamePost } from '../src/engine/channel/records.ts';
import type { GameRefusal } from '../src/engine/context.ts';
import type { GameOutcome } from '../src/engine/current-game.ts';
import { noteDuelPost, noteDuelShown } from '../src/engine/duels/records.ts';
import type { DuelOutcome } from '../src/engine/duels/summary.ts';
import type { EntryOutcome } from '../src/engine/tournaments/entering.ts';
import { noteTournamentPost } from '../src/engine/tournaments/published.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { channelReply } from '../src/views/channel/replies.ts';
import { duelCard, duelOpening, peekMessage } from '../src/views/duels/card.ts';
import { soloCard } from '../src/views/solo/card.ts';
import { entryMessage, privateEntryMessage, verdictOnCard } from '../src/views/tournaments/entry.ts';
import type { Translator } from '../src/views/translator.ts';

function entryReply({ interaction, services, actor }: Call, t: Translator, outcome: EntryOutcome): Answer {
  const { tournament, won, liveCard } = outcome;
  const source = interaction.message;
  const message = entryMessage(t, outcome);
  const notice = won?.notice;
  const onPosted = async (messageId: string): Promise<void> => {
    if (notice)
      await noteTournamentPost(services, { place: actor.place, id: tournament.id }, notice, messageId);
  };
  if (!message.private && source?.id === liveCard) return { update: verdictOnCard(t, outcome), onPosted };
  if (won) return { post: message, onPosted };
  // The round's live card shows everyone a button's hint, so it needs no public line.
  const reply = source && liveCard ? privateEntryMessage(t, outcome) : message;
  return reply.private && source?.isPrivate ? { update: reply } : reply;
}

function replyInChannel(
  { interaction, services, actor }: Call,
  t: Translator,
  outcome: ChannelOutcome,
): Answer {
  const { notice } = outcome;
  const message = channelReply(t, outcome, interaction.message !== null);
  if (!notice) return interaction.message?.isPrivate ? { update: message } : message;
  const address = { place: actor.place, id: actor.channel };
  return { post: message, onPosted: (messageId) => noteGamePost(services, address, notice, messageId) };
}

function duelReply({ interaction, services, actor }: Call, t: Translator, outcome: DuelOutcome): Answer {
  const { event, match, own, liveCard } = outcome;
  const { place } = actor;
  const source = interaction.message;
  if (event === 'peeked' && own) return peekMessage(t, match, own);
  if (event === 'posted')
    return {
      post: duelOpening(t, match),
      onPosted: (messageId) => noteDuelPost(services, { place, id: match.id }, messageId),
    };
  if (source?.id === liveCard)
    return { update: duelCard(t, match), onPosted: () => noteDuelShown(services, place, match) };
  // There no job can edit the card, so only a reply can show the room a move.
  if (actor.where === 'server-without-bot')
    return source ? { update: duelCard(t, match) } : duelCard(t, match);
  const copy = { ...duelCard(t, match), private: true };
  return source?.isPrivate ? { update: copy } : copy;
}

/** Answers a move in a game of any kind. A card that is everyone's is redrawn only where that is meant for all. */
export function gameReply(call: Call, outcome: GameOutcome | GameRefusal): Reply | Promise<Reply> {
  if (isRefusal(outcome)) return outcome;
  switch (outcome.kind) {
    case 'solo':
      return soloCard(call.t, outcome);
    case 'entry':
      return forReaders(call, outcome.tournament, (t) => entryReply(call, t, outcome));
    case 'duel':
      return forReaders(call, outcome.match, (t) => duelReply(call, t, outcome));
    case 'channel':
      return forReaders(call, outcome.game, (t) => replyInChannel(call, t, outcome));
  }
}
