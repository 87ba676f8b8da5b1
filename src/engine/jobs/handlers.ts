import { isKind, type Key, partsOf } from '../../store/keys.ts';
import { finishReset } from '../moderation/reset.ts';
import { erase } from '../retention/forget.ts';
import { noteReturned, purge } from '../retention/removal.ts';
import type { World } from '../services.ts';

export async function dueKeys(world: World): Promise<Key[]> {
  return (await world.store.due(world.now())).filter((key) => world.owns(partsOf(key).place));
}

/** Does the stored work that needs no word with Discord. Each kind is safe to do twice. */
export async function runChore(world: World, key: Key, isMember: (place: string) => boolean): Promise<void> {
  const { place, what, user } = partsOf(key);
  if (isKind(key, 'bar')) return liftBar(world, key);
  if (what === 'erase') return erase(world, place, user);
  if (what === 'reset') return finishReset(world, place);
  if (what === 'purge') return isMember(place) ? noteReturned(world, place) : purge(world, place);
  throw new Error(`There is no chore called ${what}.`);
}

async function liftBar({ store, now }: World, key: Key<'bar'>): Promise<void> {
  await store.move([key], async (move) => {
    const dueAt = (await move.get(key))?.dueAt;
    if (dueAt && dueAt <= now()) move.delete(key);
  });
}
