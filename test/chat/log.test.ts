import { describe, expect, test } from 'vitest';
import { ApiError } from '../../src/sandbox/loopback/model.ts';
import { dump, dumpOfPlay, records } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';
import { forgets, wins } from '../support/server.ts';
import { adds, changes, moderated, opens, opensPanel } from './moderated.ts';

async function moderates(member, action, answers) {
  await opensPanel(member);
  await member.presses('Players');
  await member.presses(action);
  return member.fills(answers);
}

test('each command of a moderator is one line that says who did what, and mentions nobody', async () => {
  const { scene, boss, log, games, logged } = await moderated();
  const [ann, bob] = ['ann', 'bob'].map((name) => scene.member(name));
  const logs = async (line, part, member = boss) => {
    await member.says(line);
    if (line.includes(' reset')) await member.presses(member.last.components[0].components[0].label);
    const lines = (await logged()).filter((one) => !one.includes('was won by'));
    expect(lines, line).toEqual([expect.stringMatching(`^<@${boss.id}> [^\n]+$`)]);
    expect(lines[0], line).toContain(part);
  };
  await logs('/guess-admin settings difficulty:hard', ' → ');
  await logs('/guess-admin channel open role:crown', 'set up', boss.in(games));
  await logs('/guess-admin channel open max:50', 'Highest number: 1000 → 50', boss.in(games));
  await logs('/guess-admin channel close', `<#${games.id}>`, boss.in(games));
  await logs('/guess-admin daily start', 'set up');
  await logs('/guess-admin daily stop', 'stopped');
  await logs('/guess-admin season start', 'set up');
  await logs('/guess-admin season end', 'stopped');
  await logs('/tournament schedule "fri 20:00"', '`2027-03-12 20:00`');
  await logs('/tournament start', 'set up');
  await logs('/tournament end', 'stopped');
  await logs('/giveaway Nitro ping:fans', 'Reward: Nitro');
  await ann.guesses(8);
  await bob.guesses(9);
  await logs('/tournament end award:true', 'with its winners');
  await logs('/tournament reroll', `<@${ann.id}> → <@${bob.id}>`);
  await logs('/guess-admin adjust ann 5 typo', 'Points: 0 → 5 · Reason: typo');
  await logs('/guess-admin block ann spam', `blocked <@${ann.id}> · Reason: spam`);
  await logs('/guess-admin unblock ann', `unblocked <@${ann.id}>`);
  await logs('/guess-admin reset ann', `reset the scores of <@${ann.id}>`);
  await logs('/guess-admin reset', "reset everyone's scores");
  await logs('/guess-admin settings clear:log_channel', `<#${log.id}> → none`);
  await boss.says('/guess-admin block ann');
  expect(await logged()).toEqual([]);
  const posted = [...scene.discord.state.messages.values()].filter(({ channel }) => channel === log);
  expect(posted.flatMap(({ pinged }) => pinged)).toEqual([]);
});

test('looking, a refusal, a change to nothing and what players do are not logged', async () => {
  const { scene, boss, logged } = await moderated();
  const ann = scene.member('ann');
  for (const line of ['panel', 'settings', 'settings timezone:UTC', 'unblock ann', 'season end', 'export'])
    await boss.says(`/guess-admin ${line}`);
  await ann.says('/tournament start');
  await ann.says('/tournament end');
  expect(await logged()).toEqual([]);
});

test('a reason stays plain text on one line, and has a limit', async () => {
  const { scene, boss, log, logged, refused } = await moderated();
  scene.member('ann');
  const reason = `**@everyone** [x](https://a.b) <@${boss.id}> ||y||\n# z`;
  await moderates(boss, 'Block', { player: 'ann', reason });
  await moderates(boss, 'Adjust points', { player: 'ann', points: '1', reason });
  const plain = String.raw`Reason: \*\*@!everyone\*\* \[x\](https:!//a.b) \<@!${boss.id}\> \|\|y\|\| \# z`;
  expect((await logged()).map((line) => line.replaceAll('\u200b', '!').split(' · ').at(-2))).toEqual([
    plain,
    plain,
  ]);
  expect(scene.latest('Reason', log).pinged).toEqual([]);
  for (const command of ['block deputy', 'adjust deputy 5'])
    expect(await refused(boss, () => boss.says(`/guess-admin ${command} ${'x'.repeat(201)}`))).toContain(
      'at most 200',
    );
});

test('a line outlasts a restart, and a log channel that is closed or deleted stops nothing', async () => {
  const { scene, boss, log, logged } = await moderated();
  scene.member('ann');
  await boss.says('/guess-admin block ann');
  await scene.restart();
  expect(await logged()).toHaveLength(1);
  scene.tolerated = [50013, 10003];
  log.deniedToBot = 1n << 11n;
  expect(await boss.says('/guess-admin unblock ann')).toContain('is unblocked');
  expect(await logged()).toEqual([]);
  scene.discord.deleteChannel(log);
  await expect.poll(() => boss.says('/guess-admin settings')).toContain('Log channel: **none**');
  await scene.skip('8d');
  expect(await dump(scene.url)).not.toContain(log.id);
});

