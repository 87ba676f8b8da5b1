import { describe, test } from 'vitest';
import { freePort } from '../../scripts/lib/processes.ts';
import { hosted } from '../support/program.ts';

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
});
