import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { describe, test } from 'vitest';
import { DATABASES, dump, lacks, pathOf, records, sql } from '../support/databases.ts';
import { hasScript, hosted, onTerminal, wins } from '../support/program.ts';
import { forgets } from '../support/server.ts';

const lose = async (url) =>
  url.startsWith('sqlite') ? rmSync(dirname(pathOf(url)), { recursive: true }) : sql(url, 'DROP TABLE keyv');

const dailies = (scene) => scene.backups('-daily-').filter((file) => file.endsWith('.gz'));

async function nextDay({ expect }, scene) {
  await scene.bot.printed('daily backup was made');
  await expect.poll(() => records(scene.url, 'meta')).toMatchObject([{ lastBackup: expect.any(String) }]);
  const before = dailies(scene).at(-1);
  await scene.skip('24h');
  await expect.poll(() => dailies(scene).at(-1)).not.toBe(before);
  return dailies(scene).at(-1);
}

describe.concurrent.each(DATABASES)('on %s', (database) => {
  const it = test.skipIf(lacks(database));

  it('a lost database stops the start, keeps the good backup, and comes back by the printed command', async (context) => {
    const { expect } = context;
    const scene = await hosted(context, database);
    const [ada, bob] = ['ada', 'bob'].map((name) => scene.member(name));
    await scene.start();
    await Promise.all([wins(ada), wins(bob)]);
    await ada.says('/guess start max:1000 lives:9');
    const daily = await nextDay(context, scene);
    expect(statSync(daily).mode & 0o777).toBe(0o600);
    expect(String(gunzipSync(readFileSync(daily)))).toContain(bob.id);
    await scene.run(['backup', 'guess.backup']);
    const good = readFileSync(join(scene.folder, 'guess.backup'), 'utf8');
    await forgets(bob);
    await scene.bot.stop();
    await lose(scene.url);

    const [doctor, first] = await Promise.all([scene.run(['doctor']), scene.run([])]);
    expect(doctor.output).toContain('FAIL  Database: This bot has run before');
    expect(first).toEqual({ code: 78, output: expect.stringContaining('ALLOW_EMPTY_DATABASE=true') });
    expect(await scene.run([])).toEqual(first);
    expect((await scene.run(['backup', 'guess.backup'])).code).toBe(78);
    expect(readFileSync(join(scene.folder, 'guess.backup'), 'utf8')).toBe(good);

    const [command] = /node .* restore .*/.exec(first.output);
    expect(command).toContain(daily);
    expect(first.output).toContain('has 2 players');
    const env = { PATH: process.env.PATH, HOME: scene.folder, ...scene.env };
    expect((await promisify(execFile)('sh', ['-c', command], { env })).stdout).toContain('Left out 1 player');
    expect(await dump(scene.url)).not.toContain(bob.id);
    expect(scene.backups().join()).not.toContain(bob.id);
    expect((await scene.start()).output()).toMatch(
      /guess-bot 1.* with 1 server and 1 player.*last backup is from/s,
    );
    expect(await ada.says('/guess status')).toContain('9 lives left');
  });

  it("another application's token changes nothing, until the data is handed over", async (context) => {
    const { expect } = context;
    const [owner, other] = [await hosted(context, database), await hosted(context)];
    other.discord.state.bot.id = '123456789012345678';
    await owner.start();
    await wins(owner.member('ada'));
    await owner.bot.stop();
    const before = await dump(owner.url);
    const same = { DATABASE_URL: owner.url };
    const [doctor, start] = await Promise.all([other.run(['doctor'], same), other.run([], same)]);
    expect(doctor.output).toContain('FAIL  Database: This database belongs');
    expect(start).toEqual({ code: 78, output: expect.stringMatching(/nothing was changed.* hand-over\n$/) });
    expect([await dump(owner.url), other.discord.state.logins]).toEqual([before, 0]);
    expect((await other.run(['hand-over'], same)).code).toBe(0);
    await other.start(same);
    expect(await records(owner.url, 'player')).toMatchObject([{ wins: 1 }]);
  });
});

/** Runs the commands that a message has printed. */
async function follow(scene, output, more) {
  const env = { PATH: process.env.PATH, HOME: scene.folder, ...scene.env, ...more };
  for (const command of output.match(/^ {2}node .*/gm))
    await promisify(execFile)('sh', ['-c', command], { env, cwd: scene.folder });
}

