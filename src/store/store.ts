import { type Key, keys } from './keys.ts';
import { FORMAT_VERSION } from './migrations/index.ts';
import type { StartOptions } from './open.ts';
import { openDatabase, orClose } from './open.ts';
import { type Queries, queriesOn } from './queries.ts';
import { createTransactionQueue, type TransactionQueue } from './queue.ts';
import type { Kind, Records } from './records.ts';

export interface Store extends Pick<TransactionQueue, 'transact' | 'peek' | 'onCommit'>, Queries {
  /** One record, as it stands after the transactions already waiting. */
  read<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  readIfReadable<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  /** Rejects unless the database answers and takes writes. It also remakes a lost connection. */
  ping(): Promise<void>;
  /** As `ping`, and also rejects if the disk is full. */
  probe(): Promise<void>;
  scrub(): Promise<void>;
  /** Finishes the transactions in hand first. */
  close(): Promise<void>;
}

export async function openStore(url: string, options: StartOptions): Promise<Store> {
  const { database, keyv } = await openDatabase(url, options);
  const { transact, peek, onCommit, lastCommitFailed, idle } = createTransactionQueue(keyv, database);

  // The stamp's format version is what makes an older release refuse this database as a whole.
  const stamp = (): Promise<void> =>
    transact([], async (tx) => {
      await database.write('SELECT 1');
      const meta = await tx.get(keys.meta);
      if (!meta || lastCommitFailed())
        tx.put(keys.meta, meta ?? { format: FORMAT_VERSION, commandsIn: null });
    });

  await orClose(database, stamp());
  return {
    ...queriesOn(database),
    transact,
    peek,
    onCommit,
    read: (key) => transact([key], (tx) => tx.get(key)),
    readIfReadable: (key) => transact([key], (tx) => tx.getIfReadable(key)),
    ping: stamp,
    probe: () => stamp().then(database.checkRoom),
    scrub: () => transact([], database.scrub),
    close: () => idle().then(database.close),
  };
}
