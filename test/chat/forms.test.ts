import { ChannelType } from 'discord.js';
import { expect, test } from 'vitest';
import { adds, changes, formOf, moderated, opens } from './moderated.ts';

test('a reward with a line break is one line, on the card and in its form', async () => {
  const { scene, boss } = await moderated();
  scene.discord.gateway.alterNext('INTERACTION_CREATE', ({ data }) =>
    Object.assign(data.options[0], { value: 'Nitro\r\n2nd' }),
  );
  expect(await boss.says('/giveaway x')).toContain('Nitro 2nd');
  await opens(boss, 'Giveaway');
  await boss.presses('Edit');
  expect(formOf(boss).reward).toBe('Nitro 2nd');
});

test('a reward may name a channel, and must have something to see', async () => {
  const { boss, games, refused } = await moderated();
  expect(await refused(boss, () => boss.says('/giveaway \u200b'))).toContain('something that people can see');
  expect(await boss.says(`/giveaway "a post in <#${games.id}>"`)).toContain(`a post in <#${games.id}>`);
});

test('each opening of a form has an id of its own', async () => {
  const { boss } = await moderated();
  await boss.says('/guess-admin settings');
  const ids = new Set();
  for (const label of ['Edit', 'More', 'Edit'])
    ids.add(await boss.presses(label).then(() => boss.modal.custom_id));
  expect(ids.size).toBe(3);
});

test.each(['My stats', 'my own'])(
  'a menu is sent again after "%s", so that it can be chosen twice',
  async (entry) => {
    const { scene, boss } = await moderated();
    await boss.says('/guess help');
    const home = boss.last;
    await boss.chooses(entry);
    await scene.skip();
    expect(scene.requests.at(-1)).toMatchObject({ method: 'PATCH', body: { components: home.components } });
    expect(boss.sent.exchange.original).toBe(home);
  },
);

test('the settings can be saved while the log is an archived thread, and name a deleted host role', async () => {
  const { scene, boss, crown } = await moderated();
  const thread = scene.channel('notes', scene.general);
  await boss.says('/guess-admin settings log_channel:notes host_role:crown');
  await scene.skip();
  thread.archived = true;
  scene.discord.deleteRole(scene.guild, crown);
  expect(await boss.says('/guess-admin settings')).toContain('Host role: **deleted**');
  await boss.presses('Edit');
  expect(await boss.fills({ difficulty: 'hard' })).toContain('Saved');
});

test('every kind of channel with messages is offered, and a voice channel needs Connect', async () => {
  const { scene, boss } = await moderated();
  scene.discord.overwrite(scene.channel('voice', null, { isVoice: true }), scene.guild, {
    deny: ['Connect'],
  });
  expect(await adds(boss, 'Daily post', { channel: 'voice' })).toContain('**Connect**');
  await boss.says('/guess-admin panel');
  await boss.presses('+ Season');
  expect(boss.modal.components[0].component.channel_types).toEqual(
    expect.arrayContaining([ChannelType.AnnouncementThread, ChannelType.GuildStageVoice]),
  );
});

test('an edit of one end of a range may not pass the other', async () => {
  const { boss, refused } = await moderated();
  await boss.says('/guess-admin channel open');
  expect(await refused(boss, () => boss.says('/guess-admin channel open min:2000'))).toContain(
    'give `max` too',
  );
  expect(await changes(boss, 'Game channel', 'Edit', { min: '2000', max: '3000' })).toContain('Saved');
});

test.each([
  ['Barcelona, Spain', 'Europe/Madrid'],
  ['Lyon, France', 'Europe/Paris'],
  ['Deutschland', 'Europe/Berlin'],
  ['日本', 'Asia/Tokyo'],
  ['Austin, USA', 'America/Chicago'],
  ['США', 'could be'],
  ['RU', "don't know"],
  ['Newcastle', 'could be'],
  ['Newcastle, UK', 'Europe/London'],
])('the time zone %s gives %s', async (typed, reply) => {
  const { boss } = await moderated();
  expect(await boss.says(`/guess-admin settings timezone:"${typed}"`)).toContain(reply);
});

test.each([
  ['fri 8.05pm', '20:05'],
  ['fri 830pm', '20:30'],
  ['fri 1130 am', '11:30'],
])('%s is read as %s', async (typed, time) => {
  const { boss } = await moderated();
  expect(await boss.says(`/tournament schedule "${typed}"`)).toContain(
    `<t:${Date.parse(`2027-03-12T${time}Z`) / 1000}:F>`,
  );
});

test.each([28, 500, 972])('a wait that is typed %i ms into a second shows no fraction', async (late) => {
  const { scene, boss, log } = await moderated();
  scene.stepClock(late);
  await boss.says('/tournament schedule "in 2 hours"');
  await boss.says('/giveaway Cake duration:"in 1 hour"');
  await scene.skip();
  expect(scene.said(log).join('\n')).toMatch(/`2027-03-10 \d\d:00`.*Duration: 1 hour ·/s);
});

test('"Exit." gives up, and a win says how many lives were left', async () => {
  const { boss } = await moderated();
  await boss.says('/guess start');
  expect(await boss.types('Exit.')).toContain('You gave up');
  await boss.says('/guess start');
  expect(await boss.guesses(1, 2, 8)).toMatch(/8 is correct.*3 lives left/s);
});

test('a form starts in this channel, and one that is refused can be opened again', async () => {
  const { scene, boss } = await moderated({ zone: null });
  expect(await adds(boss, 'Weekly event', { timezone: 'Pariss' })).toContain('time zone');
  await boss.presses('Try again');
  await boss.fills({ timezone: 'Paris' });
  await boss.presses('Continue');
  expect(formOf(boss).channel).toBe(scene.general.id);
  await boss.fills({ when: 'some day', format: 'golf' });
  await boss.presses('Try again');
  expect(formOf(boss)).toMatchObject({ when: 'some day', format: 'golf' });
  expect(await boss.fills({ when: 'fri 20:00' })).toContain(`<#${scene.general.id}>`);
  await boss.presses('More');
  await boss.fills({ rounds: '2', duration: '1 huor' });
  await boss.presses('Try again');
  expect(await boss.fills({ duration: '2 hours' })).toMatch(/2 hours\nRounds: 2/);
  await boss.presses('Back');
  await boss.presses('Settings');
  await boss.presses('More');
  await boss.fills({ account_age: 'old' });
  await boss.presses('Try again');
  expect(formOf(boss)).toMatchObject({ account_age: 'old' });
});
