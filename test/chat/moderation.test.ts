import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { scheduleJob } from '../../src/engine/jobs.ts';
import { newPlayer } from '../../src/rules/scoring.ts';
import { keys } from '../../src/store/keys.ts';
import { DATABASES, dump, lacks, pathOf, records, sql } from '../support/databases.ts';
import { forgets, server, wins } from '../support/server.ts';

const addPlayers = ({ services, guild }, count) =>
  services.store.transact([], async (tx) => {
    for (let user = 1; user <= count; user++) {
      tx.put(keys.player(guild.id, `${user}`), {
        ...newPlayer(guild.id, `${user}`),
        name: `p${user}`,
        points: user,
      });
    }
  });

test('every admin command and its button check Manage Server at run time', async () => {
  const scene = await server();
  const [boss, ada] = [scene.admin(), scene.member('ada')];
  for (const line of ['settings private:true', 'reset', 'block boss', 'unblock boss', 'export']) {
    expect(await ada.says(`/guess-admin ${line}`)).toContain('Manage Server');
  }
  await boss.says('/guess-admin reset');
  scene.guild.members.get(boss.id).roles.pop();
  expect(await boss.presses('Reset server')).toContain('Manage Server');
  expect(
    scene.discord.state.commands.get('global').find(({ name }) => name === 'guess-admin')
      .default_member_permissions,
  ).toBe('32');
});

describe('settings', () => {
  test('the default difficulty and private replies', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    expect(await scene.admin().says('/guess-admin settings difficulty:hard private:true')).toMatch(
      /difficulty: \*\*hard\*\*\nPrivate replies: \*\*on\*\*/,
    );
    expect(await ada.says('/guess start private:false')).toMatch(/between 1 and 100.*6 lives left/s);
    for (const line of ['n 8', 'stats', 'leaderboard']) await ada.says(`/guess ${line}`);
    expect(scene.said()).toEqual([]);
  });

  test('the channels to play in include their threads, and can be cleared', async () => {
    const scene = await server();
    const [boss, ada, games] = [scene.admin(), scene.member('ada'), scene.channel('games')];
    await boss.says('/guess-admin settings add_channel:games');
    for (const line of ['/guess start', '/guess daily', '/tournament start'])
      expect(await ada.says(line)).toContain(`<#${games.id}>`);
    expect(await wins(ada.in(scene.channel('thread', games)))).toContain('correct');
    expect(await boss.says('/guess-admin settings add_channel:general remove_channel:games')).not.toContain(
      games.id,
    );
    expect(await boss.says('/guess-admin settings clear:channels')).toContain('Channels to play in: **all**');
    expect(await wins(ada.in(games))).toContain('server streak: 2');
  });

  test('a time zone is suggested, and an unknown one changes nothing', async () => {
    const scene = await server();
    const boss = scene.admin();
    const suggested = (text) =>
      scene.discord.autocomplete(boss.person, scene.general, `/guess-admin settings timezone:${text}`).shown;
    expect((await suggested('paris')).choices).toEqual([{ name: 'Europe/Paris', value: 'Europe/Paris' }]);
    expect((await suggested('')).choices).toHaveLength(25);
    expect(await boss.says('/guess-admin settings timezone:Mars private:true')).toContain('time zone');
    expect(await boss.says('/guess-admin settings')).toMatch(/UTC.*off/s);
  });
});

test('reset asks first, then wipes one player or all, keeping blocks, settings and other servers', async () => {
  const scene = await server();
  const [boss, ada, bob, eve] = [scene.admin(), ...['ada', 'bob', 'eve'].map((name) => scene.member(name))];
  const abroad = ada.in(scene.another('Other').general);
  for (const player of [ada, bob, eve, abroad]) await wins(player);
  await boss.says('/guess-admin block eve');
  await boss.says('/guess-admin settings difficulty:easy');
  await boss.says('/guess-admin reset');
  expect(await boss.presses('Cancel')).toContain('Nothing was changed');
  await boss.says('/guess-admin reset player:ada');
  await boss.presses('Reset player');
  expect(await ada.says('/guess leaderboard')).toMatch(/server streak: 3.*🥇 bob · 63 points\n\n/s);
  await addPlayers(scene, 450);
  await boss.says('/guess-admin reset');
  await boss.presses('Reset server');
  expect(await ada.says('/guess leaderboard')).toMatch(/Points\nNobody/);
  expect(await eve.says('/guess start')).toContain('blocked');
  expect(await ada.says('/guess start')).toContain('8 lives left');
  expect(await abroad.says('/guess leaderboard')).toContain('63 points');
  await scene.skip('1h');
  expect(await records(scene.url, 'job')).toEqual([]);
});

