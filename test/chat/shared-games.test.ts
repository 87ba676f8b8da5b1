import { describe, expect, test } from 'vitest';
import { buttonsOn } from '../../src/sandbox/loopback/people.ts';
import { dump, records } from '../support/databases.ts';
import { asItIsNow, deal } from '../support/duel.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { revealOn, sealOn } from '../support/proof.ts';
import { forgets, server, withText } from '../support/server.ts';

async function playing(command, settings) {
  const scene = await server(settings);
  scene.discord.state.channelLimit = null;
  const [boss, ada, bob] = [scene.admin(), scene.member('ada'), scene.member('bob')];
  await boss.says(command);
  if (labelsOf(boss.last).includes('Begin') && !command.includes('knockout')) await boss.presses('Begin');
  await scene.skip();
  return { scene, boss, ada, bob };
}

/** Each opens a game, and gives the card on which ada plays it. */
const GAMES = {
  async race(options = '', settings = {}) {
    const parts = await playing(`/tournament start ${options}`, settings);
    return { ...parts, card: parts.scene.latest('round 1 of') };
  },
  async golf(options = '', settings = {}) {
    const parts = await playing(`/tournament start format:golf ${options}`, settings);
    await parts.ada.says('/tournament join');
    return { ...parts, card: parts.ada.last };
  },
  async channel(options = '', settings = {}) {
    const parts = await playing(`/guess-admin channel open ${options}`, settings);
    return { ...parts, card: parts.scene.latest('Secret number #1') };
  },
};

const shapeOf = (card) => ({
  lines: textOf(card).split('\n').length,
  rows: card.components.map(({ components }) => components.length),
});

const openNumbersOn = (card) =>
  buttonsOn(card)
    .filter(({ label, disabled }) => !disabled && /^\d+$/.test(label))
    .map(({ label }) => Number(label));

describe('the pad and the lines above it hold still', () => {
  test.for(
    Object.keys(GAMES).flatMap((game) => [
      [game, 20, 20, [5, 5, 5, 5]],
      [game, 1000, 1, [3, 3, 3]],
      [game, 1000, 667, [3, 3, 3]],
    ]),
  )('in a %s up to %i, whose number is %i', async ([game, max, secret, pad]) => {
    const { scene, ada, card } = await GAMES[game](`max:${max}`, { secret });
    const first = shapeOf(card);
    expect(first.rows.slice(0, -1)).toEqual(pad);
    let [low, high] = [1, max];
    for (;;) {
      const offered = openNumbersOn(card);
      expect(offered.filter((number) => number < low || number > high)).toEqual([]);
      const middle = Math.floor((low + high) / 2);
      const reply = await ada.presses(`${middle}`, card);
      if (middle === secret) return expect(reply).toContain('is correct');
      [low, high] = middle < secret ? [middle + 1, high] : [low, middle - 1];
      await scene.skip('3s');
      expect(textOf(card)).toContain(low === high ? `**${low}**` : `**${low} to ${high}**`);
      expect(shapeOf(card)).toEqual(first);
    }
  });

  test('from one round of golf to the next, whether it was won or lost', async () => {
    const { ada, card } = await GAMES.golf('max:20 lives:2');
    const first = shapeOf(card);
    for (const [label, round] of [
      ['8', 2],
      ['1', 2],
      ['2', 3],
    ]) {
      expect(await ada.presses(label, card)).toContain(`round ${round} of 5`);
      expect(shapeOf(card)).toEqual(first);
    }
  });

  test("on a race's card, as players arrive and run out of lives", async () => {
    const { scene, ada, bob, card } = await GAMES.race('lives:1');
    const first = shapeOf(card);
    await ada.presses('500', card);
    await bob.guesses(2);
    await scene.skip('3s');
    expect(textOf(card)).toContain('Everyone is out of lives');
    expect(shapeOf(card)).toEqual(first);
  });

  test("on a knockout's match, through guesses and answers", async () => {
    const { scene, boss, ada, bob } = await playing('/tournament start format:knockout');
    deal(scene, 14, 5);
    for (const player of [ada, bob]) await player.presses('Join', boss.last);
    await boss.presses('Begin');
    await scene.skip();
    const card = scene.latest('Final · round 1');
    const first = shapeOf(card);
    for (const [player, label] of [
      [ada, '10'],
      [bob, '10'],
      [ada, 'Truth'],
      [bob, 'Lie'],
      [bob, '12'],
    ]) {
      await player.presses(label, card);
      expect(shapeOf(card)).toEqual(first);
    }
  });
});

