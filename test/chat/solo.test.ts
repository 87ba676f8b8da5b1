import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { labelsOf, textOf } from '../support/guild.ts';
import { loses, server, wins } from '../support/server.ts';

describe('by command', () => {
  test('five misses lose the game, reveal the number, and offer no sixth guess', async () => {
    const ada = (await server({ secret: 14 })).member('ada');
    expect(await ada.says('/guess start min:1 max:20 lives:5')).toMatch(/between 1 and 20.*5 lives left/s);
    expect(await ada.guesses(10)).toContain('10 is too low. 4 lives left');
    expect(await ada.guesses(20)).toContain('20 is too high. 3 lives left');
    expect(await ada.guesses(17)).toContain('Still open: **11 to 16**');
    expect(await ada.guesses(16)).toContain('16 is too high. 1 life left');
    expect(await ada.guesses(15)).toMatch(/15 is too high.*the number was 14/);
    expect(labelsOf(ada.last)).toEqual(['Play again', 'Review']);
    expect(await ada.guesses(14)).toContain('no game');
  });

  test('a win on the last life', async () => {
    const ada = (await server({ secret: 8 })).member('ada');
    await ada.says('/guess start');
    const reply = await ada.guesses(10, 5, 6, 7, 8);
    expect(reply).toMatch(/8 is correct.*in 5 guesses.*1 life left/s);
    expect(reply).toMatch(/\+43 points.*your streak: 1.*server streak: 1/s);
    expect(reply).not.toMatch(/too high|too low/);
    expect(ada.sawPrivately()).toBe(false);
  });

  test('a slip or a repeat is refused privately, and costs nothing', async () => {
    const ada = (await server()).member('ada');
    await ada.says('/guess start');
    await ada.guesses(10);
    const card = ada.last;
    expect(await ada.guesses(50)).toMatch(/out of range.*between 1 and 20.*4 lives left/s);
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.guesses(0)).toContain('out of range');
    expect(await ada.guesses(1.5)).toContain('whole number between 1 and 20');
    expect(await ada.types('test', card)).toContain('whole number between 1 and 20');
    expect(await ada.guesses(10)).toMatch(/already tried.*10 is too high/);
    expect(await ada.guesses(8)).toMatch(/in 2 guesses.*4 lives left/);
  });

  test('unlimited lives count the guesses, as practice', async () => {
    const ada = (await server({ secret: 77 })).member('ada');
    expect(await ada.says('/guess start min:1 max:100 lives:0')).toMatch(
      /unlimited.*practice.*at most 14 lives/s,
    );
    const reply = await ada.guesses(...Array.from({ length: 14 }, (_, index) => index + 1), 77);
    expect(reply).toMatch(/in 15 guesses.*no points.*your streak: 0/s);
  });

  test.each([-3, 3])('a range includes its end, %i', async (secret) => {
    const ada = (await server({ secret })).member('ada');
    expect(await ada.says('/guess start min:3 max:-3')).toMatch(/between -3 and 3.*at least 10 numbers/s);
    expect(await ada.guesses(Math.sign(secret) * 4)).toContain('out of range');
    expect(await ada.guesses(secret)).toMatch(/is correct.*in 1 guess\*/s);
  });

  test('exit reveals the number, and is a loss only after a guess', async () => {
    const ada = (await server()).member('ada');
    await wins(ada);
    await ada.says('/guess start');
    expect(await ada.says('/guess exit')).toContain('the number was 8');
    expect(await ada.says('/guess stats')).toMatch(/Played \*\*1\*.*Streak \*\*1\*/s);
    await ada.says('/guess start');
    await ada.guesses(1);
    await ada.says('/guess exit');
    expect(await ada.says('/guess stats')).toMatch(/Played \*\*2\*.*Streak \*\*0\*/s);
    expect(await ada.says('/guess exit')).toContain('no game');
  });

  test('a liar game that is shown again still warns of the lie', async () => {
    const ada = (await server()).member('ada');
    await ada.says('/guess start difficulty:liar');
    expect(await ada.says('/guess start')).toMatch(/already playing.*may be a lie/s);
  });

  test('a win says when the server streak is at its record', async () => {
    const ada = (await server()).member('ada');
    const replies = [];
    for (const play of [wins, wins, wins, loses, wins, wins]) replies.push(await play(ada));
    expect(replies.map((reply) => reply.includes('server streak is at its record'))).toEqual([
      false,
      true,
      true,
      false,
      false,
      false,
    ]);
  });

  test('starting again overwrites nothing', async () => {
    const ada = (await server()).member('ada');
    await ada.says('/guess start');
    await ada.guesses(10);
    expect(await ada.says('/guess start max:500')).toMatch(
      /already playing.*between 1 and 20.*4 lives left/s,
    );
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.presses('8')).toContain('8 is correct');
  });

  test.each([
    ['min:50', 'give `max` too'],
    ['min:5 max:5', 'at least two numbers'],
    ['lives:101', '`lives` must be a whole number from 0 to 100'],
    ['max:2000000000', '`max` must be'],
    ['difficulty:liar lives:3', 'always plays 1 to 100'],
  ])('/guess start %s is refused with its cause', async (options, cause) => {
    const ada = (await server()).member('ada');
    expect(await ada.says(`/guess start ${options}`)).toContain(cause);
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.says('/guess status')).toContain('no game');
  });

  test('a game follows its player round the server, and a DM or another server is a place of its own', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    await ada.says('/guess start');
    expect(await ada.in(scene.channel('thread', scene.general)).guesses(10)).toContain('4 lives left');
    expect(await ada.in(scene.another('Other').general).guesses(10)).toContain('no game');
    const alone = ada.in(scene.dm());
    expect(await wins(alone)).not.toContain('server streak');
    expect(await alone.says('/guess stats')).toContain('63 points');
    expect(await alone.says('/guess leaderboard')).toContain('only in a server');
    expect(await ada.says('/guess status')).toContain('4 lives left');
  });

  test('a private game stays private', async () => {
    const ada = (await server()).member('ada');
    for (const line of ['start private:true', 'n 10', 'status', 'exit']) {
      await ada.says(`/guess ${line}`);
      expect(ada.sawPrivately()).toBe(true);
    }
  });

  test('help has commands that can be tapped', async () => {
    const scene = await server();
    const [{ id }] = scene.discord.state.commands.get('global');
    expect(await scene.member('ada').says('/guess help')).toContain(`</guess start:${id}>`);
  });
});

