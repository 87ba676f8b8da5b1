import { isDeepStrictEqual } from 'node:util';
import type { Database } from './database.ts';
import { type Key, keys } from './keys.ts';
import { newMeta } from './meta.ts';
import { openDatabase, type StartOptions } from './open.ts';
import { type Queries, queriesOn } from './queries.ts';
import { createTransactionQueue, type TransactionQueue } from './queue.ts';
import type { Kind, Meta, Records } from './records.ts';

type Shared = 'transact' | 'peek' | 'onCommit' | 'forgetAbsence' | 'countFailures';

export interface Store extends Pick<TransactionQueue, Shared>, Queries {
  /** The same store, but its transactions wait for those of players. */
  inBackground(): Store;
  /** For a backup from the connection that is open. */
  database: Database;
  /** One record, as it stands after the transactions already waiting. */
  read<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  readIfReadable<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  /** Changes some fields of the meta record, and returns the whole record. */
  changeMeta(change: (meta: Meta) => Partial<Meta>): Promise<Meta>;
  /** Rejects unless the database answers and takes writes. It also remakes a lost connection. */
  ping(): Promise<void>;
  /** As `ping`, and also rejects if the disk is full. */
  probe(): Promise<void>;
  scrub(): Promise<void>;
  /** Waits for the queued transactions, then closes the database. */
  close(): Promise<void>;
}

export async function openStore(url: string, options: StartOptions): Promise<Store> {
  const { database, keyv } = await openDatabase(url, options);
  const { transact, transactInBackground, lastCommitFailed, idle, ...queue } = createTransactionQueue(
    keyv,
    database,
  );

  const through = (run: Store['transact']): Pick<Store, 'transact' | 'read' | 'readIfReadable'> => ({
    transact: run,
    read: (key) => run([key], (tx) => tx.get(key)),
    readIfReadable: (key) => run([key], (tx) => tx.getIfReadable(key)),
  });

  const ping = (): Promise<void> =>
    transact([], async (tx) => {
      await database.write('SELECT 1');
      // Only a write shows that a database which refused one has recovered.
      const meta = lastCommitFailed() && (await tx.get(keys.meta));
      if (meta) tx.put(keys.meta, meta);
    });

  const store: Store = {
    ...queriesOn(database, options.shards),
    ...queue,
    ...through(transact),
    database,
    inBackground: () => ({ ...store, ...through(transactInBackground) }),
    changeMeta: (change) =>
      transact([], async (tx) => {
        const before = (await tx.get(keys.meta)) ?? newMeta(null);
        const meta = { ...before, ...change(before) };
        if (!isDeepStrictEqual(meta, before)) tx.put(keys.meta, meta);
        return meta;
      }),
    ping,
    probe: () => ping().then(database.checkRoom),
    scrub: () => transact([], database.scrub),
    close: () => idle().then(database.close),
  };
  return store;
}
