import { expect, test } from 'vitest';
import { ApiError } from '../../src/sandbox/loopback/model.ts';
import { records } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';
import { server, withText } from '../support/server.ts';
import { changes, moderated, opens, opensPanel } from './moderated.ts';

async function withGiveaway(options = '') {
  const made = await moderated();
  const [ann, bob] = ['ann', 'rude'].map((name) => made.scene.member(name).in(made.events));
  await made.boss.in(made.events).says(`/giveaway Nitro duration:1h ${options}`);
  await ann.guesses(8);
  await bob.guesses(9);
  await made.scene.skip('5s');
  made.scene.tolerated = [50001, 50013, 10003, 10008];
  return { ...made, ann, bob, results: () => withText(made.scene.said(made.events), 'wins the giveaway') };
}

const isPost = ({ method, path }, { id }) => method === 'POST' && path === `/channels/${id}/messages`;
const VIEW = 1n << 10n;

test('a result that is refused waits in the panel, is tried at least hourly, and arrives once', async () => {
  const { scene, boss, events, ann, results, logged } = await withGiveaway();
  events.deniedToBot = VIEW;
  await scene.skip('1h', '1d', '1d');
  expect(await opensPanel(boss)).toContain(
    `A result is waiting to be posted in <#${events.id}>. I may not post there.`,
  );
  expect((await logged()).at(-1)).toContain(`was won by <@${ann.id}>`);
  await scene.restart();
  events.deniedToBot = 0n;
  await scene.skip('1h', '1h');
  expect(results()).toEqual([expect.stringContaining(ann.id)]);
  expect(await opensPanel(boss)).not.toContain('waiting');
});

test('a result is posted as soon as its channel is opened again, and is given up after a week', async () => {
  const { scene, events, results } = await withGiveaway();
  scene.discord.overwrite(events, scene.guild, { deny: ['SendMessages'] });
  await scene.skip('1h', '1h');
  scene.discord.overwrite(events, scene.guild);
  await expect.poll(results).toHaveLength(1);

  const late = await withGiveaway();
  late.events.deniedToBot = VIEW;
  await late.scene.skip('1h', '8d');
  late.events.deniedToBot = 0n;
  await late.scene.skip('1h');
  expect(late.results()).toEqual([]);
});

test("a result that a server's filter refuses goes out without names", async () => {
  const { scene, ann, results } = await withGiveaway();
  scene.interfere = async (request, proceed) => {
    if (JSON.stringify(request.body ?? '').includes('rude')) throw new ApiError(400, 200000, 'Blocked');
    return proceed();
  };
  await scene.skip('1h', '5s');
  expect(results()).toEqual([expect.stringMatching(`<@${ann.id}>.*Someone`.replace('.*', '[^]*'))]);
});

test("a prize above the bot's role is given once it is moved back", async () => {
  const { scene, boss, ann, crown } = await withGiveaway('prize:crown');
  scene.discord.editRole(scene.guild, crown, { position: 55 });
  expect(await opensPanel(boss)).toContain('could not give');
  await scene.skip('1h', '1d');
  expect(await opensPanel(boss)).toMatch(/A role from .* is waiting.*above it/);
  scene.discord.editRole(scene.guild, crown, { position: 5 });
  await expect.poll(() => scene.has(ann, crown)).toBe(true);
});

test('a timeout of the bot is named, and typed guesses cost nothing meanwhile', async () => {
  const { scene, boss } = await moderated({ typedGuesses: true });
  const ann = scene.member('ann');
  await boss.says('/tournament start lives:5');
  await scene.skip('30s');
  scene.tolerated = [50013];
  scene.discord.timeOutBot(scene.guild, 300_000);
  for (const guess of ['1', '2', '3']) ann.chats(guess);
  expect(await opensPanel(boss)).toContain('I am timed out');
  expect(await ann.guesses(4)).toContain('4 lives left');
});

