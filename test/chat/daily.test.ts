import { expect, test } from 'vitest';
import { NEW_SERVER } from '../../src/engine/context.ts';
import { keys } from '../../src/store/keys.ts';
import { server } from '../support/server.ts';

const solves = (member) => member.says('/guess daily').then(() => member.guesses(8));

test('one private try a day, with a table and a row of emoji to share', async () => {
  const scene = await server({ lieTurn: 2 });
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  expect(await ada.says('/guess daily')).toMatch(/between 1 and 100.*12 lives left/s);
  expect(await ada.guesses(50, 25, 5, 8)).toMatch(/8 is correct.*day streak: 1/s);
  expect(ada.sawPrivately()).toBe(true);
  expect(await ada.presses('Share')).toContain('⬇️🤥⬆️🎯\nsolved in 4 guesses');
  expect(ada.sawPrivately()).toBe(false);
  await bob.presses('Try it', ada.last);
  await bob.guesses(8);
  expect(await ada.says('/guess daily')).toMatch(
    /already played.*🥇 bob · 1 guess\n🥈 \*\*ada\*\* · 4 guesses/s,
  );
});

test('it is kept beside the solo game, and a guess goes to whichever was opened last', async () => {
  const ada = (await server()).member('ada');
  await ada.says('/guess start');
  const solo = ada.last;
  await ada.says('/guess daily');
  expect(await ada.guesses(15)).toMatch(/11 lives left.*daily puzzle/s);
  expect(await ada.presses('15', solo)).toContain('4 lives left');
  await ada.says('/guess start');
  expect(await ada.guesses(8)).toMatch(/in 2 guesses.*ada's game/s);
  expect(await ada.guesses(500)).toMatch(/between 1 and 100.*daily puzzle/s);
});

test('the day streak grows by the day, and ends with a missed or lost day', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await solves(ada);
  await scene.skip('1d');
  expect(await solves(ada)).toContain('day streak: 2');
  await scene.skip('2d');
  expect(await ada.says('/guess stats')).toContain('Day streak **0** · best **2**');
  expect(await solves(ada)).toContain('day streak: 1');
  await scene.skip('1d');
  await ada.says('/guess daily');
  await ada.says('/guess exit');
  await ada.presses('Give up');
  expect(await ada.says('/guess daily')).toMatch(/already played.*not solved.*Nobody has solved/s);
  await scene.skip('1d');
  expect(await solves(ada)).toContain('day streak: 1');
});

test('a game that spans midnight counts for the day it began, and an older one lapses', async () => {
  const scene = await server({ at: '2027-03-10T23:59:00Z' });
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  for (const player of [ada, bob]) await player.says('/guess daily');
  await scene.skip('2m');
  expect(await ada.says('/guess daily')).toContain('Mar 10, 2027');
  expect(await ada.guesses(8)).toContain('day streak: 1');
  expect(await solves(ada)).toMatch(/day streak: 2.*Mar 11, 2027/s);
  await scene.skip('1d');
  expect(await bob.guesses(8)).toContain('no game');
  expect(await bob.says('/guess daily')).toContain('Mar 12, 2027');
});

test.each([
  ['23', '2027-03-14T05:00:00Z', '22h59m'],
  ['25', '2027-11-07T04:00:00Z', '24h59m'],
])('a daylight-saving day of %s hours has one puzzle', async (_hours, at, almostADay) => {
  const scene = await server({ at });
  const ada = scene.admin('ada');
  await scene.services.store.transact([], async (tx) =>
    tx.put(keys.server(scene.guild.id), {
      ...NEW_SERVER,
      calendar: { zone: 'America/New_York', pinned: null },
    }),
  );
  await solves(ada);
  await scene.skip(almostADay);
  expect(await ada.says('/guess daily')).toContain('already played');
  await scene.skip('1m');
  expect(await solves(ada)).toContain('day streak: 2');
});

test.each([
  ['Pacific/Pago_Pago', 'Pacific/Kiritimati'],
  ['Pacific/Kiritimati', 'Pacific/Pago_Pago'],
])('a move from %s to %s neither grants a second try nor breaks a streak', async (from, to) => {
  const scene = await server({ at: '2027-03-10T10:30:00Z' });
  const [ada, bob] = [scene.admin('ada'), scene.member('bob')];
  const untilTheNext = async () => {
    const opensAt = Number((await ada.says('/guess daily')).match(/already played.*<t:(\d+):R>/)[1]);
    await scene.skip(`${opensAt - scene.now() / 1000}s`);
  };
  await ada.says(`/guess-admin settings timezone:${from}`);
  await Promise.all([ada, bob].map(solves));
  await untilTheNext();
  await solves(ada);
  await ada.says(`/guess-admin settings timezone:${to}`);
  expect(await solves(bob)).toContain('day streak: 2');
  await untilTheNext();
  expect(await solves(ada)).toContain('day streak: 3');
});
