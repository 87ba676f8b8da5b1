import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { parseInvocation } from '../../src/cli/arguments.ts';
import { readEnvironment } from '../../src/cli/env-file.ts';
import { parseSettings } from '../../src/cli/settings.ts';
import { reportSettings } from '../../src/cli/settings-report.ts';
import { tempFolder } from '../support/databases.ts';

test('.env.example holds the defaults', () => {
  const filled = Object.entries(parse(readFileSync('.env.example'))).filter(([, value]) => value !== '');
  expect(parseSettings(Object.fromEntries(filled))).toEqual(parseSettings({}));
  expect(parseSettings({})).toMatchObject({
    databaseUrl: 'sqlite://data/guess.sqlite',
    typedGuesses: 'auto',
    allowsEmptyDatabase: false,
    shards: 'auto',
  });
});

test('the manual describes every setting', () => {
  const names = reportSettings({}, {}).match(/(?<=^ {2})[A-Z_]+/gm);
  const manual = readFileSync('docs/hosting.md', 'utf8');
  expect(names.filter((name) => !manual.includes(`| \`${name}\` `))).toEqual([]);
});

const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  [
    [Buffer.from('# mine\nLOG_LEVEL=warn\n'), utf16('DATABASE_URL=postgres://me:hunter2@host/db\r\n')],
    'Line 3 of',
  ],
  [[Buffer.from('LOG_LEVEL=warn'), utf16('SHARDS=auto\r\n')], 'Line 1 of'],
  [[utf16('\ufeffLOG_LEVEL=warn\r\n'), Buffer.from('SHARDS=auto\n')], 'Line 2 of'],
  [[Buffer.from('hunter2')], 'Line 1 of'],
  [[Buffer.from(String.raw`BACKUP_DIR="D:\nas\guess"`)], 'BACKUP_DIR holds a line break'],
  [[Buffer.from('BACKUP_DIR=$HOME/Dropbox')], 'BACKUP_DIR names a variable'],
  [[Buffer.from('DATABASE_URL=sqlite://%APPDATA%/guess.sqlite')], 'DATABASE_URL names a variable'],
  [[Buffer.from('SHARDS=0/2')], 'SQLite serves one process'],
])('a .env that cannot be what was meant is refused: %#', async (parts, cause) => {
  const file = join(tempFolder(), '.env');
  writeFileSync(file, Buffer.concat(parts));
  const error = await readEnvironment(file, {})
    .then(parseSettings)
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ message: expect.stringContaining(cause), retryable: false });
  expect(error.message).not.toContain('hunter2');
});

test.each([
  [{ DISCORD_TOKEN: '"Bot a.b-c"' }, { token: 'a.b-c' }],
  [{ DATABASE_URL: 'sqlite://~/guess.sqlite' }, { databaseUrl: `sqlite://${homedir()}/guess.sqlite` }],
  [{ SHARDS: '2-3/16', DATABASE_URL: 'postgres://host/db' }, { shards: { ids: [2, 3], count: 16 } }],
  [{ SHARDS: '1/2', DATABASE_URL: 'postgres://host/db' }, { shards: { ids: [1], count: 2 } }],
  [
    { TYPED_GUESSES: 'TRUE', LOG_LEVEL: 'Debug' },
    { typedGuesses: true, logLevel: 'debug' },
  ],
  [
    { TYPED_GUESSES: 'Auto', BACKUP_DIR: 'OFF' },
    { typedGuesses: 'auto', backupPath: null },
  ],
  [{ BACKUP_DIR: '~/saved' }, { backupPath: join(homedir(), 'saved') }],
  [
    { DATABASE_URL: 'postgres://me:100%25%C3%A9@host/db' },
    { databaseUrl: 'postgres://me:100%25%C3%A9@host/db' },
  ],
  [{ HEALTH_PORT: '9100' }, { health: { host: '127.0.0.1', port: 9100 } }],
  [{ PORT: '8080' }, { health: null, hostPort: 8080 }],
  [
    { PORT: '8080', HEALTH_PORT: '8080' },
    { health: { port: 8080 }, hostPort: null },
  ],
  [{ PORT: '/run/app.sock' }, { hostPort: null }],
  [{ DISCORD_API_URL: 'http://127.0.0.1:3000/api/v10/' }, { apiUrl: 'http://127.0.0.1:3000/api' }],
])('%o is read', (environment, settings) => expect(parseSettings(environment)).toMatchObject(settings));

test.each([
  ['DISCORD_TOKEN', 'two words'],
  ['DATABASE_URL', 'mysql://me:hunter2@host/db'],
  ['DATABASE_URL', 'sqlite://:memory:'],
  ['DATABASE_URL', 'postgres://me:12/hunter2@host/db'],
  ['DATABASE_URL', 'postgres://me:12?hunter2@host/db'],
  ['DATABASE_URL', 'postgres://me:hun@ter#2@host/db'],
  ['DISCORD_GUILD_ID', 'My Server'],
  ['DISCORD_API_URL', 'discord.com'],
  ['TYPED_GUESSES', 'maybe'],
  ['BACKUP_DIR', 'false'],
  ['ALLOW_EMPTY_DATABASE', 'maybe'],
  ['SHARDS', '2/2'],
  ['SHARDS', '3-1/4'],
  ['SHARDS', '0-99999999/100000000'],
  ['HEALTH_PORT', '70000'],
  ['LOG_LEVEL', 'loud'],
])('%s=%s is refused by name, without being repeated', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(`${name} is not valid: set it to`);
  expect(() => parseSettings({ [name]: value })).not.toThrow(value);
});

