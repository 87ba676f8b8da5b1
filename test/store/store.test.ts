import { existsSync, promises, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { registry } from '../../commands/index.ts';
import { runDoctor } from '../../src/cli/doctor.ts';
import { parseSettings } from '../../src/cli/settings.ts';
import { UnconfirmedCommit } from '../../src/errors.ts';
import { newPlayer } from '../../src/rules/scoring.ts';
import { FORMAT_VERSION } from '../../src/store/codec.ts';
import { RANKINGS } from '../../src/store/indexes.ts';
import { keys, prefixOf } from '../../src/store/keys.ts';
import { openDatabase, openWithoutUpgrade } from '../../src/store/open.ts';
import { queriesOn } from '../../src/store/queries.ts';
import { createTransactionQueue } from '../../src/store/queue.ts';
import {
  DATABASES,
  dump,
  lacks,
  newDatabase,
  pathOf,
  records,
  sql,
  tempFolder,
} from '../support/databases.ts';
import { addPoint, open, part } from '../support/store.ts';

const put = (store, user, changes, place = '1') =>
  store.transact([], async (tx) =>
    tx.put(keys.player(place, user), { ...newPlayer(place, user), ...changes }),
  );

const collect = async (chunks) => {
  const all = [];
  for await (const chunk of chunks) all.push(...chunk);
  return all;
};

describe.each(DATABASES)('%s', (kind) => {
  const it = test.skipIf(lacks(kind));

  it('parallel moves lose nothing, and are on disk when they resolve', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    await Promise.all(Array.from({ length: 600 }, () => addPoint(store)));
    expect(await records(url, 'player')).toMatchObject([{ points: 600, v: FORMAT_VERSION }]);
  });

  it('a move that throws drops only its own writes', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    const failing = store.transact([], async (tx) => {
      tx.put(keys.player('1', 'a'), { ...newPlayer('1', 'a'), points: 100 });
      throw new Error('halfway');
    });
    const results = await Promise.allSettled([failing, addPoint(store)]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
    expect(await records(url, 'player')).toMatchObject([{ points: 1 }]);
  });

  it('a move sees its own writes, and a delete is part of its commit', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    await put(store, 'a');
    const seen = await store.transact([], async (tx) => {
      tx.delete(keys.player('1', 'a'));
      tx.delete(keys.player('1', 'never'));
      tx.put(keys.player('1', 'b'), newPlayer('1', 'b'));
      return [await tx.get(keys.player('1', 'a')), (await tx.get(keys.player('1', 'b')))?.user];
    });
    expect(seen).toEqual([undefined, 'b']);
    expect(await sql(url, 'SELECT key FROM keyv ORDER BY key')).toEqual([
      { key: 'meta:bot' },
      { key: 'player:1@b' },
    ]);
  });

  it('a commit that fails saves none of its rows, and memory forgets them too', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    await addPoint(store);
    await sql(url, "CREATE UNIQUE INDEX clash ON keyv (substr(key, 1, 7)) WHERE key LIKE 'player%'");
    const results = await Promise.allSettled([addPoint(store), put(store, 'b')]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect(results[0].reason).not.toBeInstanceOf(UnconfirmedCommit);
    await addPoint(store);
    expect(await records(url, 'player')).toMatchObject([{ points: 2 }]);
  });

  it('a commit whose answer was lost is not undone by the next move', async () => {
    const url = await newDatabase(kind);
    const { database, keyv } = await openDatabase(url, { shards: 'auto' });
    onTestFinished(database.close);
    const queue = createTransactionQueue(keyv, database);
    await addPoint(queue);
    const commit = keyv.setMany.bind(keyv);
    vi.spyOn(keyv, 'setMany').mockImplementationOnce((entries) =>
      commit(entries).then(() => Promise.reject(new Error('no answer'))),
    );
    await expect(addPoint(queue)).rejects.toBeInstanceOf(UnconfirmedCommit);
    await addPoint(queue);
    expect(await records(url, 'player')).toMatchObject([{ points: 3 }]);
  });

  it('a read that fails is an error, never a new player', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    await sql(url, 'ALTER TABLE keyv RENAME TO elsewhere');
    await expect(store.transact([], (tx) => tx.get(keys.player('1', 'a')))).rejects.toThrow(/keyv/);
  });

  it('any name can be stored', async () => {
    const store = await open(await newDatabase(kind));
    const names = [':colon', ':base64:AA', "'); DROP TABLE keyv; --", '\\u0000', '😀', 'nul\0', 'half\ud83d'];
    await Promise.all(names.map((name, index) => put(store, `${index}`, { name, points: 9 - index })));
    const stored = (await store.top('points', ['1'], 0, 10)).map(({ record }) => record.name);
    expect(stored).toEqual([...names.slice(0, 5), 'nul', 'half\ufffd']);
  });

  it.each([
    [{ v: FORMAT_VERSION + 1, secret: 4321 }, /newer format/],
    [{ v: FORMAT_VERSION, secret: 4321 }, /damaged/],
  ])('the record %j is never overwritten, and is deleted only if it is damaged', async (value, message) => {
    const url = await newDatabase(kind);
    const store = await open(url);
    await sql(url, 'INSERT INTO keyv VALUES ($1, $2)', ['player:1@a', JSON.stringify({ value })]);
    const before = await dump(url);
    await expect(put(store, 'a')).rejects.toThrow(message);
    await expect(addPoint(store)).rejects.not.toThrow(/4321/);
    expect(await dump(url)).toBe(before);
    await store.transact([], async (tx) => tx.delete('player:1@a')).catch(() => {});
    expect(await records(url, 'player')).toEqual(value.v > FORMAT_VERSION ? [value] : []);
  });

  it.each([1.5, Number.NaN, 1e30])('%d points fail that one change, and not its batch', async (points) => {
    const url = await newDatabase(kind);
    const store = await open(url);
    const results = await Promise.allSettled([put(store, 'b', { points }), addPoint(store)]);
    expect(results[0].reason.message).toMatch(/cannot be stored: see its points/);
    expect(await records(url, 'player')).toMatchObject([{ user: 'a', points: 1 }]);
  });

  it('a missing index is made again at the next start', async () => {
    const url = await newDatabase(kind);
    await (await open(url)).close();
    const dropSome = () => sql(url, 'DROP INDEX keyv_points').then(() => sql(url, 'DROP INDEX keyv_person'));
    await dropSome();
    await (await open(url)).close();
    await expect(dropSome()).resolves.toBeDefined();
  });

  it('a database of a newer format is refused as a whole', async () => {
    const url = await newDatabase(kind);
    await (await open(url)).close();
    await sql(url, 'UPDATE keyv SET value = $1', [JSON.stringify({ value: { v: FORMAT_VERSION + 1 } })]);
    await expect(open(url)).rejects.toThrow(/newer format.*upgrade/);
  });

  it('boards leave out the blocked, the scoreless, other servers and other weeks', async () => {
    const store = await open(await newDatabase(kind));
    await Promise.all([
      put(store, 'a', { points: 9, week: { id: 2, points: 9 } }),
      put(store, 'b', { points: 100, week: { id: 1, points: 100 } }),
      put(store, 'c', { points: 500, blocked: true }),
      put(store, 'd'),
      put(store, 'a', { points: 50 }, '11'),
    ]);
    const users = async (...board) => (await store.top(...board, 0, 10)).map(({ record }) => record.user);
    expect([await users('points', ['1']), await users('week', ['1', 2])]).toEqual([['b', 'a'], ['a']]);
    expect([
      await store.countBetter('points', ['1'], 9),
      await store.countBetter('points', ['1'], 100),
    ]).toEqual([1, 0]);
    expect((await store.keysOfPerson('a')).sort()).toEqual(['player:11@a', 'player:1@a']);
  });

  it('a prefix is read in chunks, each key once', async () => {
    const store = await open(await newDatabase(kind));
    await Promise.all([
      ...Array.from({ length: 400 }, (_, user) => put(store, `${user}`)),
      put(store, 'a', {}, '11'),
    ]);
    const found = await collect(store.keysUnder(prefixOf('player', '1')));
    expect([found.length, new Set(found).size]).toEqual([400, 400]);
  });

  it('every query reads its index, never all players', async () => {
    const { database } = await openDatabase(await newDatabase(kind), { shards: 'auto' });
    onTestFinished(database.close);
    if (kind === 'postgres') {
      const row = `'player:1@' || n, '{"value":{}}' FROM generate_series(1, 500) n UNION SELECT 'entrant:' || n, '{}'`;
      await database.write(`INSERT INTO keyv SELECT ${row} FROM generate_series(1, 500) n; ANALYZE`);
    }
    // EXPLAIN alone does not make SQLite notice new indexes.
    await database.read('SELECT 1 FROM keyv');
    let queryPlan = '';
    const queries = queriesOn(
      {
        ...database,
        async read(statement, values) {
          queryPlan = JSON.stringify(
            await database.read(`EXPLAIN ${kind === 'sqlite' ? 'QUERY PLAN' : ''} ${statement}`, values),
          );
          return [];
        },
      },
      { ids: [0], count: 2 },
    );
    const explained = (query) => query.then(() => queryPlan);
    for (const [name, { period }] of Object.entries(RANKINGS)) {
      const list = period ? ['1', 5] : ['1'];
      expect(await explained(queries.top(name, list, 0, 10))).toContain(`keyv_${name}`);
      expect(queryPlan).not.toMatch(/TEMP B-TREE/);
      expect(await explained(queries.countBetter(name, list, 5))).toContain(`keyv_${name}`);
    }
    if (kind === 'sqlite') {
      const steps = queriesOn(
        {
          ...database,
          read: (statement, values) =>
            database
              .read(`EXPLAIN ${statement}`, values)
              .then((rows) => [{ n: rows.filter(({ opcode }) => opcode === 'Function').length }]),
        },
        'auto',
      );
      // A rank is counted in the index alone, with no record's JSON parsed.
      expect([
        await steps.countBetter('points', ['1'], 5),
        await steps.countBetter('daily', ['1', 1], 5),
        await steps.countEarlier('standings', ['1'], 5, 5),
      ]).toEqual([0, 0, 0]);
    }
    expect(await explained(queries.countEarlier('standings', ['1'], 5, 5))).toContain('keyv_standings');
    expect(await explained(queries.dueJobs('live', 5))).toContain('keyv_due_jobs');
    expect(queryPlan).not.toMatch(/TEMP B-TREE/);
    expect(await explained(queries.keysOfPerson('5'))).toContain('keyv_person');
  });

  it('commits are synced to disk', async () => {
    const { database } = await openDatabase(await newDatabase(kind), { shards: 'auto' });
    onTestFinished(database.close);
    const [ask, answer] =
      kind === 'sqlite'
        ? ['PRAGMA synchronous', { synchronous: 2 }]
        : ['SHOW synchronous_commit', { synchronous_commit: 'on' }];
    expect(await database.write(ask)).toEqual([answer]);
  });
});

