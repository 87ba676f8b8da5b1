import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { HtmlError } from '../../src/sandbox/loopback/model.ts';
import { buttonsOn } from '../../src/sandbox/loopback/people.ts';
import { begun } from '../support/duel.ts';
import { textOf } from '../support/guild.ts';
import { forgets, server, wins } from '../support/server.ts';

/**
 * For each feature: how to open it, a change that its live card must show, and the buttons that mark that card.
 * `replace` has a new card take the live one's place, and `move` sends it to another channel.
 */
const FEATURES = {
  channel: {
    live: /^hunt-tap:/,
    open: ({ boss }) => boss.says('/guess-admin channel open'),
    change: ({ ada }, guess = 500) => ada.guesses(guess).then(() => `1 to ${guess - 1}`),
    replace: ({ ada }) => ada.guesses(8),
  },
  giveaway: {
    live: /^(join|enter):/,
    open: ({ boss }) => boss.says('/tournament start format:closest duration:2d'),
    change: ({ ada }) => ada.guesses(500).then(() => '1 entrant'),
    replace: ({ boss }) =>
      boss.says('/tournament end').then(() => boss.says('/tournament start format:closest')),
  },
  race: {
    live: /^tap:/,
    async open({ boss }) {
      await boss.says('/tournament start rounds:5 duration:1h');
      await boss.presses('Begin');
    },
    change: ({ ada }, guess = 500) => ada.guesses(guess).then(() => `1 to ${guess - 1}`),
    replace: ({ ada, scene }) => ada.guesses(8).then(() => scene.skip('5s')),
  },
  duel: {
    live: /^duel-guess:/,
    open: ({ ada, bob }) => ada.says('/guess duel bob').then(() => bob.says('/guess duel ada')),
    change: ({ ada }) => ada.guesses(3).then(() => 'Waiting for **bob**.'),
  },
  season: {
    live: /^board::points:season/,
    open: ({ boss }) => boss.says('/guess-admin season start'),
    change: ({ ada, scene }) => wins(ada.in(scene.channel('elsewhere'))).then(() => 'ada'),
    move: ({ boss }, channel) => boss.in(channel).says('/guess-admin season start'),
  },
};

const isPost = ({ method, path }) => method === 'POST' && path.endsWith('/messages');

describe.each(Object.keys(FEATURES))('the live card of a %s', (name) => {
  const feature = FEATURES[name];

  async function staged({ isOpen = true, thread = false } = {}) {
    const scene = await server();
    scene.discord.state.channelLimit = null;
    const where = thread ? scene.channel('thread', scene.general) : scene.general;
    const [boss, ada, bob] = [scene.admin(), scene.member('ada'), scene.member('bob')].map((one) =>
      one.in(where),
    );
    const live = () =>
      [...scene.discord.state.messages.values()].filter(
        (message) =>
          !message.viewer && buttonsOn(message).some(({ custom_id }) => feature.live.test(custom_id)),
      );
    const parts = { scene, where, boss, ada, bob, live, settle: () => scene.skip('1m', '5s') };
    if (isOpen) await feature.open(parts).then(() => scene.skip('5s'));
    return parts;
  }

  test('is edited once for a change, and not at all for none', async () => {
    const parts = await staged();
    const edits = () =>
      parts.scene.requests.filter(({ method, path }) => method === 'PATCH' && path.endsWith(card.id));
    const [card] = parts.live();
    const before = edits().length;
    const shown = await feature.change(parts);
    await parts.settle();
    expect([textOf(card), edits().length - before]).toEqual([expect.stringContaining(shown), 1]);
  });

  test('is posted again, with no mention, once it is deleted', async () => {
    const parts = await staged();
    parts.scene.tolerated = [10008];
    parts.scene.discord.deleteMessage(parts.live()[0]);
    const shown = await feature.change(parts);
    await parts.settle();
    expect(parts.live().map((card) => [textOf(card), card.pinged])).toEqual([
      [expect.stringContaining(shown), []],
    ]);
  });

  test('is posted again when its thread has been archived, and the one before is retired', async () => {
    const parts = await staged({ thread: true });
    parts.scene.tolerated = [50083];
    const [old] = parts.live();
    parts.scene.interfere = (request, proceed) => {
      if (request.method === 'PATCH') {
        parts.where.archived = true;
        parts.scene.interfere = null;
      }
      return proceed();
    };
    const shown = await feature.change(parts);
    await parts.scene.skip('1m');
    await parts.scene.skip(name === 'season' ? '1m' : '5s');
    expect(parts.live().map((card) => [card === old, textOf(card)])).toEqual([
      [false, expect.stringContaining(shown)],
    ]);
  });

  test('whose edit was refused catches up with the next change', async () => {
    const parts = await staged();
    const { scene, ada, bob } = parts;
    scene.tolerated = [50001];
    scene.general.deniedToBot = PermissionFlagsBits.ViewChannel;
    await feature.change(parts);
    await scene.skip('1m');
    scene.general.deniedToBot = 0n;
    await scene.skip('20s');
    const shown = await (name === 'duel'
      ? bob.guesses(4).then(() => 'Both missed')
      : feature.change({ ...parts, ada: bob, bob: ada }, 400));
    await parts.settle();
    const current = name === 'duel' ? [scene.latest('round 1')] : parts.live();
    expect(current.map(textOf)).toEqual([expect.stringContaining(shown.replace('1 entrant', '2 entrants'))]);
  });

  test.for(['20s', '10m'])(
    'is posted once, though the bot never learns of it and is down for %s',
    async (downFor) => {
      const parts = await staged({ isOpen: false });
      const { scene } = parts;
      scene.expectsErrors = true;
      scene.interfere = async (request, proceed) => {
        const answer = proceed();
        if (isPost(request) || request.query.includes('with_response')) throw new HtmlError(504, 30);
        return answer;
      };
      await feature.open(parts);
      await scene.skip();
      await scene.stop();
      scene.interfere = null;
      scene.jump(downFor);
      await scene.start();
      await scene.skip('1s', '5s');
      expect(parts.live()).toHaveLength(1);
      const shown = await feature.change(parts);
      await parts.settle();
      expect(parts.live().map(textOf)).toEqual([expect.stringContaining(shown)]);
    },
  );

  if (feature.replace)
    test('leaves no buttons behind when it is replaced twice in a moment', async () => {
      const parts = await staged();
      const [first] = parts.live();
      await feature.replace(parts);
      await parts.scene.skip();
      await feature.replace(parts);
      await parts.settle();
      expect(parts.live().map((card) => card === first)).toEqual([false]);
    });

  if (feature.move)
    test('leaves none behind when it is moved twice, and what was still due follows it', async () => {
      const parts = await staged();
      const { scene, boss } = parts;
      const [second, third] = [scene.channel('second'), scene.channel('third')];
      scene.expectsErrors = true;
      await feature.change(parts);
      await feature.move(parts, second);
      await scene.skip();
      scene.interfere = (request, proceed) =>
        isPost(request) ? Promise.reject(new HtmlError(502)) : proceed();
      await boss.says('/guess-admin season end');
      await scene.skip();
      await feature.move(parts, third);
      scene.interfere = null;
      await scene.skip('1m', '1m');
      expect(parts.live().map(({ channel }) => channel)).toEqual([third]);
      expect(scene.latest('of season 1', third)).toBeDefined();
    });
});

