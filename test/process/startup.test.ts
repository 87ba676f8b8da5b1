import { describe, test } from 'vitest';
import { freePort } from '../../scripts/lib/processes.ts';
import { ApiError, RateLimited } from '../../src/sandbox/loopback/model.ts';
import { hosted } from '../support/program.ts';

describe.concurrent('the program', () => {
  test('is neither ready nor well until its commands are registered, and says why', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    const port = await freePort();
    const health = async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).status;
    scene.interfere = ({ method }, proceed) =>
      method === 'PUT' ? Promise.reject(new ApiError(503, 0, 'Down')) : proceed();
    const bot = scene.launch({ HEALTH_PORT: `${port}`, LOG_LEVEL: 'silent' });
    await bot.printed('The commands cannot be used. Discord is failing (503');
    expect([await health(), bot.output().includes('ready')]).toEqual([503, false]);
    scene.interfere = null;
    await bot.printed('is ready');
    expect([await health(), await bot.stop()]).toEqual([200, 0]);
  });

  test('as the doctor, gets past a passing failure and names an hour-long limit at once', async (context) => {
    const scene = await hosted(context);
    const failures = [new ApiError(503, 0, 'Down')];
    scene.interfere = ({ path }, proceed) => {
      if (path.endsWith('/commands')) throw new RateLimited(3600);
      if (failures.length > 0) throw failures.pop();
      return proceed();
    };
    context.expect(await scene.run(['doctor'], { DISCORD_GUILD_ID: scene.guild.id })).toEqual({
      code: 1,
      output: context.expect.stringMatching(/\nok {4}Token.*FAIL {2}Commands: [^\n]*for 60 minutes \(429/s),
    });
  });
});