test.each([
  ['refuses', () => Promise.reject(new ApiError(403, 50013, 'Missing Permissions'))],
  ['fails', () => Promise.reject(new ApiError(503, 0, 'Unavailable'))],
  [
    'takes a line and loses the answer',
    async (proceed) => Promise.reject(proceed() && new ApiError(504, 0, 'Timeout')),
  ],
])(
  'where the log channel %s, its lines come once each, in order, with their own time',
  async (_name, fault) => {
    const { scene, boss, log, logged } = await moderated();
    scene.expectsErrors = true;
    scene.interfere = async (request, proceed) => (isPost(request, log) ? fault(proceed) : proceed());
    const expected = [];
    for (let points = 1; points <= 4; points++) {
      await boss.says('/guess-admin adjust boss 1');
      expected.push(expect.stringContaining(`→ ${points} · <t:${scene.now() / 1000}:f>`));
      await scene.skip('3s');
    }
    await scene.stop();
    scene.interfere = null;
    scene.jump('10m');
    await scene.start();
    expect(await logged()).toEqual(expected);
  },
);

test("600 waiting log lines hold up no other server's draw", async () => {
  const { scene, boss, log } = await moderated();
  scene.tolerated = [50001];
  log.deniedToBot = VIEW;
  for (let batch = 0; batch < 12; batch++)
    await Promise.all(Array.from({ length: 50 }, () => boss.says('/guess-admin adjust boss 1')));
  const other = scene.another('Other');
  await other.admin().says('/giveaway Cake duration:1m');
  await other.member('ann').guesses(8);
  await scene.skip('1m');
  expect(other.latest('wins the giveaway')).toBeDefined();
  expect(await records(scene.url, 'line')).toHaveLength(600);
  expect(scene.requests.filter((request) => isPost(request, log)).length).toBeLessThan(30);
});

test.each(['prize first', 'finder first'])(
  "a prize that is also a finder's role is kept: %s",
  async (order) => {
    const { scene, boss, games, ann, bob, crown } = await withGiveaway('prize:crown');
    await boss.in(games).says('/guess-admin channel open role:crown');
    const finds = async (member) => {
      await scene.skip('5s');
      await member.in(games).guesses(8);
      await scene.skip();
    };
    if (order === 'finder first') await finds(ann);
    await scene.skip('1h');
    if (order === 'prize first') await finds(ann);
    await scene.skip('31d', '1m');
    expect(await records(scene.url, 'tournament')).toEqual([]);
    await finds(bob);
    expect([scene.has(ann, crown), scene.has(bob, crown)]).toEqual([true, true]);
  },
);

test('a role that serves two game channels goes only when it has been lost in both', async () => {
  const { scene, boss, games, events, crown } = await moderated();
  const [ann, bob] = ['ann', 'bob'].map((name) => scene.member(name));
  for (const channel of [games, events]) await boss.in(channel).says('/guess-admin channel open role:crown');
  const held = [];
  for (const [member, channel] of [
    [ann, games],
    [ann, events],
    [bob, games],
    [bob, events],
  ]) {
    await scene.skip('5s');
    await member.in(channel).guesses(8);
    await scene.skip();
    held.push(scene.has(ann, crown));
  }
  expect(held).toEqual([true, true, true, false]);
});

test.each([
  ['2d', 3],
  ['4d', 3],
  ['5d', 1],
])('two dailies, the bot off for %s from noon, and a third make a day streak of %i', async (off, streak) => {
  const scene = await server({ at: '2027-03-10T13:00:00Z' });
  const [ada, bob] = ['ada', 'bob'].map((name) => scene.member(name));
  const solves = (member) => member.says('/guess daily').then(() => member.guesses(8));
  await solves(ada);
  await solves(bob);
  await scene.skip('1d');
  await solves(ada);
  await bob.says('/guess daily');
  await bob.guesses(1);
  await scene.stop();
  scene.jump(off);
  await scene.start();
  await scene.skip();
  expect(await solves(ada)).toContain(`day streak: ${streak}`);
  expect(await solves(bob)).toContain(`day streak: ${streak === 3 ? 2 : 1}`);
  expect(await bob.says('/guess stats')).toContain('Played **2**');
});

