import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { BUILT_PROGRAM } from '../../scripts/lib/processes.ts';
import { records, tempFolder } from '../support/databases.ts';
import { hosted, runProgram } from '../support/program.ts';

const hasScript = spawnSync('script', ['--version']).status === 0;

/** Runs the program on a real terminal, through util-linux's `script`. */
function onTerminal({ expect, onTestFinished }, args, cwd, env) {
  const command = `exec "${process.execPath}" "${BUILT_PROGRAM}" ${args}`;
  const child = spawn('script', ['-qec', command, '/dev/null'], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let screen = '';
  let read = 0;
  child.stdout.on('data', (text) => {
    screen += text;
  });
  return {
    screen: () => screen,
    exited: once(child, 'close').then(([code]) => code),
    async answers(prompt, keys) {
      await expect.poll(() => screen.slice(read)).toContain(prompt);
      read = screen.length;
      child.stdin.write(keys);
    },
  };
}

describe.concurrent('guess-bot play', () => {
  test('takes piped guesses, and keeps the game, streak and high score between runs', async ({
    expect,
    onTestFinished,
  }) => {
    const cwd = tempFolder(onTestFinished);
    const play = (flags, input) => runProgram(['play', ...flags.split(' ')], { cwd, input });
    const everyNumber = Array.from({ length: 100 }, (_, index) => `${(index % 10) + 1}\r\n`).join('');
    const first = await play('--max 10 --lives 8', 'test\n50\n');
    expect(first.code).toBe(0);
    expect(first.output).toMatch(
      /Welcome.*\(8 lives left\).*whole number between 1 and 10.*out of range.*is saved/s,
    );
    const database = `sqlite://${cwd}/${process.platform === 'darwin' ? 'Library/Application Support' : '.local/share'}/guess-bot/terminal.sqlite`;
    const [{ solo }] = await records(database, 'seat');
    expect((await play('', `${solo.secret}\n`)).output).toMatch(
      /Carrying on.*in 1 guess.*your streak: 1.*High score: 32/s,
    );
    expect((await play('--min -1 --max 10 --lives 0', `-1\n0\n${everyNumber}`)).output).toMatch(
      /is correct.*your streak: 1.*High score: 32/s,
    );
    expect((await play('--difficulty liar', 'Exit\n')).output).toMatch(
      /12 lives left.*may be a lie.*the number was \d+/s,
    );
    expect(await play('--lives many')).toEqual({
      code: 78,
      output: expect.stringContaining('lives must be a whole number'),
    });
  });

  test.skipIf(!hasScript)(
    'on a terminal asks for what no flag gave, and leaves on Ctrl-D',
    async (context) => {
      const terminal = onTerminal(context, 'play --min 5', tempFolder(context.onTestFinished));
      await terminal.answers('Highest number [20]', 'lots\r');
      await terminal.answers('Highest number [20]', '104\r');
      await terminal.answers('unlimited [7]', '\r');
      await terminal.answers('(7 lives left) Your guess', '\x04');
      context.expect(await terminal.exited).toBe(0);
      context.expect(terminal.screen()).toMatch(/between 5 and 104.*is saved/s);
    },
  );
});

describe.concurrent('the first start', () => {
  test('each fault ends in one sentence that says what to do', async ({ expect, onTestFinished }) => {
    const cwd = tempFolder(onTestFinished);
    writeFileSync(join(cwd, 'file'), '');
    for (const [env, sentence] of [
      [{ DISCORD_TOKEN: ' ' }, /set DISCORD_TOKEN.*sandbox/],
      [{ DISCORD_TOKEN: 'abc' }, /^Cannot reach Discord.*check your network/],
      [
        { DISCORD_TOKEN: 'abc', DATABASE_URL: 'sqlite://file/guess.sqlite' },
        /^Cannot write the database.*writable/,
      ],
      [
        { DISCORD_TOKEN: 'abc', DATABASE_URL: 'postgres://me:hunter2@127.0.0.1:9/db' },
        /^Cannot use PostgreSQL at 127.0.0.1:9\/db/,
      ],
    ]) {
      const { code, output } = await runProgram([], { cwd, env });
      expect([code > 0, output.trim().split('\n')]).toEqual([true, [expect.stringMatching(sentence)]]);
      expect(output).not.toContain('hunter2');
    }
  });

  test('.env works as people save it', async (context) => {
    const scene = await hosted(context);
    const text = `\ufeffDISCORD_TOKEN = "Bot ${scene.discord.state.token}" \r\n\r\nSHARDS=\r\nDISCORD_GUILD_ID='${scene.guild.id}' # mine\r\n`;
    writeFileSync(join(scene.folder, '.env'), text);
    await scene.start({ DISCORD_TOKEN: '' });
    context.expect(scene.discord.state.commands.get(scene.guild.id)).toHaveLength(3);
  });

  test.skipIf(!hasScript)('on a terminal takes the token hidden, checks it and saves it', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    const [file, { token }] = [join(scene.folder, '.env'), scene.discord.state];
    writeFileSync(file, 'DISCORD_TOKEN=\nLOG_LEVEL=warn\n');
    const terminal = onTerminal(context, '', scene.folder, { DISCORD_API_URL: scene.discord.apiUrl });
    await terminal.answers('Token:', `Bot ${token}\r`);
    await terminal.answers('oauth2/authorize', '\x03');
    expect(await terminal.exited).toBe(0);
    expect(terminal.screen()).not.toContain(token);
    expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual([
      `DISCORD_TOKEN=${token}\nLOG_LEVEL=warn\n`,
      0o600,
    ]);
  });
});

test.concurrent('the sandbox plays commands, buttons, forms, people, channels and time from a pipe', async ({
  expect,
  onTestFinished,
}) => {
  const input = `/guess start min:1 max:50\n/guess n 99\npress Guess\nexit\n/guess 42\npress Nothing
    as bob\nin #games\n/tournament start max:2 rounds:1\nskip 30s\nsay 1\nsay 2\nin dm\n/guess leaderboard\n`;
  const { code, output } = await runProgram(['sandbox'], { cwd: tempFolder(onTestFinished), input });
  expect(code).toBe(0);
  expect(output).toMatch(
    /between 1 and 50.*only ada can see.*out of range.*the number was.*Choose a subcommand.*no \[Nothing\] button/s,
  );
  expect(output).toMatch(/in #games\n.*round 1 of 1. Go.*bob is the champion.*only in a server/s);
});
