import type { Key } from '../store/keys.ts';
import type { World } from './services.ts';

/** Deletes every record with this prefix, a chunk to a move, so that play goes on in between. */
export async function deleteUnder({ store }: World, prefix: Key): Promise<void> {
  for await (const chunk of store.keysUnder(prefix)) {
    await store.move(chunk, async (move) => {
      for (const key of chunk) move.delete(key);
    });
  }
}
