import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, test } from 'vitest';
import { BUILT_PROGRAM, freePort, runNode } from '../../scripts/lib/processes.ts';
import { tempFolder } from '../support/databases.ts';
import { hosted, runProgram } from '../support/program.ts';

const hasSystemd = spawnSync('systemd-analyze', ['--version']).status === 0;

const statusOf = async (port, path) => (await fetch(`http://127.0.0.1:${port}${path}`)).status;

describe.concurrent('on a host', () => {
  test('PORT serves /healthz alone, beside HEALTH_PORT', async (context) => {
    const scene = await hosted(context);
    const [open, own] = await Promise.all([freePort(), freePort()]);
    const bot = await scene.start({ PORT: `"${open}"`, HEALTH_PORT: `${own}` });
    const statuses = [statusOf(open, '/healthz'), statusOf(open, '/metrics'), statusOf(own, '/metrics')];
    context.expect(await Promise.all(statuses)).toEqual([200, 404, 200]);
    context.expect(bot.output()).toContain(`/healthz is served on port ${open}`);
  });

  test('a PORT that is taken and a proxy are named, and stop nothing', async (context) => {
    const scene = await hosted(context);
    const { port } = new URL(scene.discord.apiUrl);
    const bot = await scene.start({ PORT: port, HTTPS_PROXY: `http://me:hunter2@127.0.0.1:${port}` });
    context.expect(bot.output()).toContain(`Cannot listen on PORT ${port} (EADDRINUSE)`);
    context.expect(bot.output()).toContain('HTTPS_PROXY is set, but guess-bot does not use a proxy');
    context.expect(bot.output()).not.toContain('hunter2');
  });

  test('an older Node is told which it needs, before anything else loads', async ({
    expect,
    onTestFinished,
  }) => {
    const pretence =
      "data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '18.20.4' })";
    const old = runNode(['--import', pretence, BUILT_PROGRAM], tempFolder(onTestFinished));
    expect([await old.exited, old.output()]).toEqual([
      78,
      expect.stringMatching(/^guess-bot needs Node 20.19 .*18.20.4/),
    ]);
  });

  /** The files as an upload leaves them: a build, newer source, and no build tools. */
  function upload({ onTestFinished }) {
    const folder = tempFolder(onTestFinished);
    const app = join(folder, 'app');
    for (const name of ['dist', 'package.json', 'tsup.config.ts', 'scripts/build-if-needed.mjs', 'bin'])
      cpSync(name, join(app, name), { recursive: true });
    for (const name of ['src', 'commands']) mkdirSync(join(app, name));
    utimesSync(join(app, 'dist/guess-bot.js'), 1, 1);
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
    return app;
  }

  test('an uploaded build starts by `node .`, and with no build the route is named', async (context) => {
    const app = upload(context);
    const prepare = () => runNode(['scripts/build-if-needed.mjs'], app, { npm_lifecycle_event: 'prepare' });
    context.expect(await prepare().exited).toBe(0);
    const bot = runNode(['.'], app, (await hosted(context)).env);
    await bot.printed('is ready');
    await bot.stop();
    rmSync(join(app, 'dist/guess-bot.js'));
    const unbuilt = prepare();
    context
      .expect([await unbuilt.exited, unbuilt.output()])
      .toEqual([1, context.expect.stringContaining('upload the folder `dist`')]);
  });

  test('the folder dist runs by itself, and names no development package', async (context) => {
    const app = tempFolder(context.onTestFinished);
    cpSync('dist', app, { recursive: true });
    symlinkSync(resolve('node_modules'), join(app, 'node_modules'));
    context
      .expect(JSON.parse(readFileSync(join(app, 'package.json'), 'utf8')))
      .not.toHaveProperty('devDependencies');
    const bot = runNode(['.'], app, (await hosted(context)).env);
    await bot.printed('is ready');
    await bot.stop();
  });

  test.for(['stalls', 'closes'])(
    "play goes on, and SIGTERM is obeyed, when the log's reader %s",
    async (fault, context) => {
      const scene = await hosted(context);
      const { child } = await scene.start({ LOG_LEVEL: 'debug' });
      if (fault === 'stalls') child.stderr.pause();
      else child.stderr.destroy();
      const ada = scene.member('ada');
      for (let burst = 0; burst < 160; burst++)
        await Promise.all(Array.from({ length: 25 }, () => ada.sends('/guess status').shown));
      child.kill();
      context.expect(await once(child, 'exit')).toEqual([0, null]);
      child.stderr.resume();
    },
  );

  test('SIGTERM to `npm start` stops the bot too', async (context) => {
    const scene = await hosted(context);
    const cwd = upload(context);
    const npm = spawn('npm', ['start'], {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd, npm_config_update_notifier: 'false', ...scene.env },
    });
    let output = '';
    for (const stream of [npm.stdout, npm.stderr])
      stream.on('data', (text) => {
        output += text;
      });
    await context.expect.poll(() => output).toContain('is ready');
    npm.kill('SIGTERM');
    // The output stays open until the bot, too, has ended.
    await once(npm, 'close');
    context.expect(output).toContain('stopping');
  });

  test('a token in .env.txt is pointed to, and once it is in .env a unit is printed', async (context) => {
    const { expect } = context;
    const cwd = join(realpathSync(tempFolder(context.onTestFinished)), "ada's 100% bot");
    mkdirSync(cwd);
    writeFileSync(join(cwd, '.env.txt'), 'DISCORD_TOKEN=hunter2');
    expect(await Promise.all([runProgram([], { cwd }), runProgram(['systemd'], { cwd })])).toEqual([
      { code: 78, output: expect.stringMatching(/^No token: .*not .env.txt/) },
      { code: 78, output: expect.stringMatching(/^A service reads its token from .env/) },
    ]);

    writeFileSync(join(cwd, '.env'), 'DISCORD_TOKEN=hunter2');
    const { output } = await runProgram(['systemd'], {
      cwd,
      env: { PGSSLMODE: 'require', XDG_DATA_HOME: '/srv' },
    });
    expect(output).toContain('Environment="XDG_DATA_HOME=/srv"\nEnvironment="PGSSLMODE=require"\n');
    expect(output).toContain(`WorkingDirectory=${cwd.replace('%', '%%')}\n`);
    expect(output).toContain(`ExecStart=:"${process.execPath}" "${BUILT_PROGRAM}"\n`);
    expect(output).toContain('put these in .env: DISCORD_API_URL.');
    expect(output).not.toContain('hunter2');
    if (!hasSystemd) return;
    const unit = join(cwd, '..', 'guess-bot.service');
    writeFileSync(unit, /\[Unit].*multi-user.target\n/s.exec(output)[0]);
    const { status, stderr } = spawnSync('systemd-analyze', ['verify', unit], { encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, expect.not.stringContaining('guess-bot.service')]);
  });
});
