import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ApiError, HtmlError } from '../../src/sandbox/loopback/model.ts';
import { keys } from '../../src/store/keys.ts';
import { records, sql } from '../support/databases.ts';
import { begun, press } from '../support/duel.ts';
import { textOf } from '../support/guild.ts';
import { server, wins, withText } from '../support/server.ts';

async function open({ onTestFinished }, options) {
  const scene = await server({ onFinished: onTestFinished, ...options });
  scene.discord.state.channelLimit = null;
  return Object.assign(scene, { ada: scene.member('ada'), bob: scene.member('bob'), boss: scene.admin() });
}

const failing = () => Promise.reject(new HtmlError(503, 30));

/** Both have played a round, so that to run out of time is to lose, and ada's next guess is awaited. */
async function waitingForAda({ ada, bob }) {
  const card = await begun(ada, bob);
  await press(card, [ada, 1], [bob, 1], [ada, 'Truth'], [bob, 'Truth'], [bob, 3]);
  return card;
}

const untilConnected = ({ expect }, scene, isConnected = true) =>
  expect.poll(scene.bot.isConnected).toBe(isConnected);

/** Each begins an outage, and gives what ends it. */
const OUTAGES = {
  'the API fails'(scene) {
    scene.interfere = failing;
    return () => Object.assign(scene, { interfere: null });
  },
  'the gateway goes silent'(scene, context) {
    scene.discord.gateway.silence();
    return () => untilConnected(context, scene);
  },
  async 'the gateway is closed'(scene, context) {
    scene.discord.state.gatewayFault = () => 4000;
    scene.discord.gateway.drop();
    await untilConnected(context, scene, false);
    return () => {
      scene.discord.state.gatewayFault = null;
      return untilConnected(context, scene);
    };
  },
  async 'the server is unavailable'(scene) {
    scene.discord.loseGuild(scene.guild, { unavailable: true });
    await scene.ada.in(scene.dm()).says('/guess help');
    return () => {
      scene.discord.restoreGuild(scene.guild);
      return scene.ada.says('/guess help');
    };
  },
  async 'the disk is full'(scene) {
    await sql(scene.url, "CREATE TRIGGER full BEFORE INSERT ON keyv BEGIN SELECT RAISE(FAIL, 'full'); END");
    return () => sql(scene.url, 'DROP TRIGGER full');
  },
  async 'the bot is down'(scene) {
    await scene.stop();
    return scene.start;
  },
};

describe.concurrent.for(Object.keys(OUTAGES))('when %s', (name) => {
  test('for five minutes, a duel and a race get their whole time again, and show it', async (context) => {
    const { expect } = context;
    const scene = await open(context);
    scene.expectsErrors = true;
    const racing = scene.channel('racing');
    await scene.boss.in(racing).says('/tournament start rounds:1 duration:2m');
    await scene.skip('30s');
    const card = await waitingForAda(scene);
    await scene.skip('5s');
    const end = await OUTAGES[name](scene, context);
    await scene.skip('5m');
    await end();
    await scene.skip('2s', '2s', '3s');
    const dueAt = (message) => Number(/<t:(\d+):R>/.exec(textOf(message))[1]) * 1000;
    for (const live of [card, scene.latest('round 1 of 1', racing)])
      expect(dueAt(live) - scene.now()).toBeGreaterThan(112_000);
    await scene.skip('112s');
    expect(textOf(card)).toContain('Waiting for **ada**');
    await scene.skip('8s', '1s');
    expect(textOf(card)).toContain('ada ran out of time');
  });
});

test.concurrent('a tap that could not be answered gives a fresh clock, though all is well at the deadline', async (context) => {
  const scene = await open(context);
  const card = await waitingForAda(scene);
  await scene.skip('100s');
  scene.interfere = failing;
  scene.ada.sends('/guess status');
  await context.expect.poll(() => scene.logged.join()).toContain('not delivered');
  scene.interfere = null;
  await scene.skip('20s', '119s');
  context.expect(textOf(card)).toContain('Waiting for **ada**');
});

