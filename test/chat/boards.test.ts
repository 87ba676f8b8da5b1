import { expect, test } from 'vitest';
import { labelsOf } from '../support/guild.ts';
import { forgets, loses, server, wins } from '../support/server.ts';
import { entriesOn } from '../support/taps.ts';

test('streaks count ranked wins in a row, and practice moves neither', async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await wins(ada);
  await wins(bob);
  await ada.says('/guess start max:9 lives:1');
  await ada.guesses(1);
  await ada.says('/guess start lives:11');
  await ada.guesses(8);
  expect(await wins(ada)).toMatch(/your streak: 2.*server streak: 3/);
  expect(await ada.says('/guess stats')).toMatch(/126 points.*Played \*\*4\*\* · won \*\*2\*/s);
});

test('one person breaks the server streak at most once a day, and is not blamed', async () => {
  const scene = await server();
  const [ada, eve] = [scene.member('ada'), scene.member('eve')];
  // With no streak to break, this does not use up the day's one.
  await loses(eve);
  await wins(ada);
  await wins(ada);
  expect(await loses(eve)).toContain('The **server streak ended at 2**. The next win starts a new one.');
  expect(await wins(ada)).toContain('server streak: 1');
  expect(await loses(eve)).not.toContain('streak');
  await forgets(eve);
  expect(await loses(eve)).not.toContain('streak');
  expect(await wins(ada)).toContain('server streak: 2');
  await scene.skip('12h');
  await wins(ada);
  await loses(eve);
  expect(await ada.says('/guess leaderboard')).toContain('server streak: 0** · record 3');
});

test('stats add up, for oneself or another', async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await wins(ada);
  await ada.says('/guess start');
  await ada.guesses(1, 2, 3, 8);
  await loses(ada);
  await wins(bob);
  const stats = (await bob.says('/guess stats player:ada')).replaceAll('*', '');
  for (const figure of [
    'Played 3 · won 2',
    '111 points · high score 63',
    'Streak 0 · best 2',
    'guesses 2.5',
    'Rank #1',
  ]) {
    expect(stats).toContain(figure);
  }
  expect(await bob.says('/guess stats')).toContain('Rank **#2**');
  expect(await ada.says('/guess leaderboard by:streak')).toMatch(/ada\*\* · 2 in a row\n🥈 bob · 1 in a row/);
  expect(await ada.says('/guess leaderboard by:wins')).toMatch(/ada\*\* · 2 wins\n🥈 bob · 1 win/);
});

test('ties share a rank across pages, own rank always shows, and a page turns 20 minutes later', async () => {
  const scene = await server();
  const tied = Array.from({ length: 11 }, (_, index) => scene.member(`tied${index}`));
  const [top, last] = [scene.member('top'), scene.member('last')];
  await Promise.all([...tied, top].map(wins));
  await wins(top);
  await last.says('/guess start');
  await last.guesses(1, 8);
  const first = await last.says('/guess leaderboard');
  expect(first.match(/🥇|🥈|🥉/gu).join('')).toBe(`🥇${'🥈'.repeat(9)}`);
  expect(first).toContain('Your rank: **#13** · 58 points');
  const board = last.last;
  await scene.skip('20m');
  expect(await top.presses('Next', board)).toContain('Your rank: **#1**');
  expect([top.sawPrivately(), labelsOf(board)]).toEqual([true, ['Next']]);
  expect(await last.presses('Next')).toMatch(/🥈 tied\d+ · 63 points\n🥈 .*\n`#13` \*\*last/u);
  expect(labelsOf(board)).toEqual(['Previous']);
});

test("weeks start on Monday and months on the first, in the server's time zone", async () => {
  const scene = await server({ at: '2027-03-28T14:00:00Z' });
  const [ada, bob] = [scene.admin('ada'), scene.member('bob')];
  await ada.says('/guess-admin settings timezone:Asia/Tokyo');
  await wins(ada);
  await wins(bob);
  await scene.skip('1h');
  await wins(bob);
  expect(await ada.says('/guess leaderboard period:week')).toMatch(/bob · 63 points\n\nYou are not on/);
  expect(await ada.says('/guess leaderboard period:month')).toMatch(/bob · 126 points\n.*ada/);
  await scene.skip('3d');
  expect(await ada.says('/guess leaderboard period:month')).toContain('Nobody is here yet');
  expect(await ada.says('/guess leaderboard')).toContain('bob · 126 points');
  expect(await ada.says('/guess leaderboard by:wins period:week')).toContain('Only points');
});

