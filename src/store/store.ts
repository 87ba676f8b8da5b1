import { isDeepStrictEqual } from 'node:util';
import type { Database, Shards } from './database.ts';
import { type Key, keys } from './keys.ts';
import { newMeta } from './meta.ts';
import { openDatabase, type StartOptions } from './open.ts';
import { queriesOn } from './queries.ts';
import { createTransactionQueue, type TransactionQueue } from './queue.ts';
import type { Kind, Meta } from './records.ts';

type Transact = TransactionQueue['transact'];

const readingBy = (transact: Transact) => ({
  transact,
  /** One record, as it stands after the transactions already waiting. */
  read: <K extends Kind>(key: Key<K>) => transact([key], (tx) => tx.get(key)),
  readIfReadable: <K extends Kind>(key: Key<K>) => transact([key], (tx) => tx.getIfReadable(key)),
});

export type Store = ReturnType<typeof storeOn> & {
  /** The same store, but its transactions wait for those of players. */
  inBackground(): Store;
};

function storeOn(database: Database, queue: TransactionQueue, shards: Shards) {
  const { transact, transactInBackground: _own, lastCommitFailed, idle, ...shared } = queue;
  const ping = (): Promise<void> =>
    transact([], async (tx) => {
      await database.write('SELECT 1');
      // Only a write shows that a database which refused one has recovered.
      const meta = lastCommitFailed() && (await tx.get(keys.meta));
      if (meta) tx.put(keys.meta, meta);
    });
  return {
    ...queriesOn(database, shards),
    ...shared,
    ...readingBy(transact),
    /** For a backup from the connection that is open. */
    database,
    /** Changes some fields of the meta record, and returns the whole record. */
    changeMeta: (change: (meta: Meta) => Partial<Meta>): Promise<Meta> =>
      transact([], async (tx) => {
        const before = (await tx.get(keys.meta)) ?? newMeta(null);
        const meta = { ...before, ...change(before) };
        if (!isDeepStrictEqual(meta, before)) tx.put(keys.meta, meta);
        return meta;
      }),
    /** Rejects unless the database answers and takes writes. It also remakes a lost connection. */
    ping,
    /** As `ping`, and also rejects if the disk is full. */
    probe: (): Promise<void> => ping().then(database.checkRoom),
    scrub: (): Promise<void> => transact([], database.scrub),
    /** Waits for the queued transactions, then closes the database. */
    close: (): Promise<void> => idle().then(database.close),
  };
}

export async function openStore(url: string, options: StartOptions): Promise<Store> {
  const { database, keyv } = await openDatabase(url, options);
  const queue = createTransactionQueue(keyv, database);
  const inBackground = (): Store => ({ ...store, ...readingBy(queue.transactInBackground) });
  const store: Store = { ...storeOn(database, queue, options.shards), inBackground };
  return store;
}
