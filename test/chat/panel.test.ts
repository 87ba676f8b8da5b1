import { describe, expect, test } from 'vitest';
import { buttonsOn, menusOn } from '../../src/sandbox/loopback/people.ts';
import { records } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, loses, wins } from '../support/server.ts';
import {
  adds,
  changes,
  formOf,
  listedOn,
  moderated,
  opens,
  opensPanel,
  stops,
  timestamp,
} from './moderated.ts';

const STALE = 'Someone else has changed or stopped that';
const SEND_MESSAGES = 1n << 11n;

/** The button that adds it, its name in the list, its first form, and an edit. */
const KINDS = [
  ['Game channel', 'Game channel', { role: 'crown' }, { max: '50' }],
  ['Weekly event', 'scheduled', { when: 'fri 20:00', prize: 'crown' }, { reward: 'Cake' }],
  ['Season', 'Season', { role: 'crown' }, { length: 'week' }],
  ['Daily post', 'Daily post', {}, { time: '18:30' }],
  ['Giveaway', 'Giveaway', { reward: 'Nitro', prize: 'crown' }, { winners: '2' }],
].map(([button, name, answers, edit]) => ({ button, name, answers: { channel: 'games', ...answers }, edit }));

describe.each(KINDS)('$button', ({ button, name, answers, edit }) => {
  test('is added, edited, moved and stopped, each with one line in the log', async () => {
    const { boss, deputy, games, events, logged } = await moderated();
    expect(await adds(boss, button, answers)).toContain(`Channel: <#${games.id}>`);
    expect(await logged()).toEqual([expect.stringContaining(`<@${boss.id}> set up`)]);
    await opens(deputy, name);
    await deputy.presses('Edit');
    const before = formOf(deputy);
    expect(await deputy.fills(edit)).toContain('Saved');
    expect(await logged()).toEqual([expect.stringMatching(/^<@\d+> changed [^→]+→[^→]+$/)]);
    await deputy.presses('Move');
    expect(formOf(deputy)).toEqual({ channel: games.id });
    expect(await deputy.fills({ channel: 'events' })).toContain(`Channel: <#${events.id}>`);
    expect(await logged()).toEqual([expect.stringContaining(`<#${games.id}> → <#${events.id}>`)]);
    await deputy.presses('Edit');
    expect(formOf(deputy)).toEqual({ ...before, ...edit });
    expect(await deputy.fills()).toContain('Saved');
    expect(await deputy.presses('Stop')).toMatch(/^Stop \*\*.*\?/);
    await deputy.presses('Cancel');
    expect(await logged()).toEqual([]);
    expect(await stops(deputy, name)).toContain('Stopped');
    expect(listedOn(deputy.last).join()).not.toContain(name);
    expect(await logged()).toEqual([expect.stringMatching(`^<@${deputy.id}> stopped .*<#${events.id}>`)]);
  });

  test('refuses a form that someone else has overtaken', async () => {
    const { boss, deputy, refused } = await moderated();
    await adds(boss, button, answers);
    await boss.presses('Move');
    await changes(deputy, name, 'Edit', edit);
    expect(await refused(boss, () => boss.fills({ channel: 'events' }))).toContain(STALE);
    await opens(boss, name);
    const page = boss.last;
    await boss.presses('Move');
    await stops(deputy, name);
    expect(await refused(boss, () => boss.fills({ channel: 'events' }))).toContain(STALE);
    for (const label of ['Edit', 'Stop'])
      expect(await refused(boss, () => boss.presses(label, page))).toContain(STALE);
  });

  test('refuses a channel that was deleted while the form was open, or that the bot cannot post in', async () => {
    const { scene, boss, games, refused } = await moderated();
    const doomed = scene.channel('doomed');
    await opensPanel(boss);
    await boss.presses(`+ ${button}`);
    scene.discord.deleteChannel(doomed);
    // Their app still has it in the menu.
    scene.guild.channels.push(doomed);
    expect(await refused(boss, () => boss.fills({ ...answers, channel: 'doomed' }))).toContain(
      `I cannot see <#${doomed.id}>`,
    );
    scene.guild.channels.pop();
    games.deniedToBot = SEND_MESSAGES;
    await scene.restart();
    expect(await refused(boss, () => adds(boss, button, answers))).toMatch(/I need .*Send Messages/);
  });
});

