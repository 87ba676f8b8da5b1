import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { menusOn } from '../../src/sandbox/loopback/people.ts';
import { DATABASES, dump, lacks } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, server, wins, withText } from '../support/server.ts';

async function started(options = '', settings = {}) {
  const scene = await server(settings);
  const champion = scene.discord.addRole(scene.guild, 'champion', 5);
  const news = scene.channel('news');
  const [boss, ada, bob] = [scene.admin().in(news), scene.member('ada'), scene.member('bob')];
  await boss.says('/guess-admin settings timezone:Europe/Paris');
  const reply = await boss.says(`/guess-admin season start ${options}`);
  await scene.skip();
  return { scene, champion, news, boss, ada, bob, reply, board: scene.latest('Season 1', news) };
}

describe.each(DATABASES)('on %s', (database) => {
  test.skipIf(lacks(database))(
    'seasons follow one another, ties go to the first there, and the role moves',
    async () => {
      const { scene, champion, news, ada, bob, reply, board } = await started('length:week role:champion', {
        database,
      });
      expect(reply).toContain(`<t:${Date.parse('2027-03-14T23:00Z') / 1000}:F>`);
      await wins(bob);
      await scene.skip('1s');
      await wins(ada);
      expect(await ada.says('/guess leaderboard period:season')).toMatch(
        /🥇 bob · 63 points\n🥈 \*\*ada.*#2/s,
      );
      await scene.restart();
      await scene.skip('4d11h', '1m');
      const result = scene.latest('of season 1', news);
      expect([result.content, result.pinged]).toEqual([
        expect.stringContaining(`<@${bob.id}> is the **champion**`),
        [bob.id],
      ]);
      expect(textOf(board)).toMatch(/Season 2\nNobody/);
      await wins(ada);
      expect(await ada.says('/guess leaderboard period:last-season')).toMatch(
        /bob · 63.*ada\*\* · 63.*Season 1: bob/s,
      );
      expect(scene.has(bob, champion)).toBe(true);
      await scene.skip('7d');
      expect([scene.has(ada, champion), scene.has(bob, champion)]).toEqual([true, false]);
      expect(await bob.says('/guess leaderboard period:last-season')).toMatch(
        /not on this board.*Season 2: ada.*Season 1: bob/s,
      );
      expect(await bob.says('/guess leaderboard period:season')).toContain('Nobody is here yet');
      expect(withText(scene.said(news), '**champion**')).toHaveLength(2);
      await wins(bob);
      expect(await bob.says('/guess leaderboard period:season')).toContain('bob** · 63 points');
    },
  );
});

test('each source gives at most 150 points a day, and a reply says when it is full', async () => {
  const { scene, boss, ada, bob } = await started();
  const replies = [];
  for (let game = 0; game < 100; game++) replies.push(await wins(ada));
  expect(replies.findIndex((reply) => reply.includes("today's 150 points"))).toBe(2);
  expect(await ada.says('/guess leaderboard period:season')).toContain('ada** · 150 points');
  expect(await ada.says('/guess leaderboard')).toContain('6300 points');
  await ada.says('/guess daily');
  await ada.guesses(8);
  await boss.in(scene.general).says('/tournament start format:golf rounds:1');
  for (const [index, player] of [ada, bob, scene.member('cy')].entries()) await player.guesses(8 + index);
  await scene.skip('1h');
  expect(scene.said().at(-1)).toContain('+150 points in the season');
  await boss.in(scene.general).says('/guess-admin channel open');
  for (let find = 0; find < 3; find++) await scene.skip('5s').then(() => ada.guesses(8));
  expect(textOf(ada.last)).toContain('season full for today');
  // The new zone's midnight has passed, but a change of zone cuts no day short, and so renews no cap.
  await scene.skip('10h', '30m');
  expect(await wins(ada)).toContain("today's 150 points");
  await scene.skip('1d');
  await wins(ada);
  await boss.says('/guess-admin export');
  expect(boss.last.files[0].data.toString()).toMatch(
    /season_points,month_points,week_points.*,no,663,6741,6741,3,1,1/s,
  );
});

test("a title from an ordinary member's tournament gives no season points", async () => {
  const { scene, ada, bob } = await started();
  await bob.says('/tournament start format:golf rounds:1');
  for (const [index, player] of [ada, bob, scene.member('cy')].entries()) await player.guesses(8 + index);
  await scene.skip('1h');
  expect(scene.said().at(-1)).toContain('earns a title');
  expect(await ada.says('/guess leaderboard period:season')).toContain('Nobody is here yet');
});

