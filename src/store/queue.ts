import type Keyv from 'keyv';
import QuickLRU from 'quick-lru';
import { ignoreDamage, messageOf, UnconfirmedCommit } from '../errors.ts';
import { checkRecord, decode } from './codec.ts';
import type { Database } from './database.ts';
import { type Key, kindOf } from './keys.ts';
import type { Kind, Records } from './records.ts';

const TRANSACTIONS_PER_COMMIT = 256;
const CACHED_RECORDS = 4000;
/** Background transactions that join a commit, and for how many milliseconds while a player is waiting. */
const BACKGROUND_PER_COMMIT = 64;
const BACKGROUND_TIME = 20;

/** Kinds that may be overwritten when damaged, since they only point to other records or derive from them. */
const REPLACEABLE: Kind[] = ['job', 'cards', 'latest', 'agenda', 'bar', 'ban', 'uptime'];

/** One atomic change. Records are shared with the cache, so they are replaced, never altered. */
export interface Transaction {
  get<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  /** Treats a damaged record as missing, so that deleting someone's data never depends on reading it. */
  getIfReadable<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined>;
  put<K extends Kind>(key: Key<K>, record: NoInfer<Records[K]>): void;
  delete(key: Key): void;
  hasWritten(): boolean;
}

type CommitListener = (key: Key, record: Records[Kind]) => void;

type Transact = <Result>(needs: Key[], act: (tx: Transaction) => Promise<Result>) => Promise<Result>;

interface Waiting {
  needs: Key[];
  /** Runs the transaction, and returns a function to call once it is committed. */
  run(tx: Transaction): Promise<() => void>;
  fail(error: unknown): void;
}

/** Null marks a key that is known to be absent, or is being deleted. */
type Stored = Records[Kind] | null;
type Writes = Map<Key, Stored>;

/**
 * Runs transactions one at a time and commits all that were waiting in one statement, which gives order,
 * atomicity and a shared disk sync at once. Caching is safe because a server has only one writer.
 */