describe('what stops by itself is logged:', () => {
  const RUN = { channel: 'events', when: 'daily 13:00', format: 'closest' };

  test('whatever was in a channel that is deleted', async () => {
    const { scene, boss, games, events, logged } = await moderated();
    await adds(boss, 'Game channel', { channel: 'games' });
    await adds(boss, 'Daily post', { channel: 'games' });
    await adds(boss, 'Weekly event', { channel: 'events', when: 'fri 20:00' });
    await adds(boss, 'Giveaway', { channel: 'events', reward: 'Nitro' });
    await logged();
    scene.tolerated = [10003];
    for (const channel of [games, events]) scene.discord.deleteChannel(channel);
    await expect.poll(() => opensPanel(boss)).toContain('Nothing is running');
    expect(await logged()).toEqual(Array(4).fill(expect.stringContaining('its channel was deleted')));
  });

  test('a schedule that nobody enters', async () => {
    const { scene, boss, logged } = await moderated();
    await adds(boss, 'Weekly event', RUN);
    await logged();
    await scene.skip('1h', '1h', '23h', '1h', '23h', '1h');
    expect(await logged()).toEqual([expect.stringContaining('nobody entered its last runs')]);
  });

  test('a schedule whose host is blocked', async () => {
    const { boss, deputy, logged } = await moderated();
    await adds(deputy, 'Weekly event', RUN);
    await logged();
    await boss.says('/guess-admin block deputy');
    expect((await logged()).sort()).toEqual([
      expect.stringContaining('its host was blocked'),
      expect.stringContaining(`blocked <@${deputy.id}>`),
    ]);
  });

  test('a race that an outage has ended', async () => {
    const { scene, boss, logged } = await moderated();
    await boss.says('/tournament start');
    await scene.member('ann').says('/tournament join');
    await logged();
    await scene.stop();
    scene.jump('2h');
    await scene.start();
    scene.services.playableSince = () => scene.now();
    expect(await logged()).toEqual([expect.stringContaining('could not reach Discord')]);
  });

  test('a daily post that nobody plays', async () => {
    const { scene, boss, logged } = await moderated();
    await adds(boss, 'Daily post', { channel: 'games' });
    await logged();
    await scene.skip('30d', '1d', '1d');
    expect(await logged()).toEqual([expect.stringContaining('is resting')]);
    expect(await opensPanel(boss)).toContain('💤');
    expect(await boss.chooses('Daily post')).toContain('Resting');
  });
});

test("a role's change has a reason for the audit log", async () => {
  const { scene, boss, games } = await moderated();
  const [ann, bob] = ['ann', 'bob'].map((name) => scene.member(name));
  await adds(boss, 'Game channel', { channel: 'games', role: 'crown' });
  await boss.says('/giveaway Nitro prize:medal');
  await scene.skip();
  for (const player of [ann, bob]) {
    await player.guesses(8);
    await player.in(games).guesses(8);
    await scene.skip('1m');
  }
  await scene.skip('1d');
  await boss.says('/tournament reroll');
  await scene.skip('5s');
  const reasons = scene.requests.filter(({ path }) => path.includes('/roles/')).map(({ reason }) => reason);
  expect(reasons).toEqual(Array(6).fill(expect.stringMatching(/\w+ \w+/)));
});

describe('an adjustment', () => {
  test("shows on every board of points and in the season, and does not count as a week's player", async () => {
    const { scene, boss } = await moderated();
    const ann = scene.member('ann');
    await boss.says('/guess-admin season start');
    expect(await boss.says('/guess-admin adjust ann 5000')).toContain('had 0, and now has **5000 points');
    expect(await moderates(boss, 'Adjust points', { player: 'ann', points: '-1,200' })).toContain('3800');
    for (const period of ['all', 'week', 'month', 'season'])
      expect(await ann.says(`/guess leaderboard period:${period}`), period).toMatch(/ann.*3800/);
    await scene.skip('1h');
    expect(scene.latest('3800')).toBeDefined();
    expect(await opensPanel(boss)).toContain('0 players this week');
    expect(await boss.says('/guess-admin adjust ann -9999')).toContain('now has **0 points');
    for (const period of ['all', 'week', 'month', 'season'])
      expect(await boss.says(`/guess leaderboard period:${period}`), period).not.toMatch(/\bann\b/);
  });

  test("updates the season's board once that has been posted", async () => {
    const { scene, boss } = await moderated();
    scene.member('ann');
    await boss.says('/guess-admin season start');
    await scene.skip('1m', '1m');
    const board = scene.latest('Nobody');
    await boss.says('/guess-admin adjust ann 70');
    await scene.skip('1m');
    expect(textOf(board)).toContain('ann · 70');
  });

  test('is refused beyond its limit, for what is no whole number, and for a bot', async () => {
    const { boss, refused } = await moderated();
    const limit = 'from -1,000,000 to 1,000,000';
    for (const points of ['1000001', '-1000001', '1.5'])
      expect(await refused(boss, () => boss.says(`/guess-admin adjust deputy ${points}`))).toContain(limit);
    for (const points of ['9'.repeat(30), 'lots', ' '])
      expect(
        await refused(boss, () => moderates(boss, 'Adjust points', { player: 'deputy', points })),
      ).toContain(limit);
    expect(await refused(boss, () => boss.says('/guess-admin adjust guess-bot 5'))).toContain('Bots do not');
  });
});

