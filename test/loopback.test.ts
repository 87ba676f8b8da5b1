import { REST, Routes } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { startLoopback } from '../src/sandbox/loopback/index.ts';
import { hasSpec, specComplaint } from './support/openapi.ts';

const option = (name, more) => ({ name, description: 'd', type: 4, ...more });
const row = (...ids) => ({
  type: 1,
  components: ids.map((id) => ({ type: 2, style: 1, label: 'x', custom_id: id })),
});

async function bareDiscord(now) {
  const discord = await startLoopback({ now });
  onTestFinished(discord.close);
  const { token, bot } = discord.state;
  const rest = new REST({ api: discord.apiUrl, rejectOnRateLimit: () => true }).setToken(token);
  const register = (options) =>
    rest.put(Routes.applicationCommands(bot.id), { body: [{ name: 'c', description: 'd', options }] });
  const channel = discord.addChannel(discord.addGuild('g'), 'general');
  await register([]);
  const { exchange } = discord.command({ id: '1', name: 'ada' }, channel, '/c');
  return {
    ...{ rest, register, channel, exchange },
    answer: (type, data) =>
      rest.post(Routes.interactionCallback(exchange.id, exchange.token), { body: { type, data } }),
    followUp: (body) => rest.post(Routes.webhook(bot.id, exchange.token), { body }),
  };
}

test.each([
  ['a subcommand beside a plain option', [option('start', { type: 1 }), option('n')]],
  ['optional before required', [option('a'), option('b', { required: true })]],
  ['the same name twice', [option('a'), option('a')]],
  ['an upper-case name', [option('Min')]],
  ['a long description', [option('a', { description: 'x'.repeat(101) })]],
  ['choices with autocomplete', [option('a', { autocomplete: true, choices: [{ name: 'x', value: 1 }] })]],
  ['a subcommand in a subcommand', [option('a', { type: 1, options: [option('b', { type: 1 })] })]],
])('it refuses a command with %s', async (_name, options) => {
  await expect((await bareDiscord()).register(options)).rejects.toMatchObject({ code: 50035 });
});

test.each([
  ['nothing in it', 4, {}, 50006],
  ['2001 characters', 4, { content: 'x'.repeat(2001) }, 50035],
  [
    '6001 characters of embeds',
    4,
    { embeds: [{ description: 'x'.repeat(4000) }, { description: 'x'.repeat(2001) }] },
    50035,
  ],
  ['six rows', 4, { components: [...'abcdef'].map((id) => row(id)) }, 50035],
  ['six buttons in a row', 4, { components: [row(...'abcdef')] }, 50035],
  ['one id on two buttons', 4, { components: [row('a'), row('a')] }, 50035],
  ['an update, though no message began it', 7, { content: 'x' }, 50035],
  ['a modal with a long title', 9, { title: 'x'.repeat(46), custom_id: 'a', components: [] }, 50035],
])('it refuses a reply with %s', async (_name, type, data, code) => {
  await expect((await bareDiscord()).answer(type, data)).rejects.toMatchObject({ code });
});

test('there is one first response, a defer fixes who sees it, and the token lasts 15 minutes', async () => {
  let now = Date.now();
  const { answer, followUp } = await bareDiscord(() => now);
  await expect(followUp({ content: 'early' })).rejects.toMatchObject({ code: 10015 });
  await answer(5, { flags: 64 });
  await expect(answer(4, { content: 'again' })).rejects.toMatchObject({ code: 40060 });
  expect([(await followUp({ content: 'a' })).flags, (await followUp({ content: 'b' })).flags]).toEqual([
    64, 0,
  ]);
  now += 15 * 60_000 + 1;
  await expect(followUp({ content: 'late' })).rejects.toMatchObject({ code: 50027 });
});

test('a first response after three seconds is too late', async () => {
  const { answer, exchange } = await bareDiscord();
  await expect.poll(() => exchange.expired).toBe(true);
  await expect(answer(4, { content: 'x' })).rejects.toMatchObject({ code: 10062 });
});

test('a sixth message in five seconds is rate limited', async () => {
  const { rest, channel } = await bareDiscord(() => 1.8e12);
  const post = () => rest.post(Routes.channelMessages(channel.id), { body: { content: 'x' } });
  for (let sent = 0; sent < 5; sent++) await post();
  await expect(post()).rejects.toThrow(
    expect.objectContaining({ name: expect.stringContaining('RateLimit') }),
  );
});

test.skipIf(!hasSpec)("the check against Discord's spec can fail", () => {
  const reply = (content) => ({
    method: 'POST',
    path: '/interactions/1/t/callback',
    body: { type: 4, data: { content } },
  });
  expect(specComplaint(reply('x'))).toBeNull();
  expect(specComplaint(reply(5))).toContain('must be string');
  expect(specComplaint({ method: 'GET', path: '/nowhere' })).toContain('not in the spec');
});
