import { setTimeout as sleep } from 'node:timers/promises';
import { GatewayDispatchEvents, REST, Routes } from 'discord.js';
import { describe, test } from 'vitest';
import { isPermanentApiError } from '../../src/discord/connection/errors.ts';
import { createLog } from '../../src/discord/log.ts';
import { ApiError, HtmlError, RateLimited } from '../../src/sandbox/loopback/model.ts';
import { records } from '../support/databases.ts';
import { openDiscord } from '../support/guild.ts';
import { server, wins } from '../support/server.ts';

async function notStarted({ onTestFinished }, options) {
  const scene = await server({ started: false, onFinished: onTestFinished, ...options });
  return Object.assign(scene, { state: scene.discord.state, log: () => scene.logged.join('') });
}

/** Fails the requests that begin like `route`, this many times. Gives the times at which they came. */
function failing(scene, route, error, times = Number.POSITIVE_INFINITY) {
  const tries = [];
  scene.interfere = ({ method, path }, proceed) => {
    if (`${method} ${path}`.startsWith(route) && tries.push(performance.now()) <= times) throw error;
    return proceed();
  };
  return tries;
}

const isReady = ({ bot }) => Promise.race([bot.ready.then(() => true), sleep(50, false)]);

const onShard = (scene, shard) => scene.another(`Shard ${shard}`, `${(300_000_000_000n + shard) << 22n}`);

describe.concurrent('a start', () => {
  const ROUTES = ['GET /gateway/bot', 'GET /applications/@me', 'PUT /applications'];

  test.for(ROUTES)('names an hour-long limit on %s, and waits', async (route, context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    const tries = failing(scene, route, new RateLimited(3600, { message: 'You are being blocked.' }));
    await scene.launch();
    await expect.poll(scene.log).toMatch(/rate limiting.* for 60 minutes \(429: You are being blocked/);
    await sleep(700);
    expect([tries.length, await isReady(scene), scene.bot.hasCommands()]).toEqual([1, false, false]);
  });

  test.for(
    ROUTES.flatMap((route) => [
      [route, 'Discord is failing (503', new ApiError(503, 0, 'Down')],
      [route, 'an error page with status 403', new HtmlError(403)],
      [route, 'address for 1 s (429: Too Many Requests', new HtmlError(429)],
    ]),
  )('gets past a failure of %s, and says "%s"', async ([route, words, error], context) => {
    const scene = await notStarted(context);
    const tries = failing(scene, route, error, 1);
    await scene.start();
    context.expect(scene.log()).toContain(words);
    context.expect(scene.state.logins).toBe(1);
    context.expect(tries[1] - tries[0]).toBeGreaterThan(450);
    context.expect(await wins(scene.member('ada'))).toContain('is correct');
  });

  test("gives Discord's explanation of refused commands, and goes on only with earlier ones", async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    scene.expectsErrors = true;
    const refusal = new ApiError(400, 50035, 'Invalid Form Body: too long');
    failing(scene, 'PUT /applications', refusal);
    await expect(scene.start()).rejects.toMatchObject({
      message: expect.stringMatching(/cannot be used.*50035: Invalid Form Body: too long/),
      retryable: false,
    });
    scene.interfere = null;
    await scene.restart();
    failing(scene, 'PUT /applications', refusal);
    await scene.restart();
    await expect.poll(scene.log).toMatch(/the earlier ones stay.*too long/);
    expect(await wins(scene.member('ada'))).toContain('is correct');
  });

  test('has commands only while the bot is in the one server that they are for', async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    scene.tolerated = [50001];
    scene.discord.loseGuild(scene.guild);
    await scene.launch({ commandScope: scene.guild.id });
    await expect.poll(scene.log).toMatch(/not in the server.*oauth2\/authorize/);
    expect(await isReady(scene)).toBe(false);
    scene.discord.invite(scene.guild);
    await scene.bot.ready;
    expect(await wins(scene.member('ada'))).toContain('is correct');
    scene.discord.loseGuild(scene.guild);
    await expect.poll(scene.bot.hasCommands).toBe(false);
  });

  test('names an Interactions Endpoint URL before it spends a login', async (context) => {
    const scene = await notStarted(context);
    scene.state.interactionsEndpoint = 'https://example.invalid/';
    await context.expect(scene.start()).rejects.toThrow('clear Interactions Endpoint URL');
    context.expect(scene.state.logins).toBe(0);
  });

  test('on a realistic Discord keeps to the pace of logins, and to every limit', async (context) => {
    const scene = await notStarted(context, { realistic: { shards: 2, loginInterval: 4500 } });
    await scene.start();
    context.expect(await wins(onShard(scene, 1n).member('ada'))).toContain('is correct');
    context.expect(scene.state).toMatchObject({ logins: 2, invalidRequests: 0 });
  });

  test('does not wait for a stuck server, or take it for gone', async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    const stuck = scene.another('Stuck');
    await scene.start();
    await wins(stuck.member('ada'));
    await scene.stop();
    stuck.guild.stuck = true;
    await scene.launch();
    await expect.poll(() => scene.state.logins).toBe(2);
    expect(await wins(scene.member('bob'))).toContain('is correct');
    await expect.poll(() => isReady(scene), { timeout: 10_000 }).toBe(true);
    await scene.bot.catchUp();
    expect((await records(scene.url, 'job')).map(({ kind }) => kind)).not.toContain('purge');
  });

  test('plays and keeps time on the first shard, and leaves the second alone until it is in', async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    const places = [onShard(scene, 0n), onShard(scene, 1n)];
    await scene.start();
    for (const place of places) {
      await wins(place.member('ada'));
      await place.admin().says('/tournament start format:closest duration:10m');
    }
    await scene.stop();
    scene.jump('11m');
    Object.assign(scene.state, { shards: 2, maxConcurrency: 1, logins: 0 });
    const hasEnded = () => places.map((place) => place.said().join().includes('Final standings'));
    await scene.launch();
    await expect.poll(hasEnded).toEqual([true, false]);
    expect(await wins(places[0].member('bob'))).toContain('is correct');
    expect([scene.bot.isConnected(), await isReady(scene)]).toEqual([false, false]);
    expect(await records(scene.url, 'job')).not.toContainEqual(expect.objectContaining({ kind: 'purge' }));
    await scene.bot.ready;
    await expect.poll(hasEnded).toEqual([true, true]);
    expect([scene.bot.isConnected(), scene.state.logins]).toEqual([true, 2]);
  });
});

