import { describe, expect, test } from 'vitest';
import { lotOf } from '../../src/rules/hunt.ts';
import { ApiError } from '../../src/sandbox/loopback/model.ts';
import { dump, records } from '../support/databases.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { revealOn } from '../support/proof.ts';
import { forgets, server, withText } from '../support/server.ts';

/** A giveaway in which the host is nearest, and then p0, p1 and so on. */
async function giveaway(options) {
  const scene = await server();
  scene.discord.state.channelLimit = null;
  const prize = scene.discord.addRole(scene.guild, 'prize', 5);
  const host = scene.admin('host');
  const players = Array.from({ length: 5 }, (_, index) => scene.member(`p${index}`));
  await host.says(`/tournament start format:closest ${options}`);
  const card = host.last;
  for (const [index, player] of [host, ...players].entries()) await player.guesses(8 + index);
  const pinged = () => [...scene.discord.state.messages.values()].flatMap((message) => message.pinged);
  return {
    scene,
    prize,
    host,
    card,
    players,
    pinged,
    holders: () => players.map((player) => scene.has(player, prize)),
  };
}

test('the winners are mentioned once, and the host and whoever has left are passed over', async () => {
  const { scene, players, pinged, holders } = await giveaway(
    'prize:prize reward:"1 month of Nitro" winners:2',
  );
  scene.tolerated = [10007];
  const [gone] = players.splice(0, 1);
  scene.discord.leave(scene.guild, gone.person);
  await scene.skip('1h', '5s');
  await players[0].says('/tournament standings');
  expect(scene.said().at(-1)).toMatch(
    /🥇 \*\*p1.*\n🥈 p2.*\n`#3` p3.*\n`#4` p4.*\nPassed over: 2\n\n.*given\n.*1 month of Nitro/,
  );
  expect(pinged()).toEqual([players[0].id, players[1].id]);
  expect(holders()).toEqual([true, true, false, false]);
});

test('a reward stays text', async () => {
  const { scene, card, players, pinged } = await giveaway('reward:"**@everyone** [x](https://a.b) <@&1>"');
  await scene.skip('1h');
  expect(textOf(card).replaceAll('\u200b', '|')).toContain(
    String.raw`\*\*@|everyone\*\* \[x\](https:|//a.b) \<@|&1\>`,
  );
  expect(pinged()).toEqual([players[0].id]);
});

test('ending with award gives the prize but no title, in one message', async () => {
  const { scene, host, players, pinged, holders } = await giveaway('prize:prize');
  expect(await host.says('/tournament end award:true')).toContain('on its way');
  await scene.skip('1m');
  expect(withText(scene.said(), 'Final standings')).toHaveLength(1);
  expect([pinged(), holders()[0]]).toEqual([[players[0].id], true]);
  const stats = await host.says('/guess stats');
  expect(stats).toMatch(/1 tournament\b/);
  expect(stats).not.toContain('title');
});

describe('a reroll', () => {
  test('passes a place on in public, takes the role back, and can be done again', async () => {
    const { scene, host, players, holders } = await giveaway('prize:prize winners:2');
    await scene.skip('1h');
    await host.says('/tournament start format:golf');
    await scene.skip('1m');
    expect(await players[3].says('/tournament reroll player:p0')).toContain('Only the host, or a moderator');
    expect(await host.says('/tournament reroll')).toContain('name the one');
    expect(await host.says('/tournament reroll player:p4')).toContain('does not hold');
    expect(await host.says('/tournament reroll player:p0')).toMatch(/p0.*to \*\*p2/);
    expect(host.sawPrivately()).toBe(false);
    expect(await host.says('/tournament reroll player:p2')).toMatch(/p2.*to \*\*p3/);
    expect(await host.says('/tournament reroll player:p1')).toMatch(/p1.*to \*\*p4/);
    expect(await host.says('/tournament reroll player:p3')).toMatch(/nobody/i);
    await scene.skip('5s');
    expect(holders()).toEqual([false, false, false, true, true]);
    expect(textOf(scene.latest('the giveaway**'))).toMatch(
      /🥇 p3.*\n🥈 p4.*\n.*\nRerolls: 3 \(p0 → p2, p2 → p3, p1 → p4\)/,
    );
    await forgets(players[0]);
    await forgets(players[2]);
    expect(await dump(scene.url)).not.toMatch(new RegExp(`${players[0].id}|${players[2].id}`));
  });

  test('works for a week, though the channel has had another tournament', async () => {
    const { scene, host } = await giveaway('reward:cake winners:2');
    await scene.skip('1h');
    await host.says('/tournament start format:golf');
    await scene.skip('1m', '6d23h58m');
    expect(await host.says('/tournament reroll player:p0')).toMatch(/p0.*to \*\*p2/);
    await scene.skip('61s');
    expect(await host.says('/tournament reroll player:p1')).toContain('in the last week');
  });
});

