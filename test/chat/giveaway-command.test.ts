import { describe, expect, test } from 'vitest';
import { checkOldEnough } from '../../src/engine/tournament/entering.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, withText } from '../support/server.ts';
import { changes, moderated, opens, timestamp } from './moderated.ts';

const DAY = 86_400_000;

/** A giveaway in which ann is nearest, and then bob, cat and dan. */
async function entered(options = 'prize:crown') {
  const made = await moderated();
  const { scene, boss, crown } = made;
  await boss.says(`/giveaway Nitro ${options}`);
  const card = boss.last;
  const [ann, bob, cat, dan] = ['ann', 'bob', 'cat', 'dan'].map((name) => scene.member(name));
  for (const [index, player] of [ann, bob, cat, dan].entries()) {
    await player.presses('Enter', card);
    await player.fills(`${9 + index}`);
  }
  return {
    ...made,
    ...{ card, ann, bob, cat, dan },
    result: () => scene.latest('the giveaway**'),
    holders: () => [ann, bob, cat, dan].filter((one) => scene.has(one, crown)).map(({ name }) => name),
  };
}

test('its card names the host, counts the entrants and has one button to enter, for a day', async () => {
  const { scene, boss, card, ann, fans, result, holders } = await entered('prize:crown ping:fans');
  await scene.skip('5s');
  expect(card.pinged).toEqual([fans.id]);
  expect(labelsOf(card).filter((label) => !label.includes('Proof'))).toEqual(['Enter']);
  expect(textOf(card)).toContain(`Hosted by <@${boss.id}>`);
  expect(textOf(card)).toMatch(/\b4 (entrants|have)/);
  expect(textOf(card)).toContain(timestamp('2027-03-11T12:00Z', 'R'));
  await scene.skip('1d', '5s');
  expect(textOf(result())).toContain(`<@${ann.id}> **wins the giveaway**`);
  expect(result().pinged).toEqual([ann.id]);
  expect(holders()).toEqual(['ann']);
  expect(labelsOf(card)).not.toContain('Enter');
});

test('a card that is posted in place of a deleted one does not mention the role again', async () => {
  const { scene, boss, fans } = await moderated();
  await boss.says('/giveaway Nitro ping:fans');
  const card = boss.last;
  scene.tolerated = [10008];
  scene.discord.deleteMessage(card);
  await scene.member('ann').guesses(5);
  await scene.skip('1m', '5s');
  const again = scene.latest('Nitro');
  expect([card.pinged, labelsOf(again), again.pinged]).toEqual([[fans.id], labelsOf(card), []]);
  expect(textOf(again)).toContain('1 entrant');
});

test('several win the giveaway, and with no entrant nobody does', async () => {
  const { scene, boss, ann, bob, result } = await entered('winners:2');
  await scene.skip('1d', '5s');
  expect(textOf(result())).toContain(`<@${ann.id}> and <@${bob.id}> **win the giveaway**`);
  await boss.says('/giveaway Cake');
  await scene.skip('1d', '5s');
  expect(scene.said().at(-1)).toContain('has no winner');
});

test("it lasts 31 days at most, and takes no schedule's turn", async () => {
  const { scene, boss, games, refused } = await moderated();
  expect(await refused(boss, () => boss.says('/giveaway Nitro duration:32d'))).toContain('31 days');
  expect(await refused(boss, () => boss.says('/giveaway " "'))).toContain('needs a `reward`');
  expect(await boss.in(games).says('/giveaway Nitro duration:31d')).toContain(
    timestamp('2027-04-10T12:00Z', 'R'),
  );
  await boss.says('/tournament schedule "fri 20:00" format:golf');
  expect(await boss.says('/giveaway Cake duration:3d')).toContain('A new giveaway');
  await scene.skip('2d8h', '1s');
  expect(scene.said().at(-1)).toMatch(/new tournament.*Golf/s);
});

test('only a moderator may offer a reward, by any command', async () => {
  const { scene, boss, fans, refused } = await moderated();
  const ann = scene.member('ann');
  for (const line of ['/giveaway Nitro', '/giveaway Nitro duration:5m', '/tournament start reward:Nitro'])
    expect(await refused(ann, () => ann.says(line)), line).toContain('Only a moderator may offer a reward');
  expect(await refused(ann, () => ann.says('/tournament schedule when:20:00 reward:Nitro'))).toContain(
    'Manage Messages',
  );
  await boss.says('/guess-admin settings host_role:fans');
  expect(await scene.member('host', fans).says('/giveaway Nitro')).toContain('A new giveaway');
});

