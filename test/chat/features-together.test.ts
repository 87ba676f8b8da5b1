// What must hold where one feature meets another.
import { expect, test, vi } from 'vitest';
import { keys } from '../../src/store/keys.ts';
import { dump } from '../support/databases.ts';
import { begun, press } from '../support/duel.ts';
import { textOf } from '../support/guild.ts';
import { forgets, server, wins, withText } from '../support/server.ts';

test('a daily giveaway that lasts a day runs every day, also across a clock change', async () => {
  const scene = await server({ at: '2027-03-26T12:00:00Z' });
  const boss = scene.admin();
  await boss.says('/guess-admin settings timezone:Europe/Paris');
  await boss.says('/tournament schedule when:"today 20:00" repeat:daily format:closest duration:1d');
  await scene.skip('7h5s', '23h59m55s', '23h', '5s');
  expect(withText(scene.said(), 'Closest').filter((text) => text.includes('One private guess'))).toHaveLength(
    3,
  );
  expect(withText(scene.said(), 'skipped')).toEqual([]);
});

test('a move to a zone further west makes no season of a few hours', async () => {
  const scene = await server({ at: '2027-03-31T12:00:00Z' });
  const boss = scene.admin();
  await boss.says('/guess-admin season start');
  await boss.says('/guess-admin settings timezone:America/New_York');
  await scene.skip('12h', '4h', '1d');
  const season = await scene.services.store.read(keys.season(scene.guild.id));
  expect(season).toMatchObject({ number: 2, endsAt: Date.parse('2027-05-01T04:00:00Z') });
});

test('someone who was only challenged is forgotten too', async () => {
  const scene = await server();
  const [ada, zelda] = [scene.member('ada'), scene.member('zelda')];
  await ada.says('/guess duel zelda');
  await forgets(zelda.in(scene.dm()));
  expect(await dump(scene.url)).not.toContain('zelda');
});

test('where the bot is not a member, a duel goes on in public replies', async () => {
  const scene = await server();
  scene.tolerated.push(50001);
  const other = scene.another('Commands only', undefined, { withBot: false });
  const [ada, bob] = [other.member('ada'), other.member('bob')];
  await begun(ada, bob);
  await ada.guesses(1);
  expect(await bob.guesses(2)).toContain('Both missed');
  expect(bob.sawPrivately()).toBe(false);
  expect(await press(bob.last, [ada, 'Truth'], [bob, 'Truth'])).toContain('round 2 of 10');
  expect(bob.sawPrivately()).toBe(false);
});

test('a knockout lets go of its losers, and its end leaves no card saying who goes on', async () => {
  const scene = await server();
  const [boss, ada, bob, cy] = [scene.admin(), ...['ada', 'bob', 'cy'].map((name) => scene.member(name))];
  await cy.says('/guess start');
  await boss.says('/tournament start format:knockout');
  await press(boss.last, [ada, 'Join'], [bob, 'Join'], [cy, 'Join'], [boss, 'Begin']);
  await scene.skip();
  await bob.guesses(8);
  expect(await cy.guesses(1)).toContain('bob wins the duel');
  expect(await cy.guesses(10)).toContain('10 is too high');
  await scene.skip('2s');
  await boss.says('/tournament end');
  await scene.skip('2s', '2s');
  expect(textOf(scene.latest('called off'))).not.toContain('goes on');
});

test('a number typed in a game channel leaves /guess n with a duel', async () => {
  const scene = await server({ typedGuesses: true });
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await scene.admin().says('/guess-admin channel open');
  await scene.skip('1s');
  await begun(ada, bob);
  ada.chats('500');
  await expect
    .poll(() =>
      bob
        .says('/guess status')
        .then(() => scene.skip('3s'))
        .then(() => scene.latest('1 to 499')),
    )
    .toBeDefined();
  expect(await ada.guesses(3)).toContain('Waiting for **bob**');
});

test('a new season takes over the board in its channel, and a board that moves points the way', async () => {
  const scene = await server();
  const [boss, hall] = [scene.admin(), scene.channel('hall')];
  await boss.says('/guess-admin season start');
  await scene.skip();
  const board = scene.latest('Season 1');
  await boss.says('/guess-admin season end');
  await boss.says('/guess-admin season start');
  await scene.skip('1m', '1m');
  expect(textOf(board)).toContain('Season 2');
  await boss.in(hall).says('/guess-admin season start');
  await scene.skip('1m', '1m');
  expect([textOf(board), board.components]).toEqual([`🏆 ➡️ <#${hall.id}>`, []]);
  expect(withText(scene.said(hall), 'Season 2')).toHaveLength(1);
});

test('a game channel and a schedule go with a channel that is deleted while the bot is off', async () => {
  const scene = await server();
  const [boss, numbers, friday] = [scene.admin(), scene.channel('numbers'), scene.channel('friday')];
  scene.tolerated.push(10003);
  await boss.in(numbers).says('/guess-admin channel open');
  await boss.in(friday).says('/tournament schedule when:"in 2 hours"');
  await scene.stop();
  for (const channel of [numbers, friday]) scene.discord.deleteChannel(channel);
  await scene.start();
  await expect
    .poll(() => scene.services.store.read(keys.activeIds(scene.guild.id)))
    .toMatchObject({ schedules: [], gameChannels: [] });
});

test('with everyone as the host role, anyone may host', async () => {
  const scene = await server();
  await scene.admin().says('/guess-admin settings host_role:@everyone');
  expect(await scene.member('ada').says('/tournament start duration:2h')).toContain('A new tournament');
});

test("being forgotten does not end a game channel's cooldown", async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await scene.admin().says('/guess-admin channel open cooldown:1d');
  await scene.skip('1s', '1s');
  expect(await ada.guesses(500)).toContain('too high');
  await forgets(ada);
  expect(await ada.guesses(400)).toContain('may guess here again');
});

test('a block that is cut short is finished by its job', async () => {
  const scene = await server();
  scene.expectsErrors = true;
  await begun(scene.member('ada'), scene.member('bob'));
  vi.spyOn(scene.services.store, 'keysUnder').mockImplementationOnce(() => {
    throw new Error('cut short');
  });
  await scene.admin().says('/guess-admin block bob');
  await scene.skip('5s');
  expect(withText(scene.said(), 'called the duel off')).toEqual([]);
  await scene.skip('55s', '2s');
  expect(withText(scene.said(), '**bob** has called the duel off')).toHaveLength(1);
});

test("when no season is running, the export has the last one's points", async () => {
  const scene = await server();
  const boss = scene.admin();
  await boss.says('/guess-admin season start');
  await wins(scene.member('ada'));
  await boss.says('/guess-admin season end');
  await boss.says('/guess-admin export');
  expect(boss.last.files[0].data.toString()).toContain(',no,63,63,63,');
});
