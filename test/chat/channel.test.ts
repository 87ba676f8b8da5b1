import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { HtmlError } from '../../src/sandbox/loopback/model.ts';
import { DATABASES, dump, lacks, records } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { revealOn, sealOn } from '../support/proof.ts';
import { forgets, server, withText } from '../support/server.ts';

async function opened(options = '', settings = {}) {
  const scene = await server({ secret: 42, ...settings });
  scene.discord.state.channelLimit = null;
  const finder = scene.discord.addRole(scene.guild, 'finder', 5);
  const [boss, ada, bob] = [scene.admin(), scene.member('ada'), scene.member('bob')];
  const reply = await boss.says(`/guess-admin channel open ${options}`);
  await scene.skip();
  return { scene, finder, boss, ada, bob, reply, card: scene.latest('Secret number #1') };
}

describe.each(DATABASES)('on %s', (database) => {
  test.skipIf(lacks(database))(
    'a find is one message, with the helpers, their points, the proof and the next card',
    async () => {
      const { scene, ada, bob, card } = await opened('max:1024', { database });
      const seal = await sealOn(bob, card);
      expect(await bob.guesses(257)).toMatch(/257 is too high.*1 to 256/s);
      expect(await ada.types('65', card)).toContain('65 is too high');
      expect(ada.sawPrivately()).toBe(true);
      await scene.restart();
      await scene.skip('3s');
      expect(textOf(card)).toContain('1 to 64');
      scene.secret = 7;
      const found = await ada.types('42');
      expect(found).toMatch(
        /^🎉 \*\*42 is correct!.*ada\*\* found it, on guess 3.*\+45\*\* ada\n.*\+10\*\* bob.*Secret number #2/s,
      );
      expect(await revealOn(bob, ada.last)).toEqual({ secret: 42, seal });
      await scene.skip('1m');
      expect(withText(scene.said(), 'is correct')).toHaveLength(1);
      expect([textOf(card), labelsOf(card)]).toEqual([expect.stringContaining('It was **42**'), ['Proof']]);
      expect(await bob.says('/guess leaderboard period:week')).toMatch(
        /This week\n🥇 ada · 45 points\n.*bob\*\* · 10/s,
      );
      expect(await ada.says('/guess stats')).toMatch(/^(?!.*Streak).*Found \*\*1\*\*/s);
      expect(await bob.guesses(7)).toContain('7 is correct');
    },
  );
});

test('typed guesses get reactions, and one sent before the next card is free and ignored', async () => {
  const { scene, ada, bob } = await opened('', { typedGuesses: true });
  expect(scene.said()).toEqual([expect.stringContaining('Type a number, tap a button')]);
  const chat = [ada.chats('500'), ada.chats('5000'), bob.chats('42'), ada.chats('42'), ada.chats('I am 42')];
  await expect
    .poll(() => chat.map(({ reactions }) => reactions))
    .toEqual([['⬇️'], ['🚫'], ['🎯'], ['⏳'], []]);
  await scene.skip();
  expect(withText(scene.said(), '42 is correct')).toEqual([expect.stringContaining('Secret number #2')]);
});

test('200 people typing the right number at once: one finder, one next number, and points that add up', async () => {
  const scene = await server({ secret: 42, typedGuesses: true, realistic: true });
  scene.tolerated = [0];
  await scene.admin().says('/guess-admin channel open max:1024');
  await scene.skip();
  await scene.member('helper').guesses(257);
  const crowd = Array.from({ length: 200 }, (_, index) => scene.member(`p${index}`));
  for (const player of crowd) player.chats('42');
  await expect.poll(() => scene.latest('is correct')).toBeDefined();
  await scene.skip();
  expect(withText(scene.said(), 'is correct')).toEqual([expect.stringContaining('Secret number #2')]);
  expect(await records(scene.url, 'channel')).toMatchObject([{ current: { count: 2, misses: 0 } }]);
  // 1,024 numbers are ten halvings of 5 points, and the find adds 5.
  expect(await records(scene.url, 'player')).toMatchObject([
    { name: 'helper', points: 10, finds: 0 },
    { points: 45, finds: 1 },
  ]);
  // discord.js learns a route's limit from its first answer, and applies it only from the third request.
  expect(scene.discord.state.rateLimited).toBeLessThanOrEqual(1);
});

test('a form that was opened for the number before is free and ignored', async () => {
  const { scene, ada, bob, card } = await opened();
  await ada.presses('Type a number', card);
  await bob.guesses(42);
  await scene.skip();
  const { message } = await scene.discord.submit(ada.sent.exchange, ada.modal, '42').shown;
  expect(message.content).toContain('meant for the number before');
});

test('a guess that was sent before the next card, and arrives after it, is free and ignored', async () => {
  const { scene, ada, bob } = await opened();
  await bob.guesses(42);
  await scene.skip();
  expect(await scene.madeAgo(500, () => ada.says('/guess n 42'))).toContain('meant for the number before');
  expect(await ada.guesses(42)).toContain('on guess 1');
});