test.concurrent('after an hour, a duel is called off unrated, and a race and a knockout end with no title or prize', async (context) => {
  const { expect } = context;
  const scene = await open(context);
  const { ada, boss } = scene;
  const [cy, dee] = [scene.member('cy'), scene.member('dee')];
  const prize = scene.discord.addRole(scene.guild, 'prize', 5);
  const [racing, bracket] = [scene.channel('racing'), scene.channel('bracket')];
  await boss.in(racing).says('/tournament start prize:prize');
  await boss.in(bracket).says('/tournament start format:knockout prize:prize');
  for (const player of [cy, dee]) await player.in(bracket).says('/tournament join');
  await scene.skip('2m');
  await ada.in(racing).guesses(8);
  await cy.in(bracket).guesses(3);
  const card = await waitingForAda(scene);
  await scene.stop();
  scene.jump('65m');
  await scene.start();
  await scene.skip('1s', '10s');
  expect(textOf(card)).toMatch(/called off.*unrated/s);
  for (const channel of [racing, bracket])
    expect(withText(scene.said(channel), 'no title or prize')).toHaveLength(1);
  expect([ada, cy, dee].filter((player) => scene.has(player, prize))).toEqual([]);
  expect(
    (await records(scene.url, 'player')).filter(({ titles, rating }) => titles + rating.duels > 0),
  ).toEqual([]);
});

test.concurrent('a scheduled lobby that is posted late keeps its start, but lasts two minutes', async (context) => {
  const scene = await open(context);
  scene.expectsErrors = true;
  const [early, late] = [scene.channel('early'), scene.channel('late')];
  await scene.boss.in(early).says('/tournament schedule when:"in 30 minutes"');
  await scene.boss.in(late).says('/tournament schedule when:"in 20 minutes"');
  const began = scene.now() / 1000;
  scene.interfere = failing;
  await scene.skip('15m', '5m');
  scene.interfere = null;
  await scene.skip('1m');
  context.expect(scene.said(early)).toEqual([expect.stringContaining(`Begins <t:${began + 30 * 60}:R>`)]);
  context.expect(scene.said(late)).toEqual([expect.stringContaining(`Begins <t:${began + 23 * 60}:R>`)]);
});

test.concurrent('a result that got through just before a kill is not announced again an hour later', async (context) => {
  const scene = await open(context);
  scene.expectsErrors = true;
  await scene.boss.says('/tournament start format:closest');
  await scene.ada.guesses(8);
  scene.interfere = async ({ method }, proceed) => {
    const answer = proceed();
    return method === 'POST' ? failing() : answer;
  };
  await scene.skip('1h');
  await scene.stop();
  scene.interfere = null;
  scene.jump('1h');
  await scene.start();
  await scene.skip('1s');
  context.expect(withText(scene.said(), 'Final standings')).toHaveLength(1);
});

test.concurrent("a reply whose answer comes after Discord's three seconds is not posted again", async (context) => {
  const scene = await open(context);
  await scene.ada.says('/guess help');
  scene.interfere = async (_request, proceed) => {
    scene.interfere = null;
    const answer = proceed();
    return sleep(1200, answer);
  };
  await scene.madeAgo(1900, () => scene.ada.says('/guess duel bob'));
  await scene.skip('15s');
  context.expect(withText(scene.said(), 'challenges').length).toBeLessThanOrEqual(1);
  context.expect(scene.requests.filter(({ path }) => path.endsWith('/messages'))).toEqual([]);
});

describe.concurrent('a 401', () => {
  async function refusing(context, times) {
    const scene = await open(context);
    let left = times;
    scene.expectsErrors = true;
    scene.interfere = async ({ path }, proceed) => {
      if (/^\/(channels|gateway\/bot)/.test(path) && left-- > 0)
        throw new ApiError(401, 0, '401: Unauthorized');
      return proceed();
    };
    await scene.boss.says('/guess-admin channel open');
    await scene.skip('2s');
    return scene;
  }

  test('that comes once is got over', async (context) => {
    const scene = await refusing(context, 1);
    context.expect(scene.said()).toEqual([expect.stringContaining('Secret number #1')]);
  });

  test('that goes on stops the bot, and names the token', async (context) => {
    const scene = await refusing(context, 99);
    await context.expect.poll(() => scene.logged.join()).toContain('Discord refused the token');
  });
});

