import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, test } from 'vitest';
import { startPgBouncer } from '../../scripts/lib/postgres.ts';
import { freePort, runNode } from '../../scripts/lib/processes.ts';
import { dump, hasPostgres, newDatabase, sql } from '../support/databases.ts';
import { hosted, wins } from '../support/program.ts';
import { writeAsReleased } from '../support/released.ts';

const hasPgBouncer = hasPostgres && spawnSync('pgbouncer', ['--version']).status === 0;

async function pooled(context, mode) {
  const pooler = await startPgBouncer(await newDatabase('postgres'), mode);
  context.onTestFinished(pooler.remove);
  return hosted(context, pooler.url);
}

async function expectBothToRefuse({ expect }, scene, advice) {
  const [doctor, start] = await Promise.all([scene.run(['doctor']), scene.run([])]);
  expect(start).toEqual({ code: 78, output: expect.stringContaining(advice) });
  expect(doctor).toEqual({ code: 1, output: expect.stringContaining(`FAIL  Database: ${start.output}`) });
  return start.output;
}

describe.concurrent('the doctor and the start agree', () => {
  test.skipIf(!hasPgBouncer)('that PgBouncer in transaction mode is refused', async (context) => {
    await expectBothToRefuse(context, await pooled(context, 'transaction'), 'PgBouncer');
  });

  test.skipIf(!hasPgBouncer)(
    'that PgBouncer in session mode plays, restarts and keeps a second copy out',
    async (context) => {
      const scene = await pooled(context, 'session');
      await (await scene.start()).stop();
      await scene.start();
      context.expect(await wins(scene.member('ada'))).toContain('is correct');
      context.expect(await Promise.all([scene.run([]), scene.run(['doctor'])])).toMatchObject([
        { code: 1, output: context.expect.stringContaining('already running') },
        { code: 0, output: context.expect.stringContaining('A bot is running on it') },
      ]);
    },
  );

  test.skipIf(!hasPostgres)(
    'on the GRANT and the owner that are needed, which then suffice',
    async (context) => {
      const admin = await newDatabase('postgres');
      const url = Object.assign(new URL(admin), { username: `bot_${randomBytes(4).toString('hex')}` });
      await sql(
        admin,
        `CREATE USER ${url.username}; GRANT ALL ON DATABASE ${url.pathname.slice(1)} TO ${url.username}`,
      );
      // As it is from PostgreSQL 15 on.
      await sql(admin, 'REVOKE CREATE ON SCHEMA public FROM PUBLIC');
      const scene = await hosted(context, url.href);
      const follow = (advice) => sql(admin, advice.split(', run ')[1]);
      await follow(await expectBothToRefuse(context, scene, 'GRANT ALL ON SCHEMA public'));
      await writeAsReleased(admin);
      await follow(await expectBothToRefuse(context, scene, 'ALTER TABLE keyv OWNER'));
      await scene.start();
    },
  );

  test.skipIf(!hasPostgres)('beside shards 0-1 of 4, on other shards and on the port', async (context) => {
    const { expect } = context;
    const scene = await hosted(context, 'postgres');
    const HEALTH_PORT = `${await freePort()}`;
    await scene.start({ SHARDS: '0-1/4', HEALTH_PORT });
    for (const env of [{ SHARDS: '1-2/4' }, { SHARDS: '2-3/4', HEALTH_PORT }]) {
      const [doctor, start] = await Promise.all([scene.run(['doctor'], env), scene.run([], env)]);
      expect(doctor).toEqual({ code: 1, output: expect.stringContaining(start.output) });
    }
    await expect.poll(() => dump(scene.url)).toContain('.backup.gz');
    const beside = await scene.run(['doctor'], {
      SHARDS: '2-3/4',
      BACKUP_DIR: join(scene.folder, 'its-own'),
    });
    expect(beside).toEqual({ code: 0, output: expect.stringContaining('oauth2/authorize') });
    expect(beside.output).not.toContain('refused');
    await scene.start({ SHARDS: '2-3/4' });
  });

  test.skipIf(!hasPostgres)('that PGSSLMODE in .env asks for TLS', async (context) => {
    const scene = await hosted(context, 'postgres');
    writeFileSync(join(scene.folder, '.env'), 'PGSSLMODE=require\n');
    await expectBothToRefuse(context, scene, 'does not support SSL');
  });

  test("that SQLite's driver is missing", async (context) => {
    const scene = await hosted(context);
    cpSync('dist', join(scene.folder, 'dist'), { recursive: true });
    cpSync('package.json', join(scene.folder, 'package.json'));
    mkdirSync(join(scene.folder, 'node_modules'));
    for (const name of readdirSync('node_modules').filter((found) => found !== 'sqlite3'))
      symlinkSync(resolve('node_modules', name), join(scene.folder, 'node_modules', name));
    async function run(args) {
      const running = runNode(['.', ...args], scene.folder, scene.env);
      return { code: await running.exited, output: running.output() };
    }
    await expectBothToRefuse(context, { run }, "SQLite's driver does not load");
  });
});