describe.concurrent('one writer', () => {
  test('SQLite: a second copy is refused, also through a link, until the first has closed', async ({
    onTestFinished: done,
  }) => {
    const url = await newDatabase('sqlite', done);
    const first = await open(url, part(2, 0), done);
    symlinkSync(pathOf(url), `${pathOf(url)}.link`);
    await expect(open(`${url}.link`, part(2, 1), done)).rejects.toThrow(/already running/);
    await first.close();
    await addPoint(await open(url, 'auto', done));
    expect(await records(url, 'player')).toHaveLength(1);
  });
});

test('on a full disk a move fails honestly, and play goes on once there is room', async () => {
  const url = await newDatabase();
  const { database, keyv } = await openDatabase(url, { shards: 'auto' });
  onTestFinished(database.close);
  const queue = createTransactionQueue(keyv, database);
  await addPoint(queue);
  await database.write('PRAGMA max_page_count = 1');
  await expect(put(queue, 'a', { name: 'x'.repeat(50_000), points: 50 })).rejects.toThrow(/full/);
  expect(queue.lastCommitFailed()).toBe(true);
  await database.write('PRAGMA max_page_count = 1000000');
  await addPoint(queue);
  expect([queue.lastCommitFailed(), (await records(url, 'player'))[0].points]).toEqual([false, 2]);
});

