import { DAY } from '../../rules/time.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Move } from '../../store/queue.ts';
import { KINDS } from '../../store/schemas.ts';
import { deleteUnder } from '../bulk.ts';
import type { World } from '../services.ts';

const KEPT_AFTER_REMOVAL = 30 * DAY;

export function noteRemoved({ store, now }: World, place: string): Promise<void> {
  return store.move([], async (move) =>
    move.put(keys.chore(place, 'purge'), { dueAt: now() + KEPT_AFTER_REMOVAL }),
  );
}

export async function cancelPurge(move: Move, place: string): Promise<void> {
  const key = keys.chore(place, 'purge');
  if (await move.get(key)) move.delete(key);
}

export const noteReturned = ({ store }: World, place: string): Promise<void> =>
  store.move([keys.chore(place, 'purge')], (move) => cancelPurge(move, place));

/** A removal or return while the bot was off sends no event, so the stored servers are compared with Discord's list. */
export async function reconcileServers(world: World, isMember: (place: string) => boolean): Promise<void> {
  for await (const chunk of world.store.keysUnder('server:')) {
    const places = chunk.map((key) => partsOf(key).place).filter(world.owns);
    const chores = places.map((place) => keys.chore(place, 'purge'));
    await world.store.move(chores, async (move) => {
      for (const key of chores) {
        const [present, pending] = [isMember(partsOf(key).place), await move.get(key)];
        if (present && pending) move.delete(key);
        if (!present && !pending) move.put(key, { dueAt: world.now() + KEPT_AFTER_REMOVAL });
      }
    });
  }
}

/** The purge's own chore goes last, so one that is interrupted is taken up again. */
export async function purge(world: World, place: string): Promise<void> {
  const kinds = KINDS.filter((kind) => kind !== 'chore' && kind !== 'meta');
  for (const kind of [...kinds, 'chore' as const]) await deleteUnder(world, prefixOf(kind, place));
  await world.store.scrub();
}