test('names stay text, ping nobody, and show after their owner has left', async () => {
  const scene = await server();
  const eve = scene.member('**[x](https://a.b)** <@1> @everyone\0\ud83d');
  await wins(eve);
  scene.guild.members.delete(eve.id);
  const board = await scene.member('ada').says('/guess leaderboard');
  expect(board.replaceAll('\u200b', '|')).toContain(
    String.raw`\*\*\[x\](https:|//a.b)\*\* \<@|1\> @|everyone`,
  );
  expect(scene.requests.at(-1).body.data.allowed_mentions).toEqual({ parse: [] });
});

test('a game that its player made private leaves the server streak alone', async () => {
  const scene = await server();
  const [ada, eve] = [scene.admin('ada'), scene.member('eve')];
  await wins(ada);
  await eve.says('/guess start private:true');
  expect(await eve.guesses(8)).toContain('your streak: 1 · server streak: 1');
  await eve.says('/guess start private:true');
  expect(await eve.guesses(1, 2, 3, 4, 5)).not.toContain('streak');
  await ada.says('/guess-admin settings private:true');
  expect(await wins(ada)).toContain('server streak: 2');
  expect(await loses(eve)).toContain('server streak ended at 2');
});

test('a game with fewer lives than par adds to the server streak, and cannot end it', async () => {
  const eve = (await server()).member('eve');
  await eve.says('/guess start lives:4');
  expect(await eve.guesses(8)).toContain('server streak: 1');
  await eve.says('/guess start lives:4');
  expect(await eve.guesses(1, 2, 3, 4)).not.toContain('streak');
  expect(await wins(eve)).toContain('your streak: 1 · server streak: 2');
});

test('boards are chosen from one menu, in place for the asker and in private for anyone else', async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await wins(ada);
  await ada.says('/guess leaderboard');
  const board = ada.last;
  expect(labelsOf(board)).toEqual([]);
  expect(entriesOn(board)).toEqual([
    'Points · All time',
    'Points · This month',
    'Points · This week',
    'Wins',
    'Best streak',
    'Tournament titles',
    'Duel rating',
  ]);
  for (const entry of entriesOn(board).slice(1)) {
    expect(await ada.chooses(entry)).toContain(`Leaderboard · ${entry}`);
    expect(ada.last).toBe(board);
  }
  expect(await bob.chooses('Wins', board)).toMatch(/ada · 1 win\n\nYou are not on/);
  expect([bob.sawPrivately(), board.embeds[0].title]).toEqual([true, '🏆 Leaderboard · Duel rating']);
});

test("stats lead with the avatar, the rank and the next goal, and a menu shows anyone else's", async () => {
  const scene = await server();
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => scene.member(name));
  for (const player of [ada, ada, ada, bob, bob, cy]) await wins(player);
  expect(await cy.says('/guess stats')).toMatch(
    /^cy's stats\n🏆 Rank \*\*#3\*\*\n🎯 64 more points to pass \*\*bob\*\*\n/,
  );
  expect(cy.last.embeds[0].author.icon_url).toContain('avatars');
  expect(await cy.chooses('ada')).toMatch(/^ada's stats\n🏆 Rank \*\*#1\*\*\n👑 Nobody is ahead/);
  expect(cy.sawPrivately()).toBe(true);
  await scene.admin().says('/guess-admin block bob');
  expect(await cy.says('/guess stats')).toMatch(/#2.*127 more points to pass \*\*ada/s);
});

test('a weekly season counts the best five days', async () => {
  const scene = await server({ at: '2027-03-08T12:00:00Z' });
  scene.tolerated = [50013];
  const ada = scene.admin('ada');
  await ada.says('/guess-admin season start length:week');
  for (const games of [1, 1, 1, 1, 1, 2]) {
    for (let game = 0; game < games; game++) await wins(ada);
    await scene.skip('1d');
  }
  expect(await ada.says('/guess leaderboard period:season')).toContain(`**ada** · ${6 * 63} points`);
  expect(await ada.says('/guess leaderboard period:week')).toContain(`**ada** · ${7 * 63} points`);
});
