import { type Review, reviewOf } from '../../rules/game/review.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { SoloGame } from '../../store/records.ts';
import type { Actor, World } from '../services.ts';

/** Only finished games are looked at, so a live secret cannot be reached from here. */
export async function finishedGame(
  { store }: World,
  { place, user }: Actor,
  id: string,
): Promise<SoloGame | Refusal> {
  const [past, seat] = await Promise.all([
    store.read(keys.past(place, user)),
    store.read(keys.seat(place, user)),
  ]);
  const games = [...(past?.games ?? []), seat?.daily];
  return games.find((game) => game?.id === id && game.state !== 'playing') ?? { refused: 'review-gone' };
}

export async function reviewGame(world: World, actor: Actor, id: string): Promise<Review | Refusal> {
  const game = await finishedGame(world, actor, id);
  return isRefusal(game) ? game : reviewOf(game);
}