test('a full disk fails the health probe and the doctor before any write has failed, and a start on one may be retried', async () => {
  const url = await newDatabase();
  const store = await open(url);
  const statfs = vi.spyOn(promises, 'statfs').mockResolvedValue({ bavail: 0, blocks: 1000, bsize: 4096 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    statfs.mockRestore();
    syncBuiltinESMExports();
  });
  await expect(store.probe()).rejects.toThrow('is full');
  await expect(store.ping()).resolves.toBeUndefined();
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  await runDoctor(parseSettings({ DATABASE_URL: url, BACKUP_DIR: tempFolder() }), registry, Date.now);
  expect(printed).toHaveBeenCalledWith(expect.stringMatching(/^FAIL {2}Database.*is full/));
  expect(printed).toHaveBeenCalledWith(expect.stringMatching(/^FAIL {2}Backups.*nearly full/));
  await store.close();
  const { database } = await openDatabase(url, { shards: 'auto' });
  onTestFinished(database.close);
  await database.write('PRAGMA max_page_count = 1');
  const error = await database.write('CREATE TABLE more (x)').catch(database.explain);
  expect(error).toMatchObject({ retryable: true, message: expect.stringContaining('is full') });
});

test('SQLite is past the bug in resetting its log', async () => {
  const [{ version }] = await sql('sqlite://:memory:', 'SELECT sqlite_version() AS version');
  expect(version.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
});

test('after a failed commit, the health probe fails until writes go through again', async () => {
  const url = await newDatabase();
  const store = await open(url);
  await sql(url, "CREATE TRIGGER refuse BEFORE INSERT ON keyv BEGIN SELECT RAISE(ABORT, 'no room'); END");
  await expect(addPoint(store)).rejects.toThrow('no room');
  await expect(store.probe()).rejects.toThrow('no room');
  await sql(url, 'DROP TRIGGER refuse');
  await expect(store.probe()).resolves.toBeUndefined();
});

test.each([
  ['its header', 0, 100],
  ['a page in the middle', 4096 * 20, 4096 * 24],
])('a file with damage to %s is named, and left untouched', async (_where, from, to) => {
  const url = await newDatabase();
  const store = await open(url);
  await Promise.all(Array.from({ length: 600 }, (_, user) => put(store, `${user}`)));
  await store.close();
  const damaged = readFileSync(pathOf(url)).fill(0x55, from, to);
  writeFileSync(pathOf(url), damaged);
  await expect(open(url)).rejects.toThrow(`${pathOf(url)} is damaged`);
  expect(readFileSync(pathOf(url)).equals(damaged)).toBe(true);
});

test('a new SQLite file and its log are for their owner alone', async () => {
  const url = await newDatabase();
  await open(url);
  expect(['', '-wal'].map((ending) => statSync(pathOf(url) + ending).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('opening only to read makes no database', async () => {
  const url = await newDatabase();
  await expect(openWithoutUpgrade(url, { shards: null })).rejects.toThrow(/no database/);
  expect(existsSync(pathOf(url))).toBe(false);
});
