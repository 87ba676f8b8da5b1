import { ButtonStyle } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { buttonsOn } from '../../src/sandbox/loopback/people.ts';
import { DATABASES, dump, lacks, records } from '../support/databases.ts';
import { asItIsNow, begun, deal, press } from '../support/duel.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { forgets, server, wins, withText } from '../support/server.ts';
import { enabledOn, privateMessagesTo } from '../support/taps.ts';

/** The challenger hides 14, and the opponent 5. */
async function arena(settings) {
  const scene = await server(settings);
  scene.discord.state.channelLimit = null;
  deal(scene, 14, 5);
  const [ada, bob, eve] = ['ada', 'bob', 'eve'].map((name) => scene.member(name));
  return { scene, ada, bob, eve };
}

const beats = async (winner, loser) => press(await begun(winner, loser), [winner, 5], [loser, 1]);

async function inSecondRound(challenger, opponent) {
  const card = await begun(challenger, opponent);
  await press(card, [challenger, 11], [opponent, 10], [challenger, 'Truth'], [opponent, 'Truth']);
  return card;
}

describe.each(DATABASES)('on %s', (database) => {
  test.skipIf(lacks(database))('a duel is one card, from the challenge to the lie revealed', async () => {
    const { scene, ada, bob } = await arena({ database });
    await ada.says('/guess duel bob');
    const card = ada.last;
    expect(card.pinged).toEqual([expect.stringContaining(bob.id)]);
    expect(await bob.presses('Accept', card)).toContain('Waiting for **ada** and **bob**.');
    expect(await ada.presses('My number', card)).toContain('your number is 14');
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.presses('11', card)).toContain('Waiting for **bob**.');
    expect(textOf(card)).not.toMatch(/\b11\b/);
    await scene.restart();
    expect(await bob.guesses(10)).toMatch(/Both missed.*\*\*11\*\* ❔.*\*\*10\*\* ❔/s);
    await scene.skip();
    expect(await press(card, [ada, 'Lie'], [bob, 'Truth'])).toMatch(
      /under.11\n.*no lie: \*\*1–10.*under.10\n.*no lie: \*\*1–9\*\*\n.*lie: 11–20/s,
    );
    expect(await press(card, [ada, 5], [bob, 4])).toMatch(
      /ada wins the duel.*hid 14\. Guesses and answers:\nunder.11 · 🎯.5\n.*Lied about 10, in round 1.*1662\*\* \(\+162\).*hid 5\. Guesses and answers:\nunder.10 · ❌.4\n.*no lie.*1338\*\* \(−162\)/s,
    );
    await scene.skip('1m');
    expect(scene.said()).toEqual([textOf(card), expect.stringContaining('has accepted')]);
    expect(await ada.says('/guess stats')).toContain('Rating **1662** · 1 rated duel');
    await scene.skip('1d');
    expect(await records(scene.url, 'duel')).toEqual([]);
    await scene.skip('13d');
    expect(await records(scene.url, 'bar')).toEqual([]);
  });

  test.skipIf(lacks(database))(
    "the board takes five rated duels, and only a pair's first of a week",
    async () => {
      const { scene, ada, bob, eve } = await arena({ database });
      scene.tolerated = [50013];
      await scene.admin().says('/guess-admin season start');
      const results = [];
      for (const loser of [bob, bob, bob, bob, eve]) results.push(await beats(ada, loser));
      expect(results.map((text) => text.match(/\+50 points|unrated/)?.[0])).toEqual([
        '+50 points',
        'unrated',
        'unrated',
        'unrated',
        '+50 points',
      ]);
      expect(results[0].match(/\+50 points/g)).toHaveLength(2);
      expect(results[4]).toMatch(/ada\*\* hid[^+]*\(\+\d+\)\n\n.*eve\*\* hid.*\+50 points/s);
      expect(await ada.says('/guess leaderboard by:rating')).toContain('Nobody is here yet');
      await forgets(bob);
      expect(await beats(ada, bob)).toContain('unrated');
      await scene.skip('7d');
      expect(await beats(ada, bob)).toContain('+50 points');
      expect(await ada.says('/guess stats')).toMatch(/Played \*\*7\*\* · won \*\*7.*1 more person/s);
      await beats(ada, scene.member('zoe'));
      const { rating } = (await records(scene.url, 'player')).find(({ user }) => user === ada.id);
      const proven = rating.value - Math.round((2 * rating.deviation) / 1000);
      expect(await eve.says('/guess leaderboard by:rating')).toContain(
        `\n🥇 ada · rating ${proven}\n\nYou are not on`,
      );
    },
  );
});