describe.concurrent('the gateway', () => {
  test.for([
    [4000, 'close code 4000: UnknownError'],
    [1013, 'close code 1013'],
    ['reset', 'close code 1006'],
  ])('is tried again while it closes with %s, which is named', async ([fault, words], context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    scene.state.gatewayFault = () => fault;
    await scene.launch();
    await expect.poll(scene.log).toContain(`keeps dropping shard 0 (${words}`);
    expect([await isReady(scene), scene.bot.isConnected()]).toEqual([false, false]);
    scene.state.gatewayFault = null;
    await scene.bot.ready;
    expect(await wins(scene.member('ada'))).toContain('is correct');
  });

  test.for([4000, 'silence'])('is left alone after a stop, though it met %s', async (fault, context) => {
    const scene = await notStarted(context);
    let connections = 0;
    scene.state.gatewayFault = () => {
      connections += 1;
      return fault;
    };
    await scene.launch();
    await context.expect.poll(() => connections).toBe(1);
    await sleep(100);
    await scene.bot.stop();
    const before = connections;
    await sleep(1500);
    context.expect(connections).toBe(before);
    await context.expect(scene.bot.ready).rejects.toThrow('stopped');
  });

  test("keeps the day's reserve through invalid sessions, and logs in when it is renewed", async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    Object.assign(scene.state, { logins: 898, loginsRenewIn: 500 });
    scene.state.gatewayFault = (step) => (step === 'identify' ? 'invalid-session' : undefined);
    await scene.launch();
    await expect.poll(scene.log).toMatch(/Invalid session.*logins are left \(100\)/s);
    await sleep(2000);
    expect(scene.state.logins).toBe(900);
    Object.assign(scene.state, { logins: 0, gatewayFault: null });
    await scene.bot.ready;
    expect(scene.state.logins).toBe(1);
  });

  test('spends no login on a token that was revoked since the last', async (context) => {
    const scene = await notStarted(context);
    Object.assign(scene, { expectsErrors: true, tolerated: [0] });
    scene.state.logins = 899;
    await scene.start();
    scene.state.token = 'another';
    scene.discord.gateway.invalidate();
    await context.expect.poll(scene.log).toContain('Discord refused the token');
    context.expect([scene.state.logins, scene.bot.isConnected()]).toEqual([900, false]);
  });

  test('finds a server that left during a reset while resuming, and purges only that', async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    const places = [onShard(scene, 0n), onShard(scene, 1n), onShard(scene, 2n)];
    scene.state.shards = 2;
    await scene.start();
    for (const place of places) await wins(place.member('ada'));
    scene.state.gatewayFault = (step) => {
      if (step !== 'resume') return undefined;
      scene.state.gatewayFault = null;
      scene.discord.gateway.invalidate();
      return 'reset';
    };
    scene.discord.gateway.drop();
    scene.discord.loseGuild(places[2].guild);
    await expect.poll(() => records(scene.url, 'job')).toHaveLength(1);
    await expect.poll(scene.bot.isConnected).toBe(true);
    expect(scene.state.logins).toBe(4);
    await scene.skip('31d');
    const kept = (await records(scene.url, 'player')).map(({ place }) => place);
    expect(kept).toEqual([places[0].guild.id, places[1].guild.id]);
  });

  test('outlives every kind of event with its data missing, and frames that mean nothing', async (context) => {
    const { expect } = context;
    const scene = await notStarted(context, { typedGuesses: true });
    scene.expectsErrors = true;
    await scene.start();
    const { gateway } = scene.discord;
    const ada = scene.member('ada');
    const inChannel = { id: '1', guild_id: scene.guild.id, channel_id: scene.general.id };
    for (const event of [...Object.values(GatewayDispatchEvents), 'error', 'NEW_EVENT']) {
      if (event === 'READY') continue;
      for (const data of [null, {}, 'text', inChannel]) gateway.dispatch(scene.guild, event, data);
    }
    for (const frame of ['', '{', 'null', '7', '{"op":9}', '{"op":10}', '{"op":99}', '{"op":0}']) {
      gateway.sendFrame(frame);
    }
    gateway.alterNext('MESSAGE_CREATE', (data) => delete data.content);
    ada.chats('5');
    gateway.alterNext('INTERACTION_CREATE', (data) => delete data.entitlements);
    const { exchange } = ada.sends('/guess help');
    expect(await wins(ada)).toContain('is correct');
    expect(scene.log()).toContain('"event":"opcode 9","msg":"a gateway event could not be handled');
    expect(scene.log()).not.toContain(exchange.token);
    expect(scene.state.logins).toBe(1);
  });

  test('logs in afresh after a login that cannot be read', async (context) => {
    const scene = await notStarted(context);
    scene.expectsErrors = true;
    await scene.start();
    scene.discord.gateway.dispatch(null, 'READY', {});
    await context.expect.poll(() => scene.state.logins).toBe(2);
    context.expect(await wins(scene.member('ada'))).toContain('is correct');
  });

  test('plays on a shard that is in, before the others are', async (context) => {
    const { expect } = context;
    const scene = await notStarted(context);
    Object.assign(scene.state, { shards: 2, maxConcurrency: 1 });
    const ada = onShard(scene, 0n).member('ada');
    await scene.launch();
    await expect.poll(scene.bot.hasCommands).toBe(true);
    expect(await wins(ada)).toContain('is correct');
    expect(scene.state.logins).toBe(1);
  });
});