test('a guess that was sent before the first card is free, and is not told of an earlier number', async () => {
  const { scene, ada } = await opened();
  expect(await scene.madeAgo(500, () => ada.says('/guess n 42'))).toContain('before this round opened');
  expect(await ada.guesses(42)).toContain('on guess 1');
});

test('a guess inside the cooldown is free, and holds only that person in that channel', async () => {
  const { scene, boss, ada, bob } = await opened('cooldown:10');
  const other = scene.channel('other');
  await boss.in(other).says('/guess-admin channel open');
  await scene.skip();
  await ada.guesses(500);
  expect(await ada.guesses(42)).toMatch(/⏳.*cost nothing/);
  expect(await bob.guesses(400)).toContain('too high');
  expect(await ada.in(other).guesses(400)).toContain('too high');
  await scene.skip('10s');
  expect(await ada.guesses(42)).toContain('on guess 3');
});

test('with clues a miss gets only ❌, every clue is true, and the finder gets the whole', async () => {
  const { scene, ada, bob, card } = await opened('hints:clues max:1024');
  const replies = [];
  for (let guess = 100; guess < 180; guess += 2) replies.push(await bob.guesses(guess));
  await scene.skip();
  expect(replies.join()).not.toMatch(/too high|too low/);
  expect([9, 19, 29, 39].map((index) => replies[index].split('\n')[1])).toEqual([
    '💡 It is **even**.',
    '💡 It is **between 1 and 512**.',
    '💡 It is **between 1 and 256**.',
    '💡 It ends in **2**.',
  ]);
  expect(await sealOn(ada, scene.latest('It ends in'))).toBe(await sealOn(ada, card));
  expect(await ada.guesses(42)).toMatch(/\+55\*\* ada\n🔢/);
});

test('a guess that a clue has ruled out spends no cooldown', async () => {
  const { scene, ada, bob } = await opened('hints:clues max:1024 cooldown:10');
  for (let miss = 0; miss < 40; miss++) await scene.skip('10s').then(() => bob.guesses(100 + 2 * miss));
  for (const guess of [41, 44, 262]) expect(await ada.guesses(guess)).toContain(`${guess} is not it`);
  expect(await ada.guesses(42)).toContain('on guess 41');
});

test('with no hints, ten misses bring no clue', async () => {
  const { scene, ada } = await opened('hints:none');
  expect(await ada.guesses(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)).toContain('10 is not it');
  await scene.skip();
  expect([textOf(ada.last), ...scene.said()].join()).not.toContain('💡');
});

test('under ten numbers is practice, new settings wait for the next number, and closing reveals it', async () => {
  const { scene, boss, ada } = await opened('max:9', { secret: 4 });
  expect(await boss.says('/guess-admin channel open max:100 hints:none')).toContain('next number');
  expect(await ada.guesses(5)).toContain('too high');
  expect(await ada.guesses(4)).toMatch(/on guess 2.\n🔢.*between 1 and 100/s);
  await scene.skip();
  expect(await ada.guesses(5)).toContain('5 is not it');
  expect(await records(scene.url, 'player')).toEqual([]);
  const seal = await sealOn(ada, scene.latest('Secret number #2'));
  await boss.says('/guess-admin channel close');
  await scene.skip();
  expect(scene.said().at(-1)).toMatch(/closed.*the number was 4/s);
  expect(await revealOn(ada, scene.latest('closed'))).toEqual({ secret: 4, seal });
  expect(await ada.guesses(4)).toContain('no game');
  expect(await boss.says('/tournament start')).toContain('new tournament');
});

test('a ruled-out guess spends no cooldown, and is not counted', async () => {
  const { ada, bob } = await opened('cooldown:10');
  await bob.guesses(500);
  expect(await ada.guesses(700)).toMatch(/700 is too high.*1 to 499/s);
  expect(await ada.guesses(42)).toContain('on guess 2');
});

test('a guess goes to the solo game or the channel, whichever was played last', async () => {
  const { ada, card } = await opened();
  await ada.says('/guess start');
  expect(await ada.guesses(10)).toContain('4 lives left');
  await ada.types('500', card);
  expect(await ada.guesses(400)).toContain('1 to 399');
  expect(await ada.says('/guess exit')).toContain('needs no leaving');
  expect(await ada.guesses(11)).toContain('3 lives left');
});