describe.concurrent('a role', () => {
  async function hunting(context) {
    const scene = await open(context);
    const finder = scene.discord.addRole(scene.guild, 'finder', 5);
    await scene.boss.says('/guess-admin channel open role:finder');
    await scene.skip();
    const holders = () =>
      [scene.ada, scene.bob].filter((one) => scene.has(one, finder)).map(({ name }) => name);
    return { scene, holders };
  }

  test('that needs two-factor authentication says so, on the card and in the log', async (context) => {
    const { scene } = await hunting(context);
    scene.tolerated = [60003];
    scene.guild.needs2fa = true;
    await scene.ada.guesses(8);
    await scene.skip('3s');
    context.expect(textOf(scene.latest('#2'))).toContain('two-factor');
    context.expect(scene.logged.join()).toContain('two-factor');
  });

  test('that could not be taken back is tried again, and has a reason for the audit log', async (context) => {
    const { scene, holders } = await hunting(context);
    await scene.ada.guesses(8);
    await scene.skip('1s');
    scene.interfere = ({ method }, proceed) =>
      method === 'DELETE' ? Promise.reject(new ApiError(403, 50013, 'No')) : proceed();
    await scene.bob.guesses(8);
    await scene.skip('1s');
    context.expect(holders()).toEqual(['ada', 'bob']);
    scene.interfere = null;
    await scene.skip('15s');
    context.expect(holders()).toEqual(['bob']);
    context
      .expect(scene.requests.findLast(({ method }) => method === 'DELETE').reason)
      .toContain('latest finder');
  });

  test('is given in a server whose GUILD_CREATE did not say that it was available', async (context) => {
    const { scene, holders } = await hunting(context);
    scene.discord.loseGuild(scene.guild, { unavailable: true });
    scene.discord.gateway.alterNext('GUILD_CREATE', (guild) => delete guild.unavailable);
    scene.discord.restoreGuild(scene.guild);
    await scene.ada.guesses(8);
    await scene.skip('1s');
    context.expect(holders()).toEqual(['ada']);
  });

  test("takes five requests at a season's end, and is not said to be given before it is", async (context) => {
    const scene = await open(context, { at: '2027-02-27T12:00:00Z' });
    scene.discord.addRole(scene.guild, 'champion', 5);
    await scene.boss.says('/guess-admin season start role:champion');
    await wins(scene.ada);
    await scene.skip('3d');
    await wins(scene.bob);
    await scene.skip('1m');
    const before = scene.requests.length;
    await scene.skip('31d', '1m', '1m');
    const asked = scene.requests
      .slice(before)
      .filter(({ path }) => path !== '/gateway')
      .map(({ method }) => method);
    context.expect(asked).toEqual(['GET', 'DELETE', 'PUT', 'POST', 'PATCH']);
    context.expect(textOf(scene.latest('of season 2'))).toContain('goes to them');
  });

  test('lets any moderator who may give it reroll or award it, who then cannot win it', async (context) => {
    const { expect } = context;
    const scene = await open(context);
    const prize = scene.discord.addRole(scene.guild, 'prize', 5);
    const helper = scene.member(
      'helper',
      scene.discord.addRole(scene.guild, 'helpers', 10, ['ManageMessages']),
    );
    const other = scene.admin('other');
    await scene.boss.says('/tournament start format:closest prize:prize');
    for (const [player, guess] of [
      [other, 8],
      [scene.ada, 9],
      [scene.bob, 10],
    ])
      await player.guesses(guess);
    expect(await helper.says('/tournament end award:true')).toContain('needs Manage Roles');
    await other.says('/tournament end award:true');
    expect(await helper.says('/tournament reroll')).toContain('needs Manage Roles');
    expect(await other.says('/tournament reroll')).toMatch(/ada.*passed to \*\*bob/s);
    await scene.skip('1s');
    expect([other, scene.ada, scene.bob].map((one) => scene.has(one, prize))).toEqual([false, false, true]);
  });
});

