import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { keys } from '../../src/store/keys.ts';
import { dump, records, sql } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, withText } from '../support/server.ts';
import { changes, listedOn, moderated, opens, stops, timestamp } from './moderated.ts';

const crowd = (scene, size) => Array.from({ length: size }, (_, index) => scene.member(`p${index}`));

describe('a channel', () => {
  test('takes ten giveaways beside a tournament, and refuses an eleventh', async () => {
    const { boss, refused } = await moderated();
    for (let count = 0; count < 10; count++) await boss.says(`/giveaway Gift${count}`);
    expect(await refused(boss, () => boss.says('/giveaway More'))).toContain('already has 10 giveaways');
    expect(await boss.says('/tournament start format:golf')).toContain('A new tournament');
    await stops(boss, 'Gift3');
    expect(await boss.says('/giveaway More')).toContain('A new giveaway');
  });

  test('with two offers a menu for a guess, an exit, an end and the standings, and leaves a solo game alone', async () => {
    const { scene, boss, games } = await moderated();
    const ann = scene.member('ann');
    await ann.in(games).says('/guess start');
    for (const reward of ['Cake', 'Nitro']) await boss.says(`/giveaway ${reward}`);
    for (const reward of ['Nitro', 'Cake']) {
      expect(await ann.guesses(7)).toContain('Which one');
      expect(await ann.chooses(reward)).toMatch(new RegExp(`locked in.*${reward}`, 's'));
    }
    expect(await ann.says('/guess exit')).toContain('Which one');
    expect(await ann.chooses('Cake')).toContain('You have left');
    expect(await ann.says('/tournament standings')).toContain('Which one');
    expect(await boss.says('/tournament end')).toContain('Which one');
    await boss.chooses('Nitro');
    await boss.presses('Draw now');
    await scene.skip('5s');
    expect(textOf(scene.latest('the giveaway**'))).toMatch(/🥇 ann.*Nitro/s);
    expect(await ann.in(games).says('/guess status')).toContain('5 lives left');
  });

  test('that is a game channel keeps its guesses, with a giveaway beside it', async () => {
    const { scene, boss } = await moderated();
    await boss.says('/guess-admin channel open');
    expect(await boss.says('/giveaway Cake')).toContain('A new giveaway');
    await scene.skip('5s');
    expect(await scene.member('ann').guesses(500)).toContain('too high');
    expect(await records(scene.url, 'entrant')).toEqual([]);
  });
});

test('its duration may be a moment to come', async () => {
  const { boss, refused } = await moderated();
  expect(await boss.says('/giveaway Cake duration:"fri 18:00"')).toContain(
    timestamp('2027-03-12T18:00Z', 'R'),
  );
  expect(await refused(boss, () => boss.says('/giveaway Cake duration:"2020-01-01 18:00"'))).toContain(
    'has passed',
  );
  await changes(boss, 'Cake', 'Edit', { duration: 'sat 09:00' });
  expect(await opens(boss, 'Cake')).toContain(timestamp('2027-03-13T09:00Z', 'R'));
});

test('Repeat opens a giveaway a period later, unless it lasts longer, and is offered again once that is stopped', async () => {
  const { scene, boss, refused } = await moderated();
  await boss.says('/giveaway Cake duration:2d');
  expect(await refused(boss, () => changes(boss, 'Cake', 'Repeat', { repeat: 'daily' }))).toContain(
    'lasts longer',
  );
  await changes(boss, 'Cake', 'Repeat', { repeat: 'weekly' });
  await opens(boss, 'Cake');
  expect(labelsOf(boss.last)).not.toContain('Repeat');
  await boss.says('/tournament upcoming');
  await boss.presses(labelsOf(boss.last)[0]);
  await boss.presses(labelsOf(boss.last)[0]);
  await changes(boss, 'Cake', 'Repeat', { repeat: 'weekly' });
  await scene.skip('2d', '5d', '1s');
  expect(textOf(scene.latest('A new giveaway'))).toContain(timestamp('2027-03-19T12:00Z', 'R'));
});

test('equal guesses go by the lot that Proof explains, which sha256sum confirms', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/giveaway Cake winners:3');
  const entrants = crowd(scene, 12);
  for (const entrant of entrants) await entrant.guesses(9);
  await scene.skip('1d', '5s');
  const result = scene.latest('the giveaway**');
  const proof = await boss.presses('Proof', result);
  expect(proof).toContain('`<salt>:<user id>`');
  const [, salt] = proof.match(/salt ([0-9a-f]+)/);
  const lotOf = ({ id }) => `${execFileSync('sha256sum', { input: `${salt}:${id}` })}`;
  const byLot = entrants.map((one) => [lotOf(one), one.id]).sort();
  expect(result.content.match(/\d{17,}/g)).toEqual(byLot.slice(0, 3).map(([, id]) => id));
});

