import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { settleTournament } from '../../src/engine/tournament/ending.ts';
import { ApiError } from '../../src/sandbox/loopback/model.ts';
import { DATABASES, dump, lacks, records } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { revealOn, sealOn } from '../support/proof.ts';
import { server, wins, withText } from '../support/server.ts';

const crowd = (scene, size) => Array.from({ length: size }, (_, index) => scene.member(`p${index}`));

/** A tournament that has begun, with ada, bob and cy in it. */
async function begun(options, settings) {
  const scene = await server(settings);
  const host = scene.admin('host');
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => scene.member(name));
  await host.says(`/tournament start ${options}`);
  const card = host.last;
  for (const player of [ada, bob, cy]) await player.presses('Join', card);
  if (labelsOf(card).includes('Begin')) await host.presses('Begin');
  await scene.skip();
  return { scene, host, card, ada, bob, cy };
}

const titlesIn = async (scene) => (await records(scene.url, 'player')).map(({ titles }) => titles);

describe.each(DATABASES)('from start to podium, on %s', (database) => {
  const it = test.skipIf(lacks(database));

  it('race: most rounds wins, and a tie goes to whoever got there first', async () => {
    const { scene, card, ada, bob, cy } = await begun('', { database });
    expect(await cy.guesses(500)).toMatch(
      /500 is too high.*\ncy · .*9 lives left.*1 to 499.*Race · round 1 of 3/s,
    );
    expect(cy.sawPrivately()).toBe(false);
    const roundCard = (round) => scene.latest(`Race · round ${round} of 3\nFind`);
    const rounds = [];
    const noteRound = async (live) => rounds.push({ live, seal: await sealOn(cy, live) });
    await noteRound(roundCard(1));
    expect(await bob.types('8', card)).toMatch(/8 is correct.*Round 1 goes to \*\*bob/s);
    scene.secret = 9;
    await scene.skip('5s');
    await noteRound(roundCard(2));
    await ada.guesses(8);
    await scene.skip('5s');
    await noteRound(roundCard(3));
    await scene.skip('5m', '3s');
    const said = scene.said();
    expect(said.at(-1)).toMatch(
      /bob\*\* is the \*\*champion\*\*, and earns a title.*🥇 bob · 1 round\n🥈 ada · 1 round\n`#3` cy/s,
    );
    expect(said.at(-1)).toContain('the number was 9');
    expect(await revealOn(cy, scene.latest('Final standings'))).toEqual({ secret: 9, seal: rounds[2].seal });
    for (const [index, { live, seal }] of rounds.entries())
      expect(await revealOn(cy, live)).toEqual({ secret: [8, 8, 9][index], seal });
    expect(labelsOf(card)).toEqual(['Standings']);
    expect(await bob.says('/guess leaderboard by:titles')).toMatch(/titles\n🥇 \*\*bob\*\* · 1 title/);
    expect(await bob.says('/guess stats')).toMatch(/^(?!.*Played).*1 title/s);
  });

  it('golf: fewest guesses wins, and a lost or unplayed round counts lives + 2', async () => {
    const { scene, ada, bob, cy } = await begun('format:golf rounds:2 max:10', { database });
    expect(await ada.guesses(5, 8)).toMatch(/in 2 guesses.*On to round 2/s);
    expect(ada.sawPrivately()).toBe(true);
    const own = ada.last;
    expect(await ada.types('8')).toContain('**3 guesses** in all');
    expect(ada.last).toBe(own);
    expect(await ada.guesses(8)).toContain('already made all');
    expect(await bob.guesses(1, 2, 3, 4)).toContain('the number was 8');
    await bob.guesses(1, 8);
    await cy.guesses(8);
    await scene.skip('1h');
    expect(scene.said().at(-1)).toMatch(
      /ada\*\* is the \*\*champion.*🥇 ada · 3 guesses\n🥈 cy · 1 guess \(1 of 2 played, \+6 for the rest\)\n🥉 bob · 8/s,
    );
  });

  it('closest: one sealed guess each, and the nearest wins', async () => {
    const { scene, card, ada, bob, cy } = await begun('format:closest', { database, secret: 4321 });
    const seal = await sealOn(cy, card);
    expect(await cy.guesses(20_000)).toContain('out of range');
    expect(await cy.guesses(1)).toContain('locked in');
    await bob.guesses(4330);
    expect(await ada.types('4311', card)).not.toMatch(/too high|too low|correct/);
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.guesses(4321)).toContain('Replace it with **4321**?');
    expect(await ada.says('/tournament standings')).not.toMatch(/bob|\b4311\b|off by/);
    await scene.skip('1h');
    const podium = scene.said().at(-1);
    expect(podium).toMatch(/🥇 bob · 4330 \(off by 9\)\n🥈 ada · 4311 \(off by 10\)\n🥉 cy/);
    expect(await revealOn(cy, scene.latest('Final standings'))).toEqual({ secret: 4321, seal });
  });

  it('settled many times at once, it has one podium and one title', async () => {
    const { scene, ada, bob, cy } = await begun('format:golf rounds:1', { database });
    for (const [index, player] of [ada, bob, cy].entries()) await player.guesses(8 + index);
    const services = { ...scene.services, members: { rolesOf: async () => [] } };
    const [tournament] = await records(scene.url, 'tournament');
    scene.jump('1h');
    await Promise.all(
      Array.from({ length: 5 }, () => settleTournament({ services, place: tournament.place }, tournament.id)),
    );
    await scene.skip();
    expect(withText(scene.said(), 'champion')).toHaveLength(1);
    expect(await ada.says('/guess stats')).toMatch(/\b1 title/);
  });

  it('200 players sending the right number at once: one winner, one advance, and no life lost', async () => {
    const { scene } = await begun('', { database });
    const players = crowd(scene, 200);
    const replies = await Promise.all(players.map((player) => player.guesses(8)));
    expect([withText(replies, 'is correct').length, withText(replies, 'cost nothing').length]).toEqual([
      1, 199,
    ]);
    await scene.skip('5s');
    expect(withText(scene.said(), 'Round 1 goes')).toHaveLength(1);
    expect(await players[1].guesses(1)).toMatch(/9 lives left.*round 2 of 3/s);
  });
});

