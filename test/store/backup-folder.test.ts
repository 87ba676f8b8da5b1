import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../src/rules/time.ts';
import { prune, saveBackup, sourceOf } from '../../src/store/backup/folder.ts';
import { backUp } from '../../src/store/backup/manual.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { openWithoutUpgrade } from '../../src/store/open.ts';
import { openStore } from '../../src/store/store.ts';
import { DATABASES, dump, lacks, newDatabase, pathOf, records, tempFolder } from '../support/databases.ts';
import { RELEASE_1_1, RELEASED, writeAsReleased } from '../support/released.ts';

async function restored(kind, file = RELEASED.backup) {
  const url = await newDatabase(kind);
  await restore(url, file);
  return url;
}

async function opened(url) {
  const { database, meta } = await openWithoutUpgrade(url, { shards: null });
  onTestFinished(database.close);
  return { database, identity: { id: meta.id, application: null } };
}

test("old copies are deleted, and nobody else's file is", async () => {
  let day = 0;
  const folder = { path: tempFolder(), now: () => Date.parse('2027-01-07') + day * DAY };
  const [own, other] = [await opened(await restored()), await opened(await restored())];
  const save = async ({ database, identity }, kind) =>
    basename((await saveBackup(folder, database, kind, { identity })).file);
  writeFileSync(join(folder.path, 'guess-notes.backup'), '');
  const strangers = ['guess-notes.backup', await save(other, 'daily'), await save(other, 'before-restore')];
  await save(own, 'before-upgrade');
  const made = [];
  for (day = 0; day <= 31; day++) {
    made.push(await save(own, 'daily'));
    await prune(folder, { id: own.identity.id, source: sourceOf(own.database) });
  }
  expect(readdirSync(folder.path).sort()).toEqual(
    [...strangers, made[7], made[14], made[21], ...made.slice(-8)].sort(),
  );
});

describe.each(DATABASES)('%s', (kind) => {
  const it = test.skipIf(lacks(kind));
  const unwritable = () => ({ path: join(RELEASED.backup, 'below-a-file'), now: Date.now });

  it('a forced restore first saves what is there, or does not happen', async () => {
    const url = await restored(kind, RELEASE_1_1.backup);
    const before = await dump(url);
    await expect(restore(url, RELEASED.backup, { force: true, backups: unwritable() })).rejects.toThrow(
      'Nothing was changed',
    );
    expect(await dump(url)).toBe(before);
    const saved = [];
    const backups = { path: tempFolder(), now: Date.now };
    await restore(url, RELEASED.backup, { force: true, backups, onSaved: (file) => saved.push(file) });
    expect(await dump(url)).not.toBe(before);
    await restore(url, saved[0], { force: true });
    expect(await dump(url)).toBe(before);
  });

  it('an upgrade does not go ahead without its copy', async () => {
    const url = await newDatabase(kind);
    await writeAsReleased(url);
    const before = await dump(url);
    await expect(openStore(url, { shards: 'auto', backups: unwritable() })).rejects.toThrow('BACKUP_DIR');
    expect(await dump(url)).toBe(before);
  });
});

test('a forced restore renames a file that cannot be read', async () => {
  const url = await newDatabase();
  mkdirSync(join(pathOf(url), '..'));
  writeFileSync(pathOf(url), 'not a database'.repeat(100));
  await expect(restore(url, RELEASED.backup)).rejects.toThrow('is damaged');
  const saved = [];
  await restore(url, RELEASED.backup, { force: true, onSaved: (file) => saved.push(file) });
  expect(readFileSync(saved[0], 'utf8')).toContain('not a database');
  expect(await records(url, 'player')).not.toEqual([]);
});

test('a gzipped backup restores, and one that was cut short does not', async () => {
  const file = join(tempFolder(), 'any-name');
  const zipped = gzipSync(readFileSync(RELEASED.backup));
  writeFileSync(file, zipped);
  expect(await records(await restored('sqlite', file), 'player')).toEqual(
    await records(await restored(), 'player'),
  );
  writeFileSync(file, zipped.subarray(0, -100));
  await expect(restored('sqlite', file)).rejects.toThrow('incomplete or damaged');
});

test.each(['-', '/dev/stdout', '/dev/null', '.'])('a backup to %s is refused at once', async (file) => {
  await expect(backUp(await restored(), file)).rejects.toThrow('ordinary file');
});

test('a backup from before databases had ids is renamed, and never replaced', async () => {
  const file = join(tempFolder(), 'guess.backup');
  writeFileSync(file, readFileSync(RELEASED.backup));
  const url = await restored();
  expect(readFileSync(await backUp(url, file))).toEqual(readFileSync(RELEASED.backup));
  expect(await backUp(url, file)).toBeNull();
});