test("a pair's three count draws and either challenger, and last a week from the first", async () => {
  const { scene, ada, bob } = await arena();
  expect(await press(await begun(ada, bob), [ada, 5], [bob, 14])).toMatch(/draw.*Rating \*\*1500/s);
  await scene.skip('3d');
  await beats(bob, ada);
  await beats(ada, bob);
  await scene.skip('3d23h59m');
  expect(await beats(bob, ada)).toContain('unrated');
  await scene.skip('1m');
  expect(await beats(bob, ada)).not.toContain('unrated');
});

test("the season pays both for the day's first duel that is played out, beside a full day of solo games", async () => {
  const { scene, ada, bob } = await arena();
  scene.tolerated = [50013];
  await scene.admin().says('/guess-admin season start');
  await press(await begun(ada, bob), [ada, 11], [bob, 10]);
  expect(await bob.says('/guess exit')).toMatch(/bob resigned.*Rating/s);
  expect(await ada.says('/guess leaderboard period:season')).toContain('Nobody is here yet');
  deal(scene, 8);
  for (let game = 0; game < 3; game++) await wins(ada);
  deal(scene, 14, 5);
  await press(await begun(ada, bob), [ada, 5], [bob, 14]);
  await beats(ada, bob);
  expect(await ada.says('/guess leaderboard period:season')).toMatch(
    /ada\*\* · 200 points\n.*bob · 50 points/,
  );
});

test('two duels with the same guesses and hints, one with a lie, look the same until the end', async () => {
  async function publicPayloads(secret, reply) {
    const { scene, ada, bob } = await arena();
    deal(scene, secret, 5);
    const card = await begun(ada, bob);
    await press(card, [ada, 11], [bob, 10], [ada, reply], [bob, 'Truth']);
    await press(card, [ada, 2], [bob, 20], [bob, 'Truth']);
    // Refused where the lie is spent, which nobody else may see.
    await ada.presses(reply === 'Lie' ? 'Lie' : 'My number', card);
    await ada.presses('Truth', card);
    await scene.skip('5s');
    const shown = scene.requests.filter(
      ({ path, body }) => /callback|messages/.test(path) && !body.data?.flags,
    );
    // Taps this quick may have a card drawn twice, by the reply and by a job.
    const drawn = new Set(shown.map(({ body }) => JSON.stringify(body.data ?? body)));
    return [...drawn].join('\n').replace(/\d{17,}/g, 'id');
  }
  const honest = await publicPayloads(3, 'Truth');
  expect(honest).toContain('round 3 of 10');
  expect(await publicPayloads(14, 'Lie')).toBe(honest);
});

test('an open challenge, the menu and Rematch each begin one', async () => {
  const { scene, ada, bob, eve } = await arena();
  await ada.says('/guess duel');
  const card = ada.last;
  await eve.presses('Accept', card);
  await press(card, [ada, 5], [eve, 14]);
  expect(textOf(card)).toContain('**draw**');
  await eve.presses('Rematch', card);
  const second = eve.last;
  await ada.presses('Rematch', card);
  await scene.skip();
  expect(textOf(second)).toContain('Waiting for **eve** and **ada**.');
  expect(await bob.opensMenu('Duel', 'guess-bot')).toMatch(/Waiting for \*\*bob\*\*\..*unrated/s);
});

test('one person alone can play the bot to the end', async () => {
  const { scene, ada } = await arena();
  await ada.says('/guess duel guess-bot');
  const card = ada.last;
  for (let guess = 1; !labelsOf(card).includes('Rematch'); guess++) {
    await ada.presses(`${guess}`, card);
    if (enabledOn(card).includes('Truth')) await ada.presses('Truth', card);
  }
  expect(textOf(card)).toMatch(/wins the duel.*unrated/s);
  expect(await records(scene.url, 'player')).toMatchObject([
    { name: 'ada', duels: { played: 1 }, rating: { duels: 0 } },
  ]);
  expect(await ada.presses('Rematch', card)).toContain('round 1 of 10');
});

test.each([
  ['a decline', ({ bob, card }) => bob.presses('Decline', card), 'has declined'],
  ['a lapse', ({ scene }) => scene.skip('10m'), 'has lapsed'],
  [
    'taking it back',
    ({ ada, scene }) => ada.says('/guess exit').then(() => scene.skip()),
    'taken the challenge back',
  ],
])('after %s, the challenger cannot mention them for an hour', async (_how, end, words) => {
  const parts = await arena();
  const { scene, ada } = parts;
  await ada.says('/guess duel bob');
  const card = ada.last;
  await end({ ...parts, card });
  expect(textOf(card)).toContain(words);
  await ada.says('/guess duel eve');
  expect(ada.last.pinged).toHaveLength(1);
  await scene.skip('59m');
  expect(await ada.says('/guess duel bob')).toContain('challenges **bob**');
  expect(ada.last.pinged).toEqual([]);
  await ada.says('/guess exit');
  await scene.skip('1m');
  await ada.says('/guess duel bob');
  expect(ada.last.pinged).toHaveLength(1);
});

