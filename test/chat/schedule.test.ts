import { expect, test } from 'vitest';
import { dump, records } from '../support/databases.ts';
import { labelsOf } from '../support/guild.ts';
import { forgets, server, withText } from '../support/server.ts';

const seconds = (iso) => Date.parse(iso) / 1000;

async function scheduled(options, settings) {
  const scene = await server(settings);
  const mods = scene.discord.addRole(scene.guild, 'mods', 6, ['ManageMessages']);
  const fans = scene.discord.addRole(scene.guild, 'fans', 2, [], { mentionable: true });
  const [host, ada] = [scene.member('host', mods), scene.member('ada')];
  await scene.admin().says('/guess-admin settings timezone:America/New_York');
  const reply = await host.says(`/tournament schedule ${options}`);
  const until = (iso) => scene.skip(`${seconds(iso) - scene.now() / 1000}s`);
  return {
    scene,
    host,
    ada,
    fans,
    reply,
    until,
    runs: () => withText(scene.said(), '📣').length,
  };
}

test('a weekly race opens its lobby early, pings once, begins on time, and keeps its hour across daylight saving', async () => {
  const { scene, ada, fans, reply, until, runs } = await scheduled(
    'when:"fri 20:00" repeat:weekly ping:fans rounds:1',
  );
  expect(reply).toContain(`<t:${seconds('2027-03-13T01:00Z')}:F>`);
  await until('2027-03-13T00:44:59Z');
  expect(runs()).toBe(0);
  await scene.restart();
  await until('2027-03-13T00:45Z');
  await ada.presses('Join', scene.latest('new tournament'));
  await until('2027-03-13T01:00Z');
  await ada.guesses(8);
  await scene.skip('5s');
  const pinged = [...scene.discord.state.messages.values()].flatMap((message) => message.pinged);
  expect(pinged).toEqual([fans.id, ada.id]);
  expect(await ada.says('/tournament upcoming')).toContain(`<t:${seconds('2027-03-20T00:00Z')}:F>`);
  await until('2027-03-19T23:45Z');
  expect(runs()).toBe(2);
});

test('a format without a lobby opens on time, once', async () => {
  const { scene, ada, until, runs } = await scheduled('when:"in 2 hours" format:closest');
  await until('2027-03-10T13:59:59Z');
  expect(runs()).toBe(0);
  await scene.skip('1s', '1d', '1d');
  expect(runs()).toBe(1);
  expect(await ada.says('/tournament upcoming')).toContain('Nothing is scheduled');
});

test('a start that is late by under an hour opens, and a later or crowded one is skipped', async () => {
  const { scene, host, ada, until, runs } = await scheduled('when:"in 2 hours" repeat:daily format:closest');
  await until('2027-03-10T15:00Z');
  await ada.guesses(5);
  await until('2027-03-11T15:00:01Z');
  expect([runs(), withText(scene.said(), 'I was away').length]).toEqual([1, 1]);
  await host.says('/tournament start format:golf duration:1d');
  await until('2027-03-12T14:00Z');
  expect(scene.said().at(-1)).toContain('no room for it');
  expect(await records(scene.url, 'schedule')).toHaveLength(1);
});

test('after days away, the run that is late by under an hour still opens', async () => {
  const { scene, until, runs } = await scheduled('when:"in 2 hours" repeat:daily format:closest');
  await until('2027-03-13T14:30Z');
  await scene.skip();
  expect([runs(), withText(scene.said(), 'I was away').length]).toEqual([1, 1]);
});

test('a holder of the host role may schedule one, which runs without limits', async () => {
  const scene = await server();
  const hosts = scene.discord.addRole(scene.guild, 'hosts', 1);
  await scene.admin().says('/guess-admin settings host_role:hosts');
  await scene.member('host', hosts).says('/tournament schedule when:"in 2 hours" format:knockout');
  await scene.skip('105m');
  expect(scene.said()).toEqual([expect.stringContaining('Room for 32')]);
});

test('after three runs in a row with no entrant it stops, and says so', async () => {
  const { scene, ada, runs } = await scheduled('when:"in 2 hours" repeat:daily format:golf');
  await scene.skip('2h', '1h', '23h');
  await ada.says('/tournament join');
  await scene.skip('1h', '23h', '1h', '22h', '1h');
  expect(await records(scene.url, 'schedule')).toHaveLength(1);
  await scene.skip('23h', '1h', '1d');
  expect([runs(), withText(scene.said(), 'has stopped').length]).toEqual([5, 1]);
});

test('it stops, and says so, once its host is blocked', async () => {
  const { scene } = await scheduled('when:"in 2 hours" repeat:daily');
  await scene.admin().says('/guess-admin block host');
  await scene.skip('2h');
  expect(scene.said()).toEqual([expect.stringContaining('may no longer host')]);
  expect(await records(scene.url, 'schedule')).toEqual([]);
});