test('a reset that a crash cut short is finished', async () => {
  const scene = await server();
  await addPlayers(scene, 3);
  await scene.services.store.transact([], async (tx) =>
    scheduleJob({ tx, place: scene.guild.id }, { kind: 'remove', cause: 'reset', user: null }, scene.now()),
  );
  await scene.skip('1s');
  expect(await records(scene.url, 'player')).toEqual([]);
});

test('a block stops play, hides scores and ends entries; unblocking restores all but the entries', async () => {
  const scene = await server();
  const [boss, ada, eve] = [scene.admin(), scene.member('ada'), scene.member('eve')];
  await wins(eve);
  await boss.says('/tournament start format:closest');
  await eve.guesses(8);
  await ada.guesses(900);
  await boss.says('/guess-admin block eve');
  for (const line of ['/guess start', '/guess n 3', '/guess daily', '/tournament join'])
    expect(await eve.says(line)).toContain('blocked');
  expect(await eve.says('/guess leaderboard')).toContain('Nobody is here yet');
  expect(await eve.says('/guess stats')).not.toMatch(/rank\b/i);
  await boss.says('/guess-admin unblock eve');
  expect(await boss.says('/guess-admin unblock eve')).toContain('was not blocked');
  expect(await ada.says('/guess leaderboard')).toContain('eve · 63 points');
  expect(await eve.guesses(8)).toContain('cannot enter it again');
  await scene.skip('1h');
  expect(scene.said().at(-1)).toMatch(/ada\*\* is the \*\*champion.*1 entrant/s);
});

test('the export is CSV in which names stay text', async () => {
  const scene = await server();
  const [boss, eve] = [scene.admin(), scene.member('=HYPERLINK("x"),é')];
  await wins(eve);
  await wins(scene.member('007'));
  await addPlayers(scene, 450);
  expect(await boss.says('/guess-admin export')).toContain('452 players');
  const csv = boss.last.files[0].data.toString();
  expect(csv).toMatch(/^\ufeffuser_id,name,points,.*,mention\r\n/);
  expect(csv).toContain(
    `${eve.id},"'=HYPERLINK(""x""),é",63,1,1,1,1,63,0,no,0,63,63,0,0,0,,0,<@${eve.id}>\r\n`,
  );
  expect(csv).toContain(",'007,");
  expect(boss.sawPrivately()).toBe(true);
  scene.general.deniedToBot = PermissionFlagsBits.AttachFiles;
  expect(await boss.says('/guess-admin export')).toContain('Attach Files');
});