describe('the clock', () => {
  test('a move that is two minutes late loses, and if neither moves it is called off', async () => {
    const { scene, ada, bob } = await arena();
    const idle = await begun(ada, bob);
    await scene.skip('2m');
    expect(textOf(idle)).toMatch(/Time ran out.*called off/);
    const card = await inSecondRound(ada, bob);
    await bob.presses('3', card);
    await scene.skip('119s');
    expect(textOf(card)).toContain('Waiting for **ada**');
    await scene.skip('1s');
    expect(textOf(card)).toMatch(/bob wins the duel.*ada ran out of time/s);
  });

  test('starts again after downtime', async () => {
    const { scene, ada, bob } = await arena();
    const card = await inSecondRound(ada, bob);
    await bob.presses('3', card);
    await scene.stop();
    scene.jump('50m');
    await scene.start();
    await scene.skip('119s');
    expect(textOf(card)).toContain(`due <t:${scene.now() / 1000 + 1}:R>`);
    await scene.skip('1s');
    expect(textOf(card)).toContain('bob wins the duel');
  });
});

test('Resign asks first once a guess has been made, and loses only once both have guessed', async () => {
  const { scene, ada, bob } = await arena();
  expect(await press(await begun(ada, bob), [ada, 'Resign'])).toMatch(/called the duel off.*unrated/s);
  expect(await press(await begun(ada, bob), [bob, 3], [ada, 'Resign'])).toContain('Resign?');
  expect(await ada.presses('Resign')).toMatch(/called the duel off.*unrated/s);
  const card = await inSecondRound(ada, bob);
  expect(buttonsOn(card).at(-1)).toMatchObject({ label: 'Resign', style: ButtonStyle.Secondary });
  expect(await press(card, [ada, 'Resign'], [ada, 'Resign'])).toContain('Resign?');
  expect(ada.sawPrivately()).toBe(true);
  await ada.presses('Keep playing');
  await scene.skip('5s');
  expect(textOf(card)).toContain('round 2 of 10');
  await ada.presses('Resign', card);
  await ada.presses('Resign');
  await scene.skip('5s');
  expect(textOf(card)).toMatch(/bob wins the duel.*ada resigned.*1338/s);
});

test('a challenge accepted late mentions its challenger, and costs them nothing if they never come', async () => {
  const { scene, ada, bob } = await arena();
  await ada.says('/guess duel');
  const card = ada.last;
  await scene.skip('9m');
  await press(card, [bob, 'Accept'], [bob, 3]);
  await expect.poll(() => scene.latest('has accepted')?.pinged).toEqual([expect.stringContaining(ada.id)]);
  await scene.skip('2m');
  expect(textOf(card)).toMatch(/called off.*unrated/s);
  expect(await records(scene.url, 'player')).toEqual([]);
});

test('a player is told their number in private with their first tap, and each answer that they give', async () => {
  const { scene, ada, bob } = await arena();
  const card = await inSecondRound(ada, bob);
  await press(card, [ada, 2], [bob, 2]);
  await scene.skip();
  expect([privateMessagesTo(scene, ada), privateMessagesTo(scene, bob)]).toEqual([
    [expect.stringContaining('your number is 14'), expect.stringMatching(/You said \*\*over.10/)],
    [expect.stringContaining('your number is 5'), expect.stringMatching(/You said \*\*under.11/)],
  ]);
});

test('the pad stays while answers are due, and what is not due is disabled', async () => {
  const { ada, bob } = await arena();
  const card = await begun(ada, bob);
  const labels = labelsOf(card);
  expect(labels.filter((label) => !enabledOn(card).includes(label))).toEqual(['Truth', 'Lie']);
  await press(card, [ada, 11], [bob, 10]);
  expect([labelsOf(card), enabledOn(card)]).toEqual([labels, ['Truth', 'Lie', 'My number', 'Resign']]);
});

test('a duel is played beside the solo game', async () => {
  const { scene, ada, bob } = await arena();
  await ada.says('/guess duel bob');
  const card = ada.last;
  await ada.says('/guess start');
  expect(await ada.guesses(20)).toContain('4 lives left');
  await bob.presses('Accept', card);
  expect(await ada.in(scene.channel('other')).guesses(19)).toContain('3 lives left');
  expect(await ada.guesses(18)).toContain('Waiting for **bob**.');
});