test.each([
  ['is demoted', ({ scene, host }) => scene.guild.members.get(host.id).roles.pop()],
  ['has left', ({ scene, host }) => scene.guild.members.delete(host.id)],
  ['is forgotten', ({ host }) => forgets(host)],
])('it runs on, with its ping and at one request a run, once its host %s', async (_how, change) => {
  const parts = await scheduled('when:"in 2 hours" repeat:daily ping:fans');
  const { scene, fans } = parts;
  await change(parts);
  const before = scene.requests.length;
  await scene.skip('1h45m', '5s');
  expect(scene.latest('A new tournament').pinged).toEqual([fans.id]);
  expect(scene.requests.slice(before).filter(({ path }) => path !== '/gateway')).toHaveLength(1);
});

test('a role that may no longer be mentioned is not notified', async () => {
  const { scene, fans, runs } = await scheduled('when:"in 2 hours" ping:fans');
  fans.mentionable = false;
  await scene.skip('2h');
  expect([runs(), scene.latest('A new tournament').pinged]).toEqual([1, []]);
});

test('only those who may are offered Cancel', async () => {
  const { scene, host, ada, runs } = await scheduled('when:"in 2 hours"');
  await host.says('/tournament upcoming');
  await ada.says('/tournament upcoming');
  expect(labelsOf(ada.last)).toEqual([]);
  const boss = scene.admin();
  await boss.says('/tournament upcoming');
  expect(labelsOf(boss.last)).toEqual(['Cancel']);
  expect(await ada.presses('Cancel', host.last)).toContain('Only the host');
  await host.presses('Cancel');
  expect(await host.presses('Stop')).toContain('Nothing is scheduled');
  await scene.skip('2h');
  expect([runs(), await records(scene.url, 'job')]).toEqual([0, []]);
});

test("it does not stand in the way of an ordinary member's tournament in another channel", async () => {
  const { scene, ada } = await scheduled('when:"in 20 minutes"');
  expect(await ada.says('/tournament start')).toContain('The scheduled 🏁 Race opens in that channel');
  expect(await ada.in(scene.channel('other')).says('/tournament start')).toContain('new tournament');
});

test('autocomplete shows the moment that was understood, or both', async () => {
  const { scene, host } = await scheduled('when:"in 2 hours"');
  const suggested = async (text) =>
    (
      await scene.discord.autocomplete(host.person, scene.general, `/tournament schedule when:"${text}"`)
        .shown
    ).choices;
  const [choice] = await suggested('tomorrow 8pm');
  expect(choice.name).toBe('Thursday, 2027-03-11 20:00 · America/New_York');
  expect(await host.says(`/tournament schedule when:"${choice.value}"`)).toContain(
    `<t:${seconds('2027-03-12T01:00Z')}:F>`,
  );
  expect([(await suggested('05/04 20:00')).length, (await suggested('soon')).length]).toEqual([2, 0]);
});

test('bad input gets a private message that names the cause, and changes nothing', async () => {
  const { scene, host, ada } = await scheduled('when:"in 50 minutes"');
  scene.discord.addRole(scene.guild, 'quiet', 3);
  const before = await dump(scene.url);
  for (const [who, line, cause] of [
    [host, 'schedule when:"2020-01-01 20:00"', /has passed/],
    [host, 'schedule when:"05/04 20:00"', /more than one time.*<t:\d+:F>.*<t:\d+:F>/s],
    [host, 'schedule when:soon', /could not read/],
    [host, 'schedule when:20:00 ping:@everyone', /cannot be everyone/],
    [host, 'schedule when:20:00 ping:quiet', /You may not mention/],
    [scene.admin(), 'schedule when:20:00 ping:quiet', /I may not mention/],
    [host, 'schedule when:20:00 prize:quiet', /needs Manage Roles/],
    [host, 'schedule when:20:00 rounds:99', /`rounds` must be/],
    [ada, 'schedule when:20:00', /takes the Manage Messages/],
    [ada, 'start rounds:7', /The scheduled 🏁 Race opens in that channel/],
  ]) {
    expect(await who.says(`/tournament ${line}`)).toMatch(cause);
    expect(who.sawPrivately()).toBe(true);
  }
  expect(await dump(scene.url)).toBe(before);
  expect(await ada.says('/tournament start rounds:6')).toContain('new tournament');
  for (let more = 0; more < 9; more++)
    await host.says(`/tournament schedule when:"in ${more + 3} hours" reward:${'@*'.repeat(100)}`);
  expect(await host.says('/tournament schedule when:"in 15 hours"')).toContain('already has 10 schedules');
  await host.says('/tournament upcoming');
  expect(labelsOf(host.last)).toHaveLength(10);
});

test('a run that falls while the bot is kicked is skipped, and the schedule goes on', async () => {
  const scene = await server();
  await scene.admin().says('/tournament schedule when:13:00 repeat:daily format:closest');
  scene.discord.loseGuild(scene.guild);
  await expect.poll(() => scene.bot.countServers()).toBe(0);
  await scene.skip('1h', '2h');
  scene.discord.invite(scene.guild);
  await expect.poll(() => scene.bot.countServers()).toBe(1);
  await scene.skip();
  expect(await records(scene.url, 'tournament')).toEqual([]);
  await scene.skip('22h');
  expect(await records(scene.url, 'tournament')).toHaveLength(1);
});
