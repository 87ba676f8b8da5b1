import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError } from '../../errors.ts';
import type { Query, Shards } from '../database.ts';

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

/** Takes all the locks, or none and says who is in the way. */
async function tryLock(query: Query, shards: Shards): Promise<string | null> {
  // `auto` counts as a split of its own, since Discord's count may change between starts.
  const { ids, count } = shards === 'auto' ? { ids: [0], count: 0 } : shards;
  const [other] = await query(
    `SELECT objid::int AS count FROM pg_locks WHERE locktype = 'advisory' AND classid = $1 AND objid <> $2
     AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
    [SHARD_COUNT, count],
  );
  if (other) {
    const split = other.count === 0 ? 'SHARDS=auto' : `${other.count} shards in all`;
    return `with ${split}: stop it first, or give every process the same total in SHARDS`;
  }
  const [taken] = await query('SELECT id FROM unnest($1::int[]) id WHERE NOT pg_try_advisory_lock($2, id)', [
    ids,
    SHARD,
  ]);
  if (taken) {
    await query('SELECT pg_advisory_unlock_all()');
    return `for shard ${taken.id}: stop it first, or give each process its own part in SHARDS`;
  }
  await query('SELECT pg_advisory_lock_shared($1, $2)', [SHARD_COUNT, count]);
  return null;
}

/** The locks belong to the writing session, so a process that has lost them cannot write either. */
export async function lockShards(query: Query, shards: Shards): Promise<void> {
  const giveUpAt = performance.now() + LOCK_WAIT;
  for (;;) {
    const obstacle = await withSetUpLock(query, () => tryLock(query, shards));
    if (!obstacle) return;
    if (performance.now() > giveUpAt) {
      throw new OperatorError(`Another guess-bot is already running on this database ${obstacle}.`, {
        retryable: true,
      });
    }
    await sleep(RETRY_GAP);
  }
}

/** After a network break the server may still hold this process's old session, and with it the locks. */
export async function endEarlierSession(query: Query, name: string): Promise<void> {
  await query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1', [name]);
  await query("SELECT set_config('application_name', $1, false)", [name]);
}

export async function isAnyShardLocked(query: Query): Promise<boolean> {
  const locks = await query(
    `SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND classid = $1
     AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
    [SHARD],
  );
  return locks.length > 0;
}
