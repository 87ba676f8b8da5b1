import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './processes.ts';

interface Postgres {
  url: string;
  start(): Promise<unknown>;
  stop(): Promise<unknown>;
  remove(): Promise<void>;
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** A throwaway server on loopback. `bin` holds initdb and pg_ctl, and `files` go into its data folder. */
export async function startPostgres(bin: string, files: Record<string, string> = {}): Promise<Postgres> {
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-postgres-'));
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(bin, program), ['-D', join(folder, 'data'), ...args], { cwd: folder, ...user });
  const port = await freePort();
  const start = () => run('pg_ctl', '-w', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k ${folder}`, 'start');
  const stop = () => run('pg_ctl', '-w', '-m', 'immediate', 'stop');
  await run('initdb', '-U', 'guess', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, 'data', name);
    writeFileSync(path, text, { mode: 0o600 });
    if (user) chownSync(path, user.uid, user.gid);
  }
  await start();
  return {
    url: `postgres://guess@127.0.0.1:${port}/postgres`,
    start,
    stop,
    remove: () => stop().then(() => rmSync(folder, { recursive: true })),
  };
}

/** A throwaway PgBouncer in front of one database. */
export async function startPgBouncer(databaseUrl: string, mode: 'session' | 'transaction') {
  const { hostname, port, username, pathname } = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-pgbouncer-'));
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const listening = await freePort();
  const settings = `[databases]
pooled = host=${hostname} port=${port} user=${username} dbname=${pathname.slice(1)}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${listening}
unix_socket_dir =
auth_type = any
pool_mode = ${mode}
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  const child = spawn('pgbouncer', ['pgbouncer.ini'], { cwd: folder, ...user });
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => String(text).includes('process up') && resolve(null));
    child.on('error', reject).on('exit', () => reject(new Error('PgBouncer did not start.')));
  });
  return {
    url: `postgres://${username}@127.0.0.1:${listening}/pooled`,
    async remove(): Promise<void> {
      child.kill('SIGKILL');
      await once(child, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}

export async function runSql(
  url: string,
  sql: string,
  values?: unknown[],
): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(sql, values)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

/** Makes an empty database on that server, and gives its URL. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `guess_${randomBytes(6).toString('hex')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  return new URL(name, serverUrl).href;
}

/** A way to the same database on which each round trip takes this many milliseconds longer. */
export async function delayed(url: string, milliseconds: number) {
  const target = new URL(url);
  let statements = 0;
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    client.on('data', (bytes) => setTimeout(() => server.write(bytes), milliseconds));
    // The driver sends each statement in one write.
    client.on('data', () => statements++);
    client.on('close', () => server.destroy()).on('error', () => {});
    server.on('error', () => {}).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const far = Object.assign(new URL(url), { port: (proxy.address() as AddressInfo).port });
  return { url: far.href, close: () => proxy.close(), countStatements: () => statements };
}
