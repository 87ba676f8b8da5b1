import { changeDuel, noteDuelPost } from '../../../engine/duels/records.ts';
import { duelSummary } from '../../../engine/duels/summary.ts';
import { endOf } from '../../../rules/duel/match.ts';
import { keys } from '../../../store/keys.ts';
import { duelCard, duelOpening } from '../../../views/duels/card.ts';
import type { Publisher } from '../publisher.ts';
export const duelPublisher: Publisher = {
  async notice({ services, translatorFor }, { place, id }, { number }) {
    const match = await services.store.read(keys.duel(place, id));
    if (match?.posts !== number) return null;
    const t = await translatorFor(place, match);
    return (number === 1 ? duelOpening : duelCard)(t, duelSummary(match));
  },

  notePost: (services, address, _notice, messageId) => noteDuelPost(services, address, messageId),

  async cards({ services, translatorFor }, { place, id }) {
    const match = await services.store.read(keys.duel(place, id));
    if (!match?.messageId) return [];
    const message = duelCard(await translatorFor(place, match), duelSummary(match));
    return [{ channel: match.channel, messageId: match.messageId, message, isRedrawnByReplies: true }];
  },

  // A duel cannot be played without its card, so one that was deleted is posted again.
  noteEdit: (services, address) =>
    changeDuel(services, address, (match) => ({
      ...match,
      messageId: null,
      posts: match.posts + (endOf(match) === null ? 1 : 0),
    })),
};