describe.each(KINDS.filter(({ name }) => name !== 'Daily post'))('the role of a $button', (kind) => {
  const { button, name, answers, edit } = kind;
  const part = 'role' in answers ? 'role' : 'prize';

  test('takes the right to give it, to choose it, to edit and to take it away', async () => {
    const { scene, boss, manager, refused } = await moderated();
    const cause = 'needs Manage Roles, and a role of their own above it';
    scene.discord.addRole(scene.guild, 'high', 55);
    expect(await refused(manager, () => adds(manager, button, answers))).toContain(cause);
    expect(await refused(boss, () => adds(boss, button, { ...answers, [part]: 'managers' }))).toContain(
      'moderation permissions',
    );
    expect(await refused(boss, () => adds(boss, button, { ...answers, [part]: 'high' }))).toContain(
      'I need Manage Roles',
    );
    await adds(boss, button, answers);
    for (const change of [edit, { [part]: '' }])
      expect(await refused(manager, () => changes(manager, name, 'Edit', change))).toContain(cause);
  });

  test('is checked again by an edit that leaves it as it is', async () => {
    const { scene, boss, crown, refused } = await moderated();
    await adds(boss, button, answers);
    crown.permissions = 1n << 2n;
    await scene.restart();
    expect(await refused(boss, () => changes(boss, name, 'Edit', edit))).toContain('moderation permissions');
  });

  test('is refused if it was deleted meanwhile, is shown as missing, and can be replaced', async () => {
    const { scene, boss, crown, medal, refused } = await moderated();
    await adds(boss, button, answers);
    await boss.presses('Edit');
    scene.discord.deleteRole(scene.guild, crown);
    expect(await refused(boss, () => boss.fills(edit))).toContain('That role has been deleted');
    expect(await opensPanel(boss)).toContain('One of its roles has been deleted');
    await opens(boss, name);
    await boss.presses('Edit');
    expect(formOf(boss)[part]).toBe('');
    const page = await boss.fills({ [part]: 'medal' });
    expect(page).toContain(`<@&${medal.id}>`);
    expect(page).not.toContain('⚠️');
  });
});

test('every button, menu entry and form checks the rights of whoever uses it', async () => {
  const { scene, boss, deputy, refused } = await moderated({ zone: null });
  const { discord, guild } = scene;
  const attempts = new Map();
  const noteForm = (answers) => {
    const { modal, sent } = boss;
    attempts.set(modal.custom_id, () => discord.submit(sent.exchange, modal, answers));
  };
  function notePage() {
    const page = { ...boss.last };
    const entries = menusOn(page).flatMap((menu) => menu.options.map(({ value }) => [value, menu]));
    for (const { custom_id } of buttonsOn(page))
      attempts.set(custom_id, () => discord.press(boss.person, page, custom_id));
    for (const [value, menu] of entries)
      attempts.set(value, () => discord.choose(boss.person, page, menu, value));
  }
  async function visit(...labels) {
    for (const label of labels) await boss.presses(label);
    notePage();
  }
  await opensPanel(boss);
  await visit('+ Season');
  noteForm({ timezone: 'Paris' });
  await deputy.says('/guess-admin settings timezone:UTC');
  await deputy.says('/giveaway Nitro');
  await scene.member('ann').guesses(8);
  await scene.skip('1d');
  await opens(boss, 'Giveaway');
  notePage();
  await adds(boss, 'Weekly event', { channel: 'events', when: 'fri 20:00' });
  await visit('Edit');
  noteForm({ reward: 'Cake' });
  await visit('Stop');
  await visit('Cancel', 'Back');
  await visit('Settings', 'Edit');
  noteForm({ timezone: 'Tokyo' });
  await visit('Back', 'Players', 'Block');
  noteForm({ player: 'ann' });
  expect([...new Set([...attempts.keys()].map((id) => id.split(':')[0]))].sort().join(' ')).toBe(
    'add edit edit-settings item moderate moderated panel players reroll save save-settings settings skip stop yes zone-then-add',
  );

  guild.members.get(boss.id).roles = [discord.addRole(guild, 'mods', 20, ['KickMembers']).id];
  expect(await refused(boss, () => opensPanel(boss))).toContain('Manage Server');
  for (const [id, attempt] of attempts) {
    const reply = await refused(boss, async () => {
      boss.last = (await attempt().shown).message;
      return textOf(boss.last);
    });
    expect(reply, id).toMatch(/Manage Server|Manage Messages/);
  }
});

