import { expect, test } from 'vitest';
import { labelsOf, textOf } from '../support/guild.ts';
import { server, wins } from '../support/server.ts';
import { adds, listedOn, next, timestamp } from './moderated.ts';

/** A server that has yet to invite the bot. */
async function uninvited() {
  const scene = await server();
  scene.discord.state.channelLimit = null;
  const place = scene.another('New', undefined, { withBot: false });
  place.guild.systemChannel = place.general;
  async function invite() {
    scene.discord.invite(place.guild);
    // Events arrive in order, so the bot has heard of the server once it has answered this.
    await place.member('early').says('/guess help');
    await scene.skip();
  }
  return { scene, place, invite };
}

const directMessages = ({ requests }) => requests.filter(({ path }) => path.includes('/users/@me/channels'));

test("the home card is posted once in the system channel, with nobody's rank", async () => {
  const { scene, place, invite } = await uninvited();
  await invite();
  const card = place.latest('');
  expect(labelsOf(card)).toEqual(expect.arrayContaining([expect.stringContaining('Set up')]));
  expect(textOf(card)).not.toMatch(/rank|#\d|points/i);
  expect(card.pinged).toEqual([]);
  scene.discord.loseGuild(place.guild, { unavailable: true });
  scene.discord.restoreGuild(place.guild);
  await scene.restart();
  await scene.skip('1m');
  expect(place.said()).toHaveLength(1);
  expect(directMessages(scene)).toEqual([]);
});

test.each([
  ['23h', 1],
  ['25h', 0],
])('a server that was joined %s before a start gets %i', async (ago, cards) => {
  const { scene, place } = await uninvited();
  await scene.stop();
  scene.discord.invite(place.guild);
  scene.jump(ago);
  await scene.start();
  await place.member('early').says('/guess help');
  await scene.skip('1m');
  expect(place.said()).toHaveLength(cards);
});

test.each([
  ['has no system channel', ({ guild }) => Object.assign(guild, { systemChannel: undefined })],
  ['does not let the bot post there', ({ general }) => Object.assign(general, { deniedToBot: 1n << 11n })],
])('a server that %s hears nothing', async (_name, arrange) => {
  const { scene, place, invite } = await uninvited();
  arrange(place);
  await invite();
  expect(scene.requests.filter(({ path }) => path.endsWith('/messages'))).toEqual([]);
  expect(directMessages(scene)).toEqual([]);
});

test('the welcome stays as it is, whoever taps it', async () => {
  const { place, invite } = await uninvited();
  await invite();
  const card = place.latest('');
  const before = JSON.stringify([textOf(card), labelsOf(card)]);
  const [ann, boss] = [place.member('ann'), place.admin()];
  const setUp = labelsOf(card).find((label) => label.includes('Set up'));
  expect(await ann.presses(setUp, card)).toContain('Manage Messages');
  expect(await boss.presses(setUp, card)).toContain('Nothing is running yet');
  expect([ann.sawPrivately(), boss.sawPrivately()]).toEqual([true, true]);
  for (const label of labelsOf(card)) await ann.presses(label, card);
  expect(JSON.stringify([textOf(card), labelsOf(card)])).toBe(before);
});

/** Counts what a member does in each step. Opening a menu and choosing from it are two taps. */
function counting(member) {
  const steps = {};
  let step = null;
  return {
    steps,
    begins(name) {
      step = { taps: 0, forms: 0 };
      steps[name] = step;
    },
    presses(label, message) {
      step.taps += 1;
      return member.presses(label, message);
    },
    async opens(name) {
      while (!listedOn(member.last).some((label) => label.includes(name))) await this.presses(next(member));
      step.taps += 2;
      return member.chooses(name);
    },
    fills(answers) {
      step.forms += 1;
      return member.fills(answers);
    },
  };
}

async function setUpByTaps() {
  const { scene, place, invite } = await uninvited();
  const { discord } = scene;
  const [games, events, gifts, log, arcade] = ['games', 'events', 'gifts', 'log', 'arcade'].map((name) =>
    place.channel(name),
  );
  const [crown, medal, trophy, laurel, lucky] = ['crown', 'medal', 'trophy', 'laurel', 'lucky'].map((name) =>
    discord.addRole(place.guild, name, 5),
  );
  const fans = discord.addRole(place.guild, 'fans', 4, [], { mentionable: true });
  await invite();
  const welcome = place.latest('');
  const setUp = labelsOf(welcome).find((label) => label.includes('Set up'));
  const founder = place.admin('founder');
  const taps = counting(founder);

  taps.begins('time zone');
  await taps.presses(setUp, welcome);
  await taps.presses('+ Game channel');
  expect(await taps.fills({ timezone: 'Paris' })).toContain('`Europe/Paris`, where it is now Wednesday 1:00');

  taps.begins('game channel');
  await taps.presses('Continue');
  expect(await taps.fills({ channel: 'games', role: 'crown' })).toContain(`<@&${crown.id}>`);

  taps.begins('Friday race');
  await taps.presses('Back');
  await taps.presses('+ Weekly event');
  expect(await taps.fills({ channel: 'events', when: 'fri 20:00', ping: 'fans', prize: 'medal' })).toContain(
    timestamp('2027-03-12T20:00+01:00'),
  );

  taps.begins('season');
  await taps.presses('Back');
  await taps.presses('+ Season');
  expect(await taps.fills({ channel: 'general', role: 'laurel' })).toContain('Saved');

  // The season has turned it on, so only its hour is left to choose.
  taps.begins('daily post');
  await taps.presses('Back');
  await taps.presses('+ Daily post');
  expect(await taps.fills({ time: '08:00' })).toContain(timestamp('2027-03-11T08:00+01:00', 'R'));

  taps.begins('giveaway');
  await taps.presses('Back');
  await taps.presses('+ Giveaway');
  expect(await taps.fills({ channel: 'gifts', reward: 'Nitro', prize: 'lucky' })).toContain('Reward: Nitro');
  await scene.skip();
  const things = { games, events, gifts, log, arcade, crown, medal, trophy, laurel, lucky, fans };
  return { scene, place, founder, welcome, setUp, steps: taps.steps, ...things };
}

test('from the welcome, each thing takes one form and a few taps', async () => {
  const { place, steps, games, gifts } = await setUpByTaps();
  expect(steps).toEqual({
    'time zone': { taps: 2, forms: 1 },
    'game channel': { taps: 1, forms: 1 },
    'Friday race': { taps: 2, forms: 1 },
    season: { taps: 2, forms: 1 },
    'daily post': { taps: 2, forms: 1 },
    giveaway: { taps: 2, forms: 1 },
  });
  expect([place.said(games).length, place.said(gifts).length, place.said().length]).toEqual([1, 1, 2]);
});

test('the daily post takes one form too, when it comes before a season', async () => {
  const { scene, place, invite } = await uninvited();
  await invite();
  const boss = place.admin();
  await adds(boss, 'Daily post', { timezone: 'UTC' });
  await boss.presses('Continue');
  expect(await boss.fills({ channel: 'general' })).toContain(timestamp('2027-03-11T09:00Z', 'R'));
  await scene.skip('21h');
  expect(place.said()).toHaveLength(2);
});

test('when its moderator has left, everything runs on, and another changes it by taps', async () => {
  const { scene, place, founder, welcome, setUp, ...made } = await setUpByTaps();
  const { games, events, gifts, log, arcade, crown, medal, trophy, laurel, lucky, fans } = made;
  const [ann, bob] = ['ann', 'bob'].map((name) => place.member(name));
  scene.discord.leave(place.guild, founder.person);

  await ann.in(games).guesses(8);
  await ann.in(gifts).guesses(8);
  await bob.in(gifts).guesses(9);
  await wins(ann);
  await scene.skip('1d', '5s');
  expect([place.has(ann, crown), place.has(ann, lucky)]).toEqual([true, true]);
  async function winsRace(member, untilLobby) {
    await scene.skip(untilLobby);
    expect(place.latest(`<@&${fans.id}>`, events).pinged).toEqual([fans.id]);
    await member.in(events).says('/tournament join');
    await scene.skip('15m', '1s');
    await member.in(events).guesses(8);
    for (let minutes = 0; minutes < 30; minutes++) await scene.skip('1m');
  }
  await winsRace(ann, '30h44m55s');
  expect(place.has(ann, medal)).toBe(true);

  const heir = place.admin('heir');
  const taps = counting(heir);
  const lines = [];
  async function step(name, act) {
    taps.begins(name);
    await taps.presses(setUp, welcome);
    await act();
    await scene.skip('5s');
    const written = place.said(log).slice(lines.length);
    expect(written, name).toEqual([expect.stringMatching(new RegExp(`^<@${heir.id}> [^\n]+$`))]);
    lines.push(...written);
    return written[0];
  }
  await step('log channel', async () => {
    await taps.presses('Settings');
    await taps.presses('Edit');
    await taps.fills({ log_channel: 'log' });
  });
  const edited = await step('hour and prize', async () => {
    await taps.opens('scheduled');
    await taps.presses('Edit');
    await taps.fills({ when: 'fri 19:00', prize: 'trophy' });
  });
  expect(edited).toContain('`2027-03-19 20:00` → `2027-03-19 19:00`');
  expect(edited).toContain(`<@&${medal.id}> → <@&${trophy.id}>`);
  const skipped = await step('skip', async () => {
    await taps.opens('scheduled');
    await taps.presses('Skip next');
  });
  expect(skipped).toContain('`2027-03-19 19:00` → `2027-03-26 19:00`');
  await bob.in(games).guesses(500);
  const moved = await step('move', async () => {
    await taps.opens('Game channel');
    await taps.presses('Move');
    await taps.fills({ channel: 'arcade' });
  });
  expect(moved).toContain(`<#${games.id}> → <#${arcade.id}>`);
  expect(place.said(arcade)).toEqual([expect.stringContaining('499')]);
  expect(place.has(ann, crown)).toBe(true);
  const rerolled = await step('reroll', async () => {
    await taps.opens('Giveaway');
    await taps.opens('ann');
    await taps.presses('Reroll');
  });
  expect(rerolled).toContain(`<@${ann.id}> → <@${bob.id}>`);
  expect([place.has(ann, lucky), place.has(bob, lucky)]).toEqual([false, true]);
  const corrected = await step('score', async () => {
    await taps.presses('Players');
    await taps.presses('Adjust points');
    await taps.fills({ player: 'bob', points: '5000', reason: 'lost in a crash' });
  });
  expect(corrected).toMatch(/Points: 0 → 5000 · Reason: lost in a crash/);
  expect(taps.steps).toEqual({
    'log channel': { taps: 3, forms: 1 },
    'hour and prize': { taps: 4, forms: 1 },
    skip: { taps: 4, forms: 0 },
    move: { taps: 4, forms: 1 },
    reroll: { taps: 6, forms: 0 },
    score: { taps: 3, forms: 1 },
  });

  await bob.in(arcade).guesses(8);
  const saidBefore = place.said(events).length;
  await scene.skip('7d');
  expect(place.said(events)).toHaveLength(saidBefore);
  await winsRace(bob, `${(Date.parse('2027-03-26T18:45+01:00') - scene.now()) / 1000}s`);
  await scene.skip('6d', '5s');
  expect([crown, trophy, laurel].map((role) => place.has(bob, role))).toEqual([true, true, true]);
  expect(place.has(ann, crown)).toBe(false);
});
