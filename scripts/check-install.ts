// npm run check-install [-- SOURCE]: installs the package in an empty folder, from `npm pack`'s tarball or
// from a source such as a git URL, and runs each of its jobs there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startLoopback } from '../src/sandbox/loopback/index.ts';
import { runNode } from './lib/processes.ts';

const folder = mkdtempSync(join(tmpdir(), 'guess-bot-install-'));
const program = join(folder, 'node_modules', '.bin', 'guess-bot');

function pack(): string {
  const printed = execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], {
    encoding: 'utf8',
  });
  return join(folder, printed.trim().split('\n').at(-1) ?? '');
}

function run(job: string, input: string): string {
  const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder };
  return execFileSync(program, [job], { cwd: folder, env, input, encoding: 'utf8' });
}

async function playOnDiscord(): Promise<string | undefined> {
  const discord = await startLoopback();
  const channel = discord.addChannel(discord.addGuild('Installed'), 'general');
  const bot = runNode([program], folder, {
    DISCORD_TOKEN: discord.state.token,
    DISCORD_API_URL: discord.apiUrl,
  });
  await bot.printed('is ready');
  const { message } = await discord.command(
    { id: discord.state.newId(), name: 'ada' },
    channel,
    '/guess start',
  ).shown;
  assert.equal(await bot.stop(), 0);
  await discord.close();
  return message?.content;
}

try {
  // As docs/hosting.md tells an operator to.
  const manifest = { allowScripts: { sqlite3: true }, overrides: { 'node-gyp': '^12' } };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  execFileSync('npm', ['install', '--loglevel=error', process.argv[2] ?? pack()], {
    cwd: folder,
    stdio: 'inherit',
  });

  assert.match((await playOnDiscord()) ?? '', /between 1 and 20/);
  assert.match(run('play', 'exit\n'), /the number was \d+/);
  const sandbox = run('sandbox', '/guess start max:1000000 lives:1\n/guess n 1\npress Review\n');
  assert.equal(readFileSync(/📎 (\S+\.png)/.exec(sandbox)?.[1] ?? '').toString('latin1', 1, 4), 'PNG');
  console.log(
    `Installed on Node ${process.version}: the bot, the terminal game, the sandbox and a picture all work.`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