test('a tie goes to whoever reached the score first, and not to whoever began first', async () => {
  const { scene, ada, bob } = await started();
  for (const player of [ada, bob, bob, ada]) await scene.skip('1s').then(() => wins(player));
  expect(await ada.says('/guess leaderboard period:season')).toMatch(
    /🥇 bob · 126 points\n🥈 \*\*ada\*\* · 126/,
  );
});

test('a win that adds nothing to the season does not cost the leader a tie', async () => {
  const { scene, ada, bob } = await started();
  for (const player of [bob, bob, bob, ada, ada, ada, bob]) await scene.skip('1s').then(() => wins(player));
  expect(await ada.says('/guess leaderboard period:season')).toMatch(
    /🥇 bob · 150 points\n🥈 \*\*ada\*\* · 150/,
  );
});

test('a change to weeks leaves the running month its best days, and later seasons count five', async () => {
  const { scene, boss, ada } = await started();
  const afterSixDays = async () => {
    for (let day = 0; day < 6; day++) await scene.skip('1d').then(() => wins(ada));
    return ada.says('/guess leaderboard period:season');
  };
  await boss.says('/guess-admin season start length:week');
  await scene.skip('1d');
  expect(await afterSixDays()).toContain(`ada** · ${6 * 63} points`);
  // To the first Sunday in April.
  await scene.skip('15d', '3d');
  expect(await afterSixDays()).toContain(`ada** · ${5 * 63} points`);
});

test('a role that has gained moderation permissions is not given to the champion', async () => {
  const { scene, champion, news, ada } = await started('role:champion');
  await wins(ada);
  champion.permissions = PermissionFlagsBits.KickMembers;
  await scene.restart();
  await scene.skip('22d', '1m');
  expect(scene.has(ada, champion)).toBe(false);
  expect(scene.said(news).join()).toContain('moderation permissions');
});

test('the live board is pinned, edited at most once a minute, and posted again if it is deleted', async () => {
  const { scene, news, ada, bob, board } = await started();
  expect(board.pinned).toBe(true);
  const edits = () => scene.requests.filter(({ method }) => method === 'PATCH').length;
  for (let player = 0; player < 12; player++) {
    await wins(scene.member(`p${player}`));
    await scene.skip('10s');
  }
  expect(edits()).toBe(2);
  expect(await ada.presses('My rank', board)).toContain('not on this board');
  expect(ada.sawPrivately()).toBe(true);
  scene.tolerated = [10008];
  scene.discord.deleteMessage(board);
  await wins(bob);
  await wins(bob);
  await scene.skip('1m');
  expect(scene.said(news)).toEqual([expect.stringContaining('🥇 bob · 126')]);
});

test('it turns the daily post on in its own channel', async () => {
  const { scene, news, ada, bob } = await started();
  // The change of time zone has lengthened the first day.
  await scene.skip('1d', '1d');
  for (const [player, guesses] of [
    [ada, [10, 8]],
    [bob, [8]],
  ]) {
    await player.says('/guess daily');
    await player.guesses(...guesses);
  }
  await scene.skip('20h');
  expect(withText(scene.said(news), 'Yesterday')).toEqual([
    expect.stringMatching(/2 players took it on.\n🥇 bob · 1 guess.*\n🥈 ada · 2 guesses/),
  ]);
});

test('it leaves a daily post that is elsewhere where it is', async () => {
  const scene = await server();
  const [boss, news] = [scene.admin(), scene.channel('news')];
  await boss.says('/guess-admin daily start');
  await boss.in(news).says('/guess-admin season start');
  await scene.skip('1d');
  const postsIn = (channel) => withText(scene.said(channel), 'puzzle is ready').length;
  expect([scene.general, news].map(postsIn)).toEqual([1, 0]);
});

test('the closest guess gives no season points', async () => {
  const { scene, boss, ada, bob } = await started();
  await boss.in(scene.general).says('/tournament start format:closest');
  for (const [index, player] of [ada, bob, scene.member('cy')].entries()) await player.guesses(8 + index);
  await scene.skip('1h');
  expect(scene.said().at(-1)).toContain('**ada** is the **champion**!');
  expect(await ada.says('/guess leaderboard period:season')).toContain('Nobody is here yet');
});

