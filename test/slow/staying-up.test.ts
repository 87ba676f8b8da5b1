import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { BrokenPage, HtmlError, RateLimited } from '../../src/sandbox/loopback/model.ts';
import { server, withText } from '../support/server.ts';

const isPost = ({ method, path }) => method === 'POST' && path.startsWith('/channels');

describe.concurrent('the bot stays up', () => {
  test.for(['answers 503', 'never says RESUMED'])(
    'and logs in afresh where the address for resuming %s',
    async (fault, { expect, onTestFinished }) => {
      const scene = await server({ started: false, onFinished: onTestFinished });
      const dead = createServer((_request, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
      await once(dead, 'listening');
      onTestFinished(() => void dead.close());
      const { state, gateway } = scene.discord;
      if (fault === 'answers 503') state.resumeUrl = `ws://127.0.0.1:${dead.address().port}`;
      else state.gatewayFault = (step) => (step === 'resume' ? 'silence' : undefined);
      await scene.start();
      gateway.sendFrame('{"op":7,"d":null}');
      await expect
        .poll(() => [state.logins, scene.bot.isConnected()], { timeout: 40_000 })
        .toEqual([2, true]);
      expect(await scene.member('ada').says('/guess start')).toContain('5 lives left');
    },
  );

  test.for([
    [502, false],
    [429, false],
    [502, true],
  ])(
    'and posts after a %i whose body is cut short (stalls: %s)',
    async ([status, stalls], { expect, onTestFinished }) => {
      const scene = await server({ ticking: true, onFinished: onTestFinished });
      scene.expectsErrors = true;
      scene.interfere = async (request, proceed) => {
        if (!isPost(request)) return proceed();
        scene.interfere = null;
        throw Object.assign(new BrokenPage(status), { stalls });
      };
      await scene.admin().says('/guess-admin channel open');
      await expect.poll(() => withText(scene.said(), 'Secret number'), { timeout: 40_000 }).toHaveLength(1);
    },
  );

  test('and waits a second, and then longer, after a 429 that names no wait', async ({
    expect,
    onTestFinished,
  }) => {
    const scene = await server({ ticking: true, onFinished: onTestFinished });
    scene.interfere = async (request, proceed) =>
      isPost(request) ? Promise.reject(new RateLimited()) : proceed();
    await scene.admin().says('/guess-admin channel open');
    await sleep(5000);
    expect(scene.requests.filter(isPost).length).toBeLessThanOrEqual(3);
    scene.interfere = null;
    await expect.poll(() => withText(scene.said(), 'Secret number')).toHaveLength(1);
  });

  test('and posts a challenge once, though the answer to its follow-up is lost', async ({
    expect,
    onTestFinished,
  }) => {
    const scene = await server({ onFinished: onTestFinished });
    const [ada] = ['ada', 'bob'].map((name) => scene.member(name));
    await ada.says('/guess help');
    await ada.presses('Duel');
    scene.interfere = async ({ method, path }, proceed) => {
      const answer = proceed();
      if (method === 'POST' && path.startsWith('/webhooks')) throw new HtmlError(504);
      return answer;
    };
    await ada.chooses('bob');
    await scene.skip('15s', '15s');
    expect(withText(scene.said(), 'challenges')).toHaveLength(1);
  });
});
