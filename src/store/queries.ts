import { decodeIfReadable, deserialize, type StoredRow } from './codec.ts';
import type { Database, Dialect, Query, Shards } from './database.ts';
import { blockedSql, JOBS, ofKind, type RANKINGS, type RankingName, rankingSql } from './indexes.ts';
import { type Job, PRIORITIES, type Priority } from './jobs.ts';
import { type Key, partsOf, prefixOf } from './keys.ts';
import type { Kind, Records } from './records.ts';

/** Bulk work is read and written this many records at a time, so that transactions get their turn in between. */
export const CHUNK = 200;

/** A list's name, and for a list that starts afresh, its period. */
export type List = [name: string, period?: number];

interface Ranked<Name extends RankingName> {
  /** Null where it cannot be read. */
  record: Records[(typeof RANKINGS)[Name]['kind']] | null;
  score: number;
}

export interface DueJob {
  key: Key<'job'>;
  dueAt: number;
  /** Null where it cannot be read. */
  job: Job | null;
}

/** The smallest key above every key with this prefix. */
const endOf = (prefix: string): string =>
  prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) + 1);

async function* rowsBetween(read: Query, first: string, end: string, columns: string) {
  for (let after = first, from = '>='; ; from = '>') {
    const sql = `SELECT ${columns} FROM keyv WHERE key ${from} $1 AND key < $2 ORDER BY key LIMIT ${CHUNK}`;
    const rows = await read(sql, [after, end]);
    if (rows.length > 0) yield rows;
    if (rows.length < CHUNK) return;
    after = String(rows.at(-1)?.key);
  }
}

/** SQL that is true of the rows of these kinds. */
export const ofKinds = (kinds: string[]): string =>
  `(${kinds.map((kind) => `key LIKE '${kind}:%'`).join(' OR ')})`;

export const countRows = async ({ read }: Pick<Database, 'read'>, filter = 'true', values?: unknown[]) =>
  Number((await read(`SELECT count(*) AS n FROM keyv WHERE ${filter}`, values))[0]?.n);

/** Yields every row as it is stored, in whatever format, a chunk at a time. */
export async function* everyRow(
  { read }: Database,
  order: Dialect['rowOrder'],
  atOnce: number,
  filter = 'true',
): AsyncGenerator<StoredRow[]> {
  const sql = `SELECT ${order} AS mark, key, value FROM keyv WHERE ${order} > $1 AND ${filter} ORDER BY ${order} LIMIT ${atOnce}`;
  for (let after: unknown = order === 'key' ? '' : 0; ; ) {
    const rows = await read(sql, [after]);
    if (rows.length === 0) return;
    after = rows.at(-1)?.mark;
    yield rows.map((row) => ({ key: String(row.key), stored: deserialize(String(row.value)).value }));
  }
}

