import { describe, expect, test } from 'vitest';
import { DATABASES, lacks, records } from '../support/databases.ts';
import { EVERY_PHASE_1_1, entriesIn, writeAsReleased } from '../support/released.ts';
import { server } from '../support/server.ts';
import { adds, moderated, opensPanel, timestamp } from './moderated.ts';

/** Wednesday at 08:00, in a New York server. */
async function inNewYork(locale = 'en-US', zone = 'America/New_York') {
  const made = await moderated({ zone, at: '2027-03-24T12:00:00Z' });
  made.boss.person.locale = locale;
  const suggestions = async (typed) =>
    (await made.scene.discord.autocomplete(made.boss.person, made.games, schedule(typed)).shown).choices;
  return { ...made, suggestions };
}

const schedule = (when) => `/tournament schedule when:"${when}"`;
const local = (wall) => `2027-${wall}-04:00`;

test.each([
  ['en-US', 'fri 8pm ET', local('03-26T20:00'), null],
  ['en-US', 'fri 20:00 UTC', '2027-03-26T20:00Z', null],
  ['en-US', '30m', local('03-24T08:30'), null],
  ['en-US', 'fri 6p', local('03-26T18:00'), null],
  ['de', '04.05.2027 20:00', local('05-04T20:00'), null],
  ['en-US', 'every friday 8pm', local('03-26T20:00'), 'weekly'],
  ['de', 'morgen 20 Uhr', local('03-25T20:00'), null],
  ['pt-BR', 'sexta 20:00', local('03-26T20:00'), null],
])('from %s, %j is %s, typed or picked from its suggestion', async (locale, when, moment, repeat) => {
  const { scene, boss, suggestions } = await inNewYork(locale);
  const [{ name, value }, ...others] = await suggestions(when);
  expect(others).toEqual([]);
  // Some apps send a suggestion's label in place of its value.
  for (const sent of [when, value, name])
    expect(await boss.in(scene.channel('own')).says(schedule(sent)), sent).toContain(timestamp(moment));
  const [typed, ...picked] = await records(scene.url, 'schedule');
  expect(typed).toMatchObject({ nextAt: Date.parse(moment), repeat });
  expect(picked).toMatchObject(Array(2).fill({ nextAt: typed.nextAt, zone: typed.zone, repeat }));
});