describe.each(DATABASES)('on %s', (database) => {
  const it = test.skipIf(lacks(database));

  it('forget removes an id and name from every server, game and past tournament', async () => {
    const scene = await server({ database });
    const [zelda, bob] = [scene.member('zelda'), scene.member('bob')];
    for (const player of [zelda, bob, zelda.in(scene.dm()), zelda.in(scene.another('Other').general)])
      await wins(player);
    await zelda.says('/tournament start format:closest');
    await zelda.guesses(8);
    await bob.guesses(9);
    await scene.skip('1h');
    await zelda.says('/guess start');
    await zelda.says('/guess forget');
    expect(await dump(scene.url)).toContain(zelda.id);
    await zelda.presses('Delete my data');
    const traces = new RegExp(`zelda|${zelda.id}`);
    expect(await dump(scene.url)).not.toMatch(traces);
    expect(await bob.says('/tournament standings')).not.toMatch(/zelda|champion/);
    expect(await bob.says('/guess leaderboard')).toContain('63 points');
    if (database !== 'sqlite') return;
    const folder = dirname(pathOf(scene.url));
    // Not the lock or the shared memory: closing either here would drop this process's locks on it.
    for (const file of readdirSync(folder).filter((name) => /(sqlite|-wal)$/.test(name))) {
      expect(
        readFileSync(join(folder, file), 'latin1').match(`.{0,80}(${traces.source}).{0,80}`)?.[0],
      ).toBeUndefined();
    }
  });

  it('boards and the export go on without a damaged record, and forget, a reset and the purge delete it', async () => {
    const scene = await server({ database });
    const [boss, ada, ...damaged] = [
      scene.admin(),
      ...['ada', 'bob', 'cy', 'dee'].map((name) => scene.member(name)),
    ];
    for (const player of [ada, ...damaged]) await wins(player);
    await scene.stop();
    await sql(
      scene.url,
      `UPDATE keyv SET value = replace(value, '"distribution"', '"lost"') WHERE value NOT LIKE '%ada%'`,
    );
    await sql(scene.url, `UPDATE keyv SET value = '{"value":{}}' WHERE key = $1`, [
      keys.session(scene.guild.id, damaged[0].id),
    ]);
    await scene.start();
    expect(await damaged[0].says('/guess leaderboard')).toMatch(/\n\n🥇 ada · 63 points\n\nYou are not on/);
    expect(await boss.says('/guess-admin export')).toContain('1 player');
    await forgets(damaged[0]);
    expect(await dump(scene.url)).not.toContain(damaged[0].id);
    await boss.says('/guess-admin reset player:cy');
    await boss.presses('Reset player');
    expect(await wins(damaged[1])).toContain('your streak: 1');
    scene.discord.loseGuild(scene.guild);
    await expect.poll(() => dump(scene.url)).toContain('purge');
    await scene.skip('30d');
    expect(await dump(scene.url)).not.toContain(scene.guild.id);
    expect(scene.logged.join()).toContain("a server's data was deleted");
  });

  it('the bare id stays only while it holds a block or bars a second entry', async () => {
    const scene = await server({ database });
    const [boss, zelda] = [scene.admin(), scene.member('zelda')];
    await boss.says('/tournament start format:closest');
    await zelda.guesses(8);
    await zelda.says('/guess daily');
    await forgets(zelda);
    expect(await zelda.guesses(9)).toContain('cannot enter it again');
    expect(await zelda.says('/guess daily')).toContain('already played');
    await boss.says('/guess-admin block zelda');
    await forgets(zelda);
    expect(await dump(scene.url)).not.toContain('zelda');
    expect(await zelda.says('/guess start')).toContain('blocked');
    await boss.says('/guess-admin unblock zelda');
    await scene.skip('12h');
    expect(await dump(scene.url)).not.toContain(zelda.id);
  });

  it("a server's data goes 30 days after the bot is removed, and nobody else's does", async () => {
    const scene = await server({ database });
    const other = scene.another('Other');
    const ada = scene.member('ada');
    for (const player of [ada, ada.in(other.general)]) await wins(player);
    await ada.says('/tournament start format:closest');
    await ada.guesses(8);
    await scene.skip('1h', '3s');
    scene.discord.loseGuild(scene.guild);
    await expect
      .poll(() => records(scene.url, 'job'))
      .toContainEqual(expect.objectContaining({ kind: 'purge' }));
    await scene.skip('29d23h');
    await scene.restart();
    expect(await records(scene.url, 'player')).toHaveLength(2);
    await scene.skip('1h');
    expect(await dump(scene.url)).not.toContain(scene.guild.id);
    expect(scene.logged.join()).toContain("a server's data was deleted");
    expect(await records(scene.url, 'player')).toMatchObject([{ place: other.guild.id }]);
  });
});

test('an outage or a return keeps the data, and a removal while the bot was off is noticed', async () => {
  const scene = await server();
  const [outage, returns, missed] = ['Outage', 'Returns', 'Missed'].map((name) => scene.another(name));
  for (const place of [outage, returns, missed]) await wins(place.member('ada'));
  await scene.stop();
  scene.discord.loseGuild(missed.guild);
  await scene.start();
  scene.discord.loseGuild(outage.guild, { unavailable: true });
  scene.discord.loseGuild(returns.guild);
  await expect.poll(() => records(scene.url, 'job')).toHaveLength(2);
  scene.discord.invite(returns.guild);
  await expect.poll(() => records(scene.url, 'job')).toHaveLength(1);
  await scene.skip('31d');
  expect((await records(scene.url, 'player')).map(({ place }) => place)).toEqual([
    outage.guild.id,
    returns.guild.id,
  ]);
});

test('a server that has the commands but not the bot keeps its data while it plays', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await wins(ada);
  scene.discord.loseGuild(scene.guild);
  expect(await wins(ada)).toContain('your streak: 2');
  await scene.skip('31d');
  expect(await ada.says('/guess leaderboard')).toContain('126 points');
});
