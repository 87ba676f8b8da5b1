import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord.js';
import { describe, test } from 'vitest';
import { hang } from '../../scripts/lib/upheavals.ts';
import { MAX_CONCURRENT_EVENTS } from '../../src/discord/interactions/inbox.ts';
import { ApiError, HtmlError, RateLimited } from '../../src/sandbox/loopback/model.ts';
import { records } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';
import { server, wins, withText } from '../support/server.ts';

const open = ({ onTestFinished }, settings) => server({ onFinished: onTestFinished, ...settings });
const isPost = ({ method, path }) => method === 'POST' && path.startsWith('/channels/');
const isReply = ({ path }) => path.startsWith('/interactions/');
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

async function race(scene, options = '', host = scene.admin()) {
  await host.says(`/tournament start ${options}`);
  await host.presses('Begin');
  return host;
}

describe.concurrent('a command', () => {
  test('that is too old to answer changes nothing, and is counted', async (context) => {
    const shed = [];
    const scene = await open(context, { onShed: (reason) => shed.push(reason) });
    const ada = scene.member('ada');
    await ada.says('/guess start');
    scene.tolerated = [10062];
    scene.madeAgo(12_000, () => ada.sends('/guess n 10')).exchange.expired = true;
    await context.expect.poll(() => shed).toEqual(['expired']);
    context.expect(await ada.says('/guess status')).toContain('5 lives left');
    context.expect(scene.bot.isShedding()).toBe(true);
    await scene.stop();
    context.expect(scene.logged.join()).toMatch(/"expired":1.*nothing changed/);
  });

  test('that only seems old, because every clock has slipped, is played', async (context) => {
    const scene = await open(context);
    const ada = scene.member('ada');
    await scene.madeAgo(-60_000, () => ada.says('/guess help'));
    await sleep(10);
    context.expect(await ada.says('/guess start')).toContain('5 lives left');
    context.expect(await ada.guesses(10)).toContain('4 lives left');
    context.expect(ada.sent.exchange.acknowledged).toBe(4);
  });

  test.for([120_000, -120_000])(
    'in a race is played at once after the clock steps by %i ms',
    async (step, context) => {
      const scene = await open(context, { ticking: true, typedGuesses: true });
      const host = await race(scene);
      await scene.skip();
      scene.stepClock(step);
      context.expect(await host.guesses(500)).toContain('500 is too high');
      context.expect(host.sent.exchange.acknowledged).toBe(4);
      const chat = host.chats('2');
      await context.expect.poll(() => chat.reactions).toEqual(['⬆️']);
    },
  );

  test('whose defer is refused while the database is slow is not played later', async (context) => {
    const scene = await open(context);
    const ada = scene.member('ada');
    await ada.says('/guess start');
    const refused = new Promise((resolve) => {
      scene.interfere = () => {
        setTimeout(resolve, 200);
        throw new ApiError(404, 10062, 'Unknown interaction');
      };
    });
    const slow = scene.services.store.transact([], () => refused);
    ada.sends('/guess n 10');
    await slow;
    scene.interfere = null;
    context.expect(await ada.says('/guess status')).toContain('5 lives left');
  });

  test("whose reply is rate limited without end stops at its deadline, with Discord's explanation", async (context) => {
    const scene = await open(context);
    scene.interfere = () => Promise.reject(new RateLimited());
    scene.member('ada').sends('/guess help');
    await context.expect.poll(() => scene.logged.join()).toMatch(/You are being rate limited.*not delivered/);
    context.expect(scene.requests.filter(isReply).length).toBeLessThanOrEqual(6);
  });

  test('with no entitlements, or only a channel id, is read rightly', async (context) => {
    const scene = await open(context);
    scene.discord.gateway.alterNext('INTERACTION_CREATE', (data) => {
      for (const field of ['entitlements', 'channel', 'authorizing_integration_owners']) delete data[field];
    });
    await race(scene);
    await scene.skip();
    context.expect(scene.said().at(-1)).toContain('Round 1 of 3. Go');
  });
});