test.concurrent.for([
  [new ApiError(403, 50013, 'Missing Permissions'), true, 'Missing Permissions'],
  [new ApiError(404, 10008, 'Unknown Message'), true, 'Unknown Message'],
  [new ApiError(401, 50027, 'Invalid Webhook Token'), false, 'Invalid Webhook Token'],
  [new ApiError(403, 40333, 'internal network error'), false, 'internal network error'],
  [new ApiError(403, 0, '403: Forbidden'), false, '403: Forbidden'],
  [new HtmlError(403), false, 'An error page'],
  [new HtmlError(502), false, 'Bad Gateway'],
  [new RateLimited(9), false, 'rate limiting'],
])('refusal %# is final only by its own code, and is logged without secrets', async (row, context) => {
  const [thrown, isFinal, words] = row;
  const scene = await openDiscord(Date.now, context.onTestFinished);
  failing(scene, 'POST', thrown);
  const rest = new REST({ api: scene.discord.apiUrl, retries: 0, rejectOnRateLimit: () => true });
  const body = { content: 'secret-body' };
  const err = await rest
    .post(Routes.webhook('123456789012345678', 'secret-token'), { body, auth: false })
    .catch((error) => error);
  const lines = [];
  createLog('info', { write: (line) => lines.push(line) }).error({ err }, 'failed');
  context.expect(isPermanentApiError(err)).toBe(isFinal);
  context.expect(JSON.parse(lines[0]).err.message).toContain(words);
  context.expect(lines[0]).not.toContain('secret');
});
