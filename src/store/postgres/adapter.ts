import { EventEmitter } from 'node:events';
import type { KeyvEntry, KeyvStoreAdapter } from 'keyv';
import { DELETED } from '../codec.ts';
import type { Query } from '../database.ts';

/** keyv on the session that holds the locks, with deletes in the same statement as the writes. */
export function createAdapter(query: Query): KeyvStoreAdapter {
  async function getMany<Value>(keys: string[]): Promise<Value[]> {
    const rows = await query('SELECT key, value FROM keyv WHERE key = ANY($1)', [keys]);
    const found = new Map(rows.map(({ key, value }) => [key, value]));
    return keys.map((key) => found.get(key) as Value);
  }

  async function setMany(entries: KeyvEntry[]): Promise<void> {
    // One statement may not write a row twice, so the last value of each key stands.
    const latest = [...new Map(entries.map(({ key, value }) => [key, value]))];
    const kept = latest.filter(([, value]) => value !== DELETED);
    await query(
      `WITH deleted AS (DELETE FROM keyv WHERE key = ANY($1))
       INSERT INTO keyv (key, value) SELECT * FROM unnest($2::text[], $3::text[])
       ON CONFLICT (key) DO UPDATE SET value = excluded.value`,
      [
        latest.filter(([, value]) => value === DELETED).map(([key]) => key),
        kept.map(([key]) => key),
        kept.map(([, value]) => value),
      ],
    );
  }

  return Object.assign(new EventEmitter(), {
    opts: {},
    getMany,
    setMany,
    get: async <Value>(key: string) => (await getMany<Value>([key]))[0],
    set: (key: string, value: string) => setMany([{ key, value }]),
    delete: (key: string) => setMany([{ key, value: DELETED }]).then(() => true),
    clear: () => query('TRUNCATE keyv').then(() => {}),
  });
}
