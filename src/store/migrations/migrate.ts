import type Keyv from 'keyv';
import { writeBackup } from '../backup/file.ts';
import type { StoredRow } from '../codec.ts';
import { isCurrent, unlessDamaged, upgrade } from '../codec.ts';
import type { Database } from '../database.ts';
import { indexesFor } from '../indexes.ts';
import { keys } from '../keys.ts';
import { everyRow } from '../queries.ts';
import type { Meta } from '../records.ts';
import { FORMAT_VERSION, migrationsAfter } from './index.ts';

export type MigrationEvent =
  | { step: 'backing-up' | 'upgrading'; done: number; total: number }
  | { step: 'backed-up'; file: string; format: number }
  | { step: 'indexing' }
  | { step: 'finished'; format: number; damaged: string[] };

export type OnMigration = (event: MigrationEvent) => void | Promise<void>;

/** The database's own record in today's shape, and whether a migration to that shape has begun. */
export async function readMeta(keyv: Keyv): Promise<{ meta: Meta; isMarked: boolean } | null> {
  const row = { key: keys.meta, stored: await keyv.get(keys.meta) };
  if (row.stored === undefined) return null;
  return { meta: upgrade(row)[0]?.value as Meta, isMarked: isCurrent(row) };
}

export async function stampFormat(keyv: Keyv): Promise<void> {
  const commandsIn = (await readMeta(keyv))?.meta.commandsIn ?? null;
  await keyv.setMany([{ key: keys.meta, value: { format: FORMAT_VERSION, commandsIn } }]);
}

export async function dropOldIndexes(database: Database, since: number): Promise<void> {
  for (const name of migrationsAfter(since).flatMap(({ droppedIndexes }) => droppedIndexes)) {
    await database.write(`DROP INDEX IF EXISTS ${name}`);
  }
}

/** The writes that bring one row up to date. */
function writesFor(row: StoredRow): { key: string; value: unknown }[] {
  if (isCurrent(row)) return [];
  const entries = upgrade(row);
  return entries.some(({ key }) => key === row.key)
    ? entries
    : [...entries, { key: row.key, value: undefined }];
}

/**
 * Upgrades every record, a chunk to a commit. Each record names its own version, so after a kill the next start
 * carries on. The caller must hold every shard's lock.
 */
export async function migrate(database: Database, keyv: Keyv, report: OnMigration): Promise<void> {
  const found = await readMeta(keyv);
  if (!found || found.meta.format === FORMAT_VERSION) return;
  const { meta, isMarked } = found;
  const total = Number((await database.read('SELECT count(*) AS n FROM keyv'))[0]?.n);
  if (!isMarked && database.file) {
    const file = `${database.file}.format-${meta.format}.backup`;
    await writeBackup(database, file, (done) => report({ step: 'backing-up', done, total }));
    await report({ step: 'backed-up', file, format: meta.format });
  }
  // From here on an older release refuses the database as a whole, and cannot play on half of it.
  await keyv.setMany([{ key: keys.meta, value: meta }]);
  await dropOldIndexes(database, meta.format);
  // A commit writes each page that it touched. With the rows in the file's order and no index to keep, those are few.
  for (const { name } of indexesFor(database.dialect)) await database.write(`DROP INDEX IF EXISTS ${name}`);
  const damaged: string[] = [];
  let done = 0;
  for await (const rows of everyRow(database, database.dialect.rowOrder)) {
    const writes = rows.flatMap((row) => unlessDamaged(row, damaged, writesFor));
    if (writes.length > 0) await keyv.setMany(writes);
    done += rows.length;
    await report({ step: 'upgrading', done: Math.min(done, total), total });
  }
  await report({ step: 'indexing' });
  await database.createIndexes();
  await stampFormat(keyv);
  await report({ step: 'finished', format: FORMAT_VERSION, damaged });
}
