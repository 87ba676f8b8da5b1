import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import pg from 'pg';
import { codeOf, TemporaryError } from '../../errors.ts';
import { backOff, shareWhileRunning } from '../../pacing.ts';
import { SECOND } from '../../rules/time.ts';
import type { Query, Rival, Shards } from '../database.ts';
import { withTls } from './tls.ts';

/** In seconds, unless the address has a `connect_timeout`. A hosted database may take several to wake. */
const CONNECT_TIMEOUT = 15;
const STATEMENT_TIMEOUT = 20_000;
const LONGEST_TIMER = 2 ** 31 - 1;
const FIRST_RETRY_GAP = 100;
const LONGEST_RETRY_GAP = 2000;

// Keep-alives let the server free the locks of a machine that vanished within about half a minute.
const SESSION_SETTINGS = `SET statement_timeout = ${STATEMENT_TIMEOUT}; SET tcp_keepalives_idle = 15;
  SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`;

/** The codes of a lost connection, a shutdown, a timed-out session and an internal failure. The severity may be translated. */
const ENDS_SESSION = /^(08|57P|25P0[34]|58|XX)/;

/** Whether the server refused just one statement. Any other error leaves the session's state unknown. */
export const isRefusedStatement = (error: unknown): boolean =>
  error instanceof pg.DatabaseError && !ENDS_SESSION.test(codeOf(error));

export async function openSession(url: string, onLost?: (session: pg.Client) => void): Promise<pg.Client> {
  const timeout = Number(new URL(url).searchParams.get('connect_timeout') ?? process.env.PGCONNECT_TIMEOUT);
  const session = new pg.Client({
    connectionString: withTls(url),
    application_name: 'guess-bot',
    connectionTimeoutMillis: (timeout >= 0 ? timeout : CONNECT_TIMEOUT) * SECOND,
    query_timeout: STATEMENT_TIMEOUT + 5 * SECOND,
    keepAlive: true,
  });
  session.on('error', () => onLost?.(session));
  try {
    await session.connect();
    return session;
  } catch (error) {
    await session.end().catch(() => {});
    throw error;
  }
}

/** One session that is made again after a loss. It is no pool, since the shards' locks belong to a session. */
export function createConnection(url: string, prepare: (query: Query) => Promise<unknown>) {
  let live: { session: pg.Client; query: Query } | undefined;

  let pause: { until: number; failures: number; error: unknown } | undefined;

  async function drop(lost: pg.Client): Promise<void> {
    if (live?.session === lost) live = undefined;
    await lost.end().catch(() => {});
  }

  /** One query at a time, because pg warns of queries that overlap, and its next version refuses them. */
  function queryOn(session: pg.Client): Query {
    const oneAtATime = pLimit(1);
    return async (sql, parameters) => {
      try {
        return (await oneAtATime(() => session.query(sql, parameters))).rows;
      } catch (error) {
        if (!isRefusedStatement(error)) void drop(session);
        throw error;
      }
    };
  }

  const connect = shareWhileRunning(async (): Promise<boolean> => {
    let session: pg.Client | undefined;
    try {
      session = await openSession(url, drop);
      const query = queryOn(session);
      await query(SESSION_SETTINGS);
      await prepare(query);
      live = { session, query };
    } catch (error) {
      const failures = (pause?.failures ?? 0) + 1;
      const until = performance.now() + backOff(failures, FIRST_RETRY_GAP, LONGEST_RETRY_GAP);
      pause = { until, failures, error };
      if (session) await drop(session);
      throw error;
    }
    pause = undefined;
    return true;
  });

  return {
    /** Connects if need be, and says whether it had to. Fails at once while backing off. */
    async ensure() {
      if (live) return false;
      if (pause && performance.now() < pause.until) throw pause.error;
      return connect();
    },

    /** Never reconnects by itself: work begun under one session's locks must not finish under another's. */
    async query(sql: string, parameters?: unknown[]) {
      if (!live) throw new Error('The connection to PostgreSQL was lost.');
      return live.query(sql, parameters);
    },

    /** Runs a statement with no time limit, for building an index. */
    async slowQuery(sql: string) {
      if (!live) throw new Error('The connection to PostgreSQL was lost.');
      const statement = { text: `SET LOCAL statement_timeout = 0; ${sql}`, query_timeout: LONGEST_TIMER };
      await live.session.query(statement);
    },
    async close() {
      await connect.idle();
      if (live) await drop(live.session);
    },
  };
}
export type Connection = ReturnType<typeof createConnection>;