test.each(['caf%e9', '%ff%ff', '50%ab'])('the password %s is told to write %%25', (password) => {
  expect(() => parseSettings({ DATABASE_URL: `postgres://me:${password}@host/db` })).toThrow(
    'written as %25',
  );
});

test('flags take negative numbers, and a slip says what is wrong', () => {
  expect(parseInvocation(['play', '--min', '-5', '--max=1,000']).options).toMatchObject({
    min: -5,
    max: 1000,
  });
  expect(parseInvocation(['restore', 'file', '--force'])).toEqual({
    job: 'restore',
    file: 'file',
    force: true,
  });
  expect(() => parseInvocation(['play', '--mix', '3'])).toThrow("Unknown option '--mix'");
  expect(() => parseInvocation(['backup'])).toThrow('Name one file');
  expect(() => parseInvocation(['plya'])).toThrow('no command plya');
});

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('.env is read in %s, and only a value that is set overrides it', async (_name, encode) => {
  const file = `${tempFolder()}/.env`;
  writeFileSync(file, encode('\ufeffDISCORD_TOKEN=abc\r\nSHARDS=0/2\r\nLOG_LEVEL=\r\n'));
  expect(await readEnvironment(file, { DISCORD_TOKEN: '', SHARDS: '1/2' })).toEqual({
    DISCORD_TOKEN: 'abc',
    SHARDS: '1/2',
  });
});

test.each(['"true"', "'true'", '“true”', ' " true " ', '"true" # for races', 'true # for races', 'true\r'])(
  'TYPED_GUESSES=%j, as `docker --env-file` passes it on, is true',
  async (value) => {
    const environment = await readEnvironment(`${tempFolder()}/.env`, { TYPED_GUESSES: value });
    expect(parseSettings(environment).typedGuesses).toBe(true);
  },
);

test('every setting may be quoted, empty quotes mean the default, and the inside of a value is kept', async () => {
  const read = (environment) => readEnvironment(`${tempFolder()}/.env`, environment);
  const plain = {
    DISCORD_TOKEN: 'abc',
    DATABASE_URL: "sqlite://ada's bot #2/guess.sqlite",
    DISCORD_GUILD_ID: '123456789012345678',
    DISCORD_API_URL: 'http://127.0.0.1:9/api',
    SHARDS: '0-1/4',
    HEALTH_PORT: '9100',
    HEALTH_HOST: '::1',
    LOG_LEVEL: 'warn',
  };
  const quoted = Object.fromEntries(Object.entries(plain).map(([name, value]) => [name, `"${value}"`]));
  expect(await read(plain)).toEqual(plain);
  expect(await read(quoted)).toEqual(plain);
  expect(await read({ DATABASE_URL: '""', SHARDS: ' # later' })).toEqual({});
});

test('the report gives each setting as it was understood and its source, and no secret', () => {
  const file = {
    DISCORD_TOKEN: 'Bot hunter2',
    DATABASE_URL: 'postgres://me:hunter2@db.test/guess?password=hunter2&user=me@there&ssl=true',
    TYPED_GUESSES: 'no',
    TYPED_GUESS: 'hunter2',
    'hunter2.pasted.alone': 'x',
    PORT: 'http',
    BACKUP_DIR: 'off',
  };
  const report = reportSettings(file, {
    TYPED_GUESSES: 'YES',
    SHARDS: '2 - 3 / 16',
    DISCORD_API_URL: 'http://hunter2@proxy.test/api/v10/',
    https_proxy: 'http://me:hunter2@proxy.test',
    HOME: '/home/ada',
  });
  expect(
    report
      .split('\n')
      .slice(1, -1)
      .map((line) => line.trim().replace(/ {2,}/, ' ')),
  ).toEqual([
    'DISCORD_TOKEN hidden, 7 characters long (.env)',
    'TYPED_GUESSES true (the environment, which overrides .env)',
    'DATABASE_URL postgres://me:(hidden)@db.test/guess, with sslmode=verify-full (.env)',
    'BACKUP_DIR off, so the bot makes no backups (.env)',
    'ALLOW_EMPTY_DATABASE false (the default)',
    'LOG_LEVEL info (the default)',
    'PORT ignored, since it is no port number (.env)',
    'HEALTH_PORT none (the default)',
    'HEALTH_HOST unused without HEALTH_PORT (the default)',
    'SHARDS shards 2 to 3 of 16 (the environment)',
    'DISCORD_GUILD_ID none, so commands are in every server (the default)',
    'DISCORD_API_URL http://proxy.test/api (the environment)',
    'https_proxy ignored, since guess-bot does not use a proxy, and connects to Discord directly',
    'TYPED_GUESS ignored, since it is in .env but is no setting',
    'A long name ignored, since it is in .env but is no setting',
  ]);
});