describe('by button', () => {
  test('the default game needs no typing, and its card changes in place', async () => {
    const ada = (await server()).member('ada');
    await ada.says('/guess status');
    await ada.presses('Start');
    const card = ada.last;
    expect(labelsOf(card)).toHaveLength(22);
    await ada.presses('10');
    await ada.presses('5');
    expect(labelsOf(card)).toEqual(['6', '7', '8', '9', 'Guess', 'Give up']);
    expect(textOf(card)).toContain('❤️❤️❤️🩶🩶\n▫️▫️🟦🟦🟦▫️▫️▫️▫️▫️');
    await ada.presses('8');
    expect(await ada.presses('Play again')).toContain('5 lives left');
    expect(ada.last).toBe(card);
  });

  test('the form takes numbers as people type them, and exit', async () => {
    const ada = (await server({ secret: 1500 })).member('ada');
    await ada.says('/guess start max:2000');
    expect(labelsOf(ada.last).slice(-3)).toEqual(['1900', 'Guess', 'Give up']);
    expect(await ada.types(' 1,000 ')).toContain('1000 is too low');
    expect(await ada.types('EXIT')).toContain('the number was 1500');
    expect(await ada.presses('Play again')).toContain('between 1 and 2000');
  });

  test("someone else's click, and a click on an old game's card, change nothing", async () => {
    const scene = await server();
    const [ada, bob] = [scene.member('ada'), scene.member('bob')];
    await ada.says('/guess start');
    const old = ada.last;
    await bob.says('/guess start');
    for (const label of ['10', 'Guess', 'Give up'])
      expect(await bob.presses(label, old)).toContain("someone else's");
    expect(bob.sawPrivately()).toBe(true);
    await ada.says('/guess exit');
    const ended = ada.last;
    await ada.says('/guess start');
    for (const label of ['10', 'Guess', 'Give up'])
      expect(await ada.presses(label, old)).toContain('is over');
    expect(await ada.presses('Play again', ended)).toContain('is over');
    expect(ada.sawPrivately()).toBe(true);
    for (const player of [ada, bob]) expect(await player.says('/guess status')).toContain('5 lives left');
  });

  test.each(['nonsense:1', 'constructor', ''])(
    'a button with the unknown id %j gets a private word',
    async (id) => {
      const scene = await server();
      const ada = scene.member('ada');
      await ada.says('/guess start');
      const { message } = await scene.discord.press(ada.person, ada.last, id).shown;
      expect(message).toMatchObject({ viewer: ada.person, content: expect.stringContaining("don't know") });
    },
  );
});

