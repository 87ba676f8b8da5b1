import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GatewayIntentBits } from 'discord.js';
import { describe, test } from 'vitest';
import { records, tempFolder } from '../support/databases.ts';
import { hasScript, hosted, onTerminal, runProgram } from '../support/program.ts';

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
    context.expect(statSync(join(scene.folder, '.env')).mode & 0o777).toBe(0o600);
    context.expect(scene.discord.state.commands.get(scene.guild.id)).toHaveLength(5);
  });

  /** Pastes the token at a first start, with this in `.env`. */
  async function pasteToken(context, saved, mayReadChat) {
    const { discord, folder } = await hosted(context);
    const file = join(folder, '.env');
    discord.state.mayReadChat = mayReadChat;
    writeFileSync(file, saved);
    const terminal = onTerminal(context, '', folder, { DISCORD_API_URL: discord.apiUrl });
    await terminal.answers('Token:', `Bot ${discord.state.token}\r`);

    /** Stops the bot once it is ready, and tells whether it asked Discord for what is typed in chat. */
    async function ranWithTyping() {
      await terminal.answers('oauth2/authorize', '');
      const [intents] = discord.gateway.intents();
      await terminal.answers('', '\x03');
      context.expect(await terminal.exited).toBe(0);
      return (intents & GatewayIntentBits.MessageContent) !== 0;
    }
    return { terminal, file, state: discord.state, ranWithTyping };
  }

  test.skipIf(!hasScript)('on a terminal takes the token hidden, checks it and saves it', async (context) => {
    const { expect } = context;
    const saved = 'LOG_LEVEL=info\n';
    const { terminal, file, state, ranWithTyping } = await pasteToken(
      context,
      `DISCORD_TOKEN=\n${saved}`,
      true,
    );
    expect(await ranWithTyping()).toBe(true);
    expect(terminal.screen()).not.toContain(state.token);
    expect(terminal.screen()).toMatch(/\[\d\d:\d\d:\d\d] .*INFO.*ready/);
    expect(terminal.screen()).not.toContain('"level"');
    const [, manual] = /Closing this terminal stops the bot.*"Keep it running" in ([^\r]*)/s.exec(
      terminal.screen(),
    );
    expect(readFileSync(manual, 'utf8')).toContain('# Hosting');
    expect(readFileSync(file, 'utf8')).toBe(`DISCORD_TOKEN=${state.token}\n${saved}`);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test.skipIf(!hasScript)(
    'asks nothing more, and plays without typed guesses if the switch is off',
    async (context) => {
      const { terminal, ranWithTyping } = await pasteToken(context, '', false);
      context.expect(await ranWithTyping()).toBe(false);
      context.expect(terminal.screen()).toContain('typed guesses off');
    },
  );
});

test.concurrent.skipIf(!hasScript)(
  "on a terminal the sandbox opens on the welcome, and a button's label presses it",
  async (context) => {
    const terminal = onTerminal(context, 'sandbox', tempFolder(context.onTestFinished));
    await terminal.answers('ada in #general>', 'Play\r');
    await terminal.answers('5 lives left', 'quit\r');
    context.expect(await terminal.exited).toBe(0);
  },
);

test.concurrent('the sandbox plays a game channel, a schedule and a season, with roles and pins', async ({
  expect,
  onTestFinished,
}) => {
  const input = `/guess-admin season start length:week role:champion
    /tournament schedule "in 1 hour" ping:players format:closest duration:7d\nskip 2h\nas bob\n/guess n 5
    as ada\nin #numbers\n/guess-admin channel open max:2 role:finder\nsay 1\nsay 2\nas cy\nsay 1\nsay 2
    as ada\nin #later\n/tournament schedule "in 2 days" format:golf\nskip 40d\n`;
  const { output } = await runProgram(['sandbox'], { cwd: tempFolder(onTestFinished), input });
  expect(output).toMatch(
    /pins its message.*new tournament! @players.*ada loses the role @finder.*cy is given.*Congratulations, @bob/s,
  );
  expect(output).toMatch(/in #later\n.*new tournament/);
  expect(output).not.toMatch(/<[t@]|skipped/);
});

test.concurrent('the sandbox plays commands, buttons, forms, people, channels and time from a pipe', async ({
  expect,
  onTestFinished,
}) => {
  const input = `/guess start min:1 max:50\n99\nlanguage Elvish\nlanguage en-GB\npress Type a number\nexit\n/guess 42\npress Nothing
    as bob\nin #games\n/tournament start max:2 rounds:1\nskip 30s\nsay 1\nsay 2\nin dm\n/guess leaderboard\n`;
  const { code, output } = await runProgram(['sandbox'], { cwd: tempFolder(onTestFinished), input });
  expect(code).toBe(0);
  expect(output).toMatch(
    /between 1 and 50.*only ada can see.*99 is out of range.*Choose a language from: en.*speaks English to ada.*the number was.*Choose a subcommand.*no \[Nothing\] button/s,
  );
  expect(output).toMatch(/in #games\n.*Round 1 of 1. Go.*bob is the champion.*only in a server/s);
});