describe('a tap on an outdated card is free, and brings the player up to date', () => {
  test('in a race, for a newcomer too', async () => {
    const { scene, ada, bob, card } = await GAMES.race();
    const outdated = asItIsNow(card);
    await ada.presses('500', card);
    for (const [player, lives] of [
      [ada, 9],
      [bob, 10],
    ]) {
      const reply = await player.presses('700', outdated);
      expect(reply).toContain(`${lives} lives left`);
      expect([player.sawPrivately(), openNumbersOn(player.last).at(-1)]).toEqual([true, 450]);
    }
    await expect
      .poll(() => withText([...scene.discord.state.messages.values()].map(textOf), 'cost you nothing'))
      .toHaveLength(2);
    expect(await bob.presses('250')).toContain('9 lives left');
  });

  test('in golf', async () => {
    const { ada, card } = await GAMES.golf();
    await ada.guesses(50);
    expect(await ada.presses('70', card)).toMatch(/6 lives left.*1 to 49/s);
    expect(ada.last).toBe(card);
    expect(await ada.guesses(8)).toContain('in 2 guesses');
  });

  test('in a game channel, cooldown and all', async () => {
    const { ada, bob, card } = await GAMES.channel('cooldown:10');
    const outdated = asItIsNow(card);
    await bob.guesses(500);
    expect(await ada.presses('700', outdated)).toMatch(/700 is too high.*1 to 499/s);
    expect(await ada.guesses(8)).toContain('on guess 2');
  });

  test.for(['race', 'golf'])('in a %s whose round has moved on', async (game) => {
    const { scene, ada, card } = await GAMES[game]('max:20 lives:5');
    const outdated = asItIsNow(card);
    await ada.guesses(8);
    await scene.skip('5s');
    expect(await ada.presses('3', outdated)).toMatch(/cost (you )?nothing/);
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.guesses(3)).toMatch(/4 lives left.*round 2 of/s);
  });
});

describe('Proof', () => {
  test.for(['race', 'channel'])(
    'in a %s gives the fingerprint in private, and the number and salt once it is out',
    async (game) => {
      const { scene, ada, bob, card } = await GAMES[game]();
      const seal = await sealOn(bob, card);
      expect(bob.sawPrivately()).toBe(true);
      expect(textOf(bob.last)).not.toContain('salt');
      await ada.guesses(8);
      await scene.skip('5s', '3s');
      expect(textOf(card)).toMatch(/(number was 8|It was \*\*8)/);
      expect(openNumbersOn(card)).toEqual([]);
      expect(await revealOn(bob, card)).toEqual({ secret: 8, seal });
      expect(scene.said().join()).not.toMatch(/[0-9a-f]{32}/);
    },
  );

  test('needs no record', async () => {
    const { scene, boss, ada, bob, card } = await GAMES.channel();
    const live = asItIsNow(card);
    await ada.guesses(8);
    await boss.says('/guess-admin channel close');
    await scene.skip('3s');
    await boss.says('/guess-admin channel open');
    await scene.skip('3s');
    const { seal } = await revealOn(bob, card);
    const salt = textOf(bob.last).match(/salt (\w{32})/)[1];
    expect(await dump(scene.url)).not.toMatch(new RegExp(`${seal}|${salt}`));
    expect(await sealOn(bob, live)).toBe(seal);
  });

  test('holds the longest number twice over, and hashes it as it is written', async () => {
    const secret = -1_000_000_000;
    const { ada, bob, card } = await GAMES.channel(`min:${secret} max:0`, { secret });
    const seal = await sealOn(bob, card);
    await ada.guesses(secret);
    expect(await revealOn(bob, ada.last)).toEqual({ secret, seal });
    expect(await sealOn(bob, ada.last)).not.toBe(seal);
  });

  test("stays on a giveaway's card, which shows the answer at the end", async () => {
    const { scene, boss, ada } = await playing('/tournament start format:closest', { secret: 4321 });
    const card = boss.last;
    const seal = await sealOn(ada, card);
    await ada.guesses(5);
    await scene.skip('1h', '3s');
    expect(textOf(card)).toContain('the number was 4321');
    expect(await revealOn(ada, card)).toEqual({ secret: 4321, seal });
  });
});