test('it lists each thing with its channel, its next moment and a mark if something is in its way', async () => {
  const { scene, boss, games, events, crown, fans } = await moderated();
  await boss.in(games).says('/guess-admin channel open max:50 role:crown');
  await boss.in(events).says('/tournament schedule "fri 20:00" repeat:weekly ping:fans');
  await boss.says('/giveaway Nitro');
  crown.position = 55;
  events.deniedToBot = SEND_MESSAGES;
  await scene.restart();
  const rows = (await opensPanel(boss)).split(/^`\d`/m).slice(1);
  expect(rows.map((row) => row.includes('⚠️'))).toEqual([true, true, false]);
  expect(rows[1]).toContain(`<#${events.id}> · ${timestamp('2027-03-12T20:00Z', 'R')}`);
  const channel = await opens(boss, 'Game channel');
  const schedule = await opens(boss, 'Race');
  const giveaway = await opens(boss, 'Giveaway');
  expect(boss.sawPrivately()).toBe(true);
  for (const part of [`<#${games.id}>`, 'Highest number: 50', `I could not give <@&${crown.id}>`])
    expect(channel).toContain(part);
  for (const part of [`<#${events.id}>`, timestamp('2027-03-12T20:00Z', 'R'), fans.id, 'Send Messages'])
    expect(schedule).toContain(part);
  for (const part of ['Reward: Nitro', timestamp('2027-03-11T12:00Z', 'R')]) expect(giveaway).toContain(part);
  expect(giveaway).not.toContain('⚠️');
});

test('a second season or daily post cannot be added over the first', async () => {
  const { boss, games, deputy, refused } = await moderated();
  await opensPanel(boss);
  await boss.presses('+ Season');
  await adds(deputy, 'Season', { channel: 'games' });
  expect(await refused(boss, () => boss.fills({ channel: 'events' }))).toContain(STALE);
  await opensPanel(boss);
  await boss.presses('+ Season');
  expect(formOf(boss)).toEqual({ channel: games.id, length: 'month', role: '' });
});

test('a time of day alone keeps the day of a weekly event', async () => {
  const { boss } = await moderated();
  await adds(boss, 'Weekly event', { channel: 'events', when: 'fri 20:00' });
  expect(await changes(boss, 'Race', 'Edit', { when: '21:00' })).toContain(timestamp('2027-03-12T21:00Z'));
});

test("a moved game channel's old card says that it has gone", async () => {
  const { scene, boss, games } = await moderated();
  await adds(boss, 'Game channel', { channel: 'games' });
  await scene.skip('5s');
  await changes(boss, 'Game channel', 'Move', { channel: 'events' });
  await scene.skip('5s');
  expect(scene.said(games)).toEqual([expect.stringContaining('has moved')]);
});

test('a giveaway with the same settings as the last one opens its own page', async () => {
  const { scene, boss, games } = await moderated();
  const values = { channel: 'games', reward: 'Nitro' };
  await adds(boss, 'Giveaway', values);
  await scene.member('ann').in(games).guesses(8);
  await scene.skip('1d');
  expect(await adds(boss, 'Giveaway', values)).toContain(timestamp('2027-03-12T12:00Z', 'R'));
});

