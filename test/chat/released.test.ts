import { describe, expect, test } from 'vitest';
import { blankMessage } from '../../src/sandbox/loopback/messages.ts';
import { DATABASES, dump, lacks, records } from '../support/databases.ts';
import { textOf } from '../support/guild.ts';
import { entriesIn, RELEASE_1_1, RELEASED, remade } from '../support/released.ts';
import { server, wins } from '../support/server.ts';

const { ids } = RELEASED;

const channelNamed = (id) => Object.keys(ids.channels).find((name) => ids.channels[name] === id);

const RELEASE_1_0 = {
  ...RELEASED,
  ...ids,
  servers: [
    { id: ids.servers.Test, channels: ids.channels, roles: { prize: ids.prizeRole } },
    { id: ids.servers.Resetting },
  ],
  cards: entriesIn(RELEASED.backup)
    .filter(([key]) => key.startsWith('tournament:'))
    .map(([, { card, channel }]) => ({ id: card, channel: channelNamed(channel) })),
};

describe.each(DATABASES)("release 1.0.0's data, on %s", (database) => {
  test.skipIf(lacks(database)).each(['in place', 'by a restore'])(
    'opens %s: its games play on, its tournaments finish, and what it owed is done',
    async (how) => {
      const { scene, place, roles, channels, people } = await remade(RELEASE_1_0, how, database);
      const { ada, bob, cy, eve, zed } = people;
      await scene.start();
      const said = (name) => place.said(channels[name]).join('\n');
      await scene.skip();
      expect(said('race-unannounced')).toContain('Round 1 of 1. Go');
      expect(said('race-break')).toMatch(/8 is correct.*Round 1 goes to \*\*ada/s);
      expect(said('replaced')).toContain('**ada** is the **champion**');
      expect(place.guild.members.get(ids.people.ada).roles).toEqual([roles.prize.id]);

      const oldCard = blankMessage(scene.discord.state, channels.general, null);
      const eight = ids.adasButtons.find((id) => id.endsWith(':8'));
      const { message } = await scene.discord.press(ada.person, oldCard, eight).shown;
      expect(textOf(message)).toMatch(/8 is correct.*in 2 guesses.*your streak: 2/s);
      expect(await cy.in(channels.general).guesses(8)).toMatch(/in 2 guesses.*I told no lie.*'s puzzle/s);
      expect(await cy.in(channels['race-open']).guesses(8)).toMatch(/Round 1 goes to \*\*cy/);
      expect(await bob.says('/guess daily')).toContain('solved in 2 guesses');
      expect(await eve.says('/guess start')).toContain('blocked');
      expect(await zed.says('/guess daily')).toContain('already played');
      expect(await ada.in(channels['golf-open']).guesses(8)).toContain('**2 guesses** in all');

      await scene.skip('5s', '30s', '5m', '5m', '1h', '5s', '5s');
      const unplayedRaces = ['race-unannounced', 'race-lobby'];
      for (const name of Object.keys(channels).filter((name) => name !== 'general')) {
        const isQuiet = name.endsWith('-over') || unplayedRaces.includes(name);
        const podiums = said(name).split('Final standings').length - 1;
        expect([name, podiums]).toEqual([name, isQuiet ? 0 : name === 'replaced' ? 2 : 1]);
      }
      expect(said('prize-due')).toMatch(/🥇 ada.*given/s);
      expect(await records(scene.url, 'tournament')).toHaveLength(14);
      expect(await ada.says('/guess stats')).toContain('8 titles');
      expect((await records(scene.url, 'player')).map(({ name }) => name)).not.toContain('fay');

      await scene.skip('30d');
      expect(await dump(scene.url)).not.toMatch(new RegExp(`${ids.servers.Gone}|${ids.people.zed}`));
      expect((await records(scene.url, 'job')).filter(({ kind }) => kind !== 'retire')).toEqual([]);
    },
  );
});

test("release 1.1.0's backup restores, and its duels, knockout, channel, schedule and season go on", async () => {
  const known = RELEASE_1_1;
  const servers = [{ id: known.server, channels: known.channels, roles: { prize: known.role } }];
  const { scene, place, roles, channels, people } = await remade({ ...known, servers }, 'by a restore');
  const { ada, bob, cy, dee, fay } = people;
  // Its cards are not in this Discord.
  scene.tolerated.push(10008);
  scene.jump('1s');
  const said = (name) => place.said(channels[name]).join('\n');
  await scene.start();
  expect(await ada.in(channels.general).guesses(8)).toMatch(/in 2 guesses.*your streak: 2/s);
  expect(await ada.says('/guess stats')).toContain('Rating **1662**');
  await bob.in(channels.general).guesses(8);
  expect(await cy.in(channels.general).guesses(1)).toMatch(/bob wins the duel.*Lied about 12/s);
  expect(await dee.in(channels.cup).guesses(1)).toContain('eve wins the duel');
  expect(await dee.in(channels.numbers).guesses(8)).toMatch(/8 is correct.*\+5\*\* ada/s);
  expect(await fay.in(channels.race).guesses(8)).toContain('9 lives left');
  await scene.skip('10s', '1h', '2d6h', '1h', '3d', '1m');
  expect(said('cup')).toContain('**eve** is the **champion**');
  expect(said('gift')).toMatch(/wins the giveaway.*🥇 fay.*A cake/s);
  expect(said('friday')).toContain('Closest');
  expect(said('season')).toContain(`<@${known.people.ada}> is the **champion** of season 1`);
  expect(place.guild.members.get(known.people.ada).roles).toEqual([roles.prize.id]);
});

/** Whether `now` offers all that `then` did. It may have gained options and choices, but no required one. */
function expectStillOffered(now, { options = [], choices = [], channel_types = [], ...then }) {
  expect(now.channel_types ?? []).toEqual(expect.arrayContaining(channel_types));
  expect(now).toMatchObject(then);
  expect(now.choices ?? []).toMatchObject(
    expect.arrayContaining(choices.map((choice) => expect.objectContaining(choice))),
  );
  for (const option of options)
    expectStillOffered(
      now.options.find(({ name }) => name === option.name),
      option,
    );
  const required = (list = []) => list.filter((option) => option.required).map(({ name }) => name);
  expect(required(now.options)).toEqual(required(options));
}

test('every released command, option and choice is still registered', async () => {
  const registered = (await server()).discord.state.commands.get('global');
  for (const command of RELEASED.commands) {
    expectStillOffered(
      registered.find(({ name }) => name === command.name),
      command,
    );
  }
});

test('all twenty released button ids still do what they did', async () => {
  const scene = await server();
  const ada = scene.admin('ada');
  await wins(ada.in(scene.channel('elsewhere')));
  await ada.says('/guess help');
  const used = new Set();
  let sent = null;
  async function press(id, typed) {
    used.add(id.split(':')[0]);
    const card = blankMessage(scene.discord.state, scene.general, ada.person);
    const input = { type: 18, label: 'Your guess', component: { type: 4, custom_id: 'number' } };
    sent = typed
      ? scene.discord.submit(
          { person: ada.person, channel: scene.general, source: card },
          { custom_id: id, components: [input] },
          typed,
        )
      : scene.discord.press(ada.person, card, id);
    const { message, modal } = await sent.shown;
    return modal ? modal.custom_id : textOf(message);
  }

  expect(await press('start')).toContain('5 lives left');
  const game = `${ada.id}:${sent.exchange.id}`;
  expect(await press(`ask:${game}`)).toContain(`typed:${game}`);
  expect(await press(`typed:${game}`, '10')).toContain('10 is too high');
  expect(await press(`pick:${game}:5`)).toContain('5 is too low');
  expect(await press(`quit:${game}`)).toContain('Give up?');
  expect(await ada.says('/guess exit')).toContain('the number was 8');
  expect(await press(`review:${game}`)).toContain('perfect split');
  expect(await press(`review-page:${game}:0`)).toContain('perfect split');
  expect(await press(`again:${game}`)).toContain('5 lives left');
  expect(await press('daily')).toContain('One of these is a lie');
  const daily = `${ada.id}:${sent.exchange.id}`;
  await ada.guesses(8);
  expect(await press(`share:${daily}`)).toContain('solved in 1 guess');
  expect(await press(`board:${ada.id}:wins:all:0`)).toContain('2 wins');

  await ada.says('/tournament start');
  const tournament = ada.sent.exchange.id;
  expect(await press(`join:${tournament}`)).toContain("You're in");
  expect(await press(`begin:${tournament}`)).toContain('under way');
  expect(await press(`enter:${tournament}`)).toContain(`entered:${tournament}`);
  expect(await press(`entered:${tournament}`, '500')).toContain('500 is too high');
  expect(await press(`standings:${tournament}`)).toContain('**ada** · 0 rounds');
  expect(await press(`standings-page:${tournament}:0`)).toContain('**ada** · 0 rounds');

  expect(await press('cancel')).toContain('Nothing was changed');
  // A released question does not say what it was about, so it is asked again.
  expect(await press(`reset:${ada.id}:all`)).toContain('Reset **everyone**');
  expect(await press(`forget:${ada.id}`)).toContain('cannot be undone');
  expect(used.size).toBe(20);
});
