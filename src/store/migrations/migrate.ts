import type Keyv from 'keyv';
import { type BackupFolder, saveBackup } from '../backup/folder.ts';
import {
  FORMAT_VERSION,
  isCurrent,
  migrationsAfter,
  type StoredRow,
  unlessDamaged,
  upgrade,
} from '../codec.ts';
import type { Database } from '../database.ts';
import { indexesFor } from '../indexes.ts';
import { readMeta, shortHash, writeMeta } from '../meta.ts';
import { countRows, everyRow, ofKinds } from '../queries.ts';

export type MigrationEvent =
  | { step: 'backing-up' | 'upgrading'; done: number; total: number }
  | { step: 'backed-up'; file: string; format: number }
  | { step: 'indexing' }
  | { step: 'finished'; format: number; damaged: string[] };

type Report = (event: MigrationEvent) => void | Promise<void>;

export interface MigrationOptions {
  /** Where the copy goes that is made first. Without a folder, none is made. */
  backups?: BackupFolder | null;
  /** The Discord application that is starting on this database. */
  application?: string | null;
  onMigration?: Report;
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

/** Rows rewritten per commit. */
const ROWS_AT_ONCE = 1000;

/** Rewrites every record of these kinds, in chunks. Returns the keys of damaged ones, which it leaves unchanged. */
async function rewrite(database: Database, keyv: Keyv, kinds: string[], report: Report): Promise<string[]> {
  // Drop the indexes and go in file order, so that each commit touches few pages.
  for (const { name, kind } of indexesFor(database.dialect))
    if (kind === null || kinds.includes(kind)) await database.write(`DROP INDEX IF EXISTS ${name}`);

  const total = await countRows(database, ofKinds(kinds));
  const damaged: string[] = [];
  let done = 0;
  for await (const rows of everyRow(database, database.dialect.rowOrder, ROWS_AT_ONCE, ofKinds(kinds))) {
    const writes = rows.flatMap((row) => unlessDamaged(row, damaged, writesFor));
    if (writes.length > 0) await keyv.setMany(writes);
    done += rows.length;
    await report({ step: 'upgrading', done: Math.min(done, total), total });
  }
  await report({ step: 'indexing' });
  await database.createIndexes();
  return damaged;
}

/**
 * Backs the database up and raises its format. Each record names its own version, so after a kill the next start
 * carries on. The caller must hold every shard's lock.
 */
export async function migrate(database: Database, keyv: Keyv, options: MigrationOptions): Promise<void> {
  const { backups, onMigration: report = () => {} } = options;
  const found = await readMeta(keyv);
  if (!found || found.meta.format === FORMAT_VERSION) return;
  const application = found.meta.application ?? options.application ?? null;
  // Not random, so that a copy left by a start that was killed is still known as this database's.
  const id = found.meta.id ?? shortHash(`${application} ${database.location}`);
  const meta = { ...found.meta, id, application };

  if (!found.isCurrentFormat && backups) {
    const total = await countRows(database);
    const { file } = await saveBackup(backups, database, 'before-upgrade', {
      identity: { id, application },
      onProgress: (done) => report({ step: 'backing-up', done, total }),
    });
    await report({ step: 'backed-up', file, format: meta.format });
  }
  // From here on an older release refuses the database as a whole, and cannot play on half of it.
  await writeMeta(keyv, meta);
  await dropOldIndexes(database, meta.format);

  const kinds = migrationsAfter(meta.format).flatMap(({ rewrittenKinds }) => rewrittenKinds);
  const damaged = kinds.length > 0 ? await rewrite(database, keyv, kinds, report) : [];
  await writeMeta(keyv, { ...meta, format: FORMAT_VERSION });
  await report({ step: 'finished', format: FORMAT_VERSION, damaged });
}
