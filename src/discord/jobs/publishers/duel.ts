import { duelSummary } from '../../../engine/duel/summary.ts';
import { duelCard } from '../../../views/duel/card.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

export const duelPublisher: Publisher<'duel'> = {
  card: ({ t }, match) => duelCard(t, duelSummary(match)),
  opening: ({ t }, match) => duelCard(t, duelSummary(match)),
  retired: () => WITHOUT_BUTTONS,
  notice: () => null,
};