describe('a card shows the present', () => {
  test("a race's headline follows a typed guess after a tapped one", async () => {
    const scene = await server();
    const [boss, ada] = [scene.admin(), scene.member('ada')];
    await boss.says('/tournament start');
    await boss.presses('Begin');
    await scene.skip();
    const card = scene.latest('round 1 of 3');
    await boss.presses('500', card);
    await ada.guesses(2);
    await scene.skip('3s');
    expect(card.content).toMatch(/2 is too low.*ada/s);
  });

  test("golf's card names the round whose buttons it has, and its standings keep the penalty apart", async () => {
    const scene = await server();
    const ada = scene.member('ada');
    await scene.admin().says('/tournament start format:golf');
    expect(await ada.guesses(50, 8)).toMatch(/8 is correct.*round 2 of 5/s);
    expect(await ada.says('/tournament standings')).toContain('2 guesses (1 of 5 played, +36 for the rest)');
  });

  test("a knockout's card says that it has begun, names those whom the picture cannot, and its matches keep their mentions", async () => {
    const scene = await server();
    const [boss, ...players] = [scene.admin(), scene.member('さくら'), scene.member('민준')];
    await boss.says('/tournament start format:knockout');
    const card = boss.last;
    for (const player of players) await player.presses('Join', card);
    await boss.presses('Begin', card);
    await scene.skip('3s');
    expect(textOf(card)).toMatch(/under way.*`1` さくら · `2` 민준/s);
    const match = scene.latest('Final');
    await players[0].guesses(3);
    await scene.skip('1s');
    expect(match.mentioned).toEqual([players[1].id]);
  });

  test.for(['/guess leaderboard', '/guess help', '/guess status'])(
    'the boards have a new name after %s',
    async (command) => {
      const scene = await server();
      const ada = scene.member('ada');
      await wins(ada);
      ada.person.name = 'lovelace';
      await ada.says(command);
      expect(await scene.member('bob').says('/guess leaderboard')).toContain('lovelace');
    },
  );
});

test('a member who hosts, and asks to be forgotten, cannot host a second tournament at once', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await ada.says('/tournament start format:closest');
  await forgets(ada);
  expect(await ada.in(scene.channel('other')).says('/tournament start')).toContain('already hosting');
});

test("a duel's card in a channel that the bot cannot see is shown by each reply, and only the newest stays live", async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  scene.tolerated = [50001];
  scene.general.deniedToBot = PermissionFlagsBits.ViewChannel;
  await begun(ada, bob);
  await bob.guesses(3);
  await ada.guesses(4);
  expect([ada.sawPrivately(), textOf(ada.last)]).toEqual([false, expect.stringContaining('Both missed')]);
  const card = ada.last;
  await bob.presses('Truth', card);
  expect(bob.last).toBe(card);
  expect(await scene.admin().says('/tournament start format:knockout')).toContain(
    'cannot post in this channel',
  );
});