test('a move to Berlin loses no day of the puzzle', async () => {
  const { scene, boss } = await moderated({ zone: 'Berlin' });
  for (const streak of [1, 2, 3]) {
    await boss.says('/guess daily');
    expect(await boss.guesses(8)).toContain(`day streak: ${streak}`);
    await scene.skip('1d');
  }
});

test('a game channel that is moved, and moved back at once, has a live card', async () => {
  const { scene, boss, games } = await moderated();
  await boss.in(games).says('/guess-admin channel open');
  for (const channel of ['events', 'games']) {
    await scene.skip('5s');
    await changes(boss, 'Game channel', 'Move', { channel });
  }
  await scene.skip('5s');
  expect(scene.said(games).at(-1)).toContain('Still open');
  expect(scene.said(games)).toHaveLength(2);
});

test('a card whose first try was posted and deleted is posted again', async () => {
  const { scene, boss, games } = await moderated();
  scene.tolerated = [10008];
  scene.expectsErrors = true;
  scene.interfere = async (request, proceed) => {
    if (!isPost(request, games)) return proceed();
    scene.interfere = null;
    scene.discord.deleteMessage(scene.discord.state.messages.get(proceed().id));
    throw new ApiError(504, 0, 'Timeout');
  };
  await boss.in(games).says('/guess-admin channel open');
  await scene.skip('2s', '2s');
  expect(scene.said(games)).toEqual([expect.stringContaining('Still open')]);
});

test('a run that is ended in its lobby and scheduled for the same start again is a new run', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/tournament schedule "2027-03-10 13:00" repeat:daily');
  await scene.skip('46m');
  await scene.member('ann').says('/tournament join');
  await boss.says('/tournament end');
  await changes(boss, 'scheduled', 'Edit', { when: '2027-03-10 13:00' });
  await scene.skip('10s', '10s');
  expect(textOf(scene.latest('new tournament'))).toContain('0 entrants');
  expect(await records(scene.url, 'tournament')).toMatchObject([{ stage: { phase: 'lobby' } }]);
});

test('daily start wakes a post that is resting', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/guess-admin daily start');
  await scene.skip('1d', '1d', '1d', '1d', '1d');
  expect(await opens(boss, 'Daily post')).toContain('Resting');
  expect(await boss.says('/guess-admin daily start')).not.toContain('<t:0:');
  expect(await opens(boss, 'Daily post')).toContain('Next');
});

test("a bystander's reply that Discord refuses is no outage", async () => {
  const scene = await server();
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => scene.member(name));
  await ada.says('/guess duel bob');
  await bob.presses('Accept', ada.last);
  await ada.guesses(1);
  scene.interfere = async (request, proceed) => {
    if (JSON.stringify(request.body ?? '').includes("cy's game")) throw new ApiError(400, 200000, 'Blocked');
    return proceed();
  };
  for (let step = 1; step <= 3; step++) {
    cy.sends('/guess start');
    await expect.poll(() => scene.logged.filter((line) => line.includes('not delivered'))).toHaveLength(step);
    await scene.skip('45s');
  }
  expect(scene.latest('called off')).toBeDefined();
});

test("a season's deleted channel is one line in the log, and a deleted game channel's record goes after 30 days", async () => {
  const { scene, boss, games, events, logged } = await moderated();
  scene.tolerated = [10003];
  await boss.in(events).says('/guess-admin season start');
  await boss.in(games).says('/guess-admin channel open');
  await logged();
  for (const channel of [events, games]) scene.discord.deleteChannel(channel);
  await opensPanel(boss);
  await scene.restart();
  expect(withText(await logged(), 'goes on, but its channel was deleted')).toHaveLength(1);
  await scene.skip('30d');
  expect(await records(scene.url, 'channel')).toEqual([]);
});