export function createTransactionQueue(keyv: Keyv, database: Database) {
  const cache = new QuickLRU<Key, Stored>({ maxSize: CACHED_RECORDS });
  const waiting: Waiting[] = [];
  const waitingInBackground: Waiting[] = [];
  let failures = 0;
  let draining: Promise<void> | undefined;
  let commitFailed = false;
  const listeners = new Set<CommitListener>();

  async function prefetch(needs: Key[]): Promise<void> {
    // `get`, since `has` would let a key that is asked for and never read drop out of the cache.
    const missing = [...new Set(needs.filter((key) => cache.get(key) === undefined))];
    if (missing.length === 0) return;
    const found = await keyv.getMany(missing);
    for (const [index, key] of missing.entries()) {
      try {
        cache.set(key, found[index] === undefined ? null : decode(key, found[index]));
      } catch {
        // Left out of the cache, so the one transaction that reads it fails and the rest go on.
      }
    }
  }

  async function load(key: Key): Promise<Stored> {
    const cached = cache.get(key);
    if (cached !== undefined) return cached;
    const found = await keyv.get(key);
    const record = found === undefined ? null : decode(key, found);
    cache.set(key, record);
    return record;
  }

  async function runOne(waiter: Waiting, batchWrites: Writes): Promise<() => void> {
    const writes: Writes = new Map();
    async function get<K extends Kind>(key: Key<K>): Promise<Records[K] | undefined> {
      const written = writes.has(key) ? writes.get(key) : batchWrites.get(key);
      const known = written === undefined ? cache.get(key) : written;
      const record = known === undefined ? await load(key) : known;
      return (record ?? undefined) as Records[K] | undefined;
    }
    const release = await waiter.run({
      get,
      getIfReadable: (key) => get(key).catch(ignoreDamage),
      put(key, record) {
        writes.set(key, checkRecord(key, record));
      },
      delete(key) {
        writes.set(key, null);
      },
      hasWritten: () => writes.size > 0,
    });
    // Loading throws for a newer or damaged record, so neither is overwritten. A damaged one may be deleted.
    const unseen = [...writes.keys()].filter((key) => !batchWrites.has(key) && !cache.has(key));
    if (unseen.length > 1) await prefetch(unseen);
    for (const key of unseen) {
      const mayBeDamaged = writes.get(key) === null || REPLACEABLE.includes(kindOf(key));
      await (mayBeDamaged ? load(key).catch(ignoreDamage) : load(key));
    }
    for (const [key, record] of writes) batchWrites.set(key, record);
    return release;
  }

  async function commit(writes: Writes): Promise<void> {
    if (writes.size === 0) return;
    try {
      await keyv.setMany([...writes].map(([key, record]) => ({ key, value: record ?? undefined })));
      commitFailed = false;
    } catch (error) {
      commitFailed = true;
      // It may have gone through all the same, if only the answer was lost.
      cache.clear();
      throw database.wasRefused(error) ? error : new UnconfirmedCommit(messageOf(error));
    }
    for (const [key, record] of writes) cache.set(key, record);
  }

  async function runBatch(batch: Waiting[], background: Waiting[]): Promise<void> {
    const writes: Writes = new Map();
    const releases: (() => void)[] = [];
    const run = (waiter: Waiting) => runOne(waiter, writes).then((done) => releases.push(done), waiter.fail);
    if ((await database.ensureLocks()) === 'regained') cache.clear();
    await prefetch([...batch, ...background].flatMap(({ needs }) => needs));
    for (const waiter of batch) await run(waiter);
    const until = performance.now() + BACKGROUND_TIME;
    for (const [index, waiter] of background.entries()) {
      if (batch.length + waiting.length > 0 && performance.now() > until) {
        waitingInBackground.unshift(...background.splice(index));
        break;
      }
      await run(waiter);
    }
    await commit(writes);
    for (const release of releases) release();
    for (const notify of listeners) for (const [key, record] of writes) if (record) notify(key, record);
  }

  async function drain(): Promise<void> {
    do {
      // Lets the rest of a burst arrive, and the last batch's replies leave.
      await new Promise(setImmediate);
      const batch = waiting.splice(0, TRANSACTIONS_PER_COMMIT);
      const background = waitingInBackground.splice(0, BACKGROUND_PER_COMMIT);
      await runBatch(batch, background).catch((error: unknown) => {
        failures += 1;
        for (const waiter of [...batch, ...background]) waiter.fail(error);
      });
    } while (waiting.length + waitingInBackground.length > 0);
    draining = undefined;
  }

  const enqueueOn =
    (line: Waiting[]): Transact =>
    (needs, act) =>
      new Promise((resolve, fail) => {
        line.push({ needs, fail, run: (tx) => act(tx).then((result) => () => resolve(result)) });
        draining ??= drain();
      });

  return {
    /** Resolves once the transaction is on disk. `needs` lists keys to fetch ahead, along with those of other transactions. */
    transact: enqueueOn(waiting),

    /** As `transact`, for work that nobody is waiting for. Players' transactions go first. */
    transactInBackground: enqueueOn(waitingInBackground),

    /** Drops a cached "not found", for a key that a query has found: another process may have written it since. */
    forgetAbsence(key: Key) {
      if (cache.peek(key) === null) cache.delete(key);
    },

    /** Counts the batches that could not be read or committed. */
    countFailures: () => failures,

    /** A possibly stale record, if one is in memory: good only for choosing what a transaction `needs`. */
    peek: <K extends Kind>(key: Key<K>) => (cache.peek(key) ?? undefined) as Records[K] | undefined,

    /** Calls the listener with each committed record. Returns a function that unsubscribes. */
    onCommit(listener: CommitListener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    lastCommitFailed: () => commitFailed,
    idle: async () => draining,
  };
}
export type TransactionQueue = ReturnType<typeof createTransactionQueue>;