test('a leader who has left the server is passed over', async () => {
  const { scene, champion, news, ada, bob } = await started('length:week role:champion');
  scene.tolerated = [10007];
  for (const player of [bob, bob, ada]) await wins(player);
  scene.discord.leave(scene.guild, bob.person);
  await scene.skip('5d', '1m');
  const result = scene.latest('of season 1', news);
  expect([result.pinged, scene.has(ada, champion)]).toEqual([[ada.id], true]);
  expect(await ada.says('/guess leaderboard period:last-season')).toContain('Season 1: ada');
});

test('ending it gives its result and starts no other', async () => {
  const { scene, news, boss, ada } = await started();
  expect(await ada.says('/guess leaderboard period:last-season')).toContain('No season has ended');
  await wins(ada);
  await boss.says('/guess-admin season end');
  await scene.skip('1m', '40d');
  await wins(ada);
  expect(scene.said(news)).toEqual([
    expect.stringContaining('is over'),
    expect.stringContaining('**champion** of season 1'),
  ]);
  expect(await boss.says('/guess-admin season end')).toContain('No season is running');
  expect(await ada.says('/guess leaderboard period:last-season')).toContain('ada** · 63 points');
  expect(await boss.says('/guess-admin season start')).toContain('Season 2 has begun');
});

test('ending it just after the last ran out loses neither result', async () => {
  const { scene, news, boss, ada } = await started('', { ticking: true });
  await wins(ada);
  scene.jump('22d');
  await boss.says('/guess-admin season end');
  await scene.skip();
  expect(scene.said(news).join()).toMatch(/\*\*champion\*\* of season 1.*Season 2 is over, and nobody/s);
});

test('a reset empties the season and its champions, and takes the role back', async () => {
  const { scene, champion, boss, ada, board } = await started('role:champion');
  await wins(ada);
  await scene.skip('22d');
  await wins(ada);
  await scene.skip('1m');
  expect([scene.has(ada, champion), textOf(board)]).toEqual([true, expect.stringContaining('ada · 63')]);
  await boss.says('/guess-admin reset');
  await boss.presses(labelsOf(boss.last)[0]);
  await scene.skip('1m');
  expect([scene.has(ada, champion), textOf(board)]).toEqual([false, expect.stringContaining('Nobody')]);
  expect(await boss.says('/guess leaderboard period:last-season')).not.toContain('ada');
});

test('a champion who only helped in the game channel has stats', async () => {
  const { scene, boss, ada, bob } = await started();
  await boss.in(scene.general).says('/guess-admin channel open');
  await scene.skip();
  await ada.guesses(9, 7);
  await bob.guesses(8);
  await scene.skip('22d');
  expect(await bob.says('/guess leaderboard period:last-season')).toContain('Season 1: ada');
  expect(await ada.says('/guess stats')).toMatch(/\b50\b/);
});

test('the blocked cannot be champion, and the forgotten leave no trace and lose the role', async () => {
  const { scene, champion, boss, ada, bob } = await started('role:champion');
  for (const player of [bob, bob, ada]) await wins(player);
  await boss.says('/guess-admin block bob');
  await scene.skip('22d');
  expect([scene.has(ada, champion), scene.has(bob, champion)]).toEqual([true, false]);
  await forgets(ada);
  await forgets(boss);
  await scene.skip();
  expect(scene.has(ada, champion)).toBe(false);
  expect(await dump(scene.url)).not.toMatch(new RegExp(`${ada.id}|${boss.id}`));
  scene.discord.loseGuild(scene.guild);
  scene.tolerated = [50001, 10004];
  await expect.poll(() => dump(scene.url)).toContain('purge');
  await scene.skip('30d');
  expect(await dump(scene.url)).not.toContain(scene.guild.id);
});

test('every board has a menu of them all, and a start says that it cannot pin', async () => {
  const scene = await server();
  const boss = scene.admin();
  scene.tolerated = [50013];
  scene.general.deniedToBot = PermissionFlagsBits.PinMessages;
  expect(await boss.says('/guess-admin season start')).toMatch(/I lack \*\*Pin Messages.*not be pinned/);
  await boss.says('/guess leaderboard');
  expect(menusOn(boss.last)[0].options.map(({ label }) => label)).toEqual([
    'Points · All time',
    'Points · This month',
    'Points · This week',
    'Points · This season',
    'Wins',
    'Best streak',
    'Tournament titles',
    'Duel rating',
  ]);
  expect(await boss.chooses('Wins')).toContain('Leaderboard · Wins');
  expect(await boss.chooses('Points · This season')).toContain('This season');
});
