import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { statsOf } from '../../src/engine/boards.ts';
import { guessInCurrentGame } from '../../src/engine/current-game.ts';
import { fairDice } from '../../src/engine/services.ts';
import { newPlayer } from '../../src/rules/scoring.ts';
import { backUp } from '../../src/store/backup/manual.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { keys } from '../../src/store/keys.ts';
import {
  DATABASES,
  dump,
  dumpOfPlay,
  lacks,
  newDatabase,
  pathOf,
  records,
  sql,
  tempFolder,
} from '../support/databases.ts';
import { entriesIn } from '../support/released.ts';
import { open } from '../support/store.ts';

/** Made by release 1.0.0. It must never be edited: every later release has to open it. */
const FIXTURE = fileURLToPath(new URL('../fixtures/backup-format-1.jsonl', import.meta.url));
async function restored(kind, file = FIXTURE) {
  const url = await newDatabase(kind);
  await restore(url, file);
  return url;
}

describe.each(DATABASES)('%s', (kind) => {
  const it = test.skipIf(lacks(kind));

  for (const other of DATABASES) {
    test.skipIf(lacks(kind) || lacks(other))(
      `a backup of format 1 restores whole, and goes on to ${other}`,
      async () => {
        const [first, second] = ['first', 'second'].map((name) => join(tempFolder(), name));
        await backUp(await restored(kind), first);
        await backUp(await restored(other, first), second);
        expect(entriesIn(second)).toEqual(entriesIn(first));
        expect(entriesIn(first).length).toBeGreaterThanOrEqual(entriesIn(FIXTURE).length);
        expect(statSync(second).mode & 0o777).toBe(0o600);
      },
    );
  }

  it('a restored game can be finished, and adds to the restored scores', async () => {
    const store = await open(await restored(kind));
    const services = {
      store,
      now: () => Date.parse('2027-03-11'),
      dice: fairDice,
      owns: () => true,
      playableSince: () => 0,
    };
    const { place, user } = entriesIn(FIXTURE).find(
      ([key, { name }]) => key.startsWith('player') && name === 'ada',
    )[1];
    const [channel] = (await store.read(keys.server(place))).channels;
    const outcome = await guessInCurrentGame(
      { services, place, actor: { id: '1', where: 'server', place, user, name: 'ada', channel } },
      8,
    );
    expect(outcome.progress).toMatchObject({ state: 'won', count: 2 });
    expect(await statsOf({ services, place }, user)).toMatchObject({
      rank: 1,
      player: { wins: 3, points: 286, titles: 1 },
    });
  });

  it('a backup is one moment, even while moves go on', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    const setAll = (points) =>
      store.transact([], async (tx) => {
        for (let user = 0; user < 900; user++)
          tx.put(keys.player('1', `${user}`), { ...newPlayer('1', `${user}`), points });
      });
    await setAll(1);
    const file = join(tempFolder(), 'backup');
    let changed = null;
    // The hook is awaited, so this commit falls between two chunks.
    await backUp(url, file, () => (changed ??= setAll(2)));
    const players = entriesIn(file).filter(([key]) => key.startsWith('player'));
    expect([players.length, new Set(players.map(([, { points }]) => points))]).toEqual([900, new Set([1])]);
    expect((await records(url, 'player'))[0].points).toBe(2);
  });

  it('restore overwrites only when told to, and then all or nothing', async () => {
    const url = await newDatabase(kind);
    const store = await open(url);
    await store.transact([], async (tx) => tx.put(keys.player('1', 'old'), newPlayer('1', 'old')));
    await store.close();
    const before = await dump(url);
    const [whole, file] = [readFileSync(FIXTURE, 'utf8'), join(tempFolder(), 'backup')];
    await expect(restore(url, FIXTURE)).rejects.toThrow(/already holds data.*--force/);
    await expect(restore(url, tempFolder(), { force: true })).rejects.toThrow(/not an ordinary file/);
    for (const [text, message] of [
      [whole.slice(0, whole.lastIndexOf('{"records"')), /incomplete/],
      [whole.slice(0, 2000), /incomplete/],
      [whole.replace('"ada"', '"eve"'), /damaged/],
      [whole.replaceAll('"v":1', '"v":99'), /newer format/],
      ['name,points\n', /not a guess-bot backup/],
      ['', /incomplete/],
    ]) {
      writeFileSync(file, text);
      await expect(restore(url, file, { force: true })).rejects.toThrow(message);
      expect(await dump(url)).toBe(before);
    }
    writeFileSync(file, whole.replaceAll('\n', '\r\n'));
    await restore(url, file, { force: true });
    expect(await dumpOfPlay(url)).toBe(await dumpOfPlay(await restored(kind)));
  });
});

test('a backup never replaces a file that is not one, and leaves nothing behind when it fails', async () => {
  const [url, folder] = [await restored('sqlite'), tempFolder()];
  await expect(backUp(url, pathOf(url))).rejects.toThrow(/not a backup/);
  await expect(backUp(url, join(folder, 'missing', 'backup'))).rejects.toThrow(/Cannot write/);
  await expect(
    backUp(url, join(folder, 'backup'), () => Promise.reject(new Error('halfway'))),
  ).rejects.toThrow('halfway');
  await expect(restore(url, join(folder, 'missing'), { force: true })).rejects.toThrow(/Cannot read/);
  expect(readdirSync(folder)).toEqual([]);
});

test('a damaged record is named and left out, and any name takes one line', async () => {
  const [url, file] = [await newDatabase(), join(tempFolder(), 'backup')];
  const player = { ...newPlayer('1', 'a'), name: 'a\u2028b\u2029c' };
  await (await open(url)).transact([], async (tx) => tx.put(keys.player('1', 'a'), player));
  await sql(url, 'INSERT INTO keyv VALUES ($1, $2)', ['seat:1@a', 'not JSON']);
  await expect(backUp(url, file)).rejects.toThrow('all but 1 damaged (seat:1@a)');
  expect(readFileSync(file, 'utf8')).not.toMatch(/[\u2028\u2029]/);
  expect(await records(await restored('sqlite', file), 'player')).toMatchObject([
    { ...player, name: 'a b c' },
  ]);
});
