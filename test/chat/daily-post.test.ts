import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { DATABASES, dump, lacks, records } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, server, withText } from '../support/server.ts';

const READY = "Today's puzzle is ready";

const solves = (member, ...misses) => member.says('/guess daily').then(() => member.guesses(...misses, 8));

/** A server at 09:00, whose first post has just come. */
async function posting(settings) {
  const scene = await server({ at: '2027-03-10T08:00:00Z', ...settings });
  scene.discord.state.channelLimit = null;
  const [boss, ada, bob] = [scene.admin(), scene.member('ada'), scene.member('bob')];
  await boss.says('/guess-admin daily start');
  await scene.skip('1h');
  return {
    scene,
    boss,
    ada,
    bob,
    asks: (member) => member.presses('Remind me', scene.latest(READY)),
    nextPost: () => scene.skip('1d').then(() => scene.latest(READY)),
  };
}

const postsIn = (scene, channel) => withText(scene.said(channel), READY);
const mentions = (post, ...members) => members.map(({ id }) => post.pinged.join().includes(id));

describe.each(DATABASES)('on %s', (database) => {
  test.skipIf(lacks(database))(
    "one message a day gives yesterday's best, its players and the run",
    async () => {
      const { scene, ada, bob, nextPost } = await posting({ database });
      const first = scene.latest(READY);
      expect([textOf(first).split('\n').length, labelsOf(first)]).toEqual([1, ['Play', 'Remind me']]);
      expect(await ada.presses('Play', first)).toContain("ada's puzzle");
      expect(ada.sawPrivately()).toBe(true);
      await scene.skip('42s');
      await ada.presses('8');
      await solves(bob, 1);
      const [loser, looker] = [scene.member('loser'), scene.member('looker')];
      for (const member of [loser, looker]) await member.says('/guess daily');
      await loser.guesses(1, 2, 3);
      await scene.restart();
      await scene.skip('20h');
      await solves(ada);
      await scene.skip('4h');
      expect(textOf(scene.latest(READY))).toMatch(
        /Yesterday, 3 players.*\n🥇 ada · 1 guess · 0:42\n🥈 bob · 2 guesses.*$/,
      );
      expect(textOf(await nextPost())).toMatch(/Yesterday, 1 player .*2 days in a row/s);
      expect(textOf(await nextPost())).not.toContain('Yesterday');
      await solves(bob);
      const last = await nextPost();
      expect([textOf(last), last.pinged]).toEqual([expect.not.stringContaining('in a row'), []]);
      expect(postsIn(scene)).toHaveLength(5);
    },
  );
});

test("it comes at the time asked for, on the server's clocks, also when they change", async () => {
  const scene = await server({ at: '2027-03-13T12:00:00Z' });
  const boss = scene.admin();
  await boss.says('/guess-admin settings timezone:America/New_York');
  expect(await boss.says('/guess-admin daily start time:6:30pm')).toContain(
    `at 18:30, on this server's clock. The next is <t:${Date.parse('2027-03-13T23:30:00Z') / 1000}:R>`,
  );
  const counts = [];
  for (const wait of ['11h29m', '1m', '22h59m', '1m']) {
    await scene.skip(wait);
    counts.push(postsIn(scene).length);
  }
  expect(counts).toEqual([0, 1, 1, 2]);
});

test('starting it again moves it, keeps its reminders, and brings no second post that day', async () => {
  const { scene, boss, ada, asks } = await posting();
  const puzzles = scene.channel('puzzles');
  await asks(ada);
  await boss.in(puzzles).says('/guess-admin daily start time:10:00');
  await scene.skip('1h');
  expect(postsIn(scene, puzzles)).toEqual([]);
  await scene.skip('1d');
  expect([postsIn(scene).length, mentions(scene.latest(READY, puzzles), ada)]).toEqual([1, [true]]);
});

test('once stopped, it posts no more, and the puzzle stays open', async () => {
  const { scene, boss, ada, asks } = await posting();
  expect(await boss.says('/guess-admin daily stop')).toContain('has stopped');
  expect(await boss.says('/guess-admin daily stop')).toContain('no daily post');
  expect(await asks(ada)).toContain('no daily post');
  expect(await solves(ada)).toContain('8 is correct');
  await scene.skip('1d');
  expect(postsIn(scene)).toHaveLength(1);
});

test('it rests after three days with no player, until someone plays', async () => {
  const { scene, ada, nextPost } = await posting();
  await solves(ada);
  await scene.skip(...Array(6).fill('1d'));
  expect(postsIn(scene)).toHaveLength(4);
  await solves(ada);
  expect(textOf(await nextPost())).toContain('🥇 ada');
  expect(postsIn(scene)).toHaveLength(5);
});

test('after two days of downtime, one post comes', async () => {
  const { scene } = await posting();
  await scene.stop();
  scene.jump('50h');
  await scene.start();
  await scene.skip('1h');
  expect(postsIn(scene)).toHaveLength(2);
});