test('every option of a schedule is in one of its forms, and an edit keeps the rest', async () => {
  const { scene, boss } = await moderated();
  await boss.says(
    '/tournament schedule "fri 20:00" repeat:weekly ping:fans rounds:2 min:5 max:50 lives:4 duration:90s prize:crown reward:Cake winners:2 required_role:medal scoring:shared',
  );
  const [before] = await records(scene.url, 'schedule');
  for (const form of ['Edit', 'More', 'Numbers']) {
    await opens(boss, 'scheduled');
    await boss.presses(form);
    expect(Object.values(formOf(boss))).not.toContain('');
    await boss.fills({ Edit: { reward: 'Pie' }, More: { rounds: '4' }, Numbers: { max: '60' } }[form]);
  }
  const gameSettings = { ...before.settings.gameSettings, max: 60 };
  const settings = { ...before.settings, reward: 'Pie', rounds: 4, gameSettings };
  expect(await records(scene.url, 'schedule')).toEqual([{ ...before, settings }]);
  for (const format of ['golf', 'closest', 'knockout', 'race'])
    expect(await changes(boss, 'scheduled', 'Edit', { format }), format).toContain('Saved');
});

test('two taps of one Skip next skip one run, and an edit does not bring it back', async () => {
  const { scene, boss, deputy, events, refused } = await moderated();
  await adds(boss, 'Weekly event', { channel: 'events', when: 'fri 20:00' });
  await opens(deputy, 'scheduled');
  expect(await boss.presses('Skip next')).toContain(timestamp('2027-03-19T20:00Z'));
  expect(await refused(deputy, () => deputy.presses('Skip next'))).toContain(STALE);
  expect(await changes(deputy, 'scheduled', 'Edit', { reward: 'Cake' })).toContain(
    timestamp('2027-03-19T20:00Z'),
  );
  await scene.skip('2d7h50m');
  expect(scene.said(events)).toEqual([]);
  await scene.skip('7d');
  expect(scene.said(events)).toEqual([expect.stringContaining('Cake')]);
});

test('a ping takes the right to mention its role, from whoever edits it too', async () => {
  const { scene, boss, manager, fans, refused } = await moderated();
  const values = { channel: 'events', when: 'fri 20:00', ping: 'fans' };
  await adds(boss, 'Weekly event', values);
  fans.mentionable = false;
  await scene.restart();
  for (const act of [
    () => adds(manager, 'Weekly event', values),
    () => changes(manager, 'scheduled', 'Edit', { when: 'fri 21:00' }),
  ])
    expect(await refused(manager, act)).toContain('You may not mention that role');
  expect(await stops(manager, 'scheduled')).toContain('Stopped');
});

test("ending a season crowns its champion, so it takes the right to give the season's role", async () => {
  const { scene, boss, manager, crown, refused } = await moderated();
  await adds(boss, 'Season', { channel: 'games', role: 'crown' });
  await wins(manager);
  for (const act of [() => stops(manager, 'Season'), () => manager.says('/guess-admin season end')])
    expect(await refused(manager, act)).toContain('needs Manage Roles');
  scene.discord.deleteRole(scene.guild, crown);
  expect(await stops(manager, 'Season')).toContain('Stopped');
});

test("a game channel moves with its number, its hints and its role's holder", async () => {
  const { scene, boss, games, events, crown, refused } = await moderated();
  const [ann, bob] = ['ann', 'bob'].map((name) => scene.member(name));
  await adds(boss, 'Game channel', { channel: 'games', role: 'crown' });
  await scene.skip();
  scene.secret = 300;
  await ann.in(games).guesses(8);
  await scene.skip('15s');
  const card = scene.latest('', games);
  expect(labelsOf(card)).toContain('Type a number');
  await bob.in(games).guesses(500);
  scene.secret = 8;
  await boss.says('/tournament start format:golf');
  expect(await refused(boss, () => changes(boss, 'Game channel', 'Move', { channel: 'general' }))).toContain(
    'has a tournament',
  );
  await changes(boss, 'Game channel', 'Move', { channel: 'events' });
  await scene.skip('5s');
  expect(scene.said(events)).toEqual([expect.stringContaining('499')]);
  expect(textOf(card)).toContain(`moved to <#${events.id}>`);
  expect(labelsOf(card)).not.toContain('Type a number');
  expect(scene.has(ann, crown)).toBe(true);
  expect(await bob.in(games).guesses(300)).toContain('no game going');
  await bob.in(events).guesses(300);
  await scene.skip('5s');
  expect([scene.has(ann, crown), scene.has(bob, crown)]).toEqual([false, true]);
});