describe("a race's card", () => {
  test('says whose guess and lives it reports, and shows the score', async () => {
    const { scene, ada, bob, card } = await GAMES.race('rounds:4');
    await ada.presses('500', card);
    await ada.presses('250', card);
    expect(card.content).toMatch(/250 is too high.*\nada · .*8 lives left/);
    await bob.presses('125', card);
    expect(card.content).toMatch(/125 is too high.*\nbob · .*9 lives left/);
    for (const winner of [ada, bob, bob]) await winner.guesses(8).then(() => scene.skip('5s'));
    expect(textOf(scene.latest('round 4 of 4'))).toContain('🏆 bob **2** · ada **1**');
  });

  test('puts a tie in the order of the standings, with shared points too', async () => {
    const { scene, ada, bob } = await GAMES.race('max:1024 scoring:shared');
    await ada.guesses(10, 7);
    await bob.guesses(8);
    await scene.skip('5s');
    expect(textOf(scene.latest('round 2 of 3'))).toContain('🏆 ada **45** · bob **10**');
  });

  test.for([
    ['left', ({ ada }) => ada.says('/guess exit')],
    ['been blocked', ({ boss }) => boss.says('/guess-admin block ada')],
    ['been forgotten', ({ ada }) => forgets(ada)],
  ])('no longer names a leader who has %s', async ([_how, remove]) => {
    const parts = await GAMES.race();
    const { scene, ada, bob } = parts;
    for (const winner of [ada, bob]) await winner.guesses(8).then(() => scene.skip('5s'));
    const card = scene.latest('round 3 of 3');
    expect(textOf(card)).toContain('🏆 ada **1** · bob **1**\n');
    await remove(parts);
    await scene.skip('3s', '3s');
    expect(textOf(card)).toContain('🏆 bob **1**\n');
  });
});

test.for(['race', 'knockout'])('the lobby of a %s names who has joined', async (format) => {
  const scene = await server();
  const boss = scene.admin();
  await boss.says(`/tournament start format:${format}`);
  const card = boss.last;
  const players = Array.from({ length: 10 }, (_, index) => scene.member(`p${index}`));
  for (const player of players.slice(0, 3)) await player.presses('Join', card);
  await players[1].says('/guess exit');
  await scene.skip('3s');
  expect(textOf(card)).toContain('2 entrants: p0, p2\n');
  for (const player of players.slice(3)) await player.presses('Join', card);
  await scene.skip('3s');
  expect(textOf(card)).toContain('9 entrants: p0, p2, p3, p4, p5, p6, p7, p8, …\n');
});

test.for(['race', 'golf'])('in a %s, those who have yet to score share a rank', async (game) => {
  const { scene, ada, bob } = await GAMES[game]();
  const others = Array.from({ length: 12 }, (_, index) => scene.member(`p${index}`));
  for (const player of [ada, bob, ...others]) await player.says('/tournament join');
  const ranksIn = (standings) => standings.match(/^(🥇|🥈|🥉|`#\d+`)/gmu);
  expect(ranksIn(await ada.says('/tournament standings'))).toEqual(Array(10).fill('`#1`'));
  await bob.guesses(8);
  const standings = await others[11].says('/tournament standings');
  expect(ranksIn(standings)).toEqual(['🥇', ...Array(9).fill('`#2`')]);
  expect(standings).toContain('Your place: **#2**');
  expect(ranksIn(await others[11].presses('Next'))).toEqual(Array(4).fill('`#2`'));
});