test.each([
  ['en-US', 'America/New_York', '8h', [local('03-24T16:00'), local('03-25T08:00')]],
  ['en-US', 'America/New_York', 'fri 10:30', [local('03-26T10:30'), local('03-26T22:30')]],
  ['en-GB', 'Europe/Berlin', '2027-10-31 02:30', ['2027-10-31T02:30+02:00', '2027-10-31T02:30+01:00']],
])('from %s in %s, %j gets both readings, and each can be chosen', async (locale, zone, when, moments) => {
  const { scene, boss, refused, suggestions } = await inNewYork(locale, zone);
  const reply = await refused(boss, () => adds(boss, 'Weekly event', { channel: 'events', when }));
  expect(await boss.says(schedule(when))).toBe(reply);
  const spellings = [...reply.matchAll(/`(2027[^`]+)`/g)].map(([, spelling]) => spelling);
  const offered = await suggestions(when);
  for (const [index, moment] of moments.entries()) {
    expect(reply).toContain(timestamp(moment));
    for (const sent of [spellings[index], offered[index].value, offered[index].name])
      expect(await boss.in(scene.channel('own')).says(schedule(sent)), sent).toMatch(
        new RegExp(`is scheduled[^]*${timestamp(moment)}`),
      );
  }
});

test('a past date with dots, and a power, are refused', async () => {
  const { boss, refused } = await inNewYork('de');
  expect(await refused(boss, () => boss.says(schedule('12.03.2027 20:00')))).toContain(
    timestamp('2027-03-12T20:00-05:00'),
  );
  boss.person.locale = 'en-US';
  expect(await refused(boss, () => boss.says(schedule('in 4² hours')))).toContain('could not read');
});

test("a reward's custom emoji shows everywhere, and its links and pings stay inert", async () => {
  const { scene, boss, logged } = await inNewYork();
  const gem = '<:gem:123456789012345678>';
  const card = await boss.says(`/giveaway "${gem} [x](https://a.b) @everyone <@${boss.id}>"`);
  expect(boss.last.pinged).toEqual([]);
  await scene.member('ann').guesses(8);
  const shown = [card, await opensPanel(boss), ...(await logged())];
  await scene.skip('1d', '5s');
  for (const text of [...shown, scene.said().at(-1)]) {
    expect(text).toContain(` ${gem} \\[x\\]`);
    expect(text).not.toMatch(/@everyone|https:\/\/a\.b/);
  }
});

test('a duration of 30d is 30 days, and 1M gets both readings', async () => {
  const { boss, refused } = await inNewYork();
  for (const act of [
    () => boss.says('/giveaway Nitro duration:1M'),
    () => boss.says('/tournament start format:golf duration:1M'),
    () => adds(boss, 'Giveaway', { channel: 'games', reward: 'Nitro', duration: '1M' }),
  ])
    expect(await refused(boss, act)).toContain('1 minute or 30 days');
  expect(await boss.says('/giveaway Nitro duration:30d')).toContain(timestamp(local('04-23T08:00'), 'R'));
});

test('a schedule whose required role is deleted stops, and says why', async () => {
  const { scene, boss, fans, logged } = await inNewYork();
  await boss.says(`${schedule('daily 09:00')} required_role:fans`);
  await logged();
  const before = scene.said().length;
  scene.discord.deleteRole(scene.guild, fans);
  expect(await opensPanel(boss)).toContain('One of its roles has been deleted');
  await scene.skip('45m', '1d');
  expect(scene.said().slice(before)).toEqual([expect.stringContaining('entrants needed has been deleted')]);
  expect(await logged()).toEqual([expect.stringContaining('its required role was deleted')]);
  expect(await records(scene.url, 'schedule')).toEqual([]);
});

describe.each(DATABASES)('at the upgrade on %s', (database) => {
  test.skipIf(lacks(database))("a schedule follows the server's zone only if it had the same", async () => {
    const scene = await server({ database, at: EVERY_PHASE_1_1.takenAt, started: false });
    const entries = entriesIn(EVERY_PHASE_1_1.backup);
    const first = (kind) => entries.find(([key]) => key.startsWith(`${kind}:`));
    const [[, settings], [, old]] = [first('server'), first('schedule')];
    const { id } = scene.guild;
    const nextAt = Math.ceil(scene.now() / 86_400_000 + 3) * 86_400_000;
    const scheduleIn = (zone, number) => [
      `schedule:${id}:${number}`,
      { ...old, id: number, channel: scene.general.id, zone, first: nextAt, nextAt },
    ];
    const rows = [
      ...entries.filter(([key]) => key === 'meta:bot'),
      [`server:${id}:`, { ...settings, calendar: { zone: 'Asia/Tokyo', pinned: null } }],
      [`agenda:${id}:`, { tournaments: [], gameChannels: [], schedules: ['1', '2'] }],
      scheduleIn('Asia/Tokyo', '1'),
      scheduleIn('UTC', '2'),
    ];
    await writeAsReleased(scene.url, rows, EVERY_PHASE_1_1.tables);
    await scene.start();
    const boss = scene.admin();
    // On the way, the server has the second schedule's zone for a while.
    for (const zone of ['UTC', 'Asia/Shanghai']) await boss.says(`/guess-admin settings timezone:${zone}`);
    expect(await records(scene.url, 'schedule')).toMatchObject([
      { zone: 'Asia/Shanghai', nextAt: nextAt + 3_600_000 },
      { zone: 'UTC', nextAt },
    ]);
  });
});