describe('the settings', () => {
  async function opensSettings(member, form) {
    await opensPanel(member);
    await member.presses('Settings');
    await member.presses(form);
  }

  test('can all be changed, as the command would', async () => {
    const [byTaps, byCommand] = [await moderated(), await moderated()];
    await opensSettings(byTaps.boss, 'Edit');
    const first = { timezone: 'Tokyo', language: 'de', host_role: 'fans', difficulty: 'hard' };
    await byTaps.boss.fills({ ...first, log_channel: 'events' });
    await byTaps.boss.presses('More');
    await byTaps.boss.fills({ private: 'true', channels: 'games', account_age: '30', member_age: '12h' });
    await byCommand.boss.says(
      '/guess-admin settings timezone:Tokyo language:de host_role:fans difficulty:hard log_channel:events private:true add_channel:games account_age:30d member_age:12h',
    );
    for (const { scene, games, events, fans } of [byTaps, byCommand])
      expect(await records(scene.url, 'server')).toMatchObject([
        {
          calendar: { zone: 'Asia/Tokyo' },
          language: 'de',
          hostRole: fans.id,
          difficulty: 'hard',
          log: { channel: events.id },
          private: true,
          channels: [games.id],
          accountAge: 30 * 86_400_000,
          memberAge: 12 * 3_600_000,
        },
      ]);
  });

  test('refuse a stale form, a bad value and a channel that was deleted meanwhile', async () => {
    const { scene, boss, deputy, games, refused } = await moderated();
    await opensSettings(boss, 'More');
    await deputy.says('/guess-admin settings private:true');
    expect(await refused(boss, () => boss.fills({ member_age: '1d' }))).toContain(STALE);
    for (const account_age of ['366d', 'soon', '-1']) {
      await opensSettings(boss, 'More');
      expect(await refused(boss, () => boss.fills({ account_age }))).toContain('from 0 to 365 days');
    }
    await opensSettings(boss, 'More');
    scene.discord.deleteChannel(games);
    scene.guild.channels.push(games);
    expect(await refused(boss, () => boss.fills({ channels: 'games' }))).toContain(
      `cannot see <#${games.id}>`,
    );
  });
});

describe('the time zone', () => {
  test('is asked for until it has been given, and a stale answer does not replace it', async () => {
    const { boss, deputy, refused } = await moderated({ zone: null });
    expect(await refused(boss, () => adds(boss, 'Season', { timezone: 'Narnia' }))).toContain('time zone');
    await opensPanel(boss);
    await boss.presses('+ Season');
    await adds(deputy, 'Giveaway', { timezone: 'UTC' });
    expect(await refused(boss, () => boss.fills({ timezone: 'Paris' }))).toContain(STALE);
    expect(await adds(boss, 'Season', { channel: 'games' })).toContain('Saved');
  });

  test('lists the schedules that its first setting moves', async () => {
    const { boss } = await moderated({ zone: null });
    await boss.says('/tournament schedule "fri 20:00"');
    expect(await adds(boss, 'Season', { timezone: 'Tokyo' })).toContain(timestamp('2027-03-12T20:00+09:00'));
  });

  test('is followed by a schedule, unless that named its own', async () => {
    const { scene, boss, games, events } = await moderated({ zone: 'Paris' });
    await boss.in(events).says('/tournament schedule "every fri 18:00 Europe/Paris"');
    await boss.in(games).says('/tournament schedule "every fri 20:00"');
    await opens(boss, 'scheduled');
    await boss.presses('Edit');
    await boss.fills({ when: formOf(boss).when.replace('18:00', '17:00') });
    const reply = await boss.says('/guess-admin settings timezone:Tokyo');
    expect(reply).toContain(`<#${games.id}> · ${timestamp('2027-03-12T20:00+09:00')}`);
    expect(reply).not.toContain(`<#${events.id}>`);
    expect(await opensPanel(boss)).toContain(timestamp('2027-03-12T17:00+01:00', 'R'));
    await scene.skip('1d22h45m');
    expect([scene.said(games).length, scene.said(events).length]).toEqual([1, 0]);
  });
});

