import type { OpenOptions, Shards } from './database.ts';
import { type Key, keys } from './keys.ts';
import { openDatabase } from './open.ts';
import { type Queries, queriesOn } from './queries.ts';
import { createMoveQueue, type MoveQueue } from './queue.ts';
import type { Kind, Records } from './records.ts';

export interface Store extends Pick<MoveQueue, 'move' | 'peek'>, Queries {
  /** One record, as it stands after the moves already waiting. */
  read<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  /** Rejects unless the database answers and takes writes. */
  probe(): Promise<void>;
  scrub(): Promise<void>;
  /** Finishes the moves in hand first. */
  close(): Promise<void>;
}

export async function openStore(url: string, options: OpenOptions & { shards: Shards }): Promise<Store> {
  const { database, keyv } = await openDatabase(url, options);
  const { move, peek, lastCommitFailed, idle } = createMoveQueue(keyv, database);

  // The stamp's format version is what makes an older release refuse this database as a whole.
  const stamp = (): Promise<void> =>
    move([], async (change) => {
      await database.write('SELECT 1');
      const meta = await change.get(keys.meta);
      if (!meta || lastCommitFailed()) change.put(keys.meta, meta ?? { commandsIn: null });
    });

  await stamp().catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  return {
    ...queriesOn(database),
    move,
    peek,
    read: (key) => move([key], (change) => change.get(key)),
    probe: stamp,
    scrub: database.scrub,
    close: () => idle().then(database.close),
  };
}
