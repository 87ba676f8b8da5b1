import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FORMAT_VERSION } from '../../src/store/codec.ts';
import { keys } from '../../src/store/keys.ts';
import { openDatabase } from '../../src/store/open.ts';
import { isRefusedStatement } from '../../src/store/postgres/connection.ts';
import { dump, hasPostgres, newDatabase, records, sql } from '../support/databases.ts';
import { writeAsReleased } from '../support/released.ts';
import { addPoint, open, part } from '../support/store.ts';

describe.concurrent('one writer', () => {
  test.skipIf(!hasPostgres).for([
    ['auto', 'auto', /for shard 0/],
    [part(4, 0, 1), part(4, 1, 2), /for shard 1/],
    [part(2, 0), part(3, 1), /2 shards in all/],
    ['auto', part(2, 1), /SHARDS=auto/],
    [part(2, 1), 'auto', /2 shards in all/],
  ])('PostgreSQL: beside %o, %o is refused', async ([first, second, message], { onTestFinished: done }) => {
    const url = await newDatabase('postgres');
    await open(url, first, done);
    await expect(open(url, second, done)).rejects.toThrow(message);
  });

  test.skipIf(!hasPostgres)(
    'PostgreSQL: a lost connection is remade, and nothing stale is used',
    async ({ onTestFinished: done }) => {
      const url = await newDatabase('postgres');
      const faults = [];
      const cut = () =>
        sql(
          url,
          "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'guess-bot%'",
        );
      const store = await open(url, 'auto', done, (fault) => faults.push(fault.message));
      await addPoint(store);
      await cut();
      const between = await open(url, 'auto', done);
      await addPoint(between);
      await between.close();
      await addPoint(store);
      expect(await store.top('points', ['1'], 0, 1)).toMatchObject([{ score: 3 }]);
      await cut();
      await open(url, 'auto', done);
      await expect(addPoint(store)).rejects.toThrow(/already running/);
      expect(faults).toHaveLength(1);
    },
  );
});

test.skipIf(!hasPostgres)(
  'after a break that only it saw, a process is not locked out by its own old session',
  async () => {
    const url = new URL(await newDatabase('postgres'));
    const [serverPort, near, far] = [Number(url.port), [], []];
    const relay = createServer((socket) => {
      const onward = connect(serverPort, '127.0.0.1').on('error', () => {});
      socket
        .on('error', () => {})
        .pipe(onward, { end: false })
        .pipe(socket);
      near.push(socket);
      far.push(onward);
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    onTestFinished(() => {
      for (const socket of far) socket.destroy();
      relay.close();
    });
    url.port = relay.address().port;
    const store = await open(url.href);
    await addPoint(store);
    for (const socket of near) socket.destroy();
    await store.probe().catch(() => {});
    await addPoint(store);
    expect(await store.read(keys.player('1', 'a'))).toMatchObject({ points: 2 });
  },
);

test.skipIf(!hasPostgres)('PostgreSQL is sent one query at a time, also after one that fails', async () => {
  const { database } = await openDatabase(await newDatabase('postgres'), { shards: 'auto' });
  onTestFinished(database.close);
  const sent = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => sent.mockRestore());
  const results = Promise.allSettled([0, 1, 2].map((n) => database.write(`SELECT 2 / ${n} AS n`)));
  // No answer can arrive before the next turn of the event loop.
  await new Promise(process.nextTick);
  expect(sent).toHaveBeenCalledTimes(1);
  expect((await results).map(({ value }) => value)).toEqual([undefined, [{ n: 2 }], [{ n: 1 }]]);
});

test.skipIf(!hasPostgres)("a web API's role gets no right on the table by default", async () => {
  const url = await newDatabase('postgres');
  const anon = `anon_${new URL(url).pathname.slice(1)}`;
  await sql(
    url,
    `CREATE ROLE ${anon}; ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO ${anon}, PUBLIC`,
  );
  await addPoint(await open(url));
  await expect(sql(url, `SET ROLE ${anon}; SELECT * FROM keyv`)).rejects.toThrow('permission denied');
});

test.skipIf(!hasPostgres)(
  'a database that takes six seconds to wake is waited for, unless connect_timeout is shorter',
  async () => {
    const url = new URL(await newDatabase('postgres'));
    const awake = sleep(6000);
    const proxy = createServer(async (client) => {
      client.on('error', () => {});
      await awake;
      client.pipe(connect(Number(url.port), url.hostname).on('error', () => {})).pipe(client);
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    onTestFinished(() => void proxy.close());
    const sleepy = Object.assign(new URL(url), { port: proxy.address().port }).href;
    const [hasty, patient] = await Promise.allSettled([open(`${sleepy}?connect_timeout=1`), open(sleepy)]);
    expect([hasty.status, patient.status]).toEqual(['rejected', 'fulfilled']);
  },
);

test.each([
  ['57P01', false],
  ['08006', false],
  ['23505', true],
  ['53100', true],
])('the error %s is judged by its code, in any language', (code, isRefused) => {
  expect(
    isRefusedStatement(
      Object.assign(new pg.DatabaseError('', 0, 'error'), { code, severity: 'SCHWERWIEGEND' }),
    ),
  ).toBe(isRefused);
});

test.skipIf(!hasPostgres)("another program's keyv table in PostgreSQL is left alone", async () => {
  const url = await newDatabase('postgres');
  await sql(url, 'CREATE TABLE keyv (key varchar(255) PRIMARY KEY, value text)');
  await expect(open(url)).rejects.toThrow('a database of its own');
});

test.skipIf(!hasPostgres)('the upgrade waits until no other shard is running', async () => {
  const url = await newDatabase('postgres');
  const other = await open(url, part(2, 1));
  await writeAsReleased(url);
  const before = await dump(url);
  await expect(open(url, part(2, 0))).rejects.toThrow(/must first be upgraded.*already running/);
  expect(await dump(url)).toBe(before);
  await other.close();
  await open(url, part(2, 0));
  expect(await records(url, 'meta')).toMatchObject([{ format: FORMAT_VERSION }]);
});
