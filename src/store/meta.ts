import { createHash, randomBytes } from 'node:crypto';
import type Keyv from 'keyv';
import { FORMAT_VERSION, isCurrent, serialize, upgrade } from './codec.ts';
import type { Database } from './database.ts';
import { keys } from './keys.ts';
import type { Meta } from './records.ts';

// The one record that is about the database itself.

const ID_BYTES = 6;

export const shortHash = (text: string): string =>
  createHash('sha256').update(text).digest().subarray(0, ID_BYTES).toString('hex');

export const newMeta = (application: string | null): Meta & { id: string } => ({
  format: FORMAT_VERSION,
  commandsIn: null,
  id: randomBytes(ID_BYTES).toString('hex'),
  application,
  predatesIds: false,
  backupProblem: null,
  lastBackup: null,
});

/** Upgrades a stored meta record to the current format. */
const metaFrom = (stored: unknown): Meta => upgrade({ key: keys.meta, stored })[0]?.value as Meta;

/** Reads the meta record. `isMarked` means it is stored in the current format, which is a migration's first write. */
export async function readMeta(keyv: Keyv): Promise<{ meta: Meta; isCurrentFormat: boolean } | null> {
  const stored = await keyv.get(keys.meta);
  return stored === undefined
    ? null
    : { meta: metaFrom(stored), isCurrentFormat: isCurrent({ key: keys.meta, stored }) };
}

export async function writeMeta(keyv: Keyv, meta: Meta): Promise<void> {
  await keyv.setMany([{ key: keys.meta, value: meta }]);
}

/** Inserts the meta record if there is none. When processes start together, the first one's id wins. */
export async function createMeta({ write }: Database, application: string | null): Promise<void> {
  const text = serialize({ value: newMeta(application) });
  const sql = 'INSERT INTO keyv (key, value) VALUES ($1, $2) ON CONFLICT (key) DO NOTHING';
  await write(sql, [keys.meta, text]);
}
