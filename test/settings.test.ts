import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { parseInvocation } from '../src/cli/arguments.ts';
import { readEnvironment } from '../src/cli/env-file.ts';
import { findMisplacedToken } from '../src/cli/misplaced-token.ts';
import { ownCommand } from '../src/cli/own-command.ts';
import { parseSettings } from '../src/cli/settings.ts';
import { reportSettings } from '../src/cli/settings-report.ts';
import { tempFolder } from './support/databases.ts';

test('.env.example holds the defaults', () => {
  const filled = Object.entries(parse(readFileSync('.env.example'))).filter(([, value]) => value !== '');
  expect(parseSettings(Object.fromEntries(filled))).toEqual(parseSettings({}));
  expect(parseSettings({})).toMatchObject({
    databaseUrl: 'sqlite://data/guess.sqlite',
    typedGuesses: false,
    shards: 'auto',
  });
});

test('the manual describes every setting, and the compose file passes on those that the image does not set', () => {
  const names = reportSettings({}, {}).match(/(?<=^ {2})[A-Z_]+/gm);
  const [manual, compose] = ['docs/hosting.md', 'compose.yaml'].map((file) => readFileSync(file, 'utf8'));
  expect(names.filter((name) => !manual.includes(`| \`${name}\` `))).toEqual([]);
  expect(names.filter((name) => !compose.includes(`${name}: \${${name}:`))).toEqual([
    'PORT',
    'HEALTH_PORT',
    'HEALTH_HOST',
  ]);
});

test.each([
  [{ DISCORD_TOKEN: '"Bot a.b-c"' }, { token: 'a.b-c' }],
  [{ SHARDS: '2-3/16' }, { shards: { ids: [2, 3], count: 16 } }],
  [{ SHARDS: '1/2' }, { shards: { ids: [1], count: 2 } }],
  [
    { TYPED_GUESSES: 'TRUE', LOG_LEVEL: 'Debug' },
    { typedGuesses: true, logLevel: 'debug' },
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
  ['SHARDS', '2/2'],
  ['SHARDS', '3-1/4'],
  ['SHARDS', '0-99999999/100000000'],
  ['HEALTH_PORT', '70000'],
  ['LOG_LEVEL', 'loud'],
])('%s=%s is refused by name, without being repeated', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(`${name} is not valid: set it to`);
  expect(() => parseSettings({ [name]: value })).not.toThrow(value);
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

const TOKEN = ['M'.repeat(26), 'G'.repeat(6), 'x'.repeat(38)].join('.');

test.each([
  ['.env.txt', `DISCORD_TOKEN=${TOKEN}`, 'it is in ".env.txt"'],
  ['env', 'DISCORD_TOKEN=abc', 'it is in "env"'],
  ['.env.example', `DISCORD_TOKEN=${TOKEN}`, 'it is in ".env.example"'],
  ['bot.env', `TOKEN=${TOKEN}`, 'it is in "bot.env"'],
  ['.env.rtf', `{\\rtf1 DISCORD_TOKEN=${TOKEN}}`, 'it is in ".env.rtf"'],
  ['.env', 'TOKEN=abc', 'under TOKEN,'],
  ['.env', 'discord_token=abc', 'under discord_token,'],
  ['.env', 'DISCORD_BOT_TOKEN=abc', 'under DISCORD_BOT_TOKEN,'],
  ['.env', `DISCROD_TOKEN=${TOKEN}`, 'under DISCROD_TOKEN,'],
  ['.env', TOKEN, 'line 1 of .env'],
  ['.env', `DISCORD_TOKEN=\n${TOKEN}`, 'line 2 of .env'],
  ['.env', `# DISCORD_TOKEN=${TOKEN}`, 'line 1 of .env'],
  ['.env', `DISCORD TOKEN=${TOKEN}`, 'line 1 of .env'],
  ['.env', `DISCORD_TOKEN=${TOKEN}\nDISCORD_TOKEN=`, 'line 1 of .env'],
])('a token misplaced in %s is pointed to, and not shown (%#)', async (name, text, place) => {
  const folder = tempFolder();
  writeFileSync(`${folder}/${name}`, text);
  const advice = await findMisplacedToken(folder, {});
  expect(advice).toContain(place);
  expect(advice).not.toMatch(/abc|MMM/);
});

test("a misnamed variable is pointed to, but not another program's token or the untouched example", async () => {
  const folder = tempFolder();
  writeFileSync(`${folder}/.env.example`, readFileSync('.env.example'));
  mkdirSync(`${folder}/env`);
  expect(await findMisplacedToken(folder, { GITHUB_TOKEN: 'abc', TOKEN: '' })).toBeNull();
  expect(await findMisplacedToken(folder, { BOT_TOKEN: 'abc' })).toContain('the environment has BOT_TOKEN');
});

test('the report gives each setting as it was understood and its source, and no secret', () => {
  const file = {
    DISCORD_TOKEN: 'Bot hunter2',
    DATABASE_URL: 'postgres://me:hunter2@db.test/guess?password=hunter2&user=me@there&ssl=true',
    TYPED_GUESSES: 'no',
    TYPED_GUESS: 'hunter2',
    'hunter2.pasted.alone': 'x',
    PORT: 'http',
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

test.each([
  [
    { npm_command: 'start', npm_package_name: 'guess-bot' },
    '/bot/dist/guess-bot.js',
    'npm start --silent --',
  ],
  [{ npm_command: 'exec' }, '/bot/node_modules/.bin/guess-bot', 'npx guess-bot'],
  [{}, '/usr/local/bin/guess-bot', 'guess-bot'],
  [{}, '/my bot/dist/guess-bot.js', 'node "/my bot/dist/guess-bot.js"'],
])('advice names the program as it was run: %o %s', (environment, script, command) => {
  expect(ownCommand(environment, script)).toBe(command);
});
