import { setTimeout as sleep } from 'node:timers/promises';
import Keyv from 'keyv';
import { describe, expect, test, vi } from 'vitest';
import { ApiError } from '../../src/sandbox/loopback/model.ts';
import { connectSqlite, DATABASES, lacks, records, sql } from '../support/databases.ts';
import { server, wins } from '../support/server.ts';

const callbacksFor = (scene, { exchange }) =>
  scene.requests.filter(({ path }) => path.startsWith(`/interactions/${exchange.id}/`));

describe.each(DATABASES)('at the same instant, on %s', (database) => {
  test.skipIf(lacks(database))(
    'two starts make one game, two misses cost two lives, and two wins both count',
    async () => {
      const scene = await server({ database });
      const [ada, bob] = [scene.member('ada'), scene.member('bob')];
      const starts = await Promise.all([ada.says('/guess start lives:3'), ada.says('/guess start lives:3')]);
      expect(starts.filter((reply) => reply.includes('already playing'))).toHaveLength(1);
      await Promise.all([ada.guesses(1), ada.guesses(2), bob.says('/guess start')]);
      expect(await ada.says('/guess status')).toContain('1 life left');
      const replies = await Promise.all([ada.guesses(8), bob.guesses(8), bob.guesses(8)]);
      expect(replies.flatMap((reply) => reply.match(/server streak: \d/) ?? [])).toEqual([
        'server streak: 1',
        'server streak: 2',
      ]);
    },
  );
});

test('a redelivered interaction is charged and answered once, even after a restart', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await ada.says('/guess start difficulty:liar');
  const sent = ada.sends('/guess n 50');
  sent.redeliver();
  await sent.shown;
  await ada.guesses(60);
  await scene.restart();
  sent.redeliver();
  expect(await ada.says('/guess status')).toContain('10 lives left');
  expect(callbacksFor(scene, sent)).toHaveLength(1);
});

test('a redelivered refusal does not become a guess in a later game', async () => {
  const ada = (await server()).member('ada');
  await ada.guesses(10);
  const { sent } = ada;
  await ada.says('/guess start');
  sent.redeliver();
  expect(await ada.says('/guess status')).toContain('5 lives left');
});

test.each([
  [404, 10062, 9],
  [400, 40060, 9],
  [429, 0, 1],
  [500, 0, 1],
  [500, 0, 9],
])(
  'when Discord answers a reply with %i (%i), up to %i times, the guess is charged once',
  async (status, code, times) => {
    const scene = await server();
    const ada = scene.member('ada');
    await ada.says('/guess start');
    let failures = 0;
    scene.interfere = (request, proceed) => {
      if (JSON.stringify(request.body).includes('too high') && failures++ < times)
        throw new ApiError(status, code, 'No', 0.01);
      return proceed();
    };
    const sent = ada.sends('/guess n 10');
    await expect.poll(() => failures).toBeGreaterThan(0);
    await scene.bot.catchUp();
    expect(Boolean(sent.exchange.acknowledged)).toBe(times === 1);
    expect(await ada.says('/guess status')).toContain('4 lives left');
    expect(scene.logged.join()).not.toContain(sent.exchange.token);
  },
);

