import { describe, expect, onTestFinished, test } from 'vitest';
import { newPlayer } from '../../src/rules/scoring.ts';
import { buttonsOn, menusOn } from '../../src/sandbox/loopback/people.ts';
import { keys } from '../../src/store/keys.ts';
import { openDatabase } from '../../src/store/open.ts';
import { queriesOn } from '../../src/store/queries.ts';
import { LANGUAGES } from '../../src/views/languages.ts';
import { changes, moderated, opensPanel } from '../chat/moderated.ts';
import { DATABASES, lacks, newDatabase } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';

// The loopback Discord refuses whatever breaks one of Discord's limits, which fails the test.

const idsOn = (message) => buttonsOn(message).map(({ custom_id }) => custom_id);

async function tap(scene, member, id, message = member.last) {
  const shown = await scene.discord.press(member.person, message, id).shown;
  member.last = shown.message ?? member.last;
  return shown;
}

/** Gives a copy of each page, from the one that is open to the last. */
async function pagesOf(scene, member, action) {
  const pages = [{ ...member.last }];
  while (idsOn(member.last).includes(`${action}:${pages.length}`))
    pages.push({ ...(await tap(scene, member, `${action}:${pages.length}`)).message });
  return pages;
}

async function blockMany({ services, discord, guild }, count) {
  const ids = Array.from({ length: count }, () => discord.state.newId());
  await services.store.transact([], async (tx) => {
    for (const user of ids)
      tx.put(keys.player(guild.id, user), { ...newPlayer(guild.id, user), blocked: true });
  });
  return ids;
}

test('a full server fits, in every language', { timeout: 120_000 }, async () => {
  const { scene, boss, crown, games } = await moderated();
  const channel = (name) => boss.in(scene.channel(name.padEnd(100, '_')));
  const range = 'min:-1000000000 max:1000000000';
  const prizes = `reward:${'*'.repeat(200)} prize:crown winners:10 required_role:medal`;
  for (let index = 0; index < 10; index++) {
    await channel(`game${index}`).says(`/guess-admin channel open ${range} cooldown:23h59m59s role:crown`);
    await channel(`event${index}`).says(
      `/tournament schedule "every fri 20:00 America/Argentina/Rio_Gallegos" ping:fans ${range} ${prizes} rounds:25 lives:100 duration:1h59m59s scoring:shared`,
    );
  }
  for (let index = 0; index < 50; index++)
    await channel(`cup${index}`).says(
      index % 2 ? `/giveaway ${prizes} ping:fans` : `/tournament start format:golf ${range} ${prizes}`,
    );
  await boss.says('/guess-admin season start role:crown');
  await boss.says('/guess-admin settings host_role:fans member_age:364d23h59m59s');
  for (let index = 0; index < 25; index++)
    await boss.says(`/guess-admin settings add_channel:${`cup${index}`.padEnd(100, '_')}`);
  await blockMany(scene, 1000);
  // The limit on tournaments does not keep one of them from moving.
  expect(await changes(boss, 'Giveaway', 'Move', { channel: games.name })).toContain('Saved');
  await scene.skip();
  crown.position = 55;
  await scene.restart();

  for (const language of Object.keys(LANGUAGES)) {
    boss.person.locale = language === 'en' ? 'en-US' : language;
    await opensPanel(boss);
    const pages = await pagesOf(scene, boss, 'panel');
    const items = pages.flatMap((page) => menusOn(page)[0].options.map(({ value }) => value));
    expect(new Set(items).size, language).toBe(72);
    const samples = [0, 10, 20, 21, 22, 23].map((index) => items[index]);
    const adders = idsOn(pages[0]).filter((id) => id.startsWith('add:'));
    for (const id of [...samples, ...adders, 'add:season', 'add:daily', 'settings', 'players:0']) {
      const { message } = await tap(scene, boss, id);
      for (const inner of message ? idsOn(message) : [])
        if (/^(edit|ask-to-stop|moderate)/.test(inner)) await tap(scene, boss, inner);
    }
  }
});

describe.each(DATABASES)('on %s', (database) => {
  const it = test.skipIf(lacks(database));

  it("each of 1,000 blocked players is listed once, and no other server's", async () => {
    const { scene, boss } = await moderated({ database });
    const ids = await blockMany(scene, 1000);
    await blockMany({ ...scene, guild: scene.another('Other').guild }, 5);
    await boss.says('/guess-admin adjust deputy 5');
    expect(await opensPanel(boss)).toContain('1000 blocked');
    await boss.presses('Players');
    const pages = await pagesOf(scene, boss, 'players');
    expect(pages.flatMap((page) => textOf(page).match(/(?<=<@)\d+/g))).toEqual(ids.sort());
  });

  it('they are read from their index', async () => {
    const { database: opened } = await openDatabase(await newDatabase(database), { shards: 'auto' });
    onTestFinished(opened.close);
    const numbers = 'WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 2000)';
    const player = JSON.stringify({ value: newPlayer('1', '2') });
    await opened.write(`INSERT INTO keyv ${numbers} SELECT 'player:1@' || n, '${player}' FROM up`);
    if (database === 'postgres') await opened.write('ANALYZE');
    // EXPLAIN alone does not make SQLite notice new indexes.
    await opened.read('SELECT 1 FROM keyv');
    let queryPlan = [];
    async function read(statement, values) {
      queryPlan = await opened.read(
        `EXPLAIN ${database === 'sqlite' ? 'QUERY PLAN' : ''} ${statement}`,
        values,
      );
      return [];
    }
    await queriesOn({ ...opened, read }, 'auto').blockedIn('1');
    expect(JSON.stringify(queryPlan)).toContain('keyv_blocked');
  });
});