describe('the liar', () => {
  test('repeats cost a life, and the end names the lie', async () => {
    const ada = (await server({ secret: 40, lieTurn: 2 })).member('ada');
    expect(await ada.says('/guess start difficulty:liar')).toMatch(/between 1 and 100.*12 lives left/s);
    expect(await ada.guesses(50)).toContain('50 is too high. 11 lives left');
    expect(await ada.guesses(50)).toContain('50 is too low. 10 lives left');
    expect(await ada.guesses(40)).toMatch(/The lie was hint 2: 50.*\+155 points/s);
  });

  test('nothing in a live card betrays whether the lie has been told', async () => {
    const cards = [];
    // The same hints: in the first game the first is false, and in the second both are true.
    for (const dice of [
      { secret: 90, lieTurn: 1 },
      { secret: 45, lieTurn: 9 },
    ]) {
      const scene = await server(dice);
      const ada = scene.member('ada');
      await ada.says('/guess start difficulty:liar');
      await ada.guesses(50, 40);
      await ada.says('/guess status');
      await ada.presses('Guess');
      cards.push(JSON.stringify(scene.requests.slice(-4).map(({ body }) => body)).replace(/\d{17,}/g, 'id'));
    }
    expect(cards[0]).toBe(cards[1]);
    expect(cards[0]).not.toContain('Still open');
  });
});

describe('pictures', () => {
  test('a review is a picture with alt text and a line for each guess, even after Play again', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    await ada.says('/guess start');
    await ada.guesses(10, 1, 8);
    const ended = ada.last;
    await ada.says('/guess start');
    expect(await ada.presses('Review', ended)).toMatch(
      /10.*perfect split.*\n.*lopsided \(best: 5\).*unlucky.*\n.*1 in 8/,
    );
    const [file] = ada.last.files;
    expect(file.data.toString('latin1', 1, 4)).toBe('PNG');
    expect(file.description).toContain('closing in on 8');
    expect(ada.last.embeds[0].image.url).toBe(`attachment://${file.name}`);
  });

  test('a live game cannot be reviewed, nor one that is no longer kept', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    await wins(ada);
    const oldest = ada.last;
    for (let game = 0; game < 5; game++) await wins(ada);
    expect(await ada.presses('Review', oldest)).toContain('no longer kept');
    await ada.says('/guess daily');
    const { message } = await scene.discord.press(
      ada.person,
      ada.last,
      `review:${ada.id}:${ada.sent.exchange.id}`,
    ).shown;
    expect(message.content).toContain('no longer kept');
  });

  test('a long review turns its pages', async () => {
    const ada = (await server({ secret: 25 })).member('ada');
    await ada.says('/guess start difficulty:endless');
    await ada.guesses(...Array.from({ length: 25 }, (_, index) => index + 1));
    expect(await ada.presses('Review')).not.toContain('`13`');
    expect(await ada.presses('Next')).toMatch(/`13`.*`24`/s);
    await ada.presses('Next');
    expect([labelsOf(ada.last), ada.last.files.length]).toEqual([['Previous'], 1]);
  });

  test('stats have a picture, or text where the bot may not attach files', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    await wins(ada);
    await ada.says('/guess stats');
    expect(ada.last.files[0].description).toContain('1 win in 1');
    scene.general.deniedToBot = PermissionFlagsBits.AttachFiles;
    expect(await ada.says('/guess stats')).toContain('1 ████████████ 1');
    expect(ada.last.files).toEqual([]);
  });
});