test('past what can be answered, the excess is shed unplayed, and play goes on', async (context) => {
  const { expect } = context;
  const shed = [];
  const scene = await open(context, { onShed: (reason) => shed.push(reason) });
  const ada = scene.member('ada');
  await ada.says('/guess start max:1000000 lives:0');
  // On a busy machine some of those that are played may still miss their time, or time out and be sent again.
  scene.tolerated = [10062, 10015, 40060];
  // With no latency to speak of, a stuck database is what keeps the work in hand.
  const slow = scene.services.store.transact([], () =>
    expect.poll(() => shed.length).toBeGreaterThanOrEqual(66),
  );
  const sent = upTo(2 * MAX_CONCURRENT_EVENTS + 66).map((index) => ada.sends(`/guess n ${100 + index}`));
  // What has waited too long is shed as the next event arrives.
  const nudging = setInterval(() => ada.sends('/guess help'), 100);
  await slow.finally(() => clearInterval(nudging));
  await scene.bot.catchUp();
  const [{ solo }] = await records(scene.url, 'seat');
  const answered = scene.requests.map(({ path }) => path).join();
  const dropped = upTo(66).map((index) => MAX_CONCURRENT_EVENTS + index);
  expect(dropped.filter((index) => solo.guesses.includes(100 + index))).toEqual([]);
  expect(dropped.filter((index) => answered.includes(sent[index].exchange.token))).toEqual([]);
  expect(await ada.in(scene.dm()).says('/guess start')).toContain('5 lives left');
});

describe.concurrent("a round's clock", () => {
  test('starts when its announcement is out', async (context) => {
    const scene = await open(context);
    let release = null;
    scene.interfere = (request, proceed) =>
      isPost(request) && !release
        ? new Promise((resolve) => {
            release = () => resolve(proceed());
          })
        : proceed();
    const host = await race(scene, 'duration:10s rounds:1');
    await context.expect.poll(() => release).not.toBeNull();
    scene.jump('30s');
    context.expect(await host.guesses(1)).toContain('too low');
    release();
    await scene.skip('9s');
    context.expect(await host.guesses(2)).toContain('too low');
    await scene.skip('1s');
    context.expect(scene.said().join()).toContain('the number was 8');
  });

  test('waits for as long as its card cannot be posted, and then lasts in full', async (context) => {
    const scene = await open(context);
    scene.expectsErrors = true;
    scene.interfere = (request, proceed) =>
      isPost(request) ? Promise.reject(new HtmlError(502)) : proceed();
    const host = await race(scene, 'duration:10s rounds:1');
    await scene.skip('30s', '29s');
    context.expect(await host.guesses(1)).toContain('too low');
    await scene.skip('5s', '10s');
    scene.interfere = null;
    await scene.skip('1m', '9s');
    context.expect(withText(scene.said(), 'Final standings')).toEqual([]);
    await scene.skip('1s');
    context.expect(withText(scene.said(), 'Final standings')).toHaveLength(1);
  });
});

