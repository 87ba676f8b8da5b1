import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_PROGRAM, builtBot, runNode } from '../../scripts/lib/processes.ts';
import { parseDuration } from '../../src/rules/input/duration.ts';
import { newDatabase, tempFolder } from './databases.ts';
import { openDiscord } from './guild.ts';

/** These runs are too short to gain from optimising or from collecting garbage, which would be a third of what they cost. */
const NODE_FLAGS = ['--no-opt', '--liftoff-only', '--single-threaded-gc', '--min-semi-space-size=32'];
/** The discard port on loopback, so that no run can reach Discord by mistake. */
const NOWHERE = 'http://127.0.0.1:9/api';

/** Runs the built program to its end. */
export async function runProgram(args, { cwd, env, input = '' }) {
  const running = runNode([...NODE_FLAGS, BUILT_PROGRAM, ...args], cwd, { DISCORD_API_URL: NOWHERE, ...env });
  running.child.stdin.on('error', () => {}).end(input);
  return { code: await running.exited, output: running.output() };
}

export const hasScript = spawnSync('script', ['--version']).status === 0;

/** Runs the program on a real terminal, through util-linux's `script`. */
export function onTerminal({ expect, onTestFinished }, args, cwd, env) {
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

/** A loopback Discord, a database, and ways to run the built program on them. */
export async function hosted({ onTestFinished }, database = 'sqlite', realistic = false) {
  const folder = tempFolder(onTestFinished);
  const url = database.includes('://') ? database : await newDatabase(database, onTestFinished);
  const scene = await openDiscord(Date.now, onTestFinished, realistic);
  const program = builtBot(scene, {
    folder,
    flags: NODE_FLAGS,
    movesClock: true,
    env: { DATABASE_URL: url, BACKUP_DIR: join(folder, 'backups') },
  });
  const { env } = program;
  const all = [];
  onTestFinished(() => Promise.all(all.map((running) => running.stop('SIGKILL'))));

  function launch(more) {
    const running = program.launch(more);
    all.push(running);
    return running;
  }

  async function start(more) {
    const bot = launch(more);
    await bot.printed('tournament prizes');
    scene.bot = bot;
    return bot;
  }

  return Object.assign(scene, {
    url,
    folder,
    env,
    /** The files in BACKUP_DIR that have this in their names, oldest first. */
    backups: (part = '') =>
      (existsSync(env.BACKUP_DIR) ? readdirSync(env.BACKUP_DIR) : [])
        .filter((name) => name.includes(part))
        .sort()
        .map((name) => join(env.BACKUP_DIR, name)),
    launch,
    start,
    run: (args, more) => runProgram(args, { cwd: folder, env: { ...env, ...more } }),
    allOutput: () => all.map((running) => running.output()).join(''),
    /** Moves the clock for Discord, and for processes started from now on. */
    jump(duration) {
      scene.clock.skipped += parseDuration(duration);
    },
    /** As `jump`, and for the running bot too. */
    async skip(duration) {
      scene.jump(duration);
      await program.syncClock();
    },
    /** SIGKILL, then a start after this long. */
    async crash(downFor = '0s') {
      await scene.bot.stop('SIGKILL');
      scene.jump(downFor);
      return start();
    },
  });
}

/** Halves the range as a player would, until the number is found. */
export async function halve(member, min, max) {
  let low = min;
  let high = max;
  while (true) {
    const guess = Math.floor((low + high) / 2);
    const reply = await member.guesses(guess);
    if (reply.includes('too high')) high = guess - 1;
    else if (reply.includes('too low')) low = guess + 1;
    else return reply;
  }
}

export const wins = (member) => member.says('/guess start').then(() => halve(member, 1, 20));