test('only holders of the required role may enter', async () => {
  const scene = await server();
  const fans = scene.discord.addRole(scene.guild, 'fans', 2);
  expect(await scene.admin().says('/tournament start format:closest required_role:fans')).toContain(
    `Only for <@&${fans.id}>`,
  );
  expect(await scene.member('eve').guesses(8)).toContain('Only those who have');
  expect(await scene.member('ada', fans).guesses(8)).toContain('locked in');
});

test('Join asks for the guess, a second one asks first, and a changed guess keeps its lot', async () => {
  const scene = await server({ secret: 50 });
  const [host, ada, bob] = [scene.admin(), scene.member('ada'), scene.member('bob')];
  await host.says('/tournament start format:closest');
  await ada.presses('Join', host.last);
  await scene.discord.submit(ada.sent.exchange, ada.modal, '40').shown;
  await bob.guesses(40);
  expect(await bob.guesses(3)).toMatch(/Your guess is \*\*40.*Replace it with \*\*3/);
  await bob.presses('Keep');
  await ada.guesses(60);
  expect(await ada.presses('Replace')).toContain('**60**, is locked in');
  await scene.skip('1h');
  const [{ results }] = await records(scene.url, 'tournament');
  const [first] = [ada, bob].sort((one, other) => lotOf(results[0], one.id) - lotOf(results[0], other.id));
  expect(scene.said().at(-1)).toMatch(
    first === bob ? /🥇 bob · 40.*\n🥈 ada · 60/ : /🥇 ada · 60.*\n🥈 bob · 40/,
  );
});

test('a leaver counts towards a title, and ordinary hosts give a player one a day', async () => {
  const scene = await server();
  const [host, ada, bob, cy] = ['host', 'ada', 'bob', 'cy'].map((name) => scene.member(name));
  const titled = [];
  for (const wait of ['1h', '12h', '1h']) {
    await host.says('/tournament start format:golf rounds:1');
    for (const [index, player] of [ada, bob, cy].entries()) await player.guesses(8 + index);
    await cy.says('/guess exit');
    await scene.skip('1h');
    titled.push(scene.said().at(-1).includes('earns a title'));
    await scene.skip(wait);
  }
  expect(titled).toEqual([true, false, true]);
  expect(await ada.says('/guess stats')).toMatch(/3 tournaments.*2 titles/s);
});

