import { channelSummary } from '../../../engine/channel/summary.ts';
import { CLOSING_CARD, commitmentInName } from '../../../rules/channel/game-channel.ts';
import { commitmentOf } from '../../../rules/hunt.ts';
import {
  abandonedCard,
  channelCard,
  channelClosed,
  channelOpening,
  clueMessage,
  findMessage,
  finishedCard,
  replacedCard,
} from '../../../views/channel/card.ts';
import { readsChat } from '../../permissions.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

export const channelPublisher: Publisher<'channel'> = {
  card({ t }, game) {
    const { current, last } = game;
    if (current) return channelCard(t, channelSummary(game, current));
    return last ? channelClosed(t, last) : WITHOUT_BUTTONS;
  },

  opening({ t, client }, game) {
    const { current, last } = game;
    if (!current) return last && channelClosed(t, last);
    const summary = channelSummary(game, current);
    if (current.clues > 0) return clueMessage(t, summary);
    return last ? findMessage(t, last, summary) : channelOpening(t, summary, readsChat(client));
  },

  retired({ t }, game, name) {
    if (name.startsWith(CLOSING_CARD)) return null;
    const commitment = commitmentInName(name);
    if (!game) return abandonedCard(t, commitment);
    const found = game.found.find((one) => commitmentOf(one) === commitment);
    return found ? finishedCard(t, found) : replacedCard(t, commitment);
  },

  notice: () => null,
};