describe.concurrent('one damaged record', () => {
  async function damage(scene, pattern) {
    await scene.skip();
    await scene.stop();
    scene.expectsErrors = true;
    await sql(scene.url, `UPDATE keyv SET value = '{"value":{"v":3}}' WHERE key LIKE $1`, [pattern]);
    await scene.start();
  }

  test.for([
    ['channel', '/guess-admin channel open', '/guess-admin channel close'],
    ['tournament', '/tournament start format:closest', '/tournament end'],
  ])('of a %s spoils no solo game, and a moderator can stop it', async ([kind, start, stop], context) => {
    const { expect } = context;
    const scene = await open(context);
    await scene.boss.says(start);
    await damage(scene, `${kind}:%`);
    expect(await wins(scene.ada)).toContain('8 is correct');
    expect(await scene.boss.says(stop)).toContain('was damaged');
    expect(await scene.boss.says(start)).not.toMatch(/Sorry|already/);
  });

  test.for(['job:%', 'agenda:%', 'cards:%'])('under %s is written anew', async (pattern, context) => {
    const { expect } = context;
    const scene = await open(context);
    await scene.boss.in(scene.channel('later')).says('/tournament schedule when:"in 2 days"');
    await scene.boss.says('/tournament start format:closest');
    await damage(scene, pattern);
    expect(await scene.ada.guesses(8)).toContain('locked in');
    expect(await scene.boss.says('/tournament end')).toContain('ended early');
    expect(await scene.boss.says('/tournament upcoming')).toContain('🗓️ <t:');
  });

  test('of a match has that match played afresh', async (context) => {
    const scene = await open(context);
    await scene.boss.says('/tournament start format:knockout');
    for (const player of [scene.ada, scene.bob]) await player.says('/tournament join');
    await scene.skip('2m');
    await damage(scene, 'duel:%');
    await scene.skip('1s');
    await scene.ada.guesses(8);
    await scene.bob.guesses(3);
    await scene.skip('1s');
    context.expect(scene.said().at(-1)).toContain('**ada** is the **champion**');
  });
});

test.concurrent('a cooldown never lasts longer than was set, though the clock steps back', async (context) => {
  const scene = await open(context);
  await scene.boss.says('/guess-admin channel open cooldown:5s');
  await scene.skip();
  await scene.ada.guesses(500);
  scene.stepClock(-3_600_000);
  context.expect(await scene.ada.guesses(400)).toContain('too high');
  context.expect(await scene.ada.guesses(300)).toContain('may guess here again');
});

test.concurrent('a thousand jobs that are due at once are all done, a page at a time', async (context) => {
  const scene = await open(context);
  const place = scene.guild.id;
  await scene.services.store.transact([], async (tx) => {
    for (let user = 0; user < 1000; user++) {
      const task = { kind: 'lift-limit', event: 'test', user: `${user}` };
      tx.put(keys.job(place, task), {
        ...task,
        dueAt: scene.now() + 1000,
        priority: 'background',
        revision: 0,
      });
    }
  });
  await scene.skip('1s');
  context.expect((await records(scene.url, 'job')).filter(({ kind }) => kind !== 'retire')).toEqual([]);
});

test.concurrent('the hints for a number are posted before its find, or not at all', async (context) => {
  const { expect } = context;
  const scene = await open(context, { typedGuesses: true });
  await scene.boss.says('/guess-admin channel open');
  await scene.skip();
  scene.interfere = ({ path }, proceed) =>
    path.includes('/reactions/') ? sleep(50).then(proceed) : proceed();
  for (let miss = 0; miss < 10; miss++) scene.ada.chats(`${900 - miss}`);
  await expect.poll(() => withText(scene.said(), 'too high')).toHaveLength(1);
  for (let miss = 10; miss < 20; miss++) scene.ada.chats(`${900 - miss}`);
  scene.bob.chats('8');
  await expect.poll(() => scene.latest('is correct')).toBeDefined();
  await scene.skip();
  expect(scene.said().at(-1)).toContain('8 is correct');
});
