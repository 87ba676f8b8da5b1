import { type Action, show } from '../../src/discord/interactions/command.ts';
import { reviewGame } from '../../src/engine/solo/past-games.ts';
import { reviewMessage } from '../../src/views/solo/review.ts';

export const review: Action<'review'> = {
  ownerOnly: true,
  run: async ({ services, actor }, owner, game) =>
    show(await reviewGame(services, actor, game), (found) => reviewMessage(found, owner, game, 0)),
};

export const reviewPage: Action<'review-page'> = {
  ownerOnly: true,
  run: async ({ services, actor }, owner, game, page) =>
    show(await reviewGame(services, actor, game), (found) => ({
      update: reviewMessage(found, owner, game, Number(page)),
    })),
};