test('what a moderator set up can be played outside the list of channels, and nothing else can', async () => {
  const { scene, boss, games, events, log } = await moderated();
  const ann = scene.member('ann');
  const [gifts, puzzle] = ['gifts', 'puzzle'].map((name) => scene.channel(name));
  await boss.says('/guess-admin settings add_channel:general');
  await adds(boss, 'Game channel', { channel: 'games' });
  await adds(boss, 'Giveaway', { channel: 'gifts', reward: 'Nitro' });
  await adds(boss, 'Daily post', { channel: 'puzzle', time: '13:00' });
  await adds(boss, 'Weekly event', { channel: 'events', when: '13:00' });
  await scene.skip('45m', '15m', '1s');
  const elsewhere = 'This server plays in';
  expect(await ann.in(games).guesses(500)).toContain('too high');
  expect(await ann.in(events).guesses(50)).toContain('too high');
  const entrant = ann.in(gifts);
  await entrant.presses('Enter', scene.latest('Nitro', gifts));
  expect(await entrant.fills('77')).toContain('77');
  const solver = ann.in(puzzle);
  const post = scene.latest('', puzzle);
  expect(await solver.presses(labelsOf(post)[0], post)).not.toContain(elsewhere);
  expect(await solver.guesses(15)).toContain('It is not 15');
  for (const channel of [games, gifts, puzzle, log])
    for (const line of ['/guess start', '/guess duel'])
      expect(await ann.in(channel).says(line), `${line} in ${channel.name}`).toContain(elsewhere);
  expect(await ann.in(puzzle).says('/tournament start')).toContain(elsewhere);
  await stops(boss, 'Game channel');
  expect(await ann.in(games).guesses(400)).toContain(elsewhere);
});

test("it counts each of a week's players once, in the server's own week", async () => {
  const { scene, boss, games } = await moderated({ zone: 'Tokyo' });
  const [ann, bob, cat, dan] = ['ann', 'bob', 'cat', 'dan'].map((name) => scene.member(name));
  await adds(boss, 'Game channel', { channel: 'games' });
  await scene.skip();
  await wins(ann);
  await loses(ann);
  await bob.in(games).guesses(500);
  await cat.says('/guess help');
  await cat.guesses(5);
  await wins(dan.in(scene.dm()));
  await scene.restart();
  await wins(bob);
  expect(await opensPanel(boss)).toContain('2 players this week, 0 last week');
  await scene.skip('4d2h59m');
  expect(await opensPanel(boss)).toContain('2 players this week, 0 last week');
  await scene.skip('1m');
  expect(await opensPanel(boss)).toContain('0 players this week, 2 last week');
  await wins(ann);
  expect(await opensPanel(boss)).toContain('1 player this week, 2 last week');
  await scene.skip('14d');
  expect(await opensPanel(boss)).toContain('0 players this week, 0 last week');
});

test("last week's players are still counted in a week that gains an hour", async () => {
  const { scene, boss } = await moderated({ zone: 'Europe/Paris', at: '2027-10-20T12:00:00Z' });
  await wins(scene.member('ann'));
  await scene.skip('7d');
  expect(await opensPanel(boss)).toContain('0 players this week, 1 last week');
});

test('what a moderator set up outlasts their demotion and their being forgotten, but not a block', async () => {
  const { scene, boss, deputy, games, events, crown } = await moderated();
  const ann = scene.member('ann');
  await adds(boss, 'Weekly event', { channel: 'games', when: '13:00', format: 'closest', prize: 'crown' });
  await adds(deputy, 'Weekly event', { channel: 'events', when: '13:00' });
  await boss.says('/guess-admin block deputy');
  scene.guild.members.get(boss.id).roles = [];
  await forgets(boss);
  await scene.skip('1h');
  await ann.in(games).guesses(8);
  await scene.skip('1h', '5s');
  expect(scene.has(ann, crown)).toBe(true);
  expect(scene.said(events)).toEqual([expect.stringContaining('A schedule has stopped')]);
});