/** Advisory lock classes. The numbers are arbitrary, and every release must keep them. */
const SETUP = 0x67756530;
const SHARD_COUNT = 0x67756531;
const SHARD = 0x67756532;
/** Long enough for the server to notice a copy that has just died. */
const LOCK_WAIT = 3000;
const RETRY_GAP = 200;

/** Runs `work` in a transaction that no other starting process runs beside. */
export async function withSetUpLock<Result>(query: Query, work: () => Promise<Result>): Promise<Result> {
  await query('BEGIN');
  await query('SELECT pg_advisory_xact_lock($1, 0)', [SETUP]);
  const result = await work();
  await query('COMMIT');
  return result;
}

/** `auto` counts as a split of its own, since Discord's count may change between starts. */
const partOf = (shards: Shards) => (shards === 'auto' ? { ids: [0], count: 0 } : shards);

/** Finds the process that keeps one with these shards from starting, if there is one. It takes no lock. */
export async function rivalFor(query: Query, shards: Shards): Promise<Rival | null> {
  const { ids, count } = partOf(shards);
  const locks = await query(
    `SELECT classid::bigint = $1 AS is_count, objid::int AS id, pid FROM pg_locks
     WHERE locktype = 'advisory' AND classid::bigint IN ($1, $2) AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
     ORDER BY objid`,
    [SHARD_COUNT, SHARD],
  );
  const refusal = (why: string) =>
    new TemporaryError(`Another guess-bot is already running on this database ${why}.`);
  const other = locks.find(({ is_count, id }) => is_count && id !== count);
  if (other) {
    const split = other.id === 0 ? 'SHARDS=auto' : `${other.id} shards in all`;
    return {
      isSame: false,
      refusal: refusal(`with ${split}: stop it first, or give every process the same total in SHARDS`),
    };
  }
  const held = locks.filter(({ is_count }) => !is_count);
  const taken = held.find(({ id }) => ids.includes(Number(id)));
  if (!taken) return null;
  const isSame = held.flatMap(({ pid, id }) => (pid === taken.pid ? id : [])).join() === ids.join();
  return {
    isSame,
    refusal: refusal(`for shard ${taken.id}: stop it first, or give each process its own part in SHARDS`),
  };
}

/** Takes all the shards' locks, or none. Under the set-up lock, nobody else can take one meanwhile. */
async function tryLock(query: Query, shards: Shards): Promise<Rival | null> {
  const { ids, count } = partOf(shards);
  const rival = await rivalFor(query, shards);
  if (rival) return rival;
  await query('SELECT pg_advisory_lock($2, id) FROM unnest($1::int[]) id', [ids, SHARD]);
  await query('SELECT pg_advisory_lock_shared($1, $2)', [SHARD_COUNT, count]);
  return null;
}

/** Takes the shards' locks, waiting briefly. They belong to the writing session, so losing them also stops writes. */
export async function lockShards(query: Query, shards: Shards): Promise<void> {
  const giveUpAt = performance.now() + LOCK_WAIT;
  for (;;) {
    const rival = await withSetUpLock(query, () => tryLock(query, shards));
    if (!rival) return;
    if (performance.now() > giveUpAt) throw rival.refusal;
    await sleep(RETRY_GAP);
  }
}

/** Ends this process's old session, which may still hold the locks after a network break. */
export async function endEarlierSession(query: Query, name: string): Promise<void> {
  await query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1', [name]);
  await query("SELECT set_config('application_name', $1, false)", [name]);
}
