import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { HtmlError } from '../../src/sandbox/loopback/model.ts';
import { DATABASES, dump, lacks } from '../support/databases.ts';
import { begun, deal, press } from '../support/duel.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, server, withText } from '../support/server.ts';

const NAMES = ['ada', 'bob', 'cy', 'dee', 'eve'];

/** In every match the higher seed hides 14, and the other 5. */
async function lobby(count, options = '', settings = {}) {
  const scene = await server(settings);
  scene.discord.state.channelLimit = null;
  deal(scene, 14, 5);
  const boss = scene.admin();
  const prize = scene.discord.addRole(scene.guild, 'winner', 5);
  await boss.says(`/tournament start format:knockout ${options}`);
  const card = boss.last;
  const players = Array.from({ length: count }, (_, index) => scene.member(NAMES[index] ?? `p${index}`));
  for (const player of players) await player.presses('Join', card);
  const begin = () => boss.presses('Begin', card).then(() => scene.skip());
  const matchOf = (player) => scene.latest(`<@${player.id}>`);
  async function plays(higher, lower, ...guesses) {
    const reply = await press(matchOf(higher), [higher, guesses[0]], [lower, guesses[1]]);
    await scene.skip();
    return reply;
  }
  return { scene, boss, prize, card, players, begin, matchOf, plays };
}

describe.each(DATABASES)('on %s', (database) => {
  test.skipIf(lacks(database))(
    'five entrants get byes, a card for each match, and a champion with the prize',
    async () => {
      const { scene, prize, card, players, matchOf, plays } = await lobby(5, 'prize:winner', { database });
      const [ada, bob, cy, dee, eve] = players;
      await scene.skip('2m');
      expect(matchOf(dee).pinged).toHaveLength(2);
      expect(textOf(matchOf(bob))).toContain('Semi-final');
      expect(await plays(dee, eve, 1, 14)).toMatch(/eve wins the duel.*Quarter-final.*Rating/s);
      expect(await bob.guesses(5)).toContain('Waiting for');
      expect(await cy.guesses(1)).toContain('bob wins the duel');
      await scene.restart();
      await plays(ada, eve, 1, 14);
      expect(await ada.guesses(3)).toContain('no match to play');
      await plays(bob, eve, 1, 14);
      await scene.skip('5s');
      const podium = scene.latest('Final standings');
      expect(textOf(podium)).toMatch(
        /eve\*\* is the \*\*champion\*\*, and earns a title.*eve · won the final\n.*bob · Final\n.*ada · Semi/s,
      );
      expect([podium, card].map(({ files }) => files.map(({ description }) => description))).toEqual(
        Array(2).fill(['A knockout bracket of 5, won by eve.']),
      );
      expect(scene.said()).toHaveLength(6);
      expect(scene.has(eve, prize)).toBe(true);
      expect(await eve.says('/guess stats')).toMatch(/3 rated duels.*1 tournament\*\* · \*\*3 rounds/s);
    },
  );
});

test('seeds go by rating, a draw is replayed once, and then the higher seed goes on', async () => {
  const { scene, card, begin, plays } = await lobby(0);
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await press(await begun(ada, bob), [ada, 1], [bob, 14]);
  await press(card, [ada, 'Join'], [bob, 'Join']);
  await begin();
  expect(await plays(bob, ada, 5, 14)).toContain('played once more');
  expect(await plays(bob, ada, 5, 14)).toMatch(/\*\*bob\*\* goes on, as the higher seed.*replay/s);
  expect(scene.said().at(-1)).toContain('**bob** is the **champion**');
});

test('a no-show loses, and the champion must have made a guess, as must whoever gets a prize', async () => {
  const { scene, prize, players, begin, matchOf } = await lobby(4, 'prize:winner winners:2');
  await begin();
  await players[2].presses('3', matchOf(players[2]));
  await scene.skip('1m');
  expect(withText(scene.said(), '**ada** goes on, as the higher seed')).toHaveLength(1);
  expect(scene.said().at(-1)).toContain(`<@${players[0].id}> and <@${players[2].id}>`);
  await scene.skip('1m');
  expect(scene.said().at(-1)).toContain('**cy** is the **champion**');
  expect(players.map((player) => scene.has(player, prize))).toEqual([false, false, true, false]);
});

test('a higher seed who calls their match off does not go on', async () => {
  const { scene, players, begin, matchOf } = await lobby(3);
  const [ada, bob, cy] = players;
  await begin();
  expect(await bob.presses('Resign', matchOf(bob))).toContain('Resign?');
  await bob.presses('Resign');
  await scene.skip();
  expect(scene.said().at(-1)).toContain(`<@${ada.id}> and <@${cy.id}>`);
});

test("a move has the whole duration, counted from when the match's card is out", async () => {
  const { scene, players, begin, matchOf } = await lobby(2, 'duration:3m');
  scene.expectsErrors = true;
  scene.interfere = ({ path }, proceed) =>
    path.endsWith('/messages') ? Promise.reject(new HtmlError(502)) : proceed();
  await begin();
  scene.interfere = null;
  await scene.skip('30s');
  const match = matchOf(players[1]);
  await players[1].presses('3', match);
  await scene.skip('179s');
  expect(textOf(match)).toContain(`Waiting for <@${players[0].id}>`);
  await scene.skip('1s');
  expect(textOf(match)).toContain('bob wins the duel');
});