describe.concurrent('the outbox', () => {
  test('posts a podium after an error page, since only Discord can refuse for good', async (context) => {
    const scene = await open(context);
    scene.expectsErrors = true;
    await scene.admin().says('/tournament start format:closest');
    let failures = 0;
    scene.interfere = (request, proceed) =>
      isPost(request) && failures++ === 0 ? Promise.reject(new HtmlError(403)) : proceed();
    await scene.skip('1h', '1s');
    context.expect(withText(scene.said(), 'Final standings')).toHaveLength(1);
  });

  test('tries a podium though the post before it was refused a moment ago', async (context) => {
    const scene = await open(context);
    scene.tolerated = [50013];
    scene.interfere = (request, proceed) =>
      isPost(request) ? Promise.reject(new ApiError(403, 50013, 'Missing Permissions')) : proceed();
    const host = await race(scene, 'duration:10s rounds:1');
    await scene.skip();
    scene.interfere = null;
    await host.guesses(1);
    await scene.skip('10s');
    context.expect(withText(scene.said(), 'Final standings')).toHaveLength(1);
  });

  test("does not keep a podium or a prize behind a card's long rate limit", async (context) => {
    const scene = await open(context);
    const prize = scene.discord.addRole(scene.guild, 'prize', 5);
    const [host, ada] = [scene.admin(), scene.member('ada')];
    await host.says('/tournament start format:closest prize:prize');
    scene.interfere = ({ method }, proceed) =>
      method === 'PATCH' ? Promise.reject(new RateLimited(3600, { code: 30046 })) : proceed();
    await ada.guesses(8);
    await scene.skip('3s', '1h', '1m');
    context.expect(scene.said().at(-1)).toMatch(/🥇 ada.*given/s);
    context.expect(scene.guild.members.get(ada.id).roles).toEqual([prize.id]);
    context.expect(scene.requests.filter(({ method }) => method === 'PATCH')).toHaveLength(1);
  });

  test('lets a quiet server go before a busy one has finished, within the limits, and replies never wait', async (context) => {
    const { expect } = context;
    const scene = await open(context, { realistic: { latency: null } });
    const quiet = scene.another('Quiet');
    const boss = scene.admin();
    const channels = upTo(50).map((index) => scene.channel(`race${index}`));
    await Promise.all(channels.map((channel) => boss.in(channel).says('/tournament start')));
    expect(await boss.says('/tournament start')).toContain('already running 50 tournaments');
    await boss.in(channels[0]).says('/tournament end');
    expect(await boss.says('/tournament start')).toContain('new tournament');
    await quiet.admin().says('/tournament start');
    const order = [];
    scene.interfere = (request, proceed) => {
      if (!isPost(request)) return proceed();
      order.push(request.path);
      return request.path.includes(quiet.general.id) ? proceed() : hang();
    };
    scene.jump('30s');
    await expect.poll(() => order.length).toBeGreaterThanOrEqual(50);
    expect(order.findIndex((path) => path.includes(quiet.general.id))).toBeLessThan(12);
    expect(await wins(quiet.member('ada').in(quiet.channel('solo')))).toContain('is correct');
    expect(scene.discord.state.rateLimited).toBe(0);
    scene.expectsErrors = true;
  });

  test('answers in words only the one guess whose reaction is refused', async (context) => {
    const scene = await open(context, { typedGuesses: true });
    const host = await race(scene);
    scene.interfere = ({ path }, proceed) =>
      path.includes('/reactions/⬇')
        ? Promise.reject(new ApiError(403, 90001, 'Reaction blocked'))
        : proceed();
    host.chats('500');
    await context.expect.poll(() => scene.said().join()).toContain('500 is too high');
    const next = host.chats('2');
    await context.expect.poll(() => next.reactions).toEqual(['⬆️']);
  });

  test('backs off where it may neither react nor post, and tries again later', async (context) => {
    const scene = await open(context, { typedGuesses: true });
    const host = await race(scene, 'lives:0');
    await scene.skip();
    scene.tolerated = [50013];
    scene.general.deniedToBot = PermissionFlagsBits.SendMessages | PermissionFlagsBits.AddReactions;
    for (const guess of upTo(10)) {
      host.chats(`${100 + guess}`);
      await host.says('/guess status');
      await scene.skip();
    }
    context.expect(scene.discord.state.invalidRequests).toBe(2);
    scene.general.deniedToBot = 0n;
    await scene.skip('15s');
    const later = host.chats('2');
    await context.expect.poll(() => later.reactions).toEqual(['⬆️']);
  });
});

describe.concurrent('where the bot cannot post', () => {
  test('a private thread is named as the cause', async (context) => {
    const scene = await open(context);
    const thread = scene.channel('secret', scene.general, { isPrivate: true });
    context.expect(await scene.admin().in(thread).says('/tournament start')).toContain('private thread');
  });

  test('a server with only the commands is given the invite link, and keeps its idle scores', async (context) => {
    const { expect } = context;
    const scene = await open(context);
    const place = scene.another('Commands only', undefined, { withBot: false });
    scene.discord.addRole(place.guild, 'prize', 5);
    const boss = place.admin();
    await wins(boss);
    expect(await boss.says('/tournament start prize:prize')).toMatch(/not a member.*oauth2\/authorize/);
    await scene.restart();
    await scene.skip('31d');
    expect(await boss.says('/guess leaderboard')).toContain('63 points');
    await boss.says('/tournament start');
    expect(textOf(boss.last)).toMatch(/not a member.*oauth2\/authorize.*Race/s);
  });
});

test('one person who floods the bot with stats is slowed, and a long queue of pictures gives text', async (context) => {
  const { expect } = context;
  const scene = await open(context);
  const [eve, ada] = [scene.member('eve'), scene.member('ada')];
  await wins(eve);
  const replies = await Promise.all(upTo(60).map(() => eve.says('/guess stats')));
  expect(withText(replies, 'slow down').length).toBeGreaterThan(20);
  expect(withText(replies, '█').length).toBeGreaterThan(0);
  expect(await ada.says('/guess stats')).toContain('No games');
  expect(await wins(eve)).toContain('is correct');
});
