import { changeGame, noteGamePost } from '../../../engine/channel/records.ts';
import { channelSummary } from '../../../engine/channel/summary.ts';
import type { Address } from '../../../engine/jobs/publishing.ts';
import type { Services } from '../../../engine/services.ts';
import { gameWithoutCard } from '../../../rules/channel/game-channel.ts';
import { keys } from '../../../store/keys.ts';
import {
  channelCard,
  channelClosed,
  channelOpening,
  clueMessage,
  findMessage,
  pastChannelCard,
} from '../../../views/channel/card.ts';
import { readsChat } from '../../permissions.ts';
import type { Card, Publisher } from '../publisher.ts';

const read = async ({ store }: Services, { place, id }: Address) =>
  (await store.read(keys.channel(place, id)))?.game;

export const channelPublisher: Publisher = {
  async notice({ services, client, translatorFor }, address, { number }) {
    const game = await read(services, address);
    if (!game || game.posts !== number) return null;
    const t = await translatorFor(address.place, game);
    const { current, last } = game;
    if (!current) return last && channelClosed(t, last);
    const summary = channelSummary(game, current);
    if (current.clues > 0) return clueMessage(t, summary);
    return last ? findMessage(t, last, summary) : channelOpening(t, summary, readsChat(client));
  },

  notePost: noteGamePost,

  async cards({ services, translatorFor }, address) {
    const game = await read(services, address);
    if (!game) return [];
    const t = await translatorFor(address.place, game);
    const { current, messageId, oldMessageId } = game;
    const channel = address.id;
    const cards: Card[] = [];
    if (oldMessageId)
      cards.push({ channel, messageId: oldMessageId, message: pastChannelCard(), isFinal: true });
    if (current && messageId)
      cards.push({ channel, messageId, message: channelCard(t, channelSummary(game, current)) });
    return cards;
  },

  noteEdit: (services, address, { messageId }) =>
    changeGame(services, address, (game) => gameWithoutCard(game, messageId)),

  async roles(services, address) {
    const game = await read(services, address);
    return game ? { ...game.movingRole, moves: true } : null;
  },

  changeGrants: (services, address, change) =>
    changeGame(services, address, (game) => ({
      ...game,
      movingRole: { ...game.movingRole, grants: change(game.movingRole.grants) },
    })),
};