describe.each([false, true])('its result, with restarts: %s,', (restarts) => {
  const later = async (scene) => {
    await scene.skip('5s', '5s');
    if (restarts) await scene.restart();
  };

  test('follows a reroll by the command and by the panel', async () => {
    const { scene, boss, ann, bob, cat, dan, result, holders } = await entered('prize:crown winners:2');
    await scene.skip('1d');
    await later(scene);
    const message = result();
    await boss.says('/tournament reroll ann');
    await later(scene);
    expect(textOf(message)).toContain(`<@${cat.id}> and <@${bob.id}> **win`);
    await opens(boss, 'Giveaway');
    await boss.chooses('bob');
    await boss.presses('Reroll');
    await later(scene);
    expect(textOf(message)).toContain(`<@${cat.id}> and <@${dan.id}> **win`);
    expect(textOf(message)).not.toContain(ann.id);
    expect(scene.latest('passed to **dan').pinged).toEqual([dan.id]);
    expect(withText(scene.said(), 'the giveaway**')).toHaveLength(1);
    expect(holders()).toEqual(['cat', 'dan']);
  });

  test.each([
    ['blocked', ({ boss }) => boss.says('/guess-admin block ann')],
    ['forgotten', ({ ann }) => forgets(ann)],
  ])('drops a winner who is %s, whose place can then be rerolled', async (_how, remove) => {
    const made = await entered();
    const { scene, boss, ann, bob, result } = made;
    await scene.skip('1d');
    await later(scene);
    const message = result();
    await remove(made);
    await later(scene);
    expect(textOf(message)).not.toMatch(new RegExp(`${ann.id}|\\bann\\b`));
    await opens(boss, 'Giveaway');
    await boss.chooses('');
    await boss.presses('Reroll');
    await later(scene);
    expect(textOf(message)).toContain(`<@${bob.id}> **wins the giveaway**`);
  });

  test('follows a reroll and a block after another tournament has opened there', async () => {
    const { scene, boss, bob, result, holders } = await entered();
    await scene.skip('1d');
    await later(scene);
    const message = result();
    await boss.says('/tournament start format:golf');
    await later(scene);
    await boss.says('/tournament reroll');
    await later(scene);
    expect(textOf(message)).toContain(`<@${bob.id}> **wins the giveaway**`);
    await boss.says('/guess-admin block bob');
    await later(scene);
    expect(textOf(message)).not.toContain(bob.id);
    expect(holders()).toEqual([]);
  });
});

test('an entrant who is blocked is no longer counted, and does not win', async () => {
  const { scene, boss, card, holders } = await entered();
  await boss.says('/guess-admin block ann');
  await scene.skip('5s');
  expect(textOf(card)).toMatch(/\b3 (entrants|have)/);
  await scene.skip('1d', '5s');
  expect(holders()).toEqual(['bob']);
});

test('it moves with its entrants, and a new duration counts from its start', async () => {
  const { scene, boss, card, ann, games, refused, logged, holders } = await entered('prize:crown ping:fans');
  await scene.skip('2h');
  expect(await refused(boss, () => changes(boss, 'Giveaway', 'Edit', { duration: '1h' }))).toContain(
    'already passed',
  );
  await changes(boss, 'Giveaway', 'Edit', { duration: '3h', reward: 'Cake' });
  await logged();
  await changes(boss, 'Giveaway', 'Move', { channel: 'games' });
  await scene.skip('5s');
  expect(await logged()).toEqual([expect.stringMatching(/^[^→]+→[^→]+$/)]);
  expect(labelsOf(card)).not.toContain('Enter');
  expect(scene.latest('Cake', games).pinged).toEqual([]);
  await scene.skip('1h', '5s');
  expect(scene.said(games).at(-1)).toContain(`<@${ann.id}> **wins the giveaway**`);
  expect(holders()).toEqual(['ann']);
});

test('drawing and rerolling take the right to give its role, and stopping does not', async () => {
  const { scene, boss, manager, refused, holders } = await entered();
  const draws = async (member) => {
    await opens(member, 'Giveaway');
    await member.presses('Draw now');
    return member.presses('Draw now');
  };
  expect(await refused(manager, () => draws(manager))).toContain('needs Manage Roles');
  await draws(boss);
  await scene.skip('5s');
  await opens(manager, 'Giveaway');
  expect(await refused(manager, () => manager.chooses('ann'))).toContain('needs Manage Roles');
  expect(holders()).toEqual(['ann']);
  await boss.says('/giveaway Cake prize:medal');
  await manager.says('/tournament end award:false');
  await scene.skip('5s');
  expect(scene.said().at(-1)).toContain('stopped early');
});

