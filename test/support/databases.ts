import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import sqlite3 from 'sqlite3';
import { inject, onTestFinished } from 'vitest';
import { createDatabase, runSql } from '../../scripts/lib/postgres.ts';
import { openStore } from '../../src/store/store.ts';

export const hasPostgres = Boolean(inject('postgresUrl'));
/** Only SQLite under `npm test`. A test that runs on each must have the database's name in its title. */
export const DATABASES = inject('databases');
export const lacks = (kind) => kind === 'postgres' && !hasPostgres;

export function tempFolder(onFinished = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-test-'));
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const newDatabase = async (kind = 'sqlite', onFinished = onTestFinished) =>
  kind === 'sqlite'
    ? `sqlite://${tempFolder(onFinished)}/data/guess.sqlite`
    : createDatabase(inject('postgresUrl'));

export const pathOf = (url) => url.slice('sqlite://'.length);

let template = null;

/** Writes the SQLite file that a first start would make. Copying its bytes is quicker than making its indexes. */
export async function copyTemplate(url) {
  template ??= openStore(url, { shards: 'auto' })
    .then((store) => store.close())
    .then(() => readFileSync(pathOf(url)));
  const bytes = await template;
  mkdirSync(dirname(pathOf(url)), { recursive: true });
  writeFileSync(pathOf(url), bytes, { mode: 0o600 });
}

/** A connection of the test's own, as another program would have. */
export function connectSqlite(url) {
  const connection = new sqlite3.Database(pathOf(url));
  return {
    run: promisify(connection.all.bind(connection)),
    close: () => promisify(connection.close.bind(connection))(),
  };
}

export async function sql(url, statement, values = []) {
  if (!url.startsWith('sqlite')) return runSql(url, statement, values);
  const connection = connectSqlite(url);
  return connection.run(statement, values).finally(connection.close);
}

export const dump = async (url) => JSON.stringify(await sql(url, 'SELECT key, value FROM keyv ORDER BY key'));

/** Without the record that tells one database from another. */
export const dumpOfPlay = async (url) =>
  JSON.stringify(
    await sql(
      url,
      "SELECT key, value FROM keyv WHERE key <> 'meta:bot' AND key NOT LIKE 'uptime:%' ORDER BY key",
    ),
  );

export async function records(url, kind) {
  const rows = await sql(url, 'SELECT value FROM keyv WHERE key LIKE $1 ORDER BY key', [`${kind}:%`]);
  return rows.map(({ value }) => JSON.parse(value).value);
}

/** Every record as it is stored, by its key. */
export async function storedIn(url) {
  const rows = await sql(url, 'SELECT key, value FROM keyv');
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value).value]));
}
