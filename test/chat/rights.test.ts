import { expect, test } from 'vitest';
import { asItIsNow } from '../support/duel.ts';
import { labelsOf } from '../support/guild.ts';
import { adds, changes, listedOn, moderated, opens, opensPanel } from './moderated.ts';

/** Every kind of thing, in channels that only administrators can view. */
async function withStaffChannels() {
  const made = await moderated();
  const { scene, boss, events, games, log } = made;
  const gifts = scene.channel('gifts');
  for (const channel of [events, games, gifts])
    scene.discord.overwrite(channel, scene.discord.state.bot, { allow: ['ViewChannel'] });
  await boss.in(events).says('/tournament schedule "fri 20:00" repeat:weekly reward:Secret');
  await boss.in(events).says('/guess-admin season start');
  await boss.in(games).says('/guess-admin channel open');
  await boss.in(gifts).says('/giveaway Secret');
  await scene.skip();
  const hide = () => {
    for (const channel of [events, games, gifts, log])
      scene.discord.overwrite(channel, scene.guild, { deny: ['ViewChannel'] });
    scene.discord.overwrite(log, scene.discord.state.bot, { allow: ['ViewChannel'] });
  };
  return { ...made, gifts, hide };
}

const KINDS = ['scheduled', 'Season', 'Daily post', 'Game channel', 'Giveaway'];

test.each(KINDS)(
  'every button and form of a %s is refused once its channel is hidden from the manager',
  async (name) => {
    const { scene, manager, hide, refused } = await withStaffChannels();
    await opensPanel(manager);
    const panel = asItIsNow(manager.last);
    await opens(manager, name);
    const page = asItIsNow(manager.last);
    await manager.presses('Move');
    const { sent, modal } = manager;
    await manager.presses('Stop', page);
    const question = asItIsNow(manager.last);
    hide();
    const attempts = [
      () => manager.chooses(name, panel),
      ...labelsOf(page)
        .filter((label) => label !== 'Back')
        .map((label) => () => manager.presses(label, page)),
      () => Object.assign(manager, { sent, modal }).fills({ channel: 'general' }),
      () => manager.presses('Stop', question),
    ];
    for (const attempt of attempts) expect(await refused(manager, attempt)).toContain('cannot view');
    expect(scene.said()).toEqual([]);
  },
);

test.each([
  ['a game channel', (manager) => adds(manager, 'Game channel', { channel: 'gifts' })],
  ['an event', (manager) => adds(manager, 'Weekly event', { channel: 'gifts', when: 'sat 20:00' })],
  ['a giveaway', (manager) => adds(manager, 'Giveaway', { channel: 'events', reward: 'Cake' })],
  ['season start', (manager) => manager.says('/guess-admin season start')],
  ['season end', (manager) => manager.says('/guess-admin season end')],
  ['daily start', (manager) => manager.says('/guess-admin daily start')],
  ['daily stop', (manager) => manager.says('/guess-admin daily stop')],
  ['log_channel', (manager) => manager.says('/guess-admin settings log_channel:gifts')],
  ['clearing the log', (manager) => manager.says('/guess-admin settings clear:log_channel')],
  ['add_channel', (manager) => manager.says('/guess-admin settings add_channel:gifts')],
])('%s is refused for a channel that the manager cannot view', async (_name, act) => {
  const { manager, hide, refused } = await withStaffChannels();
  hide();
  expect(await refused(manager, () => act(manager))).toContain('cannot view');
});

test('lists leave out what is in hidden channels, the panel counts it, and the log leaves out its reward', async () => {
  const { scene, boss, manager, gifts, hide, logged } = await withStaffChannels();
  hide();
  expect(await scene.member('ann').says('/tournament upcoming')).toContain('Nothing is scheduled');
  expect(await opensPanel(manager)).toMatch(/^(?!.*Secret).*5 more in channels/s);
  expect(listedOn(manager.last)).toEqual([]);
  expect(await boss.says('/tournament upcoming')).toContain('Secret');
  await logged();
  await changes(boss, 'Giveaway', 'Edit', { reward: 'Hush' });
  expect(await logged()).toEqual([expect.stringMatching(`^(?!.*(Hush|Secret)).*<#${gifts.id}>`)]);
});

test('Manage Messages and Mention Everyone count only in the channel where they are held', async () => {
  const { scene, boss, events, refused } = await moderated();
  const mod = scene.member('mod');
  scene.discord.overwrite(scene.general, mod, { allow: ['ManageMessages', 'MentionEveryone'] });
  scene.discord.overwrite(events, scene.discord.state.bot, { allow: ['MentionEveryone'] });
  await boss.in(events).says('/tournament schedule "fri 20:00"');
  await boss.says('/tournament upcoming');
  expect(await refused(mod, () => mod.presses('Cancel', boss.last))).toContain('Only the host');

  await mod.says('/guess help');
  await mod.presses('Set up');
  expect(labelsOf(mod.last)).toEqual(['+ Weekly event', '+ Giveaway']);
  const panel = mod.last;
  const plans = async () => {
    await mod.presses('+ Weekly event', asItIsNow(panel));
    return mod.fills({ channel: 'events', when: 'sat 20:00', ping: 'crown' });
  };
  expect(await refused(mod, plans)).toContain('Manage Messages');
  scene.discord.overwrite(events, mod, { allow: ['ManageMessages'] });
  expect(await refused(mod, plans)).toContain('You may not mention');
  scene.discord.overwrite(events, mod, { allow: ['ManageMessages', 'MentionEveryone'] });
  expect(await plans()).toContain('Saved');
});

test('a private thread takes Manage Threads, or a command typed in it', async () => {
  const { scene, boss, manager } = await moderated();
  const thread = scene.channel('plans', scene.general, { isPrivate: true, hasBot: true });
  await boss.in(thread).says('/tournament schedule "fri 20:00" reward:Secret');
  expect(await manager.says('/tournament upcoming')).not.toContain('Secret');
  expect(await manager.in(thread).says('/tournament upcoming')).toContain('Secret');
  scene.discord.overwrite(scene.general, manager, { allow: ['ManageThreads'] });
  expect(await manager.says('/tournament upcoming')).toContain('Secret');
});

test('in a channel that is hidden from the bot, a manager sees only the kind, and may move it', async () => {
  const { scene, boss, manager, events } = await moderated();
  await boss.in(events).says('/tournament schedule "fri 20:00" reward:Secret');
  scene.discord.overwrite(events, scene.guild, { deny: ['ViewChannel'] });
  expect(await opensPanel(manager)).toMatch(/^(?!.*Secret).*cannot see/s);
  expect(JSON.stringify(manager.last.components)).toContain('a hidden channel');
  expect(await changes(manager, 'scheduled', 'Move', { channel: 'games' })).toContain('Saved');
});

test("only someone who may give a season's role may adjust points in it", async () => {
  const { boss, manager, refused } = await moderated();
  expect(await manager.says('/guess-admin adjust manager 5')).toContain('now has');
  await boss.says('/guess-admin season start role:crown');
  expect(await refused(manager, () => manager.says('/guess-admin adjust manager 1000000'))).toContain(
    'Manage Roles',
  );
  expect(await boss.says('/guess-admin adjust manager 5')).toContain('now has');
});
