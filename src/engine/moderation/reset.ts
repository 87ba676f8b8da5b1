import type { Refusal } from '../../rules/refusal.ts';
import { newPlayer } from '../../rules/scoring/player.ts';
import { MINUTE } from '../../rules/time.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Move } from '../../store/queue.ts';
import { NEW_SERVER, visit } from '../context.ts';
import type { Actor, World } from '../services.ts';

/** Drops a player's name and scores. A block outlasts that, as a bare id. */
export async function wipePlayer(move: Move, place: string, user: string): Promise<void> {
  const key = keys.player(place, user);
  if ((await move.get(key))?.blocked) move.put(key, { ...newPlayer(place, user), blocked: true });
  else move.delete(key);
}

export const resetPlayer = (world: World, actor: Actor, user: string): Promise<'done' | Refusal> =>
  visit(world, actor, ({ move }) => wipePlayer(move, actor.place, user).then(() => 'done' as const));

/** Goes in chunks so that other servers play on. The chore finishes it should the bot stop halfway. */
export async function finishReset({ store }: World, place: string): Promise<void> {
  for await (const chunk of store.keysUnder(prefixOf('player', place))) {
    await store.move(chunk, async (move) => {
      for (const key of chunk) await wipePlayer(move, place, partsOf(key).user);
    });
  }
  await store.move([], async (move) => {
    const server = (await move.get(keys.server(place))) ?? NEW_SERVER;
    move.put(keys.server(place), { ...server, streak: NEW_SERVER.streak });
    move.delete(keys.chore(place, 'reset'));
  });
}

/** Long enough for a reset in hand to end before the scheduler would begin it again. */
const RESET_RETRY = MINUTE;

export async function resetServer(world: World, actor: Actor): Promise<'done' | Refusal> {
  const refusal = await visit(world, actor, async ({ move, now }) =>
    move.put(keys.chore(actor.place, 'reset'), { dueAt: now + RESET_RETRY }),
  );
  return refusal ?? finishReset(world, actor.place).then(() => 'done');
}
