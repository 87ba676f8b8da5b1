import type { Key } from '../store/keys.ts';
import type { Services } from './services.ts';

/** Deletes every record with this prefix, a chunk to a transaction, so that play goes on in between. */
export async function deleteUnder({ store }: Services, prefix: Key): Promise<void> {
  for await (const chunk of store.keysUnder(prefix)) {
    await store.transact(chunk, async (tx) => {
      for (const key of chunk) tx.delete(key);
    });
  }
}
