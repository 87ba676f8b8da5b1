import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { backUp } from '../../src/store/backup/manual.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { FORMAT_VERSION } from '../../src/store/codec.ts';
import { openStore } from '../../src/store/store.ts';
import {
  DATABASES,
  dump,
  dumpOfPlay,
  lacks,
  newDatabase,
  records,
  sql,
  tempFolder,
} from '../support/databases.ts';
import { crowdOf, entriesIn, RELEASED, writeAsReleased } from '../support/released.ts';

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
    expect(await dumpOfPlay(url)).toBe(await dumpOfPlay(restored));
    const rows = await sql(url, 'SELECT key, value FROM keyv');
    const now = byKey(rows.map(({ key, value }) => [key, JSON.parse(value).value]));
    expect(new Set(Object.values(now).map(({ v }) => v))).toEqual(new Set([FORMAT_VERSION]));
    for (const [key, { v, focus, hosting, brokeServerStreakOn, ...old }] of ENTRIES) {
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
    const url = await released(kind, [...ENTRIES, ['seat:1@2', { v: 1, secret: 4 }]]);
    const steps = [];
    await migrate(url, (event) => steps.push(event));
    expect(steps.at(-1)).toEqual({ step: 'finished', format: FORMAT_VERSION, damaged: ['seat:1@2'] });
    expect(await records(url, 'seat')).toContainEqual({ v: 1, secret: 4 });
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