describe.concurrent('the program', () => {
  test('saves the last move when its file is deleted under it, and says how to get it back', async (context) => {
    const scene = await hosted(context);
    const ada = scene.member('ada');
    const bot = await scene.start();
    await ada.says('/guess start max:1000000 lives:9');
    await lose(scene.url);
    await ada.guesses(1);
    context.expect(await bot.exited).toBe(78);
    await follow(scene, bot.output());
    await scene.start();
    context.expect(await ada.says('/guess status')).toContain('8 lives left');
  });

  test.skipIf(lacks('postgres'))('says how to move the default file to a new PostgreSQL', async (context) => {
    const scene = await hosted(context, 'postgres');
    const ada = scene.member('ada');
    await scene.start({ DATABASE_URL: '' });
    await ada.says('/guess start max:1000000 lives:9');
    await ada.guesses(1);
    await scene.bot.stop();
    await follow(scene, (await scene.run([])).output);
    await scene.start();
    context.expect(await ada.says('/guess status')).toContain('8 lives left');
  });

  test('backs up its first player within the hour, and notices a backup that has gone', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    await (await scene.start()).printed('daily backup was made');
    await wins(scene.member('ada'));
    await scene.skip('59m');
    await expect.poll(() => dailies(scene).map((file) => file.includes('-empty'))).toEqual([true, false]);
    await expect.poll(() => dump(scene.url)).toContain('-2.backup');
    rmSync(scene.env.BACKUP_DIR, { recursive: true });
    expect((await scene.run(['doctor'])).output).toContain('FAIL  Backups: The last backup');
    await scene.skip('1h');
    await scene.bot.printed('is no longer in');
    await expect.poll(() => dailies(scene)).toHaveLength(1);
  });

  test('keeps someone forgotten for as long as a backup may hold them', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    const [ada, bob] = ['ada', 'bob'].map((name) => scene.member(name));
    await scene.start();
    await Promise.all([wins(ada), wins(bob)]);
    const old = await nextDay(context, scene);
    await forgets(bob);
    await scene.bot.stop();
    scene.jump('35d');
    await (await scene.start()).printed('daily backup was made');
    await scene.bot.stop();
    // Release 1.2.0 finds a marker by this name, when an operator goes back to it.
    expect(scene.backups('forgotten')).toEqual([expect.stringMatching(/forgotten-\w{12}-\d+-\w{64}$/)]);
    expect((await scene.run(['restore', old, '--force'])).output).toContain('Left out 1 player');
    writeFileSync(pathOf(scene.url), 'not a database'.repeat(100));
    expect((await scene.run(['doctor'])).output).toContain(old);
  });

  test('keeps someone forgotten when its folder is carried to another computer', async (context) => {
    const [scene, other] = [await hosted(context), await hosted(context)];
    const [ada, bob] = ['ada', 'bob'].map((name) => scene.member(name));
    await scene.start();
    await Promise.all([wins(ada), wins(bob)]);
    const daily = await nextDay(context, scene);
    await forgets(bob);
    await scene.bot.stop();
    cpSync(scene.env.BACKUP_DIR, join(other.folder, 'carried'), { recursive: true });
    const { output } = await other.run(['restore', join('carried', basename(daily))]);
    context.expect(output).toContain('Left out 1 player');
    context.expect(await records(other.url, 'player')).toMatchObject([{ name: 'ada' }]);
  });

  test('starts afresh when told to, keeps the old backup, and then asks for the setting to go', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    await scene.start();
    await scene.run(['backup', 'guess.backup']);
    await scene.bot.stop();
    await lose(scene.url);
    const allowed = { ALLOW_EMPTY_DATABASE: 'true' };
    expect((await scene.start(allowed)).output()).not.toContain('ALLOW_EMPTY');
    expect((await scene.run(['backup', 'guess.backup'])).output).toContain("another database's backup");
    await scene.bot.stop();
    expect((await scene.start(allowed)).output()).toContain('remove ALLOW_EMPTY_DATABASE');
  });

  test.skipIf(!hasScript)(
    'on a terminal asks whether to start afresh, and Enter is a no',
    async (context) => {
      const scene = await hosted(context);
      await (await scene.start()).stop();
      await lose(scene.url);
      const declined = onTerminal(context, '', scene.folder, scene.env);
      await declined.answers('[y/N]', '\r');
      context.expect([await declined.exited, existsSync(pathOf(scene.url))]).toEqual([78, false]);
      const agreed = onTerminal(context, '', scene.folder, scene.env);
      await agreed.answers('[y/N]', 'y\r');
      await agreed.answers('is ready', '\x03');
      context.expect(await agreed.exited).toBe(0);
    },
  );

  test("keeps its backups in the user's data folder, which cleaning the checkout leaves", async (context) => {
    const scene = await hosted(context);
    const data = join(scene.folder, 'elsewhere');
    const bot = await scene.start({ BACKUP_DIR: '', XDG_DATA_HOME: data });
    await bot.printed('daily backup was made');
    const home = process.platform === 'darwin' ? join(scene.folder, 'Library/Application Support') : data;
    context.expect(bot.output()).toContain(`"file":"${home}/guess-bot/backups/guess-`);
  });

  test('plays on when a backup fails, which the doctor notes, though it tries the folder afresh', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    writeFileSync(scene.env.BACKUP_DIR, 'in the way');
    await (await scene.start()).printed('the daily backup failed');
    expect(await wins(scene.member('ada'))).toContain('is correct');
    rmSync(scene.env.BACKUP_DIR);
    mkdirSync(scene.env.BACKUP_DIR);
    expect((await scene.run(['doctor'])).output).toMatch(
      /ok {4}Backups.*\nnote {2}The latest daily backup failed/,
    );
    await scene.skip('1h');
    await expect.poll(() => records(scene.url, 'meta')).toMatchObject([{ backupProblem: null }]);
    expect(dailies(scene)).toHaveLength(1);
  });
});
