import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { blankMessage } from '../../src/sandbox/loopback/messages.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { pathOf, sql } from './databases.ts';
import { server } from './server.ts';

// What each release made. These files must never be edited: every later release has to work with them.

const fileOf = (name) => fileURLToPath(new URL(`../fixtures/release-${name}`, import.meta.url));
const read = (name) => JSON.parse(readFileSync(fileOf(name), 'utf8'));

export const RELEASED = {
  backup: fileOf('1.0.0/backup.jsonl'),
  ids: read('1.0.0/ids.json'),
  commands: read('1.0.0/commands.json'),
  tables: read('1.0.0/tables.json'),
};

export const RELEASE_1_1 = { backup: fileOf('1.1.0/backup.jsonl'), ...read('1.1.0/ids.json') };

export const RELEASE_1_2 = { backup: fileOf('1.2.0/backup.jsonl'), ...read('1.2.0/ids.json') };

export const RELEASE_1_3 = { backup: fileOf('1.3.0/backup.jsonl'), ...read('1.3.0/ids.json') };

/** A release's servers with every feature in every phase, and what Discord held of them. */
const everyPhaseOf = (release) => ({
  backup: fileOf(`${release}/every-phase.jsonl`),
  tables: read(`${release}/tables.json`),
  ...read(`${release}/every-phase.json`),
});

export const EVERY_PHASE_1_1 = everyPhaseOf('1.1.0');

export const EVERY_PHASE_1_2 = { ...everyPhaseOf('1.2.0'), file: fileOf('1.2.0/every-phase.sqlite.gz') };

const bytesOf = (file) => (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file));

export const entriesIn = (file) =>
  String(bytesOf(file))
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

/** The ways to put a fixture's data in a database. */
export const LOADS = {
  'in place': (url, { backup, tables }) => writeAsReleased(url, entriesIn(backup), tables),
  'by a restore': (url, { backup }) => restore(url, backup),
  'from its file'(url, { file }) {
    mkdirSync(dirname(pathOf(url)), { recursive: true });
    writeFileSync(pathOf(url), bytesOf(file));
  },
};

/**
 * A fixture's data, and Discord as it was when the fixture was made: the same servers, channels, roles, people and
 * cards. The people are members of the first server. The bot has yet to be started.
 */
export async function remade(fixture, how, database = 'sqlite') {
  // A moment later, so that no new id is one of the fixture's.
  const at = new Date(Date.parse(fixture.takenAt) + 1).toISOString();
  const scene = await server({ database, at, started: false });
  const { state } = scene.discord;
  // A database starts only for the application that it belongs to.
  const [, meta] = entriesIn(fixture.backup).find(([key]) => key === 'meta:bot');
  state.bot.id = meta.application ?? state.bot.id;
  const [channels, roles, people] = [{}, {}, {}];
  const servers = fixture.servers.filter(({ hasBot = true }) => hasBot);
  const [place] = servers.map((known) => {
    const made = scene.another(known.name ?? 'Released', known.id);
    for (const [name, id] of Object.entries(known.channels ?? {})) {
      channels[name] = Object.assign(made.channel(name), { id });
      state.channels.set(id, channels[name]);
    }
    for (const [name, id] of Object.entries(known.roles ?? {}))
      roles[name] = Object.assign(scene.discord.addRole(made.guild, name, 5), { id });
    return made;
  });
  for (const [name, id] of Object.entries(fixture.people)) {
    const held = (servers[0].holders?.[name] ?? []).map((role) => ({ id: role }));
    people[name] = name === 'boss' ? place.admin({ id, name }) : place.member({ id, name }, ...held);
  }
  const cards = fixture.cards ?? [];
  for (const { id, channel, content } of cards)
    state.messages.set(id, { ...blankMessage(state, channels[channel], null), id, content: content || '…' });
  await LOADS[how](scene.url, fixture);
  return {
    scene,
    place,
    channels,
    roles,
    people,
    said: (name) => place.said(channels[name]),
    /** The first of the fixture's cards in that channel. */
    oldCard: (name) => state.messages.get(cards.find(({ channel }) => channel === name).id),
  };
}
