import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { BUILT_PROGRAM, freePort } from '../../scripts/lib/processes.ts';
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

  test('a token in .env.txt is pointed to, and once it is in .env a unit is printed', async (context) => {
    const { expect } = context;
    const cwd = join(realpathSync(tempFolder(context.onTestFinished)), "ada's 100% bot");
    mkdirSync(cwd);
    writeFileSync(join(cwd, '.env.txt'), 'DISCORD_TOKEN=hunter2');
    expect(await Promise.all([runProgram([], { cwd }), runProgram(['systemd'], { cwd })])).toEqual([
      { code: 78, output: expect.stringMatching(/^No token: it is in ".env.txt"/) },
      { code: 78, output: expect.stringMatching(/^A service reads its token from .env/) },
    ]);

    writeFileSync(join(cwd, '.env'), 'DISCORD_TOKEN=hunter2');
    const { output } = await runProgram(['systemd'], { cwd });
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
