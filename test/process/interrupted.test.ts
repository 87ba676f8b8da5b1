import { existsSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_PROGRAM, runNode } from '../../scripts/lib/processes.ts';
import { newPlayer } from '../../src/rules/scoring.ts';
import { backUp } from '../../src/store/backup/manual.ts';
import { FORMAT_VERSION } from '../../src/store/codec.ts';
import { keys } from '../../src/store/keys.ts';
import { newDatabase, records, tempFolder } from '../support/databases.ts';
import { runProgram } from '../support/program.ts';
import { crowdOf, entriesIn, RELEASED, writeAsReleased } from '../support/released.ts';
import { open } from '../support/store.ts';

test('Ctrl-C during a backup leaves no file, and the next backup removes what a kill left', async () => {
  const url = await newDatabase();
  const folder = tempFolder();
  await (await open(url)).transact([], async (tx) => {
    for (let user = 0; user < 10_000; user++) tx.put(keys.player('1', `${user}`), newPlayer('1', `${user}`));
  });
  for (const [signal, left] of [
    ['SIGINT', 0],
    ['SIGKILL', 1],
  ]) {
    const backup = runNode([BUILT_PROGRAM, 'backup', 'saved'], folder, { DATABASE_URL: url });
    const watcher = watch(folder).once('change', () => backup.stop(signal));
    await backup.exited;
    watcher.close();
    expect(readdirSync(folder)).toHaveLength(left);
  }
  await backUp(url, join(folder, 'saved'));
  expect(readdirSync(folder)).toEqual(['saved']);
});

test("the terminal game's file is backed up and upgraded, through a SIGKILL, and its game carries on", async () => {
  const cwd = tempFolder();
  const data = process.platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  const url = `sqlite://${cwd}/${data}/guess-bot/terminal.sqlite`;
  const entries = entriesIn(RELEASED.backup);
  const [, session] = entries.find(([key, { solo }]) => key.startsWith('seat:') && solo);
  await writeAsReleased(url, [entries.at(-1), ['seat:dm@terminal', session], ...crowdOf(entries, 5000)]);
  const killed = runNode([BUILT_PROGRAM, 'play'], cwd);
  await killed.printed('Upgrading the stored data');
  await killed.stop('SIGKILL');
  expect(existsSync(/saved in (.*before-upgrade.*\.backup\.gz),/.exec(killed.output())[1])).toBe(true);
  expect((await runProgram(['play'], { cwd, input: '8\n' })).output).toMatch(/Carrying on.*in 2 guesses/s);
  expect((await records(url, 'player')).filter(({ v }) => v === FORMAT_VERSION)).toHaveLength(5001);
});
