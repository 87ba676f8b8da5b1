import { execFile, execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { runSql, startPostgres } from '../../scripts/lib/postgres.ts';
import { openPostgres } from '../../src/store/postgres/open.ts';
import { hasPostgres, newDatabase, tempFolder } from '../support/databases.ts';
import { hosted } from '../support/program.ts';

const IS_ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
const RULES = `local all all trust
hostssl all guess 127.0.0.1/32 trust
hostssl all typist 127.0.0.1/32 scram-sha-256
hostssl all holder 127.0.0.1/32 cert
host all either 127.0.0.1/32 trust
hostnossl all plain 127.0.0.1/32 trust
`;

describe.skipIf(!hasPostgres)('PostgreSQL that requires TLS, with its own certificate', () => {
  const cleanUps = [];
  let folder = '';
  let port = '';
  let withoutTls = '';

  function certify(name, subject) {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${subject} -keyout ${name}.key -out ${name}.crt`;
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  }

  const urlOf = (query, user = 'guess', host = '127.0.0.1') =>
    `postgres://${user}@${host}:${port}/postgres?${query.replaceAll('@', `${folder}/`)}`;

  beforeAll(async () => {
    folder = tempFolder((remove) => cleanUps.push(remove));
    certify('server', 'localhost');
    certify('holder', 'holder');
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const postgres = await startPostgres(process.env.POSTGRES_BIN, {
      'server.crt': read('server.crt'),
      'server.key': read('server.key'),
      'clients.crt': read('holder.crt'),
      'pg_hba.conf': RULES,
      'postgresql.auto.conf': "ssl = on\nssl_ca_file = 'clients.crt'\n",
    });
    cleanUps.push(postgres.remove);
    port = new URL(postgres.url).port;
    withoutTls = await newDatabase('postgres');
    const users = ['typist', 'holder', 'either', 'plain'].map(
      (name) => `CREATE USER ${name} SUPERUSER PASSWORD 'right';`,
    );
    await runSql(urlOf('sslmode=no-verify'), users.join(''));
  });
  afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));
  afterEach(() => void vi.unstubAllEnvs());

  async function byBot(url, home = folder) {
    vi.stubEnv('HOME', home);
    try {
      const database = await openPostgres(url, { shards: 'auto' });
      const [{ ssl }] = await database.write(IS_ENCRYPTED).finally(database.close);
      return ssl ? 'encrypted' : 'plain';
    } catch (fault) {
      return `${fault.retryable ? 'may pass' : 'refused'}: ${fault.message}`;
    }
  }

  const byPsql = (url) =>
    promisify(execFile)(join(process.env.POSTGRES_BIN, 'psql'), ['-XwAtc', IS_ENCRYPTED, url], {
      env: { HOME: folder },
    }).then(
      ({ stdout }) => (stdout.trim() === 't' ? 'encrypted' : 'plain'),
      () => 'refused',
    );

  test.each(['disable', 'require', 'verify-ca', 'verify-full'])(
    'sslmode "%s" does what it does in psql',
    async (mode) => {
      const start = `sslmode=${mode}`;
      const urls = [
        ...['guess', 'either', 'plain'].map((user) => urlOf(start, user)),
        urlOf(`${start}&sslrootcert=@server.crt`),
        urlOf(`${start}&sslrootcert=@server.crt`, 'guess', 'localhost'),
        urlOf(`${start}&sslrootcert=@holder.crt`),
        urlOf(`${start}&sslrootcert=@server.crt&sslcert=@holder.crt&sslkey=@holder.key`, 'holder'),
        `${withoutTls}?${start}`,
      ];
      for (const url of urls) {
        const [ours, theirs] = await Promise.all([byBot(url), byPsql(url)]);
        expect(`${url} ${ours.split(':')[0]}`).toBe(`${url} ${theirs}`);
      }
    },
  );

  test('with no sslmode, another machine gets verified TLS and this one none, and nothing falls back', async () => {
    // This is 127.0.0.1 too, in a spelling that the bot takes for another machine.
    const remote = (url) => url.replace('127.0.0.1', '0x7f000001');
    expect(await byBot(urlOf('', 'either'))).toBe('plain');
    expect(await byBot(remote(urlOf('', 'either')))).toMatch(/^refused.*self.signed.*sslmode=require/);
    expect(await byBot(remote(urlOf('sslmode=require', 'either')))).toBe('encrypted');
    expect(await byBot(remote(withoutTls))).toMatch(/^refused.*sslmode=disable/);
    expect(await byBot(remote(`${withoutTls}?sslmode=disable`))).toBe('plain');
    for (const mode of ['allow', 'prefer']) {
      expect(await byBot(urlOf(`sslmode=${mode}`, 'either'))).toBe('encrypted');
      expect(await byBot(`${withoutTls}?sslmode=${mode}`)).toMatch(/^refused.*sslmode=disable/);
    }
  });

  test.each([
    ['sslmode=disable', 'guess', /no encryption.*add sslmode=require/],
    ['sslmode=verify-full', 'guess', /self.signed.*set sslrootcert/],
    ['ssl=true', 'guess', /self.signed.*set sslrootcert/],
    ['sslrootcert=system', 'guess', /self.signed.*set sslrootcert/],
    ['sslmode=verify-full&sslrootcert=@server.crt', 'guess', /host name that is on its certificate/],
    ['sslrootcert=@gone.crt', 'guess', /ENOENT.*gone.crt.*check sslrootcert/],
    ['sslmode=required', 'guess', /sslmode in DATABASE_URL to one of disable, require/],
    ['sslmode=require', 'holder', /valid client certificate.*sslcert/],
    ['sslmode=require&sslcert=@holder.crt&sslkey=@server.key', 'holder', /sslcert and sslkey/],
    ['sslmode=prefer', 'typist:hunter2', /password authentication failed.*correct DATABASE_URL/],
    ['sslmode=allow', 'typist:hunter2', /password authentication failed.*correct DATABASE_URL/],
  ])('%s as %s is refused for good, and the setting is named', async (query, user, advice) => {
    const outcome = await byBot(urlOf(query, user));
    expect(outcome).toMatch(/^refused: [^\n]*$/);
    expect(outcome).toMatch(advice);
    expect(outcome).not.toContain('hunter2');
  });

  test("reads psql's variables and root.crt, pg's own spellings, and never encrypts a socket", async () => {
    expect(await byBot(`${withoutTls}?sslmode=require`)).toMatch(/^refused.*sslmode=disable/);
    expect(await byBot(urlOf('sslmode=no-verify'))).toBe('encrypted');
    expect(await byBot(urlOf('uselibpqcompat=true&sslmode=require', 'typist:right'))).toBe('encrypted');
    expect(await byBot(urlOf('ssl=0', 'either'))).toBe('plain');
    const [{ unix_socket_directories: sockets }] = await runSql(
      urlOf('sslmode=no-verify'),
      'SHOW unix_socket_directories',
    );
    expect(await byBot(urlOf(`sslmode=require&host=${sockets}`))).toBe('plain');

    vi.stubEnv('PGSSLMODE', 'verify-ca');
    expect(await byBot(urlOf(''))).toMatch(/^refused/);
    const home = tempFolder();
    mkdirSync(join(home, '.postgresql'));
    copyFileSync(join(folder, 'server.crt'), join(home, '.postgresql', 'root.crt'));
    expect(await byBot(urlOf(''), home)).toBe('encrypted');
  });

  test('the program plays on it with sslmode=require, and prints no warning', async (context) => {
    const scene = await hosted(context, urlOf('sslmode=require', 'typist:right'));
    const bot = await scene.start();
    expect(await scene.member('ada').says('/guess start')).toContain('between 1 and 20');
    expect(bot.output()).not.toMatch(/warning/i);
  });
});
