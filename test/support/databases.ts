import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sqlite3 from 'sqlite3';
import { inject, onTestFinished } from 'vitest';
import { createDatabase, runSql } from '../../scripts/lib/postgres.ts';

export const hasPostgres = Boolean(inject('postgresUrl'));
export const DATABASES = ['sqlite', 'postgres'];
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
  JSON.stringify(await sql(url, "SELECT key, value FROM keyv WHERE key <> 'meta:bot' ORDER BY key"));

export async function records(url, kind) {
  const rows = await sql(url, 'SELECT value FROM keyv WHERE key LIKE $1 ORDER BY key', [`${kind}:%`]);
  return rows.map(({ value }) => JSON.parse(value).value);
}
