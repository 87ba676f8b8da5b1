import { once } from 'node:events';
import { PermissionFlagsBits, REST, Routes } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { hang, withUpheavals } from '../../scripts/lib/upheavals.ts';
import { seeded } from '../../src/rules/dice.ts';
import { startLoopback } from '../../src/sandbox/loopback/index.ts';
import { HtmlError, RateLimited } from '../../src/sandbox/loopback/model.ts';
import { createState, figuresFor, nextLatency } from '../../src/sandbox/loopback/state.ts';
import { hasSpec, specComplaint } from '../support/openapi.ts';

const option = (name, more) => ({ name, description: 'd', type: 4, ...more });
const row = (...ids) => ({
  type: 1,
  components: ids.map((id) => ({ type: 2, style: 1, label: 'x', custom_id: id })),
});

async function bareDiscord(now) {
  const discord = withUpheavals(await startLoopback({ now }));
  onTestFinished(discord.close);
  const { token, bot } = discord.state;
  const rest = new REST({ api: discord.apiUrl, rejectOnRateLimit: () => true }).setToken(token);
  const register = (options) =>
    rest.put(Routes.applicationCommands(bot.id), { body: [{ name: 'c', description: 'd', options }] });
  const channel = discord.addChannel(discord.addGuild('g'), 'general');
  await register([]);
  const { exchange } = discord.command({ id: '1', name: 'ada' }, channel, '/c');
  return {
    rest,
    register,
    channel,
    exchange,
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

/** A stand-in with a clock that the test moves, reached by plain HTTP so that nothing waits or retries. */
async function rawDiscord(options = {}) {
  const clock = { time: 1.8e12 };
  const discord = withUpheavals(await startLoopback({ now: () => clock.time, ...options }));
  onTestFinished(discord.close);
  const guild = discord.addGuild('g');
  const channel = discord.addChannel(guild, 'general');
  const ada = discord.addMember(guild, { id: '1', name: 'ada' });
  async function call(method, path, body, signal) {
    const headers = { authorization: `Bot ${discord.state.token}` };
    const answer = await fetch(`${discord.apiUrl}/v10${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
      signal,
    });
    const text = await answer.text();
    const json = text.startsWith('{') ? JSON.parse(text) : {};
    return { ...json, text, status: answer.status, headers: Object.fromEntries(answer.headers) };
  }
  const post = (body = { content: 'x' }, where = channel) =>
    call('POST', Routes.channelMessages(where.id), body);
  const edit = ({ id, channel_id }, content = 'y') =>
    call('PATCH', Routes.channelMessage(channel_id, id), { content });
  const react = ({ id, channel_id }) => call('PUT', Routes.channelMessageOwnReaction(channel_id, id, 'a'));

  /** Logs in, and gives the frames that come, with a close as its code. */
  async function logIn(shard = [0, 1]) {
    const socket = new WebSocket((await call('GET', Routes.gatewayBot())).url);
    const frames = [];
    socket.on('message', (frame) => frames.push(JSON.parse(frame)));
    socket.on('close', (code) => frames.push({ code }));
    await once(socket, 'open');
    socket.send(JSON.stringify({ op: 2, d: { token: discord.state.token, intents: 1, shard } }));
    await expect.poll(() => frames.length).toBeGreaterThan(1);
    return frames;
  }
  return { ...discord, clock, guild, channel, ada, call, post, edit, react, logIn };
}

const STRICT = { realistic: { latency: null } };

async function nextInteraction(frames, send) {
  frames.length = 0;
  send();
  await expect.poll(() => frames.at(-1)?.t).toBe('INTERACTION_CREATE');
  return frames.at(-1).d;
}

test('ids rise, and do not depend on what another stand-in made before', () => {
  const threeIds = () => {
    const { newId } = createState(() => Date.parse('2027-03-10'), figuresFor(false));
    return [newId(), newId(), newId()];
  };
  const ids = threeIds();
  expect(ids).toEqual([...new Set(ids)].sort());
  expect(threeIds()).toEqual(ids);
});

test('latency is seeded, spans its range, and falls on both sides of the effect', async () => {
  const draw = (figures) => Array.from({ length: 500 }, () => nextLatency(figures));
  const drawn = draw(figuresFor({ random: seeded(7) }));
  expect(drawn).toEqual(draw(figuresFor({ random: seeded(7) })));
  expect([Math.min(...drawn), Math.max(...drawn)].map((time) => Math.round(time / 10))).toEqual([8, 25]);

  const { post, state } = await rawDiscord({ realistic: { latency: { least: 100, most: 100 } } });
  const began = performance.now();
  const effect = once(state.events, 'posted').then(() => performance.now());
  await post();
  expect(Math.min((await effect) - began, performance.now() - (await effect))).toBeGreaterThan(45);
});

test('a bucket counts down in its headers, refuses, and is emptied on time', async () => {
  const { post, clock, state } = await rawDiscord(STRICT);
  expect((await post()).headers).toMatchObject({
    'x-ratelimit-bucket': 'posts',
    'x-ratelimit-limit': '5',
    'x-ratelimit-remaining': '4',
    'x-ratelimit-reset': '1800000005.000',
    'x-ratelimit-reset-after': '5.000',
  });
  clock.time += 1500;
  for (let sent = 1; sent < 5; sent++) await post();
  expect(await post()).toMatchObject({
    status: 429,
    retry_after: 3.5,
    headers: { 'retry-after': '4', 'x-ratelimit-remaining': '0', 'x-ratelimit-scope': 'user' },
  });
  clock.time += 3500;
  expect((await post()).status).toBe(200);
  expect(state).toMatchObject({ rateLimited: 1, invalidRequests: 1 });
});

test('reactions, and edits of old messages, have limits of their own', async () => {
  const { post, edit, react, clock } = await rawDiscord(STRICT);
  const message = await post();
  expect([(await react(message)).status, (await react(message)).status]).toEqual([204, 429]);
  clock.time += 3_600_001;
  for (let sent = 0; sent < 3; sent++) await edit(message);
  expect(await edit(message)).toMatchObject({ status: 429, code: 30046, retry_after: 20 });
  expect((await edit(await post())).status).toBe(200);
});

test('the global limit is 50 a second, and spares replies', async () => {
  const { call, post } = await rawDiscord(STRICT);
  for (let sent = 0; sent < 50; sent++) expect((await call('GET', Routes.gatewayBot())).status).toBe(200);
  expect(await post()).toMatchObject({
    global: true,
    headers: { 'x-ratelimit-global': 'true', 'x-ratelimit-scope': 'global', 'retry-after': '1' },
  });
  expect((await call('POST', Routes.interactionCallback('1', 't'), {})).code).toBe(10062);
});

test('an interceptor can answer with a page, a bare 429, or nothing', async () => {
  const faults = [new HtmlError(403), new RateLimited()];
  const intercept = () => (faults.length > 0 ? Promise.reject(faults.shift()) : hang());
  const { post, call, state } = await rawDiscord({ intercept });
  expect(await post()).toMatchObject({ status: 403, headers: { 'content-type': 'text/html' } });
  const limited = await post();
  expect([limited.status, limited.headers['retry-after']]).toEqual([429, undefined]);
  await expect(call('GET', Routes.gatewayBot(), undefined, AbortSignal.timeout(50))).rejects.toThrow(
    'timeout',
  );
  expect(state).toMatchObject({ rateLimited: 1, invalidRequests: 2 });
});

test('logins are paced, and can be made to fail', async () => {
  const { logIn, state } = await rawDiscord({ realistic: { latency: null, maxConcurrency: 2 } });
  expect((await logIn([0, 3]))[1].t).toBe('READY');
  expect((await logIn([1, 3]))[1].t).toBe('READY');
  expect((await logIn([2, 3]))[1]).toEqual({ op: 9, d: false });
  state.gatewayFault = (step) => (step === 'identify' ? 4000 : undefined);
  expect((await logIn())[1]).toEqual({ code: 4000 });
});

test('a stuck server is listed at login, and arrives only when it is restored', async () => {
  const { logIn, guild, restoreGuild, addChannel } = await rawDiscord();
  guild.stuck = true;
  const frames = await logIn();
  addChannel(guild, 'marker');
  restoreGuild(guild);
  await expect
    .poll(() => frames.slice(1).map(({ t }) => t))
    .toEqual(['READY', 'CHANNEL_CREATE', 'GUILD_CREATE']);
  expect(frames[1].d.guilds).toEqual([{ id: guild.id, unavailable: true }]);
});

test('private, archived and locked threads refuse what Discord refuses', async () => {
  const { addChannel, guild, channel, post, edit, react } = await rawDiscord();
  const thread = addChannel(guild, 't', channel, { isPrivate: true });
  expect((await post(undefined, thread)).code).toBe(50001);
  thread.hasBot = true;
  const message = await post(undefined, thread);
  thread.archived = true;
  expect([(await edit(message)).code, (await react(message)).code]).toEqual([50083, 50083]);
  await post(undefined, thread);
  expect((await edit(message)).status).toBe(200);
  Object.assign(thread, { archived: true, locked: true });
  expect((await post(undefined, thread)).code).toBe(160005);
});

test('a server without the bot sends only interactions, and an event can be altered', async () => {
  const { logIn, addGuild, addChannel, command, gateway, state, post, ada } = await rawDiscord();
  state.commands.set('global', [{ id: '5', name: 'c' }]);
  const frames = await logIn();
  await expect.poll(() => frames.length).toBe(3);
  const channel = addChannel(addGuild('other', undefined, { withBot: false }), 'general');
  gateway.alterNext('INTERACTION_CREATE', (data) => delete data.entitlements);
  const altered = await nextInteraction(frames, () => command(ada, channel, '/c'));
  expect(frames).toHaveLength(1);
  expect(altered).toMatchObject({ guild: { id: channel.guild.id }, channel_id: channel.id });
  expect(altered).not.toHaveProperty('entitlements');
  expect(await nextInteraction(frames, () => command(ada, channel, '/c'))).toHaveProperty('entitlements');
  expect((await post(undefined, channel)).code).toBe(50001);
});

test('a typed line reaches into a group of subcommands', async () => {
  const { logIn, command, autocomplete, state, channel, ada } = await rawDiscord();
  const open = option('open', { type: 1, options: [option('min', { required: true }), option('max')] });
  state.commands.set('global', [
    { id: '5', name: 'c', options: [option('channel', { type: 2, options: [open] })] },
  ]);
  const frames = await logIn();
  const nested = (value) => [
    { name: 'channel', type: 2, options: [{ name: 'open', type: 1, options: [value] }] },
  ];
  const sent = await nextInteraction(frames, () => command(ada, channel, '/c channel open min:1'));
  expect(sent.data.options).toEqual(nested({ name: 'min', type: 4, value: 1 }));
  const typing = await nextInteraction(frames, () => autocomplete(ada, channel, '/c channel open max:2'));
  expect(typing.data.options).toEqual(nested({ name: 'max', type: 4, value: '2', focused: true }));
});

test('a message pings only whom it may, and an edit pings nobody', async () => {
  const { addRole, guild, post, edit, state } = await rawDiscord();
  const open = addRole(guild, 'open', 1, [], { mentionable: true });
  const closed = addRole(guild, 'closed', 2);
  const content = `<@1> <@2> <@&${open.id}> <@&${closed.id}> @everyone`;
  const pinged = async (answer) => state.messages.get((await answer).id).pinged;
  expect(await pinged(post({ content }))).toEqual(['1', '2', open.id]);
  expect(await pinged(post({ content, allowed_mentions: { users: ['2'] } }))).toEqual(['2']);
  expect(await pinged(edit(await post(), content))).toEqual([]);
  guild.roles[0].permissions |= PermissionFlagsBits.MentionEveryone;
  expect(await pinged(post({ content }))).toEqual(['1', '2', open.id, closed.id, guild.id]);
  expect(await pinged(post({ content, allowed_mentions: { parse: [] } }))).toEqual([]);
});

test('pinning needs its permission, and a role can be taken back', async () => {
  const { addRole, guild, channel, post, call, state, ada } = await rawDiscord();
  const { id } = await post();
  const pin = Routes.channelMessagesPin(channel.id, id);
  channel.deniedToBot = PermissionFlagsBits.PinMessages;
  expect((await call('PUT', pin)).code).toBe(50013);
  channel.deniedToBot = 0n;
  await call('PUT', pin);
  expect(state.messages.get(id).pinned).toBe(true);
  await call('DELETE', pin);
  expect(state.messages.get(id).pinned).toBe(false);

  const route = Routes.guildMemberRole(guild.id, ada.id, addRole(guild, 'winner', 1).id);
  const revoked = once(state.events, 'revoked');
  await call('PUT', route);
  await call('DELETE', route);
  expect([await revoked, guild.members.get(ada.id).roles]).toEqual([[ada, 'winner'], []]);
});

test('what is deleted or has left is unknown, and a nonce lasts five minutes', async () => {
  const { post, edit, call, clock, state, guild, channel, ada, ...discord } = await rawDiscord();
  const body = { content: 'x', nonce: 'n', enforce_nonce: true };
  const message = await post(body);
  clock.time += 299_000;
  expect((await post(body)).id).toBe(message.id);
  clock.time += 1000;
  expect((await post(body)).id).not.toBe(message.id);

  discord.deleteMessage(state.messages.get(message.id));
  expect((await edit(message)).code).toBe(10008);
  discord.deleteChannel(channel);
  expect((await post()).code).toBe(10003);
  discord.leave(guild, ada);
  expect((await call('GET', Routes.guildMember(guild.id, ada.id))).code).toBe(10007);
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