describe('a required role', () => {
  async function entered() {
    const made = await moderated();
    await made.boss.says('/giveaway Cake required_role:fans');
    const [ann, bob] = ['ann', 'bob'].map((name) => made.scene.member(name, made.fans));
    await ann.guesses(8);
    await bob.guesses(9);
    made.scene.guild.members.get(ann.id).roles = [];
    return { ...made, ann, bob, result: () => textOf(made.scene.latest('the giveaway**')) };
  }

  test('is checked again at the draw, and the log says why someone was passed over', async () => {
    const { scene, ann, logged, result } = await entered();
    await scene.skip('1d', '5s');
    expect(result()).toMatch(/🥇 bob.*\nPassed over: 1/);
    expect(withText(await logged(), `<@${ann.id}>: without the required role`)).toHaveLength(1);
    await forgets(ann);
    expect(await dump(scene.url)).not.toContain(ann.id);
  });

  test('that has been deleted bars nobody', async () => {
    const { scene, fans, result } = await entered();
    scene.discord.deleteRole(scene.guild, fans);
    await scene.skip('1d', '5s');
    expect(result()).toContain('🥇 ann');
  });

  test('cannot be changed once someone has entered', async () => {
    const { boss, refused } = await entered();
    expect(await refused(boss, () => changes(boss, 'Cake', 'Edit', { required_role: 'crown' }))).toContain(
      'only be removed',
    );
  });
});

test('after many rerolls, the result names the last three, and the standings still fill their pages', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/giveaway Cake');
  for (const [index, entrant] of crowd(scene, 24).entries()) await entrant.guesses(8 + index);
  await scene.skip('1d', '5s');
  for (let count = 0; count < 12; count++) await boss.says('/tournament reroll');
  const first = await boss.says('/tournament standings');
  expect(first).toMatch(
    /🥇 p12 .*\n`#2` p13 .*`#11` p22 .*Rerolls: 12 \(…, p9 → p10, p10 → p11, p11 → p12\)/s,
  );
  expect(await boss.presses(labelsOf(boss.last).find((label) => label.includes('Next')))).toContain(
    '`#12` p23',
  );
});

test('someone who is blocked while Discord is being asked about the winners does not win', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/giveaway Cake winners:2');
  const [ann, bob, cat] = crowd(scene, 3);
  for (const [index, entrant] of [ann, bob, cat].entries()) await entrant.guesses(8 + index);
  scene.interfere = async ({ path }, proceed) => {
    if (path.endsWith(`/members/${bob.id}`)) await boss.says('/guess-admin block p0');
    return proceed();
  };
  await scene.skip('1d', '5s');
  expect(scene.latest('the giveaway**').pinged).toEqual([bob.id, cat.id]);
});

test("a schedule is refused where another's later runs would take all its turns", async () => {
  const { boss, refused } = await moderated();
  await boss.says('/tournament schedule 09:00 repeat:daily format:golf duration:23h');
  expect(await refused(boss, () => boss.says('/tournament schedule 18:00 repeat:daily'))).toMatch(
    /always run into.*Golf/,
  );
  await boss.says('/tournament schedule 18:00 repeat:daily format:closest reward:Cake');
  await boss.says('/guess-admin panel');
  expect(listedOn(boss.last)).toHaveLength(2);
});

test('a daily giveaway may last exactly a day', async () => {
  const { boss } = await moderated();
  expect(
    await boss.says('/tournament schedule 18:00 repeat:daily format:closest reward:Cake duration:1d'),
  ).toContain('is scheduled');
});

test('an edit cannot turn a closest into a giveaway, or a giveaway back', async () => {
  const { boss, refused } = await moderated();
  await boss.says('/tournament start format:closest');
  expect(await refused(boss, () => changes(boss, 'Closest', 'Edit', { reward: 'Cake' }))).toContain(
    'cannot become a giveaway',
  );
  await boss.says('/giveaway Nitro');
  expect(await refused(boss, () => changes(boss, 'Nitro', 'Edit', { reward: '' }))).toContain(
    'needs a `reward`',
  );
});

test('a skipped run is a line in the log', async () => {
  const { scene, boss, logged } = await moderated();
  await boss.says('/tournament schedule 18:00 format:golf');
  await boss.says('/tournament start format:golf duration:1d');
  await scene.skip('6h', '1s');
  expect(withText(await logged(), 'no room for it')).toHaveLength(1);
});

test('/tournament end reaches a damaged tournament before the giveaway beside it', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/tournament start format:golf');
  scene.expectsErrors = true;
  const [golf] = await records(scene.url, 'tournament');
  await boss.says('/giveaway Cake');
  await sql(scene.url, `UPDATE keyv SET value = '{' WHERE key = '${keys.tournament(golf.place, golf.id)}'`);
  await scene.restart();
  await boss.says('/tournament end award:false');
  expect(await records(scene.url, 'tournament')).toMatchObject([
    { reward: 'Cake', stage: { phase: 'open' } },
  ]);
});

test('a reroll passes over someone who has been blocked, and the log says so', async () => {
  const { scene, boss, logged } = await moderated();
  await boss.says('/giveaway Cake');
  const entrants = crowd(scene, 3);
  for (const [index, entrant] of entrants.entries()) await entrant.guesses(8 + index);
  await scene.skip('1d', '5s');
  await boss.says('/guess-admin block p1');
  expect(await boss.says('/tournament reroll')).toContain(`<@${entrants[2].id}>`);
  expect(withText(await logged(), `passed over <@${entrants[1].id}>: blocked`)).toHaveLength(1);
});
