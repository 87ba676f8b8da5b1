// npm run check-install [-- SOURCE]: installs the package in an empty folder, from `npm pack`'s tarball or
// from a source such as a git URL, and runs each of its jobs there. A tarball is also tried with no scripts.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openHarness } from '../src/sandbox/harness.ts';
import { launchChromium, startDemo } from './lib/browser.ts';
import { builtBot } from './lib/processes.ts';

const scratch = mkdtempSync(join(tmpdir(), 'guess-bot-install-'));

const npm = (folder: string, ...args: string[]): string =>
  execFileSync('npm', [...args, '--loglevel=error'], { cwd: folder, encoding: 'utf8' });

const programIn = (folder: string): string => join(folder, 'node_modules', '.bin', 'guess-bot');

function pack(): string {
  const printed = npm('.', 'pack', '--pack-destination', scratch);
  return join(scratch, printed.trim().split('\n').at(-1) ?? '');
}

function run(folder: string, job: string, input: string): string {
  const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder };
  return execFileSync(programIn(folder), [job], { cwd: folder, env, input, encoding: 'utf8' });
}

async function playOnDiscord(folder: string): Promise<string | undefined> {
  const harness = await openHarness();
  const { discord } = harness;
  const { member, channel } = harness.addServer('Installed');
  const general = channel('general');
  const bot = await builtBot(harness, { folder, program: programIn(folder) }).start();
  const { message } = await discord.command(member('ada'), general, '/guess start').shown;
  assert.equal(await bot.stop(), 0);
  await discord.close();
  return message?.content;
}

async function playInBrowser(folder: string): Promise<void> {
  const [demo, browser] = await Promise.all([startDemo(folder, '0', programIn(folder)), launchChromium()]);
  const page = await browser.newPage();
  await page.goto(demo.address);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByText('5 lives left').waitFor();
  await browser.close();
  assert.equal(await demo.stop(), 0);
}

/** Two copies of SQLite in one process would undo each other's locks on a file. */
function checkPackages(folder: string): void {
  const packages = npm(folder, 'ls', '--all', '--parseable').trim().split('\n');
  const drivers = packages.filter((path) => path.endsWith('sqlite3'));
  assert.equal(drivers.length, 1, `There must be one copy of SQLite, but there are: ${drivers.join(', ')}`);
  assert.ok(!readdirSync(drivers[0] ?? '').includes('build'), 'SQLite was compiled.');
}

/** They are read only when someone needs one, so a missing file would not show at the start. */
function checkTranslations(folder: string): void {
  const jsonIn = (path: string): string[] => readdirSync(path).filter((name) => name.endsWith('.json'));
  assert.deepEqual(jsonIn(join(folder, 'node_modules/guess-bot/dist/locales')), jsonIn('src/views/locales'));
}

async function checkInstall(source: string, flags: string[]): Promise<void> {
  const folder = mkdtempSync(join(scratch, 'bot-'));
  npm(folder, 'install', source, ...flags);
  checkPackages(folder);
  checkTranslations(folder);
  assert.match((await playOnDiscord(folder)) ?? '', /between 1 and 20/);
  assert.match(run(folder, 'play', 'exit\n'), /the number was \d+/);
  const sandbox = run(folder, 'sandbox', '/guess start max:1000000 lives:1\n/guess n 1\npress Review\n');
  assert.equal(readFileSync(/📎 (\S+\.png)/.exec(sandbox)?.[1] ?? '').toString('latin1', 1, 4), 'PNG');
  await playInBrowser(folder);
  const command = ['npm install', ...flags].join(' ');
  console.log(
    `After ${command} on Node ${process.version}, the bot, the terminal game and both sandboxes all work.`,
  );
}

try {
  const source = process.argv[2] ?? pack();
  await checkInstall(source, []);
  // A git URL has no build in it, so it needs this package's own `prepare` script.
  if (source.endsWith('.tgz')) await checkInstall(source, ['--ignore-scripts']);
} finally {
  rmSync(scratch, { recursive: true });
}