describe.concurrent('while another connection holds the write lock', () => {
  async function locked({ onTestFinished }, start = '/guess start') {
    const scene = await server({ onFinished: onTestFinished });
    const ada = scene.member('ada');
    await ada.says(start);
    const other = connectSqlite(scene.url);
    await other.run('BEGIN IMMEDIATE');
    return { scene, ada, other, release: () => other.run('COMMIT').then(other.close) };
  }

  test('a win is acknowledged in time, and announced only once it is saved', async (context) => {
    const { scene, ada, release } = await locked(context);
    const sent = scene.madeAgo(1900, () => ada.sends('/guess n 8'));
    await context.expect.poll(() => sent.exchange.acknowledged).toBeDefined();
    await sleep(300);
    expect([sent.exchange.acknowledged, sent.exchange.original.content]).toEqual([5, '']);
    await release();
    expect((await sent.shown).message.content).toContain('8 is correct');
    await scene.bot.catchUp();
    expect(scene.said().at(-1)).toContain('8 is correct');
    expect(await records(scene.url, 'player')).toMatchObject([{ wins: 1 }]);
  });

  test('a private game stays private', async (context) => {
    const { scene, ada, release } = await locked(context, '/guess start private:true');
    const sent = scene.madeAgo(1900, () => ada.sends('/guess n 10'));
    await context.expect.poll(() => sent.exchange.acknowledged).toBeDefined();
    await release();
    expect((await sent.shown).message.content).toContain('4 lives left');
    await scene.bot.catchUp();
    expect(scene.said()).toEqual([]);
  });

  test('a button still updates its card, and the form still opens', async (context) => {
    const { ada, release } = await locked(context);
    const card = ada.last;
    const reply = ada.presses('10');
    await ada.presses('Type a number');
    expect(ada.modal.title).toBe('Your guess');
    await sleep(1300).then(release);
    expect(await reply).toContain('4 lives left');
    expect(ada.last).toBe(card);
  });

  test('a failure while the defer is in flight gives one first response, then an apology', async (context) => {
    const { scene, ada, other, release } = await locked(context);
    scene.expectsErrors = true;
    await other.run("CREATE TRIGGER broken BEFORE UPDATE ON keyv BEGIN SELECT RAISE(FAIL, 'broken'); END");
    scene.interfere = async ({ body }, proceed) => {
      const answer = proceed();
      if (body.type === 5) await release().then(() => sleep(300));
      return answer;
    };
    expect(await ada.guesses(10)).toContain('Sorry');
    expect(callbacksFor(scene, ada.sent)).toHaveLength(1);
    await sql(scene.url, 'DROP TRIGGER broken');
    expect(await ada.says('/guess status')).toContain('5 lives left');
  });
});

test('a dropped gateway is resumed, and what was missed is played once', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await ada.says('/guess start');
  scene.discord.gateway.drop();
  expect(await ada.guesses(10)).toContain('4 lives left');
  await expect.poll(scene.bot.isConnected).toBe(true);
  expect(scene.discord.state.logins).toBe(1);
});

test('a record of a newer format is refused and left alone, and others play on', async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  scene.expectsErrors = true;
  const newer = [`player:${scene.guild.id}@${ada.id}`, '{"value":{"v":99}}'];
  await sql(scene.url, 'INSERT INTO keyv VALUES ($1, $2)', newer);
  const replies = await Promise.all([ada.says('/guess start'), wins(bob)]);
  expect(replies).toEqual([expect.stringContaining('Sorry'), expect.stringContaining('correct')]);
  expect(scene.logged.join()).toContain('newer format');
  expect(await sql(scene.url, 'SELECT value FROM keyv WHERE key = $1', [newer[0]])).toEqual([
    { value: newer[1] },
  ]);
});

test('when a commit gets no answer, the reply says that it is not sure, and how to look', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  scene.expectsErrors = true;
  await ada.says('/guess start');
  const commit = Keyv.prototype.setMany;
  const lost = vi.spyOn(Keyv.prototype, 'setMany').mockImplementationOnce(async function (entries) {
    await commit.call(this, entries);
    throw new Error('The connection was reset.');
  });
  expect(await ada.guesses(10).finally(() => lost.mockRestore())).toMatch(
    /not sure whether that was saved.*guess status/,
  );
  expect(await ada.says('/guess status')).toContain('4 lives left');
});

test('commands are listed once, whichever way their scope changes', async () => {
  const scene = await server();
  const listed = () =>
    ['global', scene.guild.id].map((scope) => scene.discord.state.commands.get(scope)?.length ?? 0);
  expect(listed()).toEqual([5, 0]);
  await scene.restart({ commandScope: scene.guild.id });
  expect(listed()).toEqual([0, 5]);
  await scene.restart();
  expect(listed()).toEqual([5, 0]);
});

test("a copy for one server, with a database of its own, leaves the first copy's commands", async () => {
  const scene = await server();
  await scene.stop();
  await sql(scene.url, 'DELETE FROM keyv');
  await scene.start({ commandScope: scene.guild.id });
  await scene.restart({ commandScope: scene.guild.id });
  expect(scene.discord.state.commands.get('global')).toHaveLength(5);
});

test("the log of a limit's failing job names no player", async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  scene.expectsErrors = true;
  await ada.says('/guess duel opponent:bob');
  await bob.presses('Decline', ada.last);
  await scene.skip();
  const full = vi.spyOn(Keyv.prototype, 'setMany').mockRejectedValue(new Error('The disk is full.'));
  await scene.skip('2h').finally(() => full.mockRestore());
  await scene.skip('1m');
  expect(scene.logged.join()).toMatch(/"job":"lift-limit".*a job failed.*had failed is done/s);
  expect(scene.logged.join()).not.toMatch(new RegExp(`${ada.id}|${bob.id}`));
});