/** Reads that bypass the transaction queue. They see what is committed, and each one uses an index. */
export function queriesOn({ read, dialect }: Database, shards: Shards) {
  // Discord's rule for which shard receives a server's events.
  const isOurs =
    shards === 'auto' ? 'true' : `(${dialect.keyServer} >> 22) % ${shards.count} IN (${shards.ids.join()})`;

  function onList(name: RankingName) {
    const sql = rankingSql(name, dialect);
    const groups = sql.groups.map((group, index) => `${group} = $${index + 1}`);
    return { ...sql, where: [sql.filter, ...groups].join(' AND '), next: `$${groups.length + 1}` };
  }

  async function* chunks<K extends Kind>(prefix: Key<K>, columns: string) {
    for await (const rows of rowsBetween(read, prefix, endOf(prefix), columns)) {
      yield rows.map((row) => ({ key: row.key as Key<K>, text: row.value }));
    }
  }

  return {
    async top<Name extends RankingName>(name: Name, list: List, offset: number, limit: number) {
      const { where, score, order, next } = onList(name);
      const page = `ORDER BY ${[...order, dialect.rowOrder].join(', ')} LIMIT ${limit} OFFSET ${next}`;
      const sql = `SELECT key, value, ${score} AS score FROM keyv WHERE ${where} ${page}`;
      const rows = await read(sql, [...list, offset]);
      return rows.map((row) => ({
        record: decodeIfReadable(row.key as Key, row.value),
        score: Number(row.score),
      })) as Ranked<Name>[];
    },

    async countBetter(name: RankingName, list: List, than: number): Promise<number> {
      const { where, score, betterThan, next } = onList(name);
      return countRows({ read }, `${where} AND ${score} ${betterThan} ${next}`, [...list, than]);
    },

    /** The record just ahead of this score, on a list where higher is better. */
    async justAbove(name: RankingName, list: List, than: number): Promise<Records['player'] | null> {
      const { where, score, next } = onList(name);
      const sql = `SELECT key, value FROM keyv WHERE ${where} AND ${score} > ${next} ORDER BY ${score} LIMIT 1`;
      const [row] = await read(sql, [...list, than]);
      return row ? decodeIfReadable(row.key as Key<'player'>, row.value) : null;
    },

    /** Counts those who reached the same score earlier, on a list that breaks its ties. */
    async countEarlier(name: RankingName, list: List, score: number, reachedAt: number): Promise<number> {
      const sql = onList(name);
      const tied = `${sql.where} AND ${sql.score} = ${sql.next} AND ${sql.tieBreak} < $${list.length + 2}`;
      return countRows({ read }, tied, [...list, score, reachedAt]);
    },

    /** The ids of everyone whom a server has blocked, in a steady order. */
    async blockedIn(place: string): Promise<string[]> {
      const sql = `SELECT key FROM keyv WHERE ${blockedSql(dialect)} AND ${dialect.text('place')} = $1`;
      return (await read(sql, [place])).map((row) => partsOf(row.key as Key).user).sort();
    },

    /** One page of this process's jobs, earliest first, from just after the last job of the page before. */
    async dueJobs(priority: Priority, by: number, after?: Omit<DueJob, 'job'>): Promise<DueJob[]> {
      const dueAt = dialect.number('dueAt');
      const rows = await read(
        `SELECT key, value, ${dueAt} AS due FROM keyv
         WHERE ${JOBS} AND ${dialect.text('priority')} = $1 AND ${dueAt} <= $2 AND ${dueAt} >= $3
         AND (${dueAt}, key) > ($3, $4) AND ${isOurs} ORDER BY ${dueAt}, key LIMIT ${CHUNK}`,
        [priority, by, after?.dueAt ?? 0, after?.key ?? ''],
      );
      return rows.map((row) => {
        const key = row.key as Key<'job'>;
        return { key, dueAt: Number(row.due), job: decodeIfReadable(key, row.value) };
      });
    },

    /** A server's jobs that Discord has refused, and that are to be tried again. */
    async waitingJobsIn(place: string): Promise<Job[]> {
      const prefix = prefixOf('job', place);
      const sql = `SELECT key, value FROM keyv WHERE key >= $1 AND key < $2 AND value LIKE '%"waiting":{%' ORDER BY key`;
      const rows = await read(sql, [prefix, endOf(prefix)]);
      return rows.flatMap(({ key, value }) => decodeIfReadable(key as Key<'job'>, value) ?? []);
    },

    /** `players` counts a person once, however many servers they play in. */
    async census(): Promise<{ servers: number; players: number }> {
      const [row] = await read(
        `SELECT (SELECT count(*) FROM keyv WHERE ${ofKind('server')}) AS servers,
         (SELECT count(DISTINCT ${dialect.keyUser}) FROM keyv WHERE ${ofKind('player')} OR ${ofKind('seat')}) AS players`,
      );
      return { servers: Number(row?.servers), players: Number(row?.players) };
    },

    /** When this process's first job of each priority is due, in one statement. */
    async firstDueTimes(): Promise<Record<Priority, number>> {
      const dueAt = dialect.number('dueAt');
      const firsts = PRIORITIES.map(
        (priority) =>
          `(SELECT ${dueAt} FROM keyv WHERE ${JOBS} AND ${dialect.text('priority')} = '${priority}' AND ${dueAt} >= 0 AND ${isOurs} ORDER BY ${dueAt} LIMIT 1) AS ${priority}`,
      );
      const [row] = await read(`SELECT ${firsts.join(', ')}`);
      return Object.fromEntries(
        PRIORITIES.map((name) => [name, Number(row?.[name] ?? Number.POSITIVE_INFINITY)]),
      ) as Record<Priority, number>;
    },

    async keysOfPerson(user: string): Promise<Key[]> {
      const sql = `SELECT key FROM keyv WHERE ${dialect.keyUser} <> '' AND ${dialect.keyUser} = $1`;
      return (await read(sql, [user])).map((row) => row.key as Key);
    },

    /** As `recordsUnder`, for a kind of which a server has few. */
    async allUnder<K extends Kind>(prefix: Key<K>): Promise<Records[K][]> {
      const records: Records[K][] = [];
      for await (const chunk of this.recordsUnder(prefix)) records.push(...chunk);
      return records;
    },

    async *keysUnder<K extends Kind>(prefix: Key<K>): AsyncGenerator<Key<K>[]> {
      for await (const rows of chunks(prefix, 'key')) yield rows.map(({ key }) => key);
    },

    /** Leaves out those that cannot be read. */
    async *recordsUnder<K extends Kind>(prefix: Key<K>): AsyncGenerator<Records[K][]> {
      for await (const rows of chunks(prefix, 'key, value'))
        yield rows.map(({ key, text }) => decodeIfReadable(key, text)).filter((record) => record !== null);
    },
  };
}