test.each([
  ['edits', (deputy) => changes(deputy, 'Giveaway', 'Edit', { reward: 'Cake' })],
  ['draws', (deputy) => deputy.says('/tournament end award:true')],
  [
    'edits and is forgotten',
    (one) => changes(one, 'Giveaway', 'Edit', { reward: 'Pie' }).then(() => forgets(one)),
  ],
])('a moderator who %s it cannot win it', async (_what, act) => {
  const { scene, deputy, crown, holders } = await entered();
  await deputy.guesses(8);
  await act(deputy);
  await deputy.guesses(8);
  await scene.skip('1d', '5s');
  expect([scene.has(deputy, crown), holders()]).toEqual([false, ['ann']]);
});

test('a moderator who rerolls is passed over', async () => {
  const { scene, deputy, ann, bob, holders } = await entered();
  await bob.says('/guess exit');
  await deputy.guesses(6);
  await scene.skip('1d', '5s');
  expect(await deputy.says('/tournament reroll')).toContain(`${ann.name}**'s place has been passed to **cat`);
  await scene.skip('5s');
  expect(holders()).toEqual(['cat']);
});

test('a prize that has gained moderation permissions is not given, and no message says that it was', async () => {
  const { scene, crown, result, holders } = await entered();
  crown.permissions = 1n << 2n;
  await scene.restart();
  await scene.skip('1d', '5s');
  expect(holders()).toEqual([]);
  expect(textOf(result())).toContain('moderation permissions');
  expect(JSON.stringify(scene.requests)).not.toContain(', given');
});

describe('where there is something to win', () => {
  function newcomer(scene, { account = 365 * DAY, member = 100 * DAY }) {
    const made = scene.member('newcomer');
    const entry = scene.guild.members.get(made.id);
    made.id = made.person.id = scene.discord.state.newId(account);
    scene.guild.members.set(made.id, { ...entry, joinedAt: scene.now() - member });
    return made;
  }

  test.each(['/giveaway Nitro duration:3d', '/tournament start format:golf duration:3d prize:crown'])(
    'an account must be a week old, after %s',
    async (line) => {
      const { scene, boss, refused } = await moderated();
      await boss.says(line);
      const young = newcomer(scene, { account: 6 * DAY });
      for (const attempt of ['/guess n 5', '/tournament join'])
        expect(await refused(young, () => young.says(attempt))).toContain(
          `Your account is too new to enter for a prize here. You may enter ${timestamp('2027-03-11T12:00Z', 'R')}`,
        );
      await scene.skip('1d');
      expect(await young.guesses(5)).not.toContain('too new');
    },
  );

  test('Enter says so before it asks for a number', async () => {
    const { scene, boss } = await moderated();
    await boss.says('/giveaway Nitro');
    expect(await newcomer(scene, { account: 0 }).presses('Enter', boss.last)).toContain('too new');
  });

  test('a knockout and a race turn a new account away too, unless they have no prize', async () => {
    const { scene, boss, games, events } = await moderated();
    const young = newcomer(scene, { account: 0 });
    await boss.in(games).says('/tournament start format:knockout reward:Cake');
    await boss.in(events).says('/tournament start reward:Cake');
    await boss.says('/tournament start');
    for (const channel of [games, events])
      expect(await young.in(channel).says('/tournament join')).toContain('too new');
    expect(await young.says('/tournament join')).not.toContain('too new');
  });

  test.each([null, undefined])('a member whose date of joining is %s counts as new', (joinedAt) => {
    const server = { accountAge: 0, memberAge: DAY };
    expect(checkOldEnough({ server, actor: { user: '1', joinedAt }, now: 100 * DAY })).toEqual({
      refused: 'too-new',
      what: 'member',
      at: 101 * DAY,
    });
  });

  test('the later of the two ages is the one that is named, and 0 turns each off', async () => {
    const { scene, boss } = await moderated();
    await boss.says('/giveaway Nitro');
    expect(await newcomer(scene, { member: 0 }).guesses(5)).not.toContain('You may enter');
    await boss.says('/guess-admin settings member_age:3d');
    const young = newcomer(scene, { account: 6 * DAY, member: DAY });
    expect(await young.guesses(5)).toContain(
      `too recently to enter for a prize. You may enter ${timestamp('2027-03-12T12:00Z', 'R')}`,
    );
    await boss.says('/guess-admin settings member_age:0');
    expect(await young.guesses(5)).toContain('Your account is too new');
    await boss.says('/guess-admin settings account_age:0');
    expect(await young.guesses(5)).not.toContain('You may enter');
  });
});