describe('the role', () => {
  test('moves to the latest finder, and is never taken from someone who had it already', async () => {
    const { scene, finder, ada, bob } = await opened('role:finder');
    const cy = scene.member('cy', finder);
    for (const [player, holders] of [
      [ada, [true, false, true]],
      [ada, [true, false, true]],
      [cy, [false, false, true]],
      [bob, [false, true, true]],
    ]) {
      await player.guesses(42);
      await scene.skip();
      expect([ada, bob, cy].map((one) => scene.has(one, finder))).toEqual(holders);
    }
  });

  test('goes on moving after a change of settings that does not name it', async () => {
    const { scene, finder, boss, ada } = await opened('role:finder');
    await boss.says('/guess-admin channel open max:100');
    await ada.guesses(42);
    await scene.skip();
    expect(scene.has(ada, finder)).toBe(true);
  });

  test('is still taken from the finder before after an outage', async () => {
    const { scene, finder, ada, bob } = await opened('role:finder');
    scene.expectsErrors = true;
    await ada.guesses(42);
    await scene.skip();
    scene.interfere = ({ path }, proceed) =>
      path.includes('/roles/') ? Promise.reject(new HtmlError(502)) : proceed();
    await bob.guesses(42);
    await scene.skip();
    scene.interfere = null;
    await scene.skip('1m');
    expect([scene.has(ada, finder), scene.has(bob, finder)]).toEqual([false, true]);
  });

  test('is not given once it has moderation permissions', async () => {
    const { scene, finder, ada } = await opened('role:finder');
    finder.permissions = PermissionFlagsBits.KickMembers;
    await scene.restart();
    await ada.guesses(42);
    await scene.skip('3s');
    expect(scene.has(ada, finder)).toBe(false);
    expect(textOf(scene.latest('Secret number #2'))).toContain('moderation permissions');
  });

  test('is still given once its chooser is demoted', async () => {
    const { scene, finder, boss, ada } = await opened('role:finder');
    scene.guild.members.get(boss.id).roles.pop();
    await ada.guesses(42);
    await scene.skip('3s');
    expect(scene.has(ada, finder)).toBe(true);
  });
});

test.each([
  ['forgotten', ({ bob }) => forgets(bob)],
  ['blocked', ({ boss }) => boss.says('/guess-admin block bob')],
  [
    'reset',
    ({ boss }) => boss.says('/guess-admin reset player:bob').then(() => boss.presses('Reset player')),
  ],
])('someone who is %s loses the role, and the points that were not yet paid', async (how, remove) => {
  const parts = await opened('role:finder');
  const { scene, finder, ada, bob } = parts;
  await bob.guesses(42);
  await scene.skip();
  await bob.guesses(100);
  await remove(parts);
  await scene.skip();
  expect(scene.has(bob, finder)).toBe(false);
  expect(await ada.guesses(42)).not.toContain('bob');
  if (how === 'forgotten') expect(await dump(scene.url)).not.toMatch(new RegExp(`bob|${bob.id}`));
});

test('bad input gets a private message that names the cause, and changes nothing', async () => {
  const { scene, boss } = await opened();
  scene.discord.addRole(scene.guild, 'mods', 6, ['KickMembers']);
  scene.discord.addRole(scene.guild, 'high', 55);
  const [racing, scheduled, free] = ['racing', 'scheduled', 'free'].map((name) =>
    boss.in(scene.channel(name)),
  );
  await racing.says('/tournament start');
  await scheduled.says('/tournament schedule when:"in 2 hours"');
  await scene.skip();
  const before = await dump(scene.url);
  for (const [who, line, cause] of [
    [free, '/guess-admin channel open role:mods', 'moderation permissions'],
    [free, '/guess-admin channel open role:high', 'a role of my own above it'],
    [free, '/guess-admin channel open cooldown:soon', '`cooldown` must be'],
    [free, '/guess-admin channel open min:5 max:5', 'at least two numbers'],
    [free, '/guess-admin channel close', 'no game open'],
    [racing, '/guess-admin channel open', 'has a tournament'],
    [scheduled, '/guess-admin channel open', 'has a tournament'],
    [boss, '/tournament start', 'is a game channel'],
    [boss, '/tournament schedule when:"in 2 hours"', 'is a game channel'],
    [scene.member('eve'), '/guess-admin channel open', 'Manage Server'],
  ]) {
    expect(await who.says(line)).toContain(cause);
    expect(who.sawPrivately()).toBe(true);
  }
  expect(await dump(scene.url)).toBe(before);
});

test('a server may have ten, and a deleted one frees its place', async () => {
  const { scene, boss } = await opened();
  const channels = Array.from({ length: 10 }, (_, index) => scene.channel(`game${index}`));
  for (const channel of channels.slice(1)) await boss.in(channel).says('/guess-admin channel open');
  expect(await boss.in(channels[0]).says('/guess-admin channel open')).toContain(
    'as many game channels as it may',
  );
  await scene.skip();
  scene.tolerated = [10003];
  scene.discord.deleteChannel(channels[1]);
  await expect
    .poll(() => boss.in(channels[0]).says('/guess-admin channel open'))
    .toContain('now a game channel');
});

test('opening says what is missing, and what will not work without it', async () => {
  const scene = await server({ typedGuesses: true });
  const place = scene.another('Commands only', undefined, { withBot: false });
  scene.general.deniedToBot = PermissionFlagsBits.AddReactions;
  expect(await scene.admin().says('/guess-admin channel open')).toMatch(
    /I lack \*\*Add Reactions.*not by reactions/,
  );
  expect(await place.admin().says('/guess-admin channel open')).toContain('invite me');
});
