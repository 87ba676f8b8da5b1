import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { backUp } from '../../src/store/backup/manual.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { decode, FORMAT_VERSION } from '../../src/store/codec.ts';
import { openStore } from '../../src/store/store.ts';
import {
  DATABASES,
  dump,
  dumpOfPlay,
  lacks,
  newDatabase,
  records,
  sql,
  storedIn,
  tempFolder,
} from '../support/databases.ts';
import {
  crowdOf,
  EVERY_PHASE_1_1,
  EVERY_PHASE_1_2,
  entriesIn,
  LOADS,
  RELEASED,
  writeAsReleased,
} from '../support/released.ts';
import { open } from '../support/store.ts';

const ENTRIES = entriesIn(RELEASED.backup);
const byKey = (entries) => Object.fromEntries(entries);
const quietly = () => {};

async function released(kind, entries) {
  const url = await newDatabase(kind);
  await writeAsReleased(url, entries);
  return url;
}

const migrate = (url, onMigration, more) =>
  openStore(url, { shards: 'auto', onMigration, ...more }).then((store) => store.close());

/** Every record as the bot reads it, without the one that tells one database from another. */
async function readAll(url) {
  const entries = Object.entries(await storedIn(url)).filter(([key]) => key !== 'meta:bot');
  return byKey(entries.map(([key, stored]) => [key, decode(key, stored)]));
}

const INDEXES = {
  sqlite: `SELECT sql FROM sqlite_master WHERE type = 'index' ORDER BY name`,
  postgres: `SELECT indexdef FROM pg_indexes WHERE tablename = 'keyv' ORDER BY indexname`,
};
const indexesOf = (kind, url) => sql(url, INDEXES[kind]);

describe.each(DATABASES)('format 1 on %s', (kind) => {
  const it = test.skipIf(lacks(kind));

  it('becomes the same in place as by a restore, with every score, game and entry as it was', async () => {
    const url = await released(kind);
    await migrate(url);
    const restored = await newDatabase(kind);
    await restore(restored, RELEASED.backup);
    const now = await readAll(url);
    expect(now).toEqual(await readAll(restored));
    const versions = Object.values(await storedIn(restored)).map(({ v }) => v);
    expect(new Set(versions)).toEqual(new Set([FORMAT_VERSION]));
    const renamed = JSON.parse(JSON.stringify(ENTRIES).replaceAll('"setup":', '"settings":'));
    for (const [key, { v, focus, hosting, brokeServerStreakOn, ...old }] of renamed) {
      if (/^(player|past|entrant|seat|server|channel):/.test(key))
        expect(now[key.replace(/^channel/, 'latest')]).toMatchObject(old);
    }
    await expect(sql(url, 'DROP INDEX keyv_due')).rejects.toThrow(/keyv_due/);
  });

  it('loses nothing when the upgrade stops at any step, and is refused by the old release once begun', async () => {
    const entries = [...ENTRIES, ...crowdOf(ENTRIES, 1000)];
    const whole = await released(kind, entries);
    const fresh = await newDatabase(kind);
    await migrate(fresh);
    const steps = [];
    const withBackups = () => ({ backups: { path: tempFolder(), now: Date.now } });
    await migrate(whole, (event) => steps.push(event), withBackups());
    expect(steps.filter(({ step }) => step === 'upgrading').length).toBeGreaterThan(1);
    for (const [stopAt, { step }] of steps.entries()) {
      const url = await released(kind, entries);
      const options = withBackups();
      let count = 0;
      await expect(
        migrate(url, () => count++ === stopAt && Promise.reject(new Error('stop')), options),
      ).rejects.toThrow();
      if (step === 'upgrading' || step === 'indexing')
        expect(await records(url, 'meta')).toMatchObject([{ v: FORMAT_VERSION, format: 1 }]);
      await migrate(url, quietly, options);
      expect(await dumpOfPlay(url)).toBe(await dumpOfPlay(whole));
      expect(await indexesOf(kind, url)).toEqual(await indexesOf(kind, fresh));
      const copy = join(options.backups.path, readdirSync(options.backups.path).sort().at(-1));
      expect(byKey(entriesIn(copy))).toMatchObject(byKey(entries));
    }
  });

  it('leaves a damaged record as it is, names it, and upgrades the rest', async () => {
    const url = await released(kind, [...ENTRIES, ['tournament:1:2', { v: 1, secret: 4 }]]);
    const steps = [];
    await migrate(url, (event) => steps.push(event));
    expect(steps.at(-1)).toEqual({ step: 'finished', format: FORMAT_VERSION, damaged: ['tournament:1:2'] });
    expect(await records(url, 'tournament')).toContainEqual({ v: 1, secret: 4 });
  });

  it('is backed up as it is, without being upgraded', async () => {
    const url = await released(kind);
    const before = await dump(url);
    const file = join(tempFolder(), 'backup');
    await backUp(url, file);
    expect(byKey(entriesIn(file))).toEqual(byKey(ENTRIES));
    expect(await dump(url)).toBe(before);
  });
});

