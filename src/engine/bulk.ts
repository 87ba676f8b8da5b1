import { type Key, partsOf, prefixOf } from '../store/keys.ts';
import type { Kind, Records } from '../store/records.ts';
import { type Services, type TxContext, transactNow } from './services.ts';

// Work on many records goes a chunk to a transaction, so that play goes on in between.

export async function deleteUnder({ store }: Services, prefix: Key): Promise<void> {
  for await (const chunk of store.keysUnder(prefix)) {
    await store.transact(chunk, async (tx) => {
      for (const key of chunk) tx.delete(key);
    });
  }
}

/** Visits each of a server's records of one kind. A damaged one is given as undefined. */
export async function forEachRecord<K extends Kind>(
  services: Services,
  kind: K,
  place: string,
  visit: (
    context: TxContext,
    record: Records[K] | undefined,
    key: ReturnType<typeof partsOf>,
  ) => Promise<unknown>,
): Promise<void> {
  for await (const chunk of services.store.keysUnder(prefixOf(kind, place))) {
    await transactNow(services, chunk, async (context) => {
      for (const key of chunk) await visit(context, await context.tx.getIfReadable(key), partsOf(key));
    });
  }
}
