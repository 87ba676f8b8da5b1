import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { KeyvEntry, KeyvStoreAdapter } from 'keyv';
import { codeOf, EmptyDatabase, messageOf, OperatorError } from '../../errors.ts';
import { DELETED, FORMAT_VERSION } from '../codec.ts';
import {
  type Database,
  type Dialect,
  IN_CONTAINER,
  type OpenOptions,
  type Query,
  type Rival,
  type Shards,
} from '../database.ts';
import { type Index, indexesFor } from '../indexes.ts';
import type { Meta } from '../records.ts';
import {
  type Connection,
  createConnection,
  endEarlierSession,
  isRefusedStatement,
  lockShards,
  openSession,
  rivalFor,
  withSetUpLock,
} from './connection.ts';
import { THIS_MACHINE, tlsAdvice } from './tls.ts';

// The PostgreSQL backend: read-only startup checks, the keyv adapter and `openPostgres`.

/** Throws if a pooler shares sessions between connections, since the shards' locks belong to a session. */
async function checkOwnSessions(one: Query, other: Query): Promise<void> {
  const sessionOf = async (query: Query) => (await query('SELECT pg_backend_pid() AS pid'))[0]?.pid;
  const first = await sessionOf(one);
  // A pooler may hand out its sessions in any order, so one look could miss it.
  for (let look = 0; look < 3; look++) {
    if ((await sessionOf(other)) !== first && (await sessionOf(one)) === first) continue;
    throw new OperatorError(
      "DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer, which would lose the locks that keep a second copy out: use the database's direct address, or the pooler's session mode.",
    );
  }
}

/** Whether our table exists. Throws if it is another program's keyv table, which the key's collation shows. */
async function hasTable(query: Query): Promise<boolean> {
  const [column] = await query(
    `SELECT attcollation::regcollation::text AS collation FROM pg_attribute
     WHERE attrelid = to_regclass('public.keyv') AND attname = 'key'`,
  );
  if (!column || column.collation === '"C"') return Boolean(column);
  throw new OperatorError(
    'Another program keeps a keyv table in this database: give guess-bot a database of its own.',
  );
}

/** `alters` is whether the start will make or drop the table or an index, which takes more than writing rows. */
async function checkRights(query: Query, alters: boolean): Promise<void> {
  const [rights = {}] = await query(
    `SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database,
       current_setting('transaction_read_only') = 'on' AS reads_only,
       has_schema_privilege('public', 'USAGE') AS uses, has_schema_privilege('public', 'CREATE') AS creates,
       pg_has_role(relowner, 'USAGE') AS owns,
       (SELECT bool_and(has_table_privilege(pg_class.oid, kind)) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) kind) AS writes
     FROM (SELECT) AS one LEFT JOIN pg_class ON relname = 'keyv' AND relnamespace = 'public'::regnamespace`,
  );
  const { role, database } = rights;
  const asAdministrator = `as an administrator of the database ${database}, run`;
  if (rights.reads_only) {
    throw new OperatorError(
      `The database ${database} is read-only, as a replica is: point DATABASE_URL at one that takes writes.`,
    );
  }
  if (!rights.uses || (alters && !rights.creates)) {
    throw new OperatorError(
      `The user ${role} may not make tables or indexes: ${asAdministrator} GRANT ALL ON SCHEMA public TO ${role};`,
    );
  }
  if (rights.writes === false || (alters && rights.owns === false)) {
    throw new OperatorError(
      `The table keyv belongs to another user: ${asAdministrator} ALTER TABLE keyv OWNER TO ${role};`,
    );
  }
}

/** keyv on the session that holds the locks, with deletes in the same statement as the writes. */
function createAdapter(query: Query): KeyvStoreAdapter {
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

const field = (path: string): string => `(value::jsonb #>> '{value,${path.replaceAll('.', ',')}}')`;

const dialect: Dialect = {
  text: field,
  number: (path) => `(${field(path)}::bigint)`,
  isFalse: (path) => `${field(path)} = 'false'`,
  keyUser: `split_part(key, '@', 2)`,
  keyServer: `replace(split_part(key, ':', 2), 'dm', '0')::bigint`,
  rowOrder: 'key',
  beginSnapshot: 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY',
  deleteAll: 'TRUNCATE keyv',
};

/** Takes back the rights that the database gives on every new table. Some hosts give them to the roles of a public web API. */
async function revokeDefaultRights(query: Query): Promise<void> {
  const grantees = await query(
    `SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS name
     FROM pg_class, aclexplode(relacl)
     WHERE oid = 'public.keyv'::regclass AND pg_has_role(relowner, 'USAGE') AND grantee NOT IN (relowner, quote_ident(current_user)::regrole::oid)
       AND grantee IN (SELECT (aclexplode(defaclacl)).grantee FROM pg_default_acl WHERE defaclobjtype = 'r')`,
  );
  for (const { name } of grantees) await query(`REVOKE ALL ON public.keyv FROM ${name} CASCADE`);
}

async function createTable(query: Query): Promise<void> {
  // Byte order, as in SQLite, so that a key prefix is a range.
  if (!(await hasTable(query)))
    await query('CREATE TABLE public.keyv (key varchar(255) COLLATE "C" PRIMARY KEY, value text)');
  await revokeDefaultRights(query);
}

/** Lists the missing indexes, because even `CREATE INDEX IF NOT EXISTS` stalls the other shards' writes. */
async function missingIndexes(query: Query): Promise<Index[]> {
  const found = await query(
    `SELECT indexname FROM pg_indexes WHERE schemaname = 'public' AND tablename = 'keyv'`,
  );
  return indexesFor(dialect).filter(({ name }) => !found.some(({ indexname }) => indexname === name));
}

async function createMissingIndexes({ query, slowQuery }: Connection): Promise<void> {
  for (const { create } of await missingIndexes(query)) await slowQuery(create);
}

export function nameOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname;
}