describe('a race', () => {
  async function racing(options) {
    const scene = await server();
    const [host, ada, bob] = [scene.admin(), scene.member('ada'), scene.member('bob')];
    await host.says(`/tournament start ${options}`);
    await host.presses('Begin');
    await scene.skip();
    return { scene, host, ada, bob };
  }

  test('of ten rounds, with four players on buttons, makes twelve messages and keeps each proof', async () => {
    const { scene, ada, bob } = await racing('rounds:10');
    const players = [ada, bob, scene.member('cy'), scene.member('dee')];
    const seals = new Set();
    for (let round = 1; round <= 10; round++) {
      const card = scene.latest(`round ${round} of 10`);
      for (const [turn, guess] of [500, 250, 125, 62, 31, 15, 7, 11, 9, 8].entries()) {
        expect(await players[turn % 4].types(`${guess}`, card)).toMatch(
          new RegExp(`^(🎉 )?\\*\\*${guess} is`),
        );
        expect(players[turn % 4].last).toBe(card);
      }
      expect(labelsOf(card)).toEqual(['Standings', 'Proof']);
      seals.add((await revealOn(ada, card)).seal);
      await scene.skip('5s');
    }
    await scene.skip('1m');
    expect(scene.said()).toHaveLength(12);
    expect(seals.size).toBe(10);
    expect(await bob.says('/guess stats')).toMatch(/1 tournament\*\* · \*\*10 rounds/);
  });

  test('with shared scoring goes to whoever narrowed it, not to whoever waited', async () => {
    const { scene, ada, bob } = await racing('rounds:1 max:1024 scoring:shared');
    await ada.guesses(10, 7);
    expect(await bob.guesses(8)).toMatch(/8 is correct.*\+45\*\* ada\n.*\+10\*\* bob/s);
    await scene.skip();
    expect(scene.said().at(-1)).toMatch(/ada\*\* is the \*\*champion.*ada · 45 points\n.*bob · 10 points/s);
  });

  test("takes no life for a guess that others' hints have ruled out", async () => {
    const { ada, bob } = await racing('');
    await ada.guesses(100);
    expect(await bob.guesses(500)).toMatch(/500 is too high.*cost you nothing.*1 to 99/s);
    expect(await bob.guesses(50)).toContain('9 lives left');
  });

  test('waits twenty seconds for a newcomer when all are out of lives, who then has the whole round', async () => {
    const { scene, ada, bob } = await racing('lives:2 rounds:1');
    await ada.guesses(1, 2);
    await scene.skip('19s');
    await bob.guesses(3);
    await scene.skip('1m');
    expect(await bob.guesses(4)).toContain('too low');
    await scene.skip('19s');
    expect(withText(scene.said(), 'Final standings')).toEqual([]);
    await scene.skip('1s');
    expect(withText(scene.said(), 'Final standings')).toHaveLength(1);
  });

  test('ends quietly after a round in which nobody guessed', async () => {
    const { scene, host } = await racing('rounds:25');
    await scene.skip('5m', '5s', '5m');
    expect(scene.said()).toEqual([
      expect.stringContaining('Finished'),
      expect.stringContaining('the number was 8'),
    ]);
    expect(await host.says('/tournament start')).toContain('new tournament');
  });
});

test.each([
  [`reward:${'x'.repeat(201)}`, 'at most 200 characters'],
  ['reward:cake winners:11', 'from 1 to 10'],
  ['winners:2', 'give one of those too'],
  ['format:golf scoring:shared', 'does not use `scoring`'],
])('/tournament start %s is refused with its cause', async (options, cause) => {
  const host = (await server()).admin();
  expect(await host.says(`/tournament start ${options}`)).toContain(cause);
  expect(await host.says('/tournament end award:true')).toContain('no tournament');
});

test.each([
  ['running', '1s'],
  ['over', '2h'],
])('a giveaway that is %s is retired with its thread, entrants and all', async (_phase, wait) => {
  const scene = await server();
  scene.tolerated.push(10003);
  const thread = scene.channel('thread', scene.general);
  await scene.admin().in(thread).says('/tournament start format:closest duration:1h reward:cake');
  await scene.member('ada').in(thread).guesses(5);
  await scene.skip(wait);
  scene.discord.deleteChannel(thread);
  await expect.poll(() => scene.skip('5s').then(() => records(scene.url, 'tournament'))).toEqual([]);
  expect([await records(scene.url, 'entrant'), await records(scene.url, 'channel')]).toEqual([[], []]);
});

test('a prize that is still to be taken back is taken from someone who has been forgotten', async () => {
  const { scene, host, players, holders } = await giveaway('prize:prize');
  await scene.skip('1h');
  scene.interfere = ({ method }, proceed) =>
    method === 'DELETE' ? Promise.reject(new ApiError(403, 50013, 'No')) : proceed();
  await host.says('/tournament reroll');
  await scene.skip();
  await forgets(players[0]);
  scene.interfere = null;
  await scene.skip('15s', '1m');
  expect(holders().slice(0, 2)).toEqual([false, true]);
  expect(await dump(scene.url)).not.toContain(players[0].id);
});
