import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathOf, sql } from './databases.ts';

// What each release made. These files must never be edited: every later release has to work with them.

const fileOf = (name) => fileURLToPath(new URL(`../fixtures/release-${name}`, import.meta.url));
const read = (name) => JSON.parse(readFileSync(fileOf(name), 'utf8'));

export const RELEASED = {
  backup: fileOf('1.0.0/backup.jsonl'),
  ids: read('1.0.0/ids.json'),
  commands: read('1.0.0/commands.json'),
  tables: read('1.0.0/tables.json'),
};

export const RELEASE_1_1 = { backup: fileOf('1.1.0/backup.jsonl'), ids: read('1.1.0/ids.json') };

export const RELEASE_1_2 = { backup: fileOf('1.2.0/backup.jsonl'), ...read('1.2.0/ids.json') };

/** Three servers of release 1.1.0, with every feature in every phase, and what Discord held of them. */
export const EVERY_PHASE = {
  backup: fileOf('1.1.0/every-phase.jsonl'),
  tables: read('1.1.0/tables.json'),
  ...read('1.1.0/every-phase.json'),
};

export const entriesIn = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));

/** Many copies of the first player among these entries, in a server of their own. */
export function crowdOf(entries, size) {
  const [, player] = entries.find(([key]) => key.startsWith('player:'));
  return Array.from({ length: size }, (_, user) => [
    `player:1@${user}`,
    { ...player, place: '1', user: `${user}` },
  ]);
}

/** Makes the database as a release would have left it, with its own table, indexes and rows. */
export async function writeAsReleased(url, entries = entriesIn(RELEASED.backup), tables = RELEASED.tables) {
  const isSqlite = url.startsWith('sqlite');
  if (isSqlite) mkdirSync(dirname(pathOf(url)), { recursive: true });
  await sql(url, 'DROP TABLE IF EXISTS keyv');
  for (const statement of tables[isSqlite ? 'sqlite' : 'postgres']) await sql(url, statement);
  const rows = Object.fromEntries(entries.map(([key, value]) => [key, JSON.stringify({ value })]));
  const source = isSqlite ? 'json_each($1)' : 'json_each_text($1)';
  await sql(url, `INSERT INTO keyv SELECT key, value FROM ${source}`, [JSON.stringify(rows)]);
}
