import { type Action, show } from '../../src/discord/interactions/command.ts';
import { reviewGame } from '../../src/engine/solo/past-games.ts';
import { reviewMessage } from '../../src/views/solo/review.ts';

export const review: Action<'review'> = {
  cost: 1,
  ownerOnly: true,
  run: async ({ services, actor, t }, owner, game) =>
    show(await reviewGame(services, actor, game), (found) => reviewMessage(t, found, owner, game, 0)),
};

export const reviewPage: Action<'review-page'> = {
  cost: 1,
  ownerOnly: true,
  run: async ({ services, actor, t }, owner, game, page) =>
    show(await reviewGame(services, actor, game), (found) => ({
      update: reviewMessage(t, found, owner, game, Number(page)),
    })),
};