describe.each(DATABASES)('on %s', (kind) => {
  const it = test.skipIf(lacks(kind));

  async function loaded(fixture, how = 'in place') {
    const url = await newDatabase(kind);
    await LOADS[how](url, fixture);
    return url;
  }

  it('format 3 is backed up, has no record rewritten but meta, and reads the same as by a restore', async () => {
    const url = await loaded(EVERY_PHASE_1_2, kind === 'sqlite' ? 'from its file' : 'in place');
    const [before, stored] = [await dumpOfPlay(url), await storedIn(url)];
    const events = [];
    await migrate(url, (event) => events.push(event), { backups: { path: tempFolder(), now: Date.now } });
    expect([...new Set(events.map(({ step }) => step))]).toEqual(['backing-up', 'backed-up', 'finished']);
    expect(await dumpOfPlay(url)).toBe(before);
    expect(await records(url, 'meta')).toMatchObject([
      { ...stored['meta:bot'], format: FORMAT_VERSION, v: FORMAT_VERSION },
    ]);
    const { file } = events.find(({ step }) => step === 'backed-up');
    expect(file).toMatch(/\.gz$/);
    expect(byKey(entriesIn(file))).toEqual(stored);
    expect(await readAll(url)).toEqual(await readAll(await loaded({ backup: file }, 'by a restore')));
  });

  it.for([
    [1, RELEASED],
    [2, EVERY_PHASE_1_1],
    [3, EVERY_PHASE_1_2],
  ])('from format %i, boards are right over old and new records', async ([format, fixture]) => {
    const url = await loaded(fixture);
    const store = await open(url);
    const all = entriesIn(fixture.backup).filter(
      ([key, { blocked }]) => key.startsWith('player:') && !blocked,
    );
    const players = all.filter(([, { place }]) => place === all[0][1].place);
    const [[key, last]] = players.sort(([, one], [, other]) => one.points - other.points);
    // The last player goes to second, between two records that have not changed.
    const changes = { points: players.at(-1)[1].points - 1, wins: 50, bestStreak: 40, titles: 30 };
    await store.transact([key], async (tx) => tx.put(key, { ...(await tx.get(key)), ...changes }));
    Object.assign(last, changes);
    // A player of format 1 or 2 is rewritten at the start, since indexed fields have changed.
    const versions = (await records(url, 'player')).map(({ v }) => v);
    expect(new Set(versions)).toEqual(new Set(format === 3 ? [3, FORMAT_VERSION] : [FORMAT_VERSION]));
    const boards = { points: 'points', wins: 'wins', streak: 'bestStreak', titles: 'titles' };
    for (const [board, field] of Object.entries(boards)) {
      const listed = players.map(([, player]) => [player.name, player[field]]).filter(([, score]) => score);
      const top = await store.top(board, [last.place], 0, 100);
      expect(new Set(top.map(({ record }) => [record.name, record[field]]))).toEqual(new Set(listed));
      expect(top.map(({ score }) => score)).toEqual(listed.map(([, score]) => score).sort((a, b) => b - a));
      expect(await store.countBetter(board, [last.place], last[field])).toBe(board === 'points' ? 1 : 0);
    }
  });

  it.for([
    ['a damaged record of format 1', { v: 1, secret: 4 }, 'is damaged'],
    ['a damaged record of format 3', { v: 3, solo: { setup: 4 } }, 'is damaged'],
    ['a record of a newer format', { v: FORMAT_VERSION + 1 }, 'newer format'],
  ])('%s is left by the upgrade, and is never overwritten', async ([, record, why]) => {
    const [url, key] = [await newDatabase(kind), 'seat:1@2'];
    const entries = entriesIn(EVERY_PHASE_1_2.backup);
    await writeAsReleased(url, [...entries, [key, record]], EVERY_PHASE_1_2.tables);
    const store = await open(url);
    const sound = await store.read(entries.find(([other]) => other.startsWith('seat:'))[0]);
    const change = store.transact([key], async (tx) => tx.put(key, (await tx.get(key)) ?? sound));
    await expect(change).rejects.toThrow(why);
    expect((await storedIn(url))[key]).toEqual(record);
  });
});
