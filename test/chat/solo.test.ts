import { ButtonStyle, PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { buttonsOn } from '../../src/sandbox/loopback/people.ts';
import { asItIsNow } from '../support/duel.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { loses, server, wins } from '../support/server.ts';
import { enabledOn, privateMessagesTo } from '../support/taps.ts';

describe('by command', () => {
  test('five misses lose the game, reveal the number, and offer no sixth guess', async () => {
    const ada = (await server({ secret: 14 })).member('ada');
    expect(await ada.says('/guess start min:1 max:20 lives:5')).toMatch(/between 1 and 20.*5 lives left/s);
    expect(await ada.guesses(10)).toMatch(/^\*\*10 is too low\.\*\* Go higher ⬆️\n.*4 lives left/);
    expect(await ada.guesses(20)).toMatch(/^\*\*20 is too high\.\*\* Go lower ⬇️\n.*3 lives left/);
    expect(await ada.guesses(17)).toContain('Still open: **11 to 16**');
    expect(await ada.guesses(16)).toMatch(/16 is too high.*\n.*1 life left/);
    expect(await ada.guesses(15)).toMatch(/15 is too high.*the number was 14/);
    expect(enabledOn(ada.last)).toEqual(['Play again', 'Review', 'Daily']);
    expect(await ada.guesses(14)).toContain('no game');
  });

  test('a win on the last life', async () => {
    const ada = (await server({ secret: 8 })).member('ada');
    await ada.says('/guess start');
    const reply = await ada.guesses(10, 5, 6, 7, 8);
    expect(reply).toMatch(/8 is correct.*in 5 guesses.*On your last life/s);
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
    expect(await ada.guesses(10)).toMatch(/already tried.*10 is too high.*4 lives left/s);
    expect(await ada.guesses(8)).toMatch(/in 2 guesses.*\+58 points/s);
  });

  test('unlimited lives count the guesses, as practice', async () => {
    const ada = (await server({ secret: 77 })).member('ada');
    expect(await ada.says('/guess start min:1 max:100 lives:0')).toMatch(
      /unlimited.*practice.*14 lives or fewer/s,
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
    expect(replies.map((reply) => reply.includes('a record!'))).toEqual([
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

  test('the rules have commands that can be tapped', async () => {
    const scene = await server();
    const [{ id }] = scene.discord.state.commands.get('global');
    const ada = scene.member('ada');
    await ada.says('/guess help');
    expect(await ada.presses('Rules')).toContain(`</guess start:${id}>`);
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
    expect(labelsOf(card)).toHaveLength(22);
    expect(enabledOn(card)).toEqual(['6', '7', '8', '9', 'Type a number', 'Give up']);
    expect(textOf(card)).toContain("❤️❤️❤️🩶🩶 **3 lives left**\nada's game\n▫️▫️🟦🟦🟦▫️▫️▫️▫️▫️");
    await ada.presses('8');
    expect(await ada.presses('Play again')).toContain('5 lives left');
    expect(ada.last).toBe(card);
  });

  test('the form takes numbers as people type them, and exit', async () => {
    const ada = (await server({ secret: 1500 })).member('ada');
    await ada.says('/guess start max:2000');
    expect(labelsOf(ada.last).slice(-3)).toEqual(['1800', 'Type a number', 'Give up']);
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
    for (const label of ['10', 'Type a number', 'Give up'])
      expect(await bob.presses(label, old)).toContain("someone else's");
    expect(bob.sawPrivately()).toBe(true);
    await ada.says('/guess exit');
    const ended = ada.last;
    await ada.says('/guess start');
    for (const label of ['10', 'Type a number', 'Give up'])
      expect(await ada.presses(label, old)).toContain('is over');
    expect(ada.sawPrivately()).toBe(true);
    expect(await ada.presses('Play again', ended)).toContain('already playing');
    for (const player of [ada, bob]) expect(await player.says('/guess status')).toContain('5 lives left');
  });

  test('Give up is grey, and asks first once a guess has been made', async () => {
    const ada = (await server()).member('ada');
    await ada.says('/guess start');
    expect(buttonsOn(ada.last).at(-1)).toMatchObject({ label: 'Give up', style: ButtonStyle.Secondary });
    expect(await ada.presses('Give up')).toContain('it is not a loss');
    await ada.presses('Play again');
    await ada.presses('10');
    const beforeAsking = asItIsNow(ada.last);
    for (const card of [ada.last, beforeAsking])
      expect(await ada.presses('Give up', card)).toMatch(/Give up\?.*4 lives left/s);
    expect(await ada.presses('Keep playing')).toContain('Still open: **1 to 9**');
    await ada.presses('Give up');
    expect(await ada.presses('Give up')).toContain('the number was 8');
    expect(await ada.says('/guess stats')).toContain('Played **1** · won **0**');
  });

  test('a tap on a number that has since been ruled out is free, and typing it costs a life', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    await ada.says('/guess start');
    const outdated = ada.last;
    await ada.guesses(10);
    expect(await ada.presses('15', outdated)).toMatch(/15 is too high.*4 lives left.*1 to 9/s);
    expect(enabledOn(outdated)).not.toContain('15');
    await expect
      .poll(() => privateMessagesTo(scene, ada))
      .toEqual([expect.stringContaining('cost you nothing')]);
    expect(await ada.types('15')).toContain('3 lives left');
    expect(await ada.guesses(16)).toContain('2 lives left');
  });

  test('against the liar, a tap on an outdated card is free only where even a lie could not save it', async () => {
    const scene = await server({ lieTurn: 9 });
    const ada = scene.member('ada');
    await ada.says('/guess start difficulty:liar');
    const outdated = asItIsNow(ada.last);
    await ada.guesses(50, 25);
    expect(await ada.presses('91', outdated)).toContain('10 lives left');
    await expect
      .poll(() => privateMessagesTo(scene, ada))
      .toEqual([expect.stringContaining('Even with a lie')]);
    expect(await ada.presses('40', outdated)).toContain('9 lives left');
  });

  test("someone who taps another's Play again gets a game of their own, with the same settings", async () => {
    const scene = await server();
    const [ada, bob] = [scene.member('ada'), scene.member('bob')];
    await ada.says('/guess start difficulty:hard');
    const won = await ada.guesses(8);
    const card = ada.last;
    expect(await bob.presses('Play again', card)).toMatch(/between 1 and 100.*6 lives left.*bob's game/s);
    expect(await bob.presses('50')).toContain('5 lives left');
    expect(await bob.presses('Play again', card)).toMatch(/already playing.*5 lives left/s);
    expect(textOf(card)).toBe(won);
    expect(await ada.says('/guess status')).toContain('no game');
  });

  test('Play again on a public card does not show everyone a private game', async () => {
    const ada = (await server()).member('ada');
    const won = await wins(ada);
    const card = ada.last;
    await ada.says('/guess start private:true');
    expect(await ada.presses('Play again', card)).toContain('already playing');
    expect([ada.sawPrivately(), textOf(card)]).toEqual([true, won]);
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

describe('a win', () => {
  test('has the avatar, the number as a heading, and a word for a first guess or a new best', async () => {
    const ada = (await server()).member('ada');
    const winsBy = (...numbers) => ada.says('/guess start').then(() => ada.guesses(...numbers));
    expect(await winsBy(1, 2, 8)).toContain('**+53 points**\n');
    expect(ada.last.embeds[0].thumbnail.url).toContain('avatars');
    expect([ada.last.embeds[0].description.split('\n')[0], ada.last.components.length]).toEqual([
      '# 🎉 8',
      1,
    ]);
    expect(await winsBy(1, 8)).toContain('A new best!');
    expect(await winsBy(1, 8)).toContain('**+58 points**\n');
    expect(await winsBy(8)).toContain('First try!\n🔥 your streak: 4 · server streak: 4');
    await loses(ada);
    expect(ada.last.embeds[0].thumbnail).toBeUndefined();
  });

  test('points to the daily puzzle while that is still to play', async () => {
    const scene = await server();
    const ada = scene.member('ada');
    expect(await wins(ada)).toContain('still waiting for you');
    expect(await ada.presses('Daily')).toContain('One of these is a lie');
    const puzzle = ada.last;
    expect(await wins(ada)).toContain('still waiting for you');
    await ada.presses('8', puzzle);
    expect(await wins(ada)).not.toContain('still waiting for you');
    expect(enabledOn(ada.last)).toEqual(['Play again', 'Review', 'Home']);
    await scene.skip('1d');
    expect(await wins(ada)).toContain('still waiting for you');
  });
});

describe('the liar', () => {
  test('repeats cost a life, and the end names the lie', async () => {
    const ada = (await server({ secret: 40, lieTurn: 2 })).member('ada');
    expect(await ada.says('/guess start difficulty:liar')).toMatch(/between 1 and 100.*12 lives left/s);
    expect(await ada.guesses(50)).toMatch(/50 is too high\*\*, or so I say.*\n.*11 lives left/);
    expect(await ada.guesses(50)).toMatch(/50 is too low\*\*, or so I say.*\n.*10 lives left/);
    expect(await ada.guesses(40)).toMatch(/The lie was hint 2: over.50.*\+155 points/s);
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
      await ada.presses('Type a number');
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
    expect(await ada.presses('Review')).not.toContain('`6`');
    expect(await ada.presses('Next')).toMatch(/`6`.*`10`/s);
    for (const first of [11, 16, 21]) expect(await ada.presses('Next')).toContain(`\`${first}\``);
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