test("a moderator's match is rated, even after its pair's duel of the week", async () => {
  const { scene, card, begin, plays } = await lobby(0);
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await press(await begun(ada, bob), [ada, 5], [bob, 1]);
  await press(card, [ada, 'Join'], [bob, 'Join']);
  await begin();
  expect(await plays(ada, bob, 5, 1)).toMatch(/ada wins the duel.*Final.*Rating/s);
});

test("a moderator's match does not use up its pair's rated duel", async () => {
  const { scene, players, begin, plays } = await lobby(2);
  const [ada, bob] = players;
  await begin();
  await plays(ada, bob, 5, 1);
  await scene.skip('5s');
  expect(await press(await begun(ada, bob), [ada, 5], [bob, 1])).toContain('Rating');
});

test.each([
  ['leaves', ({ players }) => players[1].says('/guess exit')],
  ['is blocked', ({ boss }) => boss.says('/guess-admin block bob')],
  ['is forgotten', ({ players }) => forgets(players[1])],
])('when someone %s in a match, their opponent goes on', async (how, remove) => {
  const parts = await lobby(3);
  const { scene, players, begin, plays } = parts;
  await begin();
  await players[2].guesses(3);
  await remove(parts);
  await scene.skip('2s');
  expect(withText(scene.said(), 'cy wins the duel')).toHaveLength(1);
  await plays(players[0], players[2], 1, 14);
  expect(scene.said().at(-1)).toContain('**cy** is the **champion**');
  if (how === 'is forgotten') expect(await dump(scene.url)).not.toContain('bob');
});

test("entering counts as a player's one duel, until they are out", async () => {
  const { scene, card, players, begin, plays } = await lobby(3);
  const [ada, bob, cy] = players;
  const dee = scene.member('dee');
  await dee.says('/guess duel');
  expect(await dee.presses('Join', card)).toContain('one at a time');
  await begin();
  expect(await ada.says('/guess duel')).toContain('one at a time');
  await plays(bob, cy, 5, 1);
  expect(await cy.says('/guess duel')).toContain('challenges anyone');
});

test('ending it early calls its duels off', async () => {
  const { scene, boss, players, begin, matchOf } = await lobby(2);
  await begin();
  const match = matchOf(players[0]);
  await boss.says('/tournament end');
  await scene.skip();
  expect(textOf(match)).toContain('called off');
  expect(await players[0].says('/guess duel')).toContain('challenges anyone');
});

test('bad input gets a private word, and changes nothing', async () => {
  const { scene, boss, card, begin } = await lobby(32);
  const late = scene.member('late');
  const elsewhere = boss.in(scene.channel('other'));
  await scene.skip('5s');
  const before = await dump(scene.url);
  expect(await late.presses('Join', card)).toContain('full, at 32');
  expect(late.sawPrivately()).toBe(true);
  expect(await elsewhere.says('/tournament start format:knockout duration:11m')).toContain(
    'at most 10 minutes',
  );
  expect(await elsewhere.says('/tournament start format:knockout max:50')).toContain('does not use `max`');
  expect(await dump(scene.url)).toBe(before);
  await begin();
  expect(await late.says('/tournament join')).toContain('already begun');
  expect(labelsOf(card)).toEqual(['Standings']);
});

test("an ordinary member's has room for eight, and it takes two", async () => {
  const scene = await server();
  const ada = scene.member('ada');
  expect(await ada.says('/tournament start format:knockout')).toContain('Room for 8');
  expect(await press(ada.last, [ada, 'Join'], [ada, 'Begin'])).toContain('at least two');
  await scene.skip('2m');
  expect(scene.said().at(-1)).toContain('The knockout is off');
});

test('where pictures are not allowed, the bracket is text', async () => {
  const scene = await server({ started: false });
  scene.general.deniedToBot = PermissionFlagsBits.AttachFiles;
  await scene.start();
  deal(scene, 14, 5);
  const [ada, bob] = [scene.member('ada'), scene.member('*bob*')];
  await ada.says('/tournament start format:knockout');
  await press(ada.last, [ada, 'Join'], [bob, 'Join'], [ada, 'Begin']);
  await scene.skip();
  await ada.guesses(5);
  await bob.guesses(1);
  await scene.skip();
  expect(scene.said().at(-1)).toContain('__Final__\n**ada** ✅ v \\*bob\\*');
});

test('a scheduled one opens its lobby a quarter of an hour ahead', async () => {
  const scene = await server();
  await scene.admin().says('/tournament schedule when:"in 2 hours" format:knockout');
  await scene.skip('105m');
  await press(scene.latest('Knockout'), [scene.member('ada'), 'Join'], [scene.member('bob'), 'Join']);
  await scene.skip('14m');
  expect(scene.said()).toHaveLength(1);
  await scene.skip('1m');
  expect(scene.said().at(-1)).toContain('Final · round 1');
});