describe('a race', () => {
  test('begins by itself after the lobby, where a guess enters its player and is free', async () => {
    const scene = await server();
    const [host, ada] = [scene.member('host'), scene.member('ada')];
    expect(await host.says('/tournament start')).toMatch(
      /between 1 and 1000.*3 rounds · 10 lives each.*5 minutes a round.*<t:\d+:R>/s,
    );
    expect(labelsOf(host.last)).toEqual(['Join', 'Standings', 'Begin']);
    expect(await ada.guesses(8)).toContain("You're in");
    expect(await ada.presses('Begin', host.last)).toContain('Only the host');
    await scene.skip('29s');
    expect(await ada.guesses(8)).toContain('ignored');
    await scene.skip('1s');
    expect(await ada.guesses(1)).toContain('9 lives left');
  });

  test('ignores a guess that was sent before the round opened', async () => {
    const { scene, ada, bob } = await begun('');
    await ada.guesses(8);
    await scene.skip('5s');
    await bob.says('/guess status');
    const late = scene.madeAgo(500, () => bob.sends('/guess n 8'));
    expect((await late.shown).message.content).toContain('before this round opened');
    expect(await bob.guesses(1)).toContain('9 lives left');
  });

  test('refuses a player who is out of lives, and ends the round 20 seconds after everyone is', async () => {
    const { scene, ada, bob, cy } = await begun('lives:1');
    expect(await ada.guesses(1)).not.toContain('number was');
    expect(await ada.guesses(8)).toContain('out of lives');
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.says('/guess exit')).toContain('You have left');
    await ada.says('/tournament join');
    expect(await ada.guesses(8)).toContain('out of lives');
    await bob.guesses(2);
    await scene.skip('0s');
    expect(withText(scene.said(), 'Round 1 goes')).toEqual([]);
    await cy.says('/guess exit');
    await scene.skip('19s');
    expect(withText(scene.said(), 'Round 1 goes')).toEqual([]);
    await scene.skip('1s', '5s');
    expect(withText(scene.said(), 'Round 1 goes to nobody')).toHaveLength(1);
    await ada.guesses(1);
    expect(await bob.guesses(8)).toMatch(/correct.*Round 2 goes/s);
  });
});

