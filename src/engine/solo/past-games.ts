import { type Review, reviewOf } from '../../rules/game/review.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { SoloGame } from '../../store/records.ts';
import type { Actor, Services } from '../services.ts';

/** Only finished games are looked at, so a live secret cannot be reached from here. */
export async function finishedGame(
  { store }: Services,
  { place, user }: Actor,
  id: string,
): Promise<SoloGame | Refusal> {
  const [past, session] = await Promise.all([
    store.read(keys.past(place, user)),
    store.read(keys.session(place, user)),
  ]);
  const games = [...(past?.games ?? []), session?.daily];
  return games.find((game) => game?.id === id && game.state !== 'playing') ?? { refused: 'review-gone' };
}

export async function reviewGame(services: Services, actor: Actor, id: string): Promise<Review | Refusal> {
  const game = await finishedGame(services, actor, id);
  return isRefusal(game) ? game : reviewOf(game);
}
