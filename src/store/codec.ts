import type { DeserializedData } from 'keyv';
import { DamagedRecord, Fault } from '../fault.ts';
import { type Key, kindOf } from './keys.ts';
import type { Kind, Records } from './records.ts';
import { SCHEMAS } from './schemas.ts';

/** Raise it with any change to `schemas.ts`. If older records no longer fit, have `decode` bring them up to date. */
export const FORMAT_VERSION = 1;

/** What the adapters are given in place of a record, to delete its row within the same commit. */
export const DELETED = '';

export const serialize = ({ value }: DeserializedData<unknown>): string =>
  value === undefined ? DELETED : JSON.stringify({ value: { ...value, v: FORMAT_VERSION } });

/** Never throws: one damaged row must not fail a read of many, and a parser's message may quote a secret. */
export function deserialize<Value>(text: string): DeserializedData<Value> {
  try {
    return { value: JSON.parse(text).value ?? {} };
  } catch {
    return { value: {} as Value };
  }
}

export function decode<K extends Kind>(key: Key<K>, stored: unknown): Records[K] {
  const version = typeof stored === 'object' && stored !== null && 'v' in stored ? stored.v : undefined;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new Fault(
      `The record ${key} is in a newer format (${version}) and was left as it is: upgrade guess-bot.`,
    );
  }
  const parsed =
    typeof version === 'number' && version >= 1 ? SCHEMAS[kindOf(key)].safeParse(stored) : undefined;
  if (!parsed?.success)
    throw new DamagedRecord(`The record ${key} is damaged and was left as it is: restore a backup.`);
  return parsed.data;
}

export const decodeText = <K extends Kind>(key: Key<K>, text: unknown): Records[K] =>
  decode(key, deserialize(String(text)).value);

/** Null for a record that is damaged or newer, where the reader can go on without it. */
export function decodeIfReadable<K extends Kind>(key: Key<K>, text: unknown): Records[K] | null {
  try {
    return decodeText(key, text);
  } catch (error) {
    if (error instanceof Fault) return null;
    throw error;
  }
}

/** The record as it will be stored. One that the database would refuse fails here, alone, and not with its batch. */
export function checkRecord<K extends Kind>(key: Key<K>, record: Records[K]): Records[K] {
  const { data, error } = SCHEMAS[kindOf(key)].safeParse(record);
  if (error)
    throw new Error(`A ${kindOf(key)} record cannot be stored: see its ${error.issues[0]?.path.join('.')}.`);
  return data;
}