describe('reminders', () => {
  test('mention only those who asked, until they tap again', async () => {
    const { ada, bob, asks, nextPost } = await posting();
    expect(await asks(ada)).toContain('will mention you');
    expect(ada.sawPrivately()).toBe(true);
    await solves(bob);
    expect((await nextPost()).pinged).toEqual([expect.stringContaining(ada.id)]);
    expect(await asks(ada)).toContain('no longer mention you');
    expect((await nextPost()).pinged).toEqual([]);
  });

  test('are for 50 at most, and a place that is given up can be taken', async () => {
    const { scene, ada, asks, nextPost } = await posting();
    const fifty = Array.from({ length: 50 }, (_, index) => scene.member(`keen${index}`));
    for (const member of fifty) await asks(member);
    expect(await asks(ada)).toContain('already mentions 50 people');
    expect(ada.sawPrivately()).toBe(true);
    await asks(fifty[0]);
    await asks(ada);
    const post = await nextPost();
    expect([post.pinged.length, mentions(post, ada, fifty[0])]).toEqual([50, [true, false]]);
  });

  test('end for anyone who has not played for a week', async () => {
    const { ada, bob, asks, nextPost } = await posting();
    for (const member of [ada, bob]) await asks(member);
    const days = [];
    for (let day = 0; day < 8; day++) {
      await solves(bob);
      days.push(mentions(await nextPost(), ada, bob));
    }
    expect(days).toEqual([...Array(7).fill([true, true]), [false, true]]);
  });

  test('outlast a reset, however long ago they were asked for', async () => {
    const { boss, ada, asks, nextPost } = await posting();
    await asks(ada);
    for (let day = 0; day < 8; day++) await solves(ada).then(nextPost);
    await boss.says('/guess-admin reset');
    await boss.presses('Reset server');
    expect(mentions(await nextPost(), ada)).toEqual([true]);
  });
});

describe('a season', () => {
  test('turns it on in its own channel', async () => {
    const scene = await server();
    scene.tolerated = [50013];
    const league = scene.channel('league');
    await scene.admin().in(league).says('/guess-admin season start');
    await scene.skip('21h');
    expect([postsIn(scene).length, postsIn(scene, league).length]).toEqual([0, 1]);
  });

  test('leaves it where it is, and leaves it stopped when only its settings change', async () => {
    const { scene, boss } = await posting();
    scene.tolerated = [50013];
    const league = scene.channel('league');
    await boss.in(league).says('/guess-admin season start');
    await scene.skip('1d');
    await boss.says('/guess-admin daily stop');
    await boss.in(league).says('/guess-admin season start length:week');
    await scene.skip('1d');
    expect([postsIn(scene).length, postsIn(scene, league).length]).toEqual([2, 0]);
  });
});

test('bad input gets a private word that names the cause, and changes nothing', async () => {
  const { scene, boss, ada, asks } = await posting();
  const muted = scene.channel('muted');
  muted.deniedToBot = PermissionFlagsBits.SendMessages;
  const [troll, mutedBoss] = [scene.member('troll'), boss.in(muted)];
  await boss.says('/guess-admin block troll');
  await scene.skip();
  const before = await dump(scene.url);
  for (const [who, line, cause] of [
    [boss, 'start time:soon', 'which time of day'],
    [boss, 'start time:25:00', 'which time of day'],
    [boss, 'start time:"fri 20:00"', 'which time of day'],
    [mutedBoss, 'start', `I need Send Messages in <#${muted.id}>`],
    [ada, 'start', 'Manage Server'],
    [ada, 'stop', 'Manage Server'],
  ]) {
    expect((await who.says(`/guess-admin daily ${line}`)).replaceAll('*', '')).toContain(cause);
    expect(who.sawPrivately()).toBe(true);
  }
  expect(await asks(troll)).toContain('blocked');
  expect(await dump(scene.url)).toBe(before);
});

test('where the bot has lost the right to post, it misses that day and comes back on the next', async () => {
  const { scene } = await posting();
  scene.tolerated = [50013];
  scene.general.deniedToBot = PermissionFlagsBits.SendMessages;
  await scene.skip('1d');
  expect(postsIn(scene)).toHaveLength(1);
  scene.general.deniedToBot = 0n;
  await scene.skip('1d');
  expect(postsIn(scene)).toHaveLength(2);
});

describe('its records', () => {
  const resets =
    (line, label) =>
    ({ boss }) =>
      boss.says(line).then(() => boss.presses(label));

  test.each([
    ['a block', ({ boss }) => boss.says('/guess-admin block ada'), ['bob'], false],
    ['forgetting', ({ ada }) => forgets(ada), ['bob'], false],
    ["a player's reset", resets('/guess-admin reset player:ada', 'Reset player'), ['bob'], true],
    ["the server's reset", resets('/guess-admin reset', 'Reset server'), [], true],
  ])('follow %s', async (_what, remove, named, isReminded) => {
    const parts = await posting();
    const { ada, bob, asks, nextPost } = parts;
    for (const member of [ada, bob]) await asks(member).then(() => solves(member));
    await remove(parts);
    const post = await nextPost();
    expect(textOf(post).match(/\b(ada|bob)\b/g) ?? []).toEqual(named);
    expect(mentions(post, ada, bob)).toEqual([isReminded, true]);
  });

  test('keep nothing of those who are forgotten, even if they only asked for a reminder', async () => {
    const { scene, ada, bob, asks } = await posting();
    await solves(ada);
    await asks(bob);
    await forgets(ada);
    await forgets(bob.in(scene.dm()));
    await scene.skip('1d');
    expect(await dump(scene.url)).not.toMatch(new RegExp(`\\bada\\b|${ada.id}|${bob.id}`));
  });

  test('go with their channel', async () => {
    const { scene } = await posting();
    scene.tolerated = [10003];
    const stored = () => records(scene.url, 'daily');
    expect(await stored()).toHaveLength(1);
    scene.discord.deleteChannel(scene.general);
    await expect.poll(stored).toEqual([]);
  });

  test('go with the purge', async () => {
    const { scene, ada, asks } = await posting();
    await asks(ada).then(() => solves(ada));
    scene.discord.loseGuild(scene.guild);
    scene.tolerated = [50001, 10004];
    await expect.poll(() => dump(scene.url)).toContain('purge');
    await scene.skip('1d', '29d');
    expect(await dump(scene.url)).not.toContain(scene.guild.id);
  });
});
