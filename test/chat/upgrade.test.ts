import { describe, expect, test } from 'vitest';
import { blankMessage } from '../../src/sandbox/loopback/messages.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { DATABASES, lacks, records } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';
import { EVERY_PHASE, entriesIn, RELEASE_1_2, writeAsReleased } from '../support/released.ts';
import { server, withText } from '../support/server.ts';

const LOADS = {
  'in place': (url) => writeAsReleased(url, entriesIn(EVERY_PHASE.backup), EVERY_PHASE.tables),
  'by a restore': (url) => restore(url, EVERY_PHASE.backup),
};

/** Remakes Discord as release 1.1.0 left it, and starts this bot on that release's data. */
async function upgraded(database, load) {
  // A moment later, so that no new id is one of the fixture's.
  const at = new Date(Date.parse(EVERY_PHASE.takenAt) + 1).toISOString();
  const scene = await server({ database, at, started: false });
  const { discord } = scene;
  const [main, ended] = EVERY_PHASE.servers;
  const [place] = [main, ended].map(({ name, id, channels }) => {
    const made = scene.another(name, id);
    for (const [called, known] of Object.entries(channels))
      discord.state.channels.set(known, Object.assign(made.channel(called), { id: known }));
    return made;
  });
  const roles = Object.fromEntries(
    Object.entries(main.roles).map(([name, id]) => [
      name,
      Object.assign(discord.addRole(place.guild, name, 5), { id }),
    ]),
  );
  const people = {};
  for (const [name, id] of Object.entries(EVERY_PHASE.people)) {
    const made = name === 'boss' ? place.admin(name) : place.member(name);
    const member = place.guild.members.get(made.id);
    member.roles.push(...(main.holders[name] ?? []));
    place.guild.members.set(id, member);
    people[name] = Object.assign(made, { id });
    made.person.id = id;
  }
  for (const { id, channel, content } of EVERY_PHASE.cards)
    discord.state.messages.set(id, {
      ...blankMessage(
        discord.state,
        discord.state.channels.get({ ...main.channels, ...ended.channels }[channel]),
        null,
      ),
      id,
      content: content || '…',
    });
  discord.state.channelLimit = null;
  scene.tolerated = [10008];
  await load(scene.url);
  await scene.start();
  await scene.skip('1s', '5s');
  const channel = (name) => discord.state.channels.get(main.channels[name]);
  const said = (name) => place.said(channel(name));
  const oldCard = (name) =>
    discord.state.messages.get(EVERY_PHASE.cards.find((card) => card.channel === name).id);
  return { scene, place, roles, channel, said, oldCard, ...people };
}

describe.each(DATABASES)('release 1.1.0 on %s', (database) => {
  test.skipIf(lacks(database)).for(Object.keys(LOADS))(
    'upgraded %s, carries on in every phase',
    async (how) => {
      const { scene, place, roles, channel, said, oldCard, ...who } = await upgraded(database, LOADS[how]);
      const stored = entriesIn(EVERY_PHASE.backup).filter(([key]) => key.startsWith('player:'));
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
  const { scene, channel, cy: player } = await upgraded('sqlite', LOADS['in place']);
  const cy = player.in(channel('general'));
  expect(await cy.says('/guess daily')).toMatch(/between 1 and 100.*11 lives left.*With a lie/s);
  expect(await cy.guesses(60)).toMatch(/60 is too high\*\*, or so I say.*10 lives left/s);
  expect(await cy.guesses(8)).toMatch(/in 3 guesses.*The lie was hint 1.*your streak: 1/s);
  expect(await cy.presses('Share')).toContain('solved in 3 guesses');
  expect(await cy.says('/guess daily')).toMatch(/🥇 bob · 2 guesses\n🥈 \*\*cy\*\* · 3 guesses/);
  await scene.skip('2d');
  expect(await cy.says('/guess daily')).toMatch(/5 lives left.*One of these is a lie/s);
});

test('a running season gets the daily post in place of its recap, and one that has ended gets none', async () => {
  const { scene, channel } = await upgraded('sqlite', LOADS['in place']);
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
  const { scene, place, channel, ...who } = await upgraded('sqlite', LOADS['in place']);
  const duels = await records(scene.url, 'duel');
  const passerBy = place.member('zoe');
  const answers = [];
  for (const card of EVERY_PHASE.cards.filter((one) => one.buttons && channel(one.channel)))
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
    /^accept: .*Waiting for/,
    /^duel-guess: .*(Waiting for|wins the duel)/,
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
    const { backup, takenAt, people, channels } = RELEASE_1_2;
    const scene = await server({ database, at: takenAt, started: false });
    const entries = entriesIn(backup);
    // A database starts only for the application that it belongs to.
    scene.discord.state.bot.id = entries.find(([key]) => key === 'meta:bot')[1].application;
    const place = scene.another('Released', RELEASE_1_2.server);
    for (const [name, id] of Object.entries(channels))
      scene.discord.state.channels.set(id, Object.assign(place.channel(name), { id }));
    const known = (member) => {
      place.guild.members.set(people[member.name], place.guild.members.get(member.id));
      member.person.id = people[member.name];
      return member;
    };
    const [boss, ada, cy] = [place.admin('boss'), place.member('ada'), place.member('cy')].map(known);
    scene.tolerated = [10008];
    await restore(scene.url, backup);
    for (const kind of new Set(entries.map(([key]) => key.split(':')[0])))
      expect(await records(scene.url, kind), kind).toHaveLength(
        entries.filter(([key]) => key.startsWith(`${kind}:`)).length,
      );
    await scene.start();
    expect(await ada.says('/guess status')).toContain('29 lives left');
    expect(await ada.says('/guess leaderboard')).toMatch(/bob · 55 points.*ada\*\* · 40 points/s);
    expect(await cy.says('/guess daily')).toContain('One of these is a lie');
    expect(await boss.says('/guess-admin panel')).toMatch(/1 blocked.*Game channel/s);
  },
);
