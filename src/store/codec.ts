import type { DeserializedData } from 'keyv';
import * as z from 'zod/mini';
import { DamagedRecord, OperatorError } from '../errors.ts';
import { type Key, kindOf } from './keys.ts';
import { format2 } from './migrations/format-2.ts';
import { format3 } from './migrations/format-3.ts';
import { format4 } from './migrations/format-4.ts';
import type { Entry, Migration } from './migrations/migration.ts';
import { KINDS, type Kind, type Records, SCHEMAS } from './records.ts';

/** In order. Any change to the schemas after a release adds one. */
const MIGRATIONS: Migration[] = [format2, format3, format4];

export const FORMAT_VERSION = Math.max(...MIGRATIONS.map(({ version }) => version));

export const migrationsAfter = (format: number): Migration[] =>
  MIGRATIONS.filter(({ version }) => version > format);

type Schemas = { [K in Kind]: z.ZodMiniType<Records[K]> };

const compiled: Partial<Schemas> = {};

/** Compiles a kind's schema when it is first needed. Every move is checked, and that is then several times as fast. */
function schemaOf<K extends Kind>(key: Key<K>): Schemas[K] {
  const kind = kindOf(key);
  const schema = compiled[kind] ?? z.compile((SCHEMAS as Schemas)[kind]);
  compiled[kind] = schema;
  return schema;
}

/** What the adapters are given in place of a record, to delete its row within the same commit. */
export const DELETED = '';

// Not a spread: in Node 20 one that gains a field makes a new hidden class each time.
export const serialize = ({ value }: DeserializedData<unknown>): string =>
  value === undefined ? DELETED : JSON.stringify({ value: Object.assign({}, value, { v: FORMAT_VERSION }) });

/** Parses a row, and never throws: one damaged row must not fail a batch, and a parse error may quote a secret. */
export function deserialize<Value>(text: string): DeserializedData<Value> {
  try {
    return { value: JSON.parse(text).value ?? {} };
  } catch {
    return { value: {} as Value };
  }
}

/** The format version that a stored record names. It throws for a newer one, and is 0 for none. */
function versionOf(key: string, stored: unknown): number {
  const version = typeof stored === 'object' && stored !== null && 'v' in stored ? stored.v : undefined;
  if (typeof version !== 'number') return 0;
  if (version <= FORMAT_VERSION) return version;
  throw new OperatorError(
    `The record ${key} is in a newer format (${version}) and was left as it is: upgrade guess-bot.`,
  );
}

const damaged = (key: string): DamagedRecord =>
  new DamagedRecord(`The record ${key} is damaged and was left as it is: restore a backup.`);

function parse<K extends Kind>(key: Key<K>, stored: unknown): Records[K] {
  const parsed = KINDS.includes(kindOf(key)) ? schemaOf(key).safeParse(stored) : undefined;
  if (!parsed?.success) throw damaged(key);
  return parsed.data;
}

/** Reads a stored record. One of an older format is upgraded in memory, and is written anew when it next changes. */
export function decode<K extends Kind>(key: Key<K>, stored: unknown): Records[K] {
  if (versionOf(key, stored) === FORMAT_VERSION) return parse(key, stored);
  const [upgraded, other] = upgrade({ key, stored });
  // One that would move or split was left behind by its migration, which found it damaged.
  if (upgraded?.key !== key || other) throw damaged(key);
  return upgraded.value as Records[K];
}

export interface StoredRow {
  key: string;
  stored: unknown;
}

export const isCurrent = ({ key, stored }: StoredRow): boolean => versionOf(key, stored) === FORMAT_VERSION;

/** Upgrades a row of any released format to the current one. The result is usually one record, sometimes several. */
export function upgrade({ key, stored }: StoredRow): { key: Key; value: Records[Kind] }[] {
  const version = versionOf(key, stored);
  if (version < 1) throw damaged(key);
  try {
    let entries: Entry[] = [[key, stored as object]];
    for (const migration of migrationsAfter(version)) entries = entries.flatMap(migration.upgrade);
    return entries.map(([name, record]) => ({ key: name as Key, value: parse(name as Key, record) }));
  } catch {
    // A migration takes its record's shape on trust, so whatever it throws means the same.
    throw damaged(key);
  }
}

/** Like `decode`, but returns null for a damaged or newer record, for readers that can go on without it. */
export function decodeIfReadable<K extends Kind>(key: Key<K>, text: unknown): Records[K] | null {
  try {
    return decode(key, deserialize(String(text)).value);
  } catch (error) {
    if (error instanceof OperatorError) return null;
    throw error;
  }
}

/** Validates a record and returns it as it will be stored, so that a bad one fails alone, not with its batch. */
export function checkRecord<K extends Kind>(key: Key<K>, record: Records[K]): Records[K] {
  const { data, error } = schemaOf(key).safeParse(record);
  if (error)
    throw new Error(`A ${kindOf(key)} record cannot be stored: see its ${error.issues[0]?.path.join('.')}.`);
  return data;
}

/** Returns `read(row)`, or nothing for a damaged row, whose key goes in `noted`. One bad row must not end a scan. */
export function unlessDamaged<Result>(
  row: StoredRow,
  noted: string[],
  read: (row: StoredRow) => Result[],
): Result[] {
  try {
    return read(row);
  } catch (error) {
    if (!(error instanceof DamagedRecord)) throw error;
    noted.push(row.key);
    return [];
  }
}
