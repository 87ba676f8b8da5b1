import type { KeyvStoreAdapter } from 'keyv';

type Row = Record<string, unknown>;

/** SQL parameters are written `$1`, `$2` … and must first appear in that order, for SQLite's sake. */
export type Query = (sql: string, parameters?: unknown[]) => Promise<Row[]>;

/** The pieces of SQL in which the two databases differ. A path names a field of the record, such as `week.id`. */
export interface Dialect {
  text(path: string): string;
  number(path: string): string;
  isFalse(path: string): string;
  /** The part of the key after `@`, or ''. */
  keyUser: string;
  /** The server's id in a key, as a number, which is 0 for a DM. */
  keyServer: string;
  /** Keeps tied records in one order from page to page. The shorter it is, the faster a rank is counted. */
  rowOrder: 'rowid' | 'key';
  beginSnapshot: string;
  deleteAll: string;
}

/** The shards whose servers this process writes. `auto` is all of them. */
export type Shards = 'auto' | { ids: number[]; count: number };

/** A running process that has some of the same shards. With `isSame` it has just those, and so is likely this very bot. */
export interface Rival {
  isSame: boolean;
  refusal: Error;
}

export interface OpenOptions {
  /** Null opens it for reading: no lock is taken, and nothing is created. */
  shards: Shards | null;
  /** Skips reading a whole SQLite file for damage, where this process has done so already. */
  skipsIntegrityCheck?: boolean;
  /** Called when the database can no longer be used safely, and the process should stop. */
  onFault?(fault: Error): void;
}

export interface Database {
  /** Safe to print: it holds no password. */
  name: string;
  /** As the name, but the same from any working folder. */
  location: string;
  /** Null where the data is on a server. */
  file: string | null;
  dialect: Dialect;
  /** Its `setMany` is one atomic, durable statement. */
  adapter: KeyvStoreAdapter;
  /** Runs SQL on the adapter's connection, which only the transaction queue and a restore may use. */
  write: Query;
  /** Runs SQL on a second connection, so that leaderboards neither wait for transactions nor delay them. */
  read: Query;
  /** Makes sure that the locks are held. `regained` means a reconnect, so another process may have written. */
  ensureLocks(): Promise<'held' | 'regained'>;
  /** Whether the database itself refused a statement. After any other failure, it may have gone through. */
  wasRefused(error: unknown): boolean;
  /** Makes those of the indexes that are missing. */
  createIndexes(): Promise<void>;
  /** Rejects if the disk is known to be full, though no write may have failed yet. */
  checkRoom(): Promise<void>;
  /** Drops copies of deleted records that the database may be keeping. It runs on the writing connection. */
  scrub(): Promise<void>;
  /** An error of this database while starting, as a sentence for the operator. */
  explain(error: unknown): Error;
  close(): Promise<void>;
}

/** The Dockerfile sets this. */
export const IN_CONTAINER = process.env.GUESS_BOT_CONTAINER === 'true';
