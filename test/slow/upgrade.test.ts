import { describe, expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../src/store/codec.ts';
import { changes } from '../chat/moderated.ts';
import { DATABASES, lacks, records, storedIn } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';
import {
  EVERY_PHASE_1_1,
  EVERY_PHASE_1_2,
  entriesIn,
  RELEASE_1_2,
  RELEASE_1_3,
  remade,
} from '../support/released.ts';
import { withText } from '../support/server.ts';

/** This bot, a few seconds after its start on a fixture's data. */
async function upgraded(fixture, how = 'in place', database = 'sqlite') {
  const made = await remade(fixture, how, database);
  const { scene, channels } = made;
  scene.discord.state.channelLimit = null;
  scene.tolerated = [10008];
  await scene.start();
  await scene.skip('1s', '5s');
  return { ...made, channel: (name) => channels[name] };
}

/** The database holds as many records of each kind as the fixture's backup. */
async function expectWhole({ url }, { backup }) {
  const entries = entriesIn(backup);
  for (const kind of new Set(entries.map(([key]) => key.split(':')[0])))
    expect(await records(url, kind), kind).toHaveLength(
      entries.filter(([key]) => key.startsWith(`${kind}:`)).length,
    );
}

describe.each(DATABASES)('release 1.1.0 on %s', (database) => {
  test.skipIf(lacks(database)).for(['in place', 'by a restore'])(
    'upgraded %s, carries on in every phase',
    async (how) => {
      const {
        scene,
        place,
        roles,
        channel,
        said,
        oldCard,
        people: who,
      } = await upgraded(EVERY_PHASE_1_1, how, database);
      const stored = entriesIn(EVERY_PHASE_1_1.backup).filter(([key]) => key.startsWith('player:'));
      expect(await records(scene.url, 'player')).toMatchObject(
        stored.map(([, { user, points, wins, rating }]) => ({ user, points, wins, rating })),
      );

      // What was owed at the upgrade is done, once.
      expect(withText(said('race-unannounced'), 'Go!')).toHaveLength(1);
      expect(withText(said('found'), 'is correct')).toHaveLength(1);
      for (const name of ['choosing', 'judging'])
        expect(withText(said(name), 'Final standings')).toHaveLength(1);
      expect(Object.values(who).filter((one) => place.has(one, roles['late-prize']))).not.toEqual([]);

      // Old cards go on being edited.
      await who.ned.in(channel('duel-guessing')).guesses(8);
      const zoe = place.member('zoe');
      await zoe.in(channel('numbers')).guesses(8);
      await zoe.in(channel('closest-open')).guesses(77);
      await scene.skip('5s');
      expect(textOf(oldCard('duel-guessing'))).toContain('max wins the duel');
      expect(textOf(oldCard('closest-open'))).toContain('entrants');
      expect([who.gus, zoe].map((one) => place.has(one, roles.finder))).toEqual([false, true]);
      expect(await who.bob.in(channel('race-open')).guesses(8)).toContain('Round 1 goes to');
      await scene.skip('1m');
      expect(textOf(oldCard('season'))).toContain('Season');
      expect(withText(said('season'), '🏆 Season')).toHaveLength(1);

      await scene.skip('1h', '1h', '2d', '6h', '50m');
      expect(withText(said('golf-open'), 'Final standings')).toHaveLength(1);
      expect(withText(said('friday'), 'A new tournament')).toHaveLength(1);
    },
  );
});

test('a daily in hand at the upgrade is finished against the liar, and the next is a puzzle', async () => {
  const { scene, channel, people } = await upgraded(EVERY_PHASE_1_1);
  const cy = people.cy.in(channel('general'));
  expect(await cy.says('/guess daily')).toMatch(/between 1 and 100.*11 lives left.*With a lie/s);
  expect(await cy.guesses(60)).toMatch(/60 is too high\*\*, or so I say.*10 lives left/s);
  expect(await cy.guesses(8)).toMatch(/in 3 guesses.*The lie was hint 1.*your streak: 1/s);
  expect(await cy.presses('Share')).toContain('solved in 3 guesses');
  expect(await cy.says('/guess daily')).toMatch(/🥇 bob · 2 guesses\n🥈 \*\*cy\*\* · 3 guesses/);
  await scene.skip('2d');
  expect(await cy.says('/guess daily')).toMatch(/3 lives left.*One of these is a lie/s);
});

test('a running season gets the daily post in place of its recap, and one that has ended gets none', async () => {
  const { scene, channel } = await upgraded(EVERY_PHASE_1_1);
  const posts = () =>
    [...scene.discord.state.messages.values()].filter(({ content }) => content.startsWith('📅'));
  const before = posts().length;
  // The server is an hour ahead of UTC, where it was 10:00 at the upgrade.
  await scene.skip('21h58m');
  expect(posts()).toHaveLength(before);
  await scene.skip('2m');
  expect(
    posts()
      .slice(before)
      .map((post) => [post.channel.id, post.content]),
  ).toEqual([[channel('season').id, expect.stringContaining("Today's puzzle is ready")]]);
});

test('every button that release 1.1.0 left on a card is still answered', async () => {
  const { scene, place, channel, people: who } = await upgraded(EVERY_PHASE_1_1);
  const duels = await records(scene.url, 'duel');
  const passerBy = place.member('zoe');
  const answers = [];
  for (const card of EVERY_PHASE_1_1.cards.filter(
    (one) => one.buttons && channel(one.channel)?.guild === place.guild,
  ))
    for (const id of card.buttons.split('|').map((button) => button.split('=')[1])) {
      const [action, subject] = id.split(':');
      const duel = action === 'accept' ? undefined : duels.find((one) => one.id === subject);
      const user = duel?.players[0].user ?? subject;
      const { person } = Object.values(who).find((one) => user && one.id === user) ?? passerBy;
      const sent = scene.discord.press(person, scene.discord.state.messages.get(card.id), id);
      const { message, modal } = await sent.shown;
      answers.push(`${action}: ${modal ? modal.title : textOf(message)}`);
    }
  expect(answers.filter((answer) => /Sorry|know that one/.test(answer))).toEqual([]);
  for (const answer of [
    /^pick: .*8 is correct/,
    /^again: .*My number is/,
    /^hunt: Your guess/,
    /^join: .*You're in/,
    /^accept: .*Waiting for/s,
    /^duel-guess: .*(Waiting for|wins the duel)/s,
    /^peek: .*your number is/,
    // Whoever won that duel has since made another challenge.
    /^rematch: .*one at a time/,
    /^board: .*Last season/,
  ])
    expect(answers).toContainEqual(expect.stringMatching(answer));
});

test.for(DATABASES)(
  "release 1.2.0's backup restores whole on %s, and its games play on",
  async (database, { skip }) => {
    skip(lacks(database));
    const servers = [{ id: RELEASE_1_2.server, channels: RELEASE_1_2.channels }];
    const { scene, people } = await remade({ ...RELEASE_1_2, servers }, 'by a restore', database);
    const { boss, ada, cy } = people;
    await expectWhole(scene, RELEASE_1_2);
    scene.tolerated = [10008];
    await scene.start();
    expect(await ada.says('/guess status')).toContain('29 lives left');
    expect(await ada.says('/guess leaderboard')).toMatch(/bob · 55 points.*ada\*\* · 40 points/s);
    expect(await cy.says('/guess daily')).toContain('One of these is a lie');
    expect(await boss.says('/guess-admin panel')).toMatch(/1 blocked.*Game channel/s);
  },
);

test.for(DATABASES)(
  "release 1.3.0's backup restores whole on %s, and its games and giveaways play on",
  async (database, { skip }) => {
    skip(lacks(database));
    const { server: id, channels, roles } = RELEASE_1_3;
    const fixture = { ...RELEASE_1_3, servers: [{ id, channels, roles }] };
    const made = await remade(fixture, 'by a restore', database);
    const { scene, place, people, said } = made;
    await expectWhole(scene, RELEASE_1_3);
    scene.tolerated = [10008];
    scene.discord.state.channelLimit = null;
    await scene.start();
    expect(await people.ada.says('/guess status')).toContain('29 lives left');
    expect(await people.ada.says('/guess leaderboard')).toMatch(/bob · 106 points.*eve · 55 points/s);
    expect(await people.cy.says('/guess daily')).toContain('1. ▫️ It is a multiple of 4.');
    expect(await people.boss.says('/guess-admin panel')).toMatch(/1 blocked.*Game channel/s);
    await scene.skip('1d', '15s');
    expect(withText(said('gift'), 'wins the giveaway')).toEqual([expect.stringContaining('Nitro')]);
    expect([people.dee, people.eve].filter((entrant) => place.has(entrant, made.roles.prize))).toHaveLength(
      1,
    );
  },
);

describe.each(DATABASES)('release 1.2.0 on %s', (database) => {
  const loads = [database === 'sqlite' ? 'from its file' : 'in place', 'by a restore'];

  test.skipIf(lacks(database)).for(loads)('upgraded %s, carries on in every phase', async (how) => {
    const { scene, place, roles, channel, said, oldCard, people } = await upgraded(
      EVERY_PHASE_1_2,
      how,
      database,
    );
    const at = (name, where) => people[name].in(channel(where));
    const count = (where, part) => withText(said(where), part).length;
    const stored = entriesIn(EVERY_PHASE_1_2.backup).filter(([key]) => key.startsWith('player:'));
    expect(await records(scene.url, 'player')).toMatchObject(
      stored.map(([, { user, wins, rating, blocked }]) => ({ user, wins, rating, blocked })),
    );

    // What was owed at the upgrade is done, once. The results come ten seconds after the end.
    await scene.skip('5s');
    for (const name of ['choosing', 'judging']) expect(count(name, 'Final standings'), name).toBe(1);
    expect(count('prize-due', 'Congratulations')).toBe(1);
    expect(place.has(people.dee, roles['late-prize'])).toBe(true);
    expect(count('race-break', 'Round 2 of 3')).toBe(1);
    expect(['Bonus', 'normal → easy', 'early, with'].map((part) => count('log', part))).toEqual([1, 1, 3]);

    // Solo games and the daily.
    expect(await at('ada', 'general').guesses(8)).toMatch(/8 is correct.*in 2 guesses/s);
    expect(await at('dee', 'general').guesses(8)).toMatch(/8 is correct.*in 2 guesses/s);
    expect(await at('cy', 'general').guesses(8)).toMatch(/in 2 guesses.*cy's puzzle/s);
    expect(await at('bob', 'general').says('/guess daily')).toContain('2 guesses');
    expect(await at('tom', 'general').says('/guess start')).toContain('blocked');

    // Duels, each by its old card.
    const taps = async (name, where, action) => {
      const { id, buttons } = EVERY_PHASE_1_2.cards.find((card) => card.channel === where && card.buttons);
      const [button] = buttons.match(new RegExp(`(?<==)${action}(?=\\||$)`));
      const sent = scene.discord.press(people[name].person, scene.discord.state.messages.get(id), button);
      return textOf((await sent.shown).message);
    };
    expect(await at('ned', 'duel-guessing').guesses(1)).toContain('max wins the duel');
    expect(await at('lou', 'duel-bot').guesses(8)).toContain('lou wins the duel');
    expect(await taps('sue', 'duel-open', 'accept:\\d+')).toContain('Waiting for');
    expect(await taps('jon', 'duel-named', 'accept:\\d+')).toContain('Waiting for');
    await taps('oli', 'duel-answering', 'duel-answer:[\\d:]+truth');
    expect(await taps('pam', 'duel-answering', 'duel-answer:[\\d:]+truth')).toContain('Tap your guess');

    // Game channels and tournaments.
    const zoe = place.member('zoe');
    for (const name of ['numbers', 'clues', 'found'])
      expect(await zoe.in(channel(name)).guesses(8), name).toContain('8 is correct');
    expect(await at('bob', 'race-open').guesses(8)).toMatch(/9 lives left.*Round 1 goes to/s);
    expect(await at('ada', 'golf-open').guesses(8)).toContain('2 guesses');
    await at('bob', 'knockout-matches').guesses(8);
    expect(await at('cy', 'knockout-matches').guesses(1)).toContain('bob wins the duel');
    await zoe.in(channel('closest-open')).guesses(8);
    await scene.skip('5s');
    expect(textOf(oldCard('duel-guessing'))).toContain('max wins the duel');
    expect(textOf(oldCard('closest-open'))).toContain('2 entrants');
    expect([people.gus, zoe].map((one) => place.has(one, roles.finder))).toEqual([false, true]);

    // Every deadline that was stored is kept.
    await scene.skip('30s', '12m');
    for (const name of ['race-lobby', 'scheduled-lobby'])
      expect(count(name, 'Race · round 1 of 3'), name).toBe(1);
    await scene.skip('1h', '1h', '5s');
    for (const name of ['golf-open', 'closest-open', 'closest-prize', 'giveaway-open', 'member-hosted'])
      expect(textOf(oldCard(name)), name).toContain('has ended');
    expect(count('closest-open', '**zoe** is the **champion**')).toBe(1);
    expect([people.fay, people.ivy].filter((one) => place.has(one, roles.prize))).toHaveLength(1);
    for (const [, { channel: id, nextAt }] of entriesIn(EVERY_PHASE_1_2.backup)
      .filter(([key]) => key.startsWith('schedule:'))
      .sort(([, one], [, other]) => one.nextAt - other.nextAt)) {
      await scene.skip(`${Math.ceil((nextAt - scene.now()) / 1000)}s`);
      expect(withText(place.said(scene.discord.state.channels.get(id)), '📣')).toHaveLength(1);
    }
    expect(count('season', 'puzzle is ready')).toBeGreaterThan(0);
    await scene.skip('20d', '1m');
    expect(count('season', 'of season 2')).toBe(1);
  });

  test.skipIf(lacks(database))('a record is written in the new format when it next changes', async () => {
    const { scene, place, channel, people } = await upgraded(EVERY_PHASE_1_2, 'in place', database);
    const stored = async (name) => (await storedIn(scene.url))[`seat:${place.guild.id}@${people[name].id}`];
    const [adas, dees] = [await stored('ada'), await stored('dee')];
    expect(adas).toMatchObject({ v: 3, solo: { setup: { max: 20 } } });
    await people.ada.in(channel('general')).guesses(5);
    const changed = await stored('ada');
    expect(changed).toMatchObject({
      v: FORMAT_VERSION,
      solo: { settings: adas.solo.setup, guesses: [10, 5] },
    });
    expect(changed.solo).not.toHaveProperty('setup');
    expect(await stored('dee')).toEqual(dees);
  });
});

test('a giveaway of release 1.1.0, which stored no start, is repeated from the time of its opening', async () => {
  const { people } = await upgraded(EVERY_PHASE_1_1);
  const [, { stage }] = entriesIn(EVERY_PHASE_1_1.backup).find(
    ([key, { reward }]) => key.startsWith('tournament') && reward === 'Nitro',
  );
  const aWeekOn = Math.floor(stage.openedAt / 60_000) * 60 + 7 * 86_400;
  expect(await changes(people.boss, 'Nitro', 'Repeat', { repeat: 'weekly' })).toContain(`<t:${aWeekOn}:F>`);
});
