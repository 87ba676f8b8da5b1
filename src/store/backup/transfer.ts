import { Fault } from '../../fault.ts';
import { upgrade } from '../codec.ts';
import { keys } from '../keys.ts';
import { dropOldIndexes, stampFormat } from '../migrations/migrate.ts';
import { openAsItIs } from '../open.ts';
import type { OnProgress } from './file.ts';
import { checkIsBackup, readBackup, writeBackup } from './file.ts';

/** Takes no lock, so the bot plays on. */
export async function backUp(url: string, file: string, onProgress: OnProgress): Promise<void> {
  const { database } = await openAsItIs(url, { shards: null });
  const damaged = await writeBackup(database, file, onProgress).finally(database.close);
  if (damaged.length > 0) {
    const names = damaged.slice(0, 5).join(', ');
    throw new Fault(
      `${file} holds all but ${damaged.length} damaged (${names}): restore it to carry on without them.`,
    );
  }
}

/** All or nothing, and in today's format. It takes every shard's lock, so it cannot run beside a bot. */
export async function restore(
  url: string,
  file: string,
  overwrite: boolean,
  onProgress: OnProgress,
): Promise<void> {
  await checkIsBackup(file);
  const { database, keyv } = await openAsItIs(url, { shards: 'auto' });
  // Closing without a COMMIT rolls everything back.
  try {
    await database.write('BEGIN');
    const held = await database.write('SELECT key FROM keyv WHERE key <> $1 LIMIT 1', [keys.meta]);
    if (held.length > 0 && !overwrite) {
      throw new Fault(
        `The database ${database.name} already holds data: add --force to overwrite all of it.`,
      );
    }
    await database.write(database.dialect.deleteAll);
    await dropOldIndexes(database, 0);
    let count = 0;
    for await (const rows of readBackup(file)) {
      await keyv.setMany(rows.flatMap(upgrade));
      count += rows.length;
      await onProgress(count);
    }
    await stampFormat(keyv);
    await database.write('COMMIT');
    await database.createIndexes();
  } finally {
    await database.close();
  }
}
