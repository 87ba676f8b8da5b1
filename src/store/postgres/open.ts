import { randomUUID } from 'node:crypto';
import KeyvPostgres from '@keyv/postgres';
import type { KeyvEntry } from 'keyv';
import { codeOf, EmptyDatabase, Fault, messageOf } from '../../fault.ts';
import { DELETED } from '../codec.ts';
import type { Database, Dialect, OpenOptions, Query } from '../database.ts';
import { indexesFor } from '../indexes.ts';
import type { Connection } from './connection.ts';
import { createConnection, isRefusedStatement } from './connection.ts';
import { alone, endEarlierSession, lockShards } from './locks.ts';
import { BadTlsSetting, tlsAdvice } from './tls.ts';

const field = (path: string): string => `(value::jsonb #>> '{value,${path.replaceAll('.', ',')}}')`;

const dialect: Dialect = {
  text: field,
  number: (path) => `(${field(path)}::bigint)`,
  isFalse: (path) => `${field(path)} = 'false'`,
  keyUser: `split_part(key, '@', 2)`,
  rowOrder: 'key',
  beginSnapshot: 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY',
  deleteAll: 'TRUNCATE keyv',
};

/** @keyv/postgres on a session of ours, with deletes in the same statement as the writes. */
class SessionPostgres extends KeyvPostgres {
  constructor(query: Query) {
    super();
    this.query = query;
  }

  /** The base class calls this as it is built, to open its pool and make its table. Neither is wanted. */
  override async connect(): Promise<Query> {
    return async () => [];
  }

  override async setMany(entries: KeyvEntry[]): Promise<void> {
    const kept = entries.filter(({ value }) => value !== DELETED);
    const deleted = entries.filter(({ value }) => value === DELETED);
    await this.query(
      `WITH deleted AS (DELETE FROM keyv WHERE key = ANY($1))
       INSERT INTO keyv (key, value) SELECT * FROM unnest($2::text[], $3::text[])
       ON CONFLICT (key) DO UPDATE SET value = excluded.value`,
      [deleted.map(({ key }) => key), kept.map(({ key }) => key), kept.map(({ value }) => value)],
    );
  }
}

/** Ours is told from that of another user of keyv by the order of its keys. */
async function tableState(query: Query): Promise<'missing' | 'foreign' | 'ready'> {
  const [column] = await query(
    `SELECT collation_name FROM information_schema.columns
     WHERE table_schema = 'public' AND table_name = 'keyv' AND column_name = 'key'`,
  );
  if (!column) return 'missing';
  return column.collation_name === 'C' ? 'ready' : 'foreign';
}

async function createTable(query: Query): Promise<void> {
  const state = await tableState(query);
  if (state === 'ready') return;
  if (state === 'foreign') {
    throw new Fault(
      'Another program keeps a keyv table in this database: give guess-bot a database of its own.',
    );
  }
  // Byte order, as in SQLite, so that a key prefix is a range.
  await query('CREATE TABLE public.keyv (key varchar(255) COLLATE "C" PRIMARY KEY, value text)');
}

/** It looks first, because even `CREATE INDEX IF NOT EXISTS` stalls the other shards' writes. */
async function createMissingIndexes({ query, slowQuery }: Connection): Promise<void> {
  const found = await query(
    `SELECT indexname FROM pg_indexes WHERE schemaname = 'public' AND tablename = 'keyv'`,
  );
  for (const { name, create } of indexesFor(dialect)) {
    if (!found.some(({ indexname }) => indexname === name)) await slowQuery(create);
  }
}

function nameOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname;
}

function explain(error: unknown, url: string): Fault {
  if (error instanceof Fault) return error;
  const failure = `Cannot use PostgreSQL at ${nameOf(url)}`;
  if (error instanceof BadTlsSetting) return new Fault(`${failure}: ${error.message}.`);
  // Classes 28, 3D and 42: a wrong password, no such database, no right to use it.
  const remedy = tlsAdvice(error, url) ?? (/^(28|3D|42)/.test(codeOf(error)) ? 'correct DATABASE_URL' : null);
  const advice = remedy ?? 'check that it is running and that DATABASE_URL is right';
  return new Fault(`${failure} (${messageOf(error).trim()}): ${advice}.`, { retryable: !remedy });
}

export async function openPostgres(url: string, { shards, onFault }: OpenOptions): Promise<Database> {
  const name = nameOf(url);
  const writerName = `guess-bot ${randomUUID()}`;
  const writer = createConnection(url, async (query) => {
    await query('SET search_path = public; SET synchronous_commit = on');
    await endEarlierSession(query, writerName);
    if (shards) await lockShards(query, shards);
  });
  const reader = createConnection(url, (query) => query('SET search_path = public'));
  async function close(): Promise<void> {
    await Promise.all([writer.close(), reader.close()]);
  }
  try {
    await writer.ensure();
    if (shards) await alone(writer.query, () => createTable(writer.query));
    else if ((await tableState(writer.query)) !== 'ready') {
      throw new EmptyDatabase(`There is no guess-bot data at ${name}: check DATABASE_URL.`);
    }
  } catch (error) {
    await close();
    throw explain(error, url);
  }
  return {
    name,
    file: null,
    dialect,
    adapter: new SessionPostgres(writer.query),
    write: writer.query,
    async read(sql, parameters) {
      // A backup must fail rather than carry on in a new session, outside its snapshot.
      if (shards || sql === dialect.beginSnapshot) await reader.ensure();
      return reader.query(sql, parameters);
    },
    async claim() {
      try {
        return (await writer.ensure()) ? 'regained' : 'held';
      } catch (error) {
        // Another process took these shards while the connection was down.
        if (error instanceof Fault) onFault?.(error);
        throw error;
      }
    },
    wasRefused: isRefusedStatement,
    createIndexes: () => alone(writer.query, () => createMissingIndexes(writer)),
    // The server's disk cannot be seen from here, so it shows only once a write has failed.
    checkRoom: async () => {},
    explain: (error) => explain(error, url),
    // Autovacuum reclaims deleted rows by itself.
    scrub: async () => {},
    close,
  };
}