function passingAdvice(error: unknown, url: string): string {
  if (codeOf(error) === '53300' || /Query read timeout|query_wait_timeout/.test(messageOf(error)))
    return 'it, or its pooler, has no connection to spare, so allow three for each bot and two more for a start or `doctor`';
  if (IN_CONTAINER && THIS_MACHINE.test(new URL(url).hostname))
    return 'in a container, localhost is the container itself, so write host.docker.internal in DATABASE_URL';
  return 'check that it is running and that DATABASE_URL is right';
}

function explain(error: unknown, url: string): OperatorError {
  if (error instanceof OperatorError) return error;
  const failure = `Cannot use PostgreSQL at ${nameOf(url)}`;
  // Classes 28, 3D and 42: a wrong password, no such database, no right to use it.
  const remedy = tlsAdvice(error) ?? (/^(28|3D|42)/.test(codeOf(error)) ? 'correct DATABASE_URL' : null);
  const advice = remedy ?? passingAdvice(error, url);
  return new OperatorError(`${failure} (${messageOf(error).trim()}): ${advice}.`, { retryable: !remedy });
}

/** Runs `work` on a temporary session with no settings changed, since a pooler may hand it to another program. */
async function withBareSession<Result>(
  url: string,
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  try {
    const session = await openSession(url);
    return await work(async (sql, values) => (await session.query(sql, values)).rows).finally(() =>
      session.end(),
    );
  } catch (error) {
    throw explain(error, url);
  }
}

export const findRival = (url: string, shards: Shards): Promise<Rival | null> =>
  withBareSession(url, (query) => rivalFor(query, shards));

/** Checks that a start could lock, read, upgrade and write here. */
export const checkCanOpen = (url: string, readMeta: () => Promise<Meta | null>): Promise<Meta | null> =>
  withBareSession(url, async (query) => {
    await withBareSession(url, (other) => checkOwnSessions(query, other));
    await checkRights(query, false);
    const meta = await readMeta();
    if (meta?.format !== FORMAT_VERSION || (await missingIndexes(query)).length > 0)
      await checkRights(query, true);
    return meta;
  });

export async function openPostgres(url: string, { shards, onFault }: OpenOptions): Promise<Database> {
  const name = nameOf(url);
  const writerName = `guess-bot ${randomUUID()}`;
  const reader = createConnection(url, (query) => query('SET search_path = public'));
  const writer = shards
    ? createConnection(url, async (query) => {
        await query('SET search_path = public; SET synchronous_commit = on');
        await endEarlierSession(query, writerName);
        await lockShards(query, shards);
      })
    : reader;
  let isInSnapshot = false;
  async function close(): Promise<void> {
    await Promise.all([writer.close(), reader.close()]);
  }
  try {
    await writer.ensure();
    if (shards) await withSetUpLock(writer.query, () => createTable(writer.query));
    else if (!(await hasTable(writer.query))) {
      throw new EmptyDatabase(`There is no guess-bot data at ${name}: check DATABASE_URL.`);
    }
  } catch (error) {
    await close();
    throw explain(error, url);
  }
  return {
    name,
    location: name,
    file: null,
    dialect,
    adapter: createAdapter(writer.query),
    write: writer.query,
    async read(sql, parameters) {
      // A backup must fail rather than carry on in a new session, outside its snapshot.
      if (!isInSnapshot) await reader.ensure();
      isInSnapshot = sql === dialect.beginSnapshot || (isInSnapshot && sql !== 'ROLLBACK');
      return reader.query(sql, parameters);
    },
    async ensureLocks() {
      try {
        return (await writer.ensure()) ? 'regained' : 'held';
      } catch (error) {
        // Another process took these shards while the connection was down.
        if (error instanceof OperatorError) onFault?.(error);
        throw error;
      }
    },
    wasRefused: isRefusedStatement,
    createIndexes: () => withSetUpLock(writer.query, () => createMissingIndexes(writer)),
    // The server's disk cannot be seen from here, so it shows only once a write has failed.
    checkRoom: async () => {},
    explain: (error) => explain(error, url),
    // Autovacuum reclaims deleted rows by itself.
    scrub: async () => {},
    close,
  };
}
