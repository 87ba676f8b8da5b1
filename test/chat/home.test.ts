import { expect, test } from 'vitest';
import { labelsOf } from '../support/guild.ts';
import { server, wins } from '../support/server.ts';
import { entriesOn } from '../support/taps.ts';

async function atHome() {
  const scene = await server();
  scene.discord.state.channelLimit = null;
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await ada.says('/guess help');
  return { scene, ada, bob, home: ada.last };
}

test("it is a short private card, with the player's rank and who is next to catch", async () => {
  const { ada, bob, home } = await atHome();
  expect(labelsOf(home)).toEqual(['Play', 'Daily', 'Duel', 'Leaderboard', 'Rules']);
  expect(await ada.says('/guess help')).toContain('No rank yet');
  for (const player of [bob, bob, ada]) await wins(player);
  expect(await ada.says('/guess help')).toMatch(/Rank \*\*#2\*\*\n.*64 more points to pass \*\*bob\*\*$/);
  expect(ada.sawPrivately()).toBe(true);
  expect(await bob.says('/guess help')).toMatch(/Rank \*\*#1.*Nobody is ahead/s);
});

test('its buttons lead to a game, the puzzle, the board and the rules', async () => {
  const { ada, home } = await atHome();
  expect(await ada.presses('Play', home)).toMatch(/between 1 and 20.*ada's game/s);
  expect(ada.sawPrivately()).toBe(false);
  await ada.presses('8');
  expect(await ada.presses('Daily', home)).toContain('One of these is a lie');
  await ada.presses('8');
  expect(await ada.presses('Leaderboard', home)).toContain('🥇 **ada** · 213 points');
  expect(await ada.chooses('Wins')).toContain('🥇 **ada** · 2 wins');
  expect(await ada.chooses('My stats', home)).toContain('Played **2**');
  expect(await ada.presses('Rules', home)).toContain('Each miss costs a life');
  await ada.presses('Play');
  await ada.presses('8');
  expect(await ada.presses('Home')).toContain('Rank **#1**');
});

test('its menu starts a game at each difficulty', async () => {
  const { ada, home } = await atHome();
  for (const [difficulty, shown] of [
    ['easy', /1 and 20\*.*8 lives/s],
    ['normal', /1 and 20\*.*5 lives/s],
    ['hard', /1 and 100.*6 lives/s],
    ['endless', /1 and 100.*unlimited/s],
    ['liar', /1 and 100.*12 lives.*may be a lie/s],
  ]) {
    expect(await ada.chooses(`${difficulty}:`, home)).toMatch(shown);
    await ada.presses('Give up');
  }
});

test("a form starts a game with the player's own settings, and names the cause when it cannot", async () => {
  const { ada, home } = await atHome();
  const asksFor = (answers) => ada.chooses('my own terms', home).then(() => ada.fills(answers));
  for (const [answers, cause] of [
    [{ min: 'few' }, '`min` must be a whole number'],
    [{ min: '5', max: '5' }, 'at least two numbers'],
    [{ min: '50' }, 'give `max` too'],
    [{ lives: '101' }, '`lives` must be'],
  ]) {
    expect(await asksFor(answers)).toContain(cause);
    expect(ada.sawPrivately()).toBe(true);
  }
  for (const [answers, shown] of [
    [{ min: '-5', max: ' 1,000 ', lives: '3' }, /between -5 and 1000.*3 lives left/s],
    [{ max: '100', lives: ' ' }, /between 1 and 100.*7 lives left/s],
    [{}, /between 1 and 20.*5 lives left/s],
  ]) {
    expect(await asksFor(answers)).toMatch(shown);
    await ada.presses('Give up');
  }
});

test('Duel challenges a member, anyone or the bot', async () => {
  const { scene, ada, bob, home } = await atHome();
  await ada.presses('Duel', home);
  const chooser = ada.last;
  expect(await ada.chooses('ada', chooser)).toContain('cannot duel yourself');
  expect(await ada.chooses('bob', chooser)).toContain(`challenges <@${bob.id}>`);
  await bob.presses('Decline', scene.latest('challenges'));
  expect(await ada.presses('Anyone', chooser)).toContain('challenges anyone');
  expect(ada.sawPrivately()).toBe(false);
  await ada.presses('Cancel');
  expect(await ada.presses('Play against me', chooser)).toMatch(/round 1 of 10 · unrated/);
});

test.each(['Race', 'Golf', 'Closest', 'Knockout'])(
  'its menu hosts, joins, shows and ends: %s',
  async (format) => {
    const { scene, ada, bob, home } = await atHome();
    const bobChooses = (entry) => bob.says('/guess help').then(() => bob.chooses(entry));
    expect(await ada.chooses(`${format}: host`, home)).toContain(format);
    expect(ada.sawPrivately()).toBe(false);
    const joined = await bobChooses('Join');
    if (format === 'Closest') expect(await bob.fills({ number: '7' })).toContain('is locked in');
    else expect(joined).toContain("You're in");
    expect(await bobChooses('standings')).toContain('Standings');
    await expect(bobChooses('End this')).rejects.toThrow('Choose from');
    const boss = scene.admin();
    await boss.says('/guess help');
    expect(await boss.chooses('End this')).toContain('Nobody gets its title');
    await boss.presses('End it');
    await expect(bobChooses('Join')).rejects.toThrow('Choose from');
  },
);

test('its menu leaves out what cannot be done here, and deletes data after asking', async () => {
  const { ada, home } = await atHome();
  expect(JSON.stringify(home.components)).not.toMatch(/Join|standings|Upcoming|End this/);
  await wins(ada);
  expect(await ada.chooses('Delete my data', home)).toContain('cannot be undone');
  await ada.presses('Delete my data');
  expect(await ada.chooses('My stats', home)).toContain('No games played');
});

test('in a DM it offers only what works there', async () => {
  const scene = await server();
  const ada = scene.member('ada').in(scene.dm());
  expect(await ada.says('/guess help')).not.toMatch(/rank/i);
  expect(labelsOf(ada.last)).toEqual(['Play', 'Daily', 'Rules']);
  expect(entriesOn(ada.last).join()).not.toMatch(/host|tournament|standings/);
  await ada.presses('Daily');
  expect(await ada.presses('8')).toContain('day streak: 1');
  expect(await ada.presses("Today's table")).toContain('already played');
});