test('a guess that just misses the end of a race, or follows a last guess, costs no solo life', async () => {
  const { scene, host, ada, bob } = await begun('rounds:1');
  await bob.says('/guess start');
  await bob.says('/tournament join');
  expect((await Promise.all([ada.guesses(8), bob.guesses(2)]))[1]).toContain('is over');
  await scene.skip('5s');
  await host.says('/tournament start format:closest');
  await bob.says('/tournament join');
  expect(await bob.guesses(3, 4)).toContain('Replace it with **4**?');
  await host.says('/tournament end');
  expect(await bob.guesses(2)).toContain('4 lives left');
});

test('a race can be played on a machine whose clock is fast', async () => {
  const { scene, ada } = await begun('', { clockFastBy: 300_000 });
  expect(await ada.guesses(8)).toContain('is correct');
  await scene.skip('5s');
  expect(await ada.guesses(8)).toContain('Round 2 goes');
});

test('a guess goes to the game last started or joined that is playable here', async () => {
  const { scene, card, ada } = await begun('');
  await ada.says('/guess start');
  expect(await ada.guesses(10)).toContain("ada's game");
  expect(await ada.types('10', card)).toContain('Race');
  await ada.says('/tournament join');
  expect(await ada.guesses(9)).toMatch(/8 lives left.*Race/s);
  expect(await ada.in(scene.channel('other')).guesses(11)).toMatch(/3 lives left.*ada's game/s);
  expect(await ada.says('/guess status')).toMatch(/8 lives left.*Race/s);
  await ada.says('/guess exit');
  expect(await ada.says('/guess status')).toContain("ada's game");
});

test.each([
  ['with two entrants who guessed', 'golf rounds:1', 2],
  ['with a practice range', 'golf rounds:1 max:9', 3],
  ['for the closest guess', 'closest', 3],
])('there is no title %s', async (_name, format, guessers) => {
  const { scene, ada, bob, cy } = await begun(`format:${format}`);
  for (const player of [ada, bob, cy].slice(0, guessers)) await player.guesses(8);
  await scene.skip('1h');
  expect(scene.said().at(-1)).toContain('is the **champion**!');
  expect(await titlesIn(scene)).toEqual(Array(guessers).fill(0));
});

test.each([
  ['an ordinary host gets no', 'member', [0, 0, 0]],
  ['a moderator gets the', 'admin', [1, 0, 0]],
])('%s title from their own tournament', async (_name, kind, titles) => {
  const scene = await server();
  const players = [scene[kind]('host'), ...crowd(scene, 2)];
  await players[0].says('/tournament start format:golf rounds:1');
  for (const player of players) await player.guesses(8);
  await scene.skip('1h');
  expect(scene.said().at(-1)).toContain('**host** is the **champion**');
  expect(await titlesIn(scene)).toEqual(titles);
});

test('bad input gets a private message that names the cause, and changes nothing', async () => {
  const scene = await server();
  const [host, ada] = [scene.admin('host'), scene.member('ada')];
  const busy = scene.channel('busy');
  await ada.in(busy).says('/tournament start');
  await scene.skip();
  const before = await dump(scene.url);
  for (const [who, options, cause] of [
    [host, 'duration:soon', '`duration` must be'],
    [host, 'duration:9s', 'from 10 seconds'],
    [host, 'duration:31d1s', 'to 31 days'],
    [host, 'rounds:0', '`rounds` must be'],
    [host, 'rounds:26', 'from 1 to 25'],
    [host, 'format:closest rounds:2', 'does not use `rounds`'],
    [host, 'format:closest lives:2', 'does not use `lives`'],
    [host, 'format:golf lives:0', 'unlimited'],
    [host, 'format:chess', '`race`, `golf`, `closest`, or `knockout`'],
    [host, 'min:5000', 'give `max` too'],
    [host.in(busy), '', 'already running in that channel'],
    [host.in(scene.dm()), '', 'only in a server'],
    [ada, '', 'only one at a time'],
    [scene.member('bob'), 'rounds:13', 'at most an hour'],
    [scene.member('cy'), 'format:golf duration:61m', 'at most an hour'],
    [scene.member('dee'), 'format:knockout duration:61s', 'at most a minute'],
  ]) {
    expect(await who.says(`/tournament start ${options}`)).toContain(cause);
    expect(who.sawPrivately()).toBe(true);
  }
  for (const command of ['join', 'standings', 'end'])
    expect(await ada.says(`/tournament ${command}`)).toContain('no tournament');
  expect(await dump(scene.url)).toBe(before);
});

test('where there is a host role, only it and moderators may host, without limits', async () => {
  const scene = await server();
  const hosts = scene.discord.addRole(scene.guild, 'hosts', 1);
  await scene.admin().says('/guess-admin settings host_role:hosts');
  expect(await scene.member('ada').says('/tournament start')).toContain('host role');
  const bob = scene.member('bob', hosts);
  for (const name of ['one', 'two']) {
    expect(await bob.in(scene.channel(name)).says('/tournament start format:golf duration:7d')).toContain(
      '7 days in all',
    );
  }
});

test('a blocked host can neither begin nor end their tournament', async () => {
  const scene = await server();
  const [host, boss] = [scene.member('host'), scene.admin()];
  await host.says('/tournament start');
  await boss.says('/guess-admin block host');
  expect(await host.presses('Begin')).toContain('blocked you');
  expect(await host.says('/tournament end')).toContain('blocked you');
  expect(await boss.says('/tournament end')).toContain('ended early');
});

test('a moderator can end it early, with no title, and a bystander cannot', async () => {
  const scene = await server();
  const moderators = scene.discord.addRole(scene.guild, 'moderators', 1, ['ManageMessages']);
  const [host, ...players] = crowd(scene, 4);
  for (const ender of [scene.admin(), scene.member('mod', moderators)]) {
    await host.says('/tournament start format:closest');
    const card = host.last;
    await Promise.all(players.map((player) => player.guesses(8)));
    expect(await players[0].says('/tournament end')).toContain('Only the host');
    const standings = await ender.says('/tournament end');
    expect(standings).toMatch(/ended early.*p1 · 8.*the number was 8/s);
    expect(standings).not.toContain('champion');
    expect(await players[0].presses('Join', card)).toContain('is over');
    await scene.skip('3s', '3s');
  }
  expect(await titlesIn(scene)).toEqual([0, 0, 0]);
  expect([
    (await records(scene.url, 'tournament')).length,
    (await records(scene.url, 'entrant')).length,
  ]).toEqual([1, 3]);
});

test('an ordinary host can end it until someone else has guessed, and not to escape a loss', async () => {
  const scene = await server();
  const [host, ada] = crowd(scene, 2);
  await host.says('/tournament start format:golf');
  await ada.says('/tournament join');
  await host.guesses(1);
  expect(await host.says('/tournament end')).toContain('ended early');
  await host.says('/tournament start format:golf');
  await ada.guesses(8);
  expect(await host.says('/tournament end')).toContain('only a moderator may end it');
  expect(host.sawPrivately()).toBe(true);
  await host.guesses(1);
  await host.says('/guess help');
  await host.chooses("🛑 End this channel's tournament");
  expect(await host.presses('End it')).toContain('only a moderator may end it');
  await scene.skip('1h');
  expect(scene.said().at(-1)).toContain('**p1** is the **champion**');
});

describe('when the channel fails it', () => {
  test.each([
    ['is deleted', (scene) => scene.discord.state.channels.delete(scene.general.id)],
    [
      'loses Send Messages',
      (scene) => Object.assign(scene.general, { deniedToBot: PermissionFlagsBits.SendMessages }),
    ],
  ])('and %s between rounds, it still settles and frees the channel', async (_name, fail) => {
    const { scene, host, ada, bob } = await begun('rounds:2');
    scene.tolerated = [10003, 50013];
    scene.guild.members.delete(host.id);
    await ada.guesses(8);
    fail(scene);
    await scene.skip('5s', '20m', '3s');
    expect(await records(scene.url, 'tournament')).toMatchObject([{ stage: { phase: 'over' } }]);
    expect(await bob.says('/tournament standings')).toContain('**ada** is the **champion**');
    expect(await bob.says('/tournament start')).toContain('new tournament');
  });

  test('the start names the permission that the bot lacks', async () => {
    const scene = await server();
    const thread = scene.channel('thread', scene.general);
    thread.deniedToBot = PermissionFlagsBits.SendMessagesInThreads | PermissionFlagsBits.EmbedLinks;
    expect(await scene.admin().in(thread).says('/tournament start')).toContain(
      'I lack **Send Messages in Threads** and **Embed Links** here',
    );
  });

  test('an announcement outlasts an outage and a restart, and is made once', async () => {
    const { scene, ada } = await begun('format:closest');
    scene.expectsErrors = true;
    await ada.guesses(8);
    // Discord takes the message, and then fails to say so.
    scene.interfere = ({ path }, proceed) => {
      const answer = proceed();
      if (path.startsWith('/channels')) throw new ApiError(500, 0, 'Outage');
      return answer;
    };
    scene.tolerated = [0];
    await scene.skip('1h');
    expect(await records(scene.url, 'job')).toContainEqual(expect.objectContaining({ kind: 'post' }));
    scene.interfere = null;
    await scene.restart();
    await scene.skip('1m');
    expect(withText(scene.said(), 'champion')).toHaveLength(1);
    expect(await records(scene.url, 'job')).toMatchObject([{ kind: 'retire' }]);
  });

  test('a card whose reply never arrived is posted instead', async () => {
    const scene = await server();
    scene.interfere = ({ path }, proceed) =>
      path.startsWith('/interactions') ? Promise.reject(new ApiError(404, 10062, 'Late')) : proceed();
    scene.admin().sends('/tournament start format:closest');
    await expect.poll(() => records(scene.url, 'tournament')).toHaveLength(1);
    await scene.skip('10s');
    expect(scene.said()).toEqual([expect.stringContaining('A new tournament')]);
  });
});

test('a crowd costs a few card edits, and its standings fit a message', async () => {
  const { scene, card } = await begun('format:golf');
  const players = Array.from({ length: 60 }, (_, index) => scene.member(`${'_'.repeat(30)}${index}`));
  for (let second = 0; second < 6; second++) {
    await Promise.all(
      players.slice(second * 10, second * 10 + 10).map((player) => player.presses('Join', card)),
    );
    await scene.skip('1s');
  }
  expect(scene.requests.filter(({ method }) => method === 'PATCH')).toHaveLength(2);
  expect(textOf(card)).toContain('63 entrants');
  for (const player of players) await player.guesses(8);
  expect(await players[59].presses('Standings', card)).toContain('Your place: **#60**');
  expect(await players[59].presses('Next')).toContain('`#20`');
});

test('the 25,001st entrant is refused', async () => {
  const { scene } = await begun('format:golf');
  const [stored] = await records(scene.url, 'tournament');
  await scene.services.store.transact([], async (tx) =>
    tx.put(`tournament:${stored.place}:${stored.id}`, { ...stored, entrants: 24_999 }),
  );
  expect(await scene.member('last').says('/tournament join')).toContain("You're in");
  expect(await scene.member('late').says('/tournament join')).toContain('full');
});

test.each(['race lives:2', 'golf', 'closest'])(
  'in %s, no reply, button id or log line holds a live secret',
  async (format) => {
    const { scene, host, card, ada, bob } = await begun(`format:${format} max:1000000000`, {
      secret: 987_654_321,
    });
    await ada.guesses(5, 6, 7);
    await bob.types('1000000000', card);
    for (const line of ['/guess status', '/tournament standings', '/guess-admin export', '/guess stats'])
      await host.says(line);
    await ada.says('/guess status');
    await ada.says('/guess exit');
    await scene.skip('3s');
    const everything = JSON.stringify([scene.requests.map(({ body }) => body), scene.logged]);
    expect(everything).not.toMatch(/9876543\d\d|123456[78]\d|salt|proof:[\w-]*:-?\d/);
  },
);

describe('a prize', () => {
  async function giveaway() {
    const scene = await server();
    const role = (...details) => scene.discord.addRole(scene.guild, ...details);
    const [prize, staff] = [role('prize', 5), role('staff', 10, ['ManageRoles'])];
    const [host, ada] = [scene.member('host', staff), scene.member('ada')];
    const has = ({ id }) => scene.guild.members.get(id).roles.includes(prize.id);
    return { scene, role, prize, staff, host, ada, has };
  }

  test('goes to the best entrant who is not the host', async () => {
    const { scene, host, ada, has } = await giveaway();
    await host.says('/tournament start format:closest prize:prize');
    await host.guesses(8);
    await ada.guesses(900);
    await scene.skip('1h');
    expect([has(host), has(ada)]).toEqual([false, true]);
    expect(scene.said().at(-1)).toMatch(/🥇 ada.*given/s);
  });

  test('must be one that both the host and the bot could grant', async () => {
    const { scene, role, host, ada } = await giveaway();
    role('high', 55);
    for (const [who, name, cause] of [
      [host, 'staff', 'moderation permissions'],
      [host, 'high', 'a role of their own above it'],
      [scene.member('senior', role('senior', 20)), 'prize', 'Whoever chooses it needs Manage Roles'],
      [scene.admin(), 'high', 'I need Manage Roles'],
      [scene.admin(), '@everyone', 'not a role that can be given'],
      [scene.admin(), 'guess-bot', 'not a role that can be given'],
    ]) {
      expect(await who.says(`/tournament start prize:${name}`)).toContain(cause);
    }
    expect(await ada.says('/tournament standings')).toContain('no tournament');
  });

  test.each([
    ['Discord refuses', 'Discord refused', ({ prize }) => Object.assign(prize, { position: 99 })],
    ['it is ended early', 'not awarded', ({ scene }) => scene.admin().says('/tournament end award:false')],
  ])('is not given if %s, and the standings say so', async (_name, words, change) => {
    const parts = await giveaway();
    const { scene, host, ada, has } = parts;
    scene.tolerated = [10007, 50013];
    await host.says('/tournament start format:closest prize:prize');
    await ada.guesses(8);
    await change(parts);
    await scene.skip('1h');
    expect(has(ada)).toBe(false);
    expect(await ada.says('/tournament standings')).toContain(words);
  });

  test.each([
    ['is demoted', ({ scene, host }) => scene.guild.members.get(host.id).roles.pop()],
    ['has left', ({ scene, host }) => scene.guild.members.delete(host.id)],
    ['is forgotten', ({ host }) => host.says('/guess forget').then(() => host.presses('Delete my data'))],
  ])('is still given if the host %s', async (_name, change) => {
    const parts = await giveaway();
    const { scene, host, ada, has } = parts;
    await host.says('/tournament start format:closest prize:prize');
    await ada.guesses(8);
    await change(parts);
    await scene.skip('1h');
    expect(has(ada)).toBe(true);
    expect(scene.said().at(-1)).toMatch(/🥇 ada.*given/s);
  });

  test('is still owed after an outage and a restart', async () => {
    const { scene, host, ada, has } = await giveaway();
    scene.expectsErrors = true;
    await host.says('/tournament start format:closest prize:prize');
    await ada.guesses(8);
    scene.interfere = ({ path }, proceed) =>
      path.includes('/roles/') ? Promise.reject(new ApiError(502, 0, 'Outage')) : proceed();
    await scene.skip('1h', '5s');
    expect(scene.said().at(-1)).toContain('on its way');
    scene.interfere = null;
    await scene.restart();
    await scene.skip('1s');
    expect(has(ada)).toBe(true);
    await scene.skip('3s');
    expect(textOf(host.last)).toContain('given');
  });

  test('cannot be won by its host, once they are forgotten', async () => {
    const { host } = await giveaway();
    await host.says('/tournament start format:closest prize:prize');
    await host.says('/guess forget');
    await host.presses('Delete my data');
    expect(await host.guesses(8)).toContain('cannot enter');
  });
});

describe('typed guesses', () => {
  test('are off by default, with only the Guilds intent', async () => {
    const { scene, ada } = await begun('');
    ada.chats('8');
    expect(await ada.says('/guess status')).toMatch(/10 lives left.*round 1 of 3/s);
    expect(scene.discord.gateway.intents()).toEqual([1]);
  });

  test('get a reaction or a short line in a race, and other chat gets nothing', async () => {
    const { scene, ada, bob } = await begun('', { typedGuesses: true });
    await wins(ada.in(scene.channel('solo')));
    await ada.says('/guess start');
    const robot = scene.member('robot');
    robot.person.bot = true;
    const chat = [ada.chats('500'), ada.chats('500'), ada.chats('2'), ada.chats('5000')];
    const ignored = [ada.chats('8 is my guess'), robot.chats('8'), bob.in(scene.channel('other')).chats('8')];
    await expect.poll(() => chat.flatMap(({ reactions }) => reactions)).toHaveLength(4);
    const hit = bob.chats('8');
    await expect.poll(() => withText(scene.said(), 'Round 1 goes to **bob**')).toHaveLength(1);
    await scene.skip();
    expect(chat.map(({ reactions }) => reactions)).toEqual([['⬇️'], ['🔁'], ['⬆️'], ['🚫']]);
    expect(hit.reactions).toEqual(['🎯']);
    expect(ignored.flatMap(({ reactions }) => reactions)).toEqual([]);
    expect(await ada.says('/guess status')).toContain('5 lives left');
  });

  test('from a crowd are all answered, in a few messages', async () => {
    const { scene } = await begun('', { typedGuesses: true });
    const chat = crowd(scene, 20).map((player, index) => player.chats(`${100 + index}`));
    const isAnswered = ({ reactions, content }) =>
      reactions.length > 0 || scene.said().join().includes(`${content} is too high`);
    await expect.poll(() => chat.every(isAnswered)).toBe(true);
    expect(withText(scene.said(), 'too high').length).toBeLessThanOrEqual(3);
  });

  test('are answered in words where the bot may not react, and never play another format', async () => {
    const { scene, host, ada } = await begun('', { typedGuesses: true });
    scene.tolerated = [50013];
    scene.general.deniedToBot = PermissionFlagsBits.AddReactions;
    ada.chats('500');
    await expect.poll(() => scene.said().at(-1)).toContain('500 is too high');
    await host.says('/tournament end');
    await host.says('/tournament start format:closest');
    ada.chats('500');
    expect(await ada.guesses(7)).toContain('**7**, is locked in');
  });
});

test('a leader who has left the server is passed over for the title', async () => {
  const scene = await server({ secret: 50 });
  scene.tolerated = [10007];
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => scene.member(name));
  await scene.admin().says('/tournament start format:golf rounds:1');
  await ada.guesses(50);
  await bob.guesses(1, 50);
  await cy.guesses(1, 2, 50);
  scene.discord.leave(scene.guild, ada.person);
  await scene.skip('1h', '1m');
  expect(scene.latest('champion').content).toContain('**bob** is the **champion**, and earns a title');
});

test("golf's penalty for the rest leaves out the guesses of the round in hand", async () => {
  const scene = await server({ secret: 50 });
  const ada = scene.member('ada');
  await scene.admin().says('/tournament start format:golf rounds:2');
  await ada.guesses(50, 1, 2);
  expect(await ada.says('/tournament standings')).toContain('3 guesses (1 of 2 played, +7 for the rest)');
});