test('the panel blocks, lists and unblocks', async () => {
  const { scene, boss } = await moderated();
  const ann = scene.member('ann');
  expect(await moderates(boss, 'Block', { player: 'ann' })).toContain(`1 blocked\n<@${ann.id}>`);
  expect(await opensPanel(boss)).toContain(`<@${ann.id}>`);
  expect(await ann.says('/guess start')).toContain('blocked you');
  expect(await moderates(boss, 'Unblock', { player: 'ann' })).toContain('Nobody is blocked');
});

test.each(['ann', ''])(
  'a reset of %j names what it wipes, and attaches the export as it stood',
  async (player) => {
    const { scene, boss } = await moderated();
    await wins(scene.member('ann'));
    await boss.says('/guess-admin export');
    const before = boss.last.files[0].data.toString();
    const question = await boss.says(`/guess-admin reset ${player}`);
    for (const part of ['points', 'wins', 'streaks', 'titles', 'rating', 'season', 'daily', 'stats'])
      expect(question).toContain(part);
    expect(await boss.presses(boss.last.components[0].components[0].label)).toContain('been reset');
    expect(boss.sawPrivately()).toBe(true);
    expect(boss.last.files.map(({ data }) => data.toString())).toEqual([before]);
    expect(before).toContain('ann');
    expect(await records(scene.url, 'player')).toEqual([]);
  },
);

describe('of all that moderators have done', () => {
  async function busy() {
    const made = await moderated();
    const { scene, boss, deputy, games } = made;
    const [ann, bob, cat] = ['ann', 'bob', 'cat'].map((name) => scene.member(name));
    await adds(boss, 'Game channel', { channel: 'games', role: 'medal' });
    await adds(boss, 'Season', { channel: 'games' });
    await adds(boss, 'Weekly event', { channel: 'events', when: 'fri 20:00' });
    await adds(boss, 'Giveaway', { channel: 'general', reward: 'Nitro', prize: 'crown' });
    for (const name of ['scheduled', 'Giveaway']) await changes(deputy, name, 'Edit', { reward: 'Cake' });
    await scene.skip();
    await ann.in(games).guesses(8);
    await ann.guesses(8);
    await bob.guesses(9);
    await scene.skip('1d');
    await opens(deputy, 'Giveaway');
    await deputy.chooses('ann');
    await boss.says('/guess-admin adjust cat 5 secret');
    return { ...made, people: [boss, deputy, ann, bob, cat] };
  }

  test('/guess forget leaves no id, name or reason', async () => {
    const { scene, people } = await busy();
    await scene.skip('5s');
    for (const person of people) await forgets(person);
    await scene.skip('5s');
    const left = await dump(scene.url);
    for (const { id, name } of people) expect(left, name).not.toMatch(new RegExp(`${id}|"${name}\\\\"`));
    expect(left).not.toContain('"reason');
  });

  test('/guess forget leaves none in a line that waits for Discord either', async () => {
    const { scene, people, logged } = await busy();
    const cat = people.at(-1);
    await logged();
    scene.interfere = ({ body }, proceed) => {
      if (body?.content?.includes('adjusted')) throw new ApiError(503, 0, 'Service Unavailable');
      return proceed();
    };
    scene.expectsErrors = true;
    await people[0].says('/guess-admin adjust cat 5 secret');
    await forgets(cat);
    expect(await dump(scene.url)).not.toContain(cat.id);
    expect(JSON.stringify(await records(scene.url, 'line'))).not.toContain('secret');
    await scene.skip();
    scene.interfere = null;
    await scene.skip('1h');
    expect(await logged()).toEqual([
      expect.stringMatching(/adjusted the points of .*Points: 5 → 10 · <t:\d+:f>$/),
    ]);
  });

  test('the purge leaves nothing', async () => {
    const { scene } = await busy();
    await scene.skip('5s');
    scene.discord.loseGuild(scene.guild);
    await expect.poll(() => dump(scene.url)).toContain('purge');
    await scene.skip('30d', '1m');
    expect(await dumpOfPlay(scene.url)).toBe('[]');
  });
});