describe("a game channel's card under chat", () => {
  async function chatty(settings = { typedGuesses: true }) {
    const parts = await GAMES.channel('', settings);
    const { scene, ada, bob } = parts;
    async function chat(messages) {
      for (let sent = 0; sent < messages; sent++) bob.chats('hello');
      // Its reply shows that the bot has heard all that came before it.
      await ada.says('/guess status');
      await scene.skip();
    }
    return { ...parts, chat, cards: () => withText(scene.said(), 'Secret number').length };
  }

  test('is posted again after 15 messages, and the one before keeps only its Proof', async () => {
    const { scene, ada, card, chat, cards } = await chatty();
    const seal = await sealOn(ada, card);
    await ada.presses('500', card);
    await scene.skip('1m');
    await chat(14);
    expect(cards()).toBe(1);
    await chat(1);
    await expect.poll(cards).toBe(2);
    await scene.skip('3s');
    const again = scene.latest('Secret number #1');
    expect([again.content, again.pinged, labelsOf(card)]).toEqual(['', [], ['Proof']]);
    expect([await sealOn(ada, card), await sealOn(ada, again)]).toEqual([seal, seal]);
    expect(await ada.presses('250', again)).toContain('1 to 249');
  });

  test('is posted again at most twice a minute', async () => {
    const { scene, chat, cards } = await chatty();
    const counts = [];
    for (let step = 0; step < 7; step++) {
      await scene.skip('10s');
      await chat(20);
      counts.push(cards());
    }
    expect(counts).toEqual([1, 1, 2, 2, 2, 3, 3]);
  });

  test('counts only the messages under the newest card', async () => {
    const { scene, ada, chat, cards } = await chatty();
    await chat(10);
    await ada.guesses(8);
    await scene.skip('1m');
    await chat(10);
    expect(cards()).toBe(2);
    await chat(5);
    await expect.poll(cards).toBe(3);
    expect(withText(scene.said(), 'is correct')).toHaveLength(1);
  });

  test('stays where the bot cannot see chat', async () => {
    const { scene, chat, cards } = await chatty({});
    await scene.skip('1m');
    await chat(20);
    expect(cards()).toBe(1);
  });
});

describe.each([
  ['a game channel', '/guess-admin channel open', /Still open: \*\*1 to 9\*\*\n-# ada$/],
  ['a race', '/tournament start', /10 is too high.*Race/s],
  ['golf', '/tournament start format:golf', /10 is too high.*Golf/s],
  ['a giveaway', '/tournament start format:closest', /\*\*10\*\*, is locked in/],
])('/guess n plays %s', (_name, command, shared) => {
  async function withOwnGame(own = '/guess start') {
    const scene = await server();
    const [boss, ada] = [scene.admin(), scene.member('ada')];
    await ada.says(own);
    const card = ada.last;
    await scene.skip('1s');
    await boss.says(command);
    await scene.skip('30s');
    return { scene, ada, card, elsewhere: ada.in(scene.channel('elsewhere')) };
  }

  test.for(['/guess start', '/guess daily'])('and not a game from before it, by %s', async (own) => {
    const { ada, elsewhere } = await withOwnGame(own);
    expect(await ada.guesses(10)).toMatch(shared);
    expect(await elsewhere.guesses(10)).toMatch(/[24] lives left.*ada's/s);
  });

  test('and not a game that was opened since in another channel', async () => {
    const { ada, elsewhere } = await withOwnGame();
    await elsewhere.says('/guess start');
    expect(await ada.guesses(10)).toMatch(shared);
  });

  test.for([
    ['started one', ({ ada }) => ada.says('/guess daily')],
    ['opened theirs', ({ ada }) => ada.says('/guess start')],
    ['tapped theirs', ({ ada, card }) => ada.presses('1', card)],
  ])('unless the player has since %s there', async ([_how, open]) => {
    const parts = await withOwnGame();
    await open(parts);
    expect(await parts.ada.guesses(10, 9)).toMatch(/(9 is too high|not 9).*ada's/s);
    expect(await records(parts.scene.url, 'entrant')).toEqual([]);
  });
});