test('bad input gets a private word, and changes nothing', async () => {
  const { scene, ada, bob, eve } = await arena();
  const [cy, dee] = [scene.member('cy'), scene.member('dee')];
  scene.discord.addMember(scene.guild, { id: scene.discord.state.newId(), name: 'robot', bot: true });
  scene.member('troll');
  await scene.admin().says('/guess-admin block troll');
  const card = await begun(ada, bob);
  const firstRound = asItIsNow(card);
  await press(card, [ada, 11], [bob, 10], [ada, 'Lie'], [bob, 'Truth']);
  const secondRound = asItIsNow(card);
  await press(card, [ada, 2], [bob, 2], [bob, 'Truth']);
  await cy.says('/guess duel dee');
  const challenge = cy.last;
  await dee.says('/guess duel guess-bot');
  await scene.skip('5s');
  const before = await dump(scene.url);
  for (const [who, act, cause] of [
    [eve, () => eve.says('/guess duel eve'), 'cannot duel yourself'],
    [eve, () => eve.says('/guess duel robot'), 'Other bots'],
    [eve, () => eve.says('/guess duel troll'), 'cannot play in this server'],
    [eve, () => eve.says('/guess duel ada'), 'They have a duel'],
    [eve, () => eve.presses('My number', card), "someone else's"],
    [eve, () => eve.presses('Truth', card), "someone else's"],
    [eve, () => eve.presses('Accept', challenge), "someone else's"],
    [eve, () => eve.presses('Decline', challenge), "someone else's"],
    [cy, () => cy.presses('Accept', challenge), 'your own challenge'],
    [cy, () => cy.says('/guess duel eve'), 'one at a time'],
    [dee, () => dee.presses('Accept', challenge), 'one at a time'],
    [ada, () => ada.presses('Lie', card), 'told your one lie'],
    [ada, () => ada.presses('7', firstRound), 'earlier round'],
    [ada, () => ada.presses('7', secondRound), 'First answer'],
    [bob, () => bob.presses('Lie', card), 'made your move'],
  ]) {
    expect(await act()).toContain(cause);
    expect(who.sawPrivately()).toBe(true);
  }
  expect(await dee.in(scene.dm()).says('/guess duel')).toContain('only in a server');
  expect(await dump(scene.url)).toBe(before);
});

test('of presses at the same moment, one counts', async () => {
  const { scene, ada, bob, eve } = await arena();
  await ada.says('/guess duel');
  const card = ada.last;
  const accepted = await Promise.all([bob, eve].map((one) => one.presses('Accept', card)));
  expect(accepted[1]).toContain('no longer open');
  const guessed = await Promise.all(['3', '4'].map((number) => ada.presses(number, card)));
  expect(guessed[1]).toContain('made your move');
  await scene.skip();
  expect(textOf(card)).toContain('Waiting for **bob**.');
});

test('a reply that arrives after a later one does not leave the card behind', async () => {
  const { scene, ada, bob } = await arena();
  const card = await begun(ada, bob);
  let overtaken = null;
  scene.interfere = (_request, proceed) => {
    scene.interfere = null;
    overtaken = bob.presses('10', card);
    return overtaken.then(proceed);
  };
  await ada.presses('11', card);
  await scene.skip();
  expect(await overtaken).toContain('Both missed');
  expect(enabledOn(card)).toEqual(['Truth', 'Lie', 'My number', 'Resign']);
});

test('a deleted card is posted again', async () => {
  const { scene, ada, bob } = await arena();
  scene.tolerated = [10008];
  scene.discord.deleteMessage(await begun(ada, bob));
  await ada.guesses(3);
  await scene.skip();
  expect(withText(scene.said(), 'Duel')).toEqual([expect.stringContaining('Waiting for **bob**.')]);
});

test.each([
  ['blocked', ({ scene }) => scene.admin().says('/guess-admin block bob')],
  ['forgotten', ({ bob }) => forgets(bob)],
])('someone who is %s resigns', async (how, remove) => {
  const parts = await arena();
  const { scene, ada, bob } = parts;
  const card = await inSecondRound(ada, bob);
  await remove(parts);
  await scene.skip('5s');
  expect(textOf(card)).toContain('ada wins the duel');
  if (how !== 'forgotten') return;
  expect(await dump(scene.url)).not.toContain('bob');
  await scene.skip('14d');
  expect(await dump(scene.url)).not.toContain(bob.id);
});
