import { describe, expect, test } from 'vitest';
import { server, wins } from '../support/server.ts';

describe('numbers', () => {
  const TYPED = [
    ['42?', 42],
    ['+43', 43],
    ['**45**', 45],
    ['٤٧', 47],
    ['3.000', 3000],
    ['5k', 5000],
  ];
  const NOT_NUMBERS = ['42abc', '4.5', '1,5', '1e3', '4²', 'I am 42'];

  test('are read from the form as people type them', async () => {
    const scene = await server({ secret: 9000 });
    const ada = scene.member('ada');
    await ada.says('/guess start max:9999 lives:0');
    const card = ada.last;
    for (const [text, number] of TYPED) expect(await ada.types(text, card)).toContain(`${number} is too low`);
    for (const text of NOT_NUMBERS) expect(await ada.types(text, card)).toContain('whole number between');
  });

  test('are read from chat, and talk is left alone', async () => {
    const scene = await server({ secret: 9000, typedGuesses: true });
    await scene.admin().says('/guess-admin channel open max:9999');
    await scene.skip('1s', '1s');
    const ada = scene.member('ada');
    const talk = [...NOT_NUMBERS, '+1', '2m', '#1', '8)', '<3'].map(ada.chats);
    for (const [text, number] of TYPED) {
      const message = ada.chats(text);
      await expect.poll(() => message.reactions, { message: text }).toEqual(['⬆️']);
      expect(await ada.says('/guess status')).toContain(`${number + 1} to 9999`);
    }
    expect(talk.flatMap(({ reactions }) => reactions)).toEqual([]);
  });

  test('a grouped number on a card can be typed back', async () => {
    const scene = await server({ secret: 1e9 });
    const ada = scene.member('ada');
    await ada.says('/guess start min:-1000000000 max:1000000000');
    expect(await ada.types('999,999,990')).toContain('999,999,991 to 1,000,000,000');
    expect(await ada.presses('999999999')).toContain('999,999,999 is too low');
  });
});

test('durations are read in words', async () => {
  const scene = await server();
  const boss = scene.admin();
  for (const [typed, shown] of [
    ['7 days', '7 days'],
    ['30min', '30 minutes'],
    ['1.5h', '1 hour 30 minutes'],
    ['2 Stunden', '2 hours'],
    ['45', '45 minutes'],
  ]) {
    const host = boss.in(scene.channel(typed));
    expect(await host.says(`/tournament start format:golf duration:"${typed}"`)).toContain(`${shown} in all`);
  }
  for (const [typed, shown] of [
    ['2m', '2 minutes'],
    ['90', '1 minute 30 seconds'],
    ['٥', '5 seconds'],
    ['half a minute', '30 seconds'],
  ]) {
    expect(await boss.says(`/guess-admin channel open cooldown:"${typed}"`)).toContain(
      `Wait ${shown} between`,
    );
  }
});

test('a time zone is the one that people mean, or a choice, and the reply shows its time', async () => {
  const scene = await server({ at: '2027-07-14T12:00:00Z' });
  const boss = scene.admin();
  const set = async (zone) =>
    (await boss.says(`/guess-admin settings timezone:"${zone}"`)).replace(/\s/g, ' ');
  expect(await set('BST')).toContain('`Europe/London`** -# It is now Wednesday 1:00 PM');
  expect(await set('EST')).toContain('`America/New_York`** -# It is now Wednesday 8:00 AM');
  expect(await set('kyiv')).toContain('`Europe/Kyiv`');
  expect(await set('UTC+2')).toContain('`UTC+2`** -# It is now Wednesday 2:00 PM');
  expect(await set('IST')).toContain('`Asia/Kolkata`, `Europe/Dublin`, or `Asia/Jerusalem`');
  expect(await set('United States')).toContain('`America/Chicago`');
  expect(await boss.says('/tournament schedule when:"fri 20:00"')).toContain('`UTC+2`');
  const { choices } = await scene.discord.autocomplete(
    boss.person,
    scene.general,
    '/guess-admin settings timezone:gmt-5',
  ).shown;
  expect(choices).toEqual([{ name: 'UTC-5', value: 'Etc/GMT+5' }]);
});

test('a blank name gives way to the username, and no name disturbs its row', async () => {
  const scene = await server();
  const blank = scene.member('\u3164');
  blank.person.username = 'ghost';
  for (const member of [blank, scene.member('ليلى'), scene.member('\u200e- a\u2028b')]) {
    await wins(member);
    await scene.skip('1s');
  }
  const board = await blank.says('/guess leaderboard');
  expect(board).toContain('**ghost** · ');
  expect(board).toMatch(/[🥇🥈🥉] \u2068ليلى\u2069 · \d+ points/u);
  expect(board).toContain('\\- a b · ');
  expect(await scene.member('ليلى').says('/guess start')).toContain("\u2068ليلى\u2069's game");
});

describe('the only channel for play', () => {
  async function playingOnlyIn(kind) {
    const scene = await server();
    scene.tolerated.push(10003);
    const parent = scene.channel('parent');
    const games = kind === 'channel' ? scene.channel('games') : scene.channel('games', parent);
    await scene.admin().says('/guess-admin settings add_channel:games');
    const ada = scene.member('ada');
    expect(await ada.says('/guess start')).toContain(`<#${games.id}>`);
    return { scene, parent, games, ada };
  }

  test.each([
    ['channel', 'games', 'running'],
    ['channel', 'games', 'off'],
    ['thread', 'games', 'running'],
    ['thread', 'games', 'off'],
    ['thread', 'parent', 'running'],
  ])('keeps play closed: a %s, with #%s deleted while the bot is %s', async (kind, deleted, bot) => {
    const { scene, ada, ...channels } = await playingOnlyIn(kind);
    if (bot === 'off') await scene.stop();
    scene.discord.deleteChannel(channels[deleted]);
    if (bot === 'off') await scene.start();
    await expect.poll(() => ada.says('/guess start'), { interval: 100 }).toContain('has been deleted');
    const boss = scene.admin();
    expect(await boss.says('/guess-admin panel')).toContain('play is closed');
    expect(await boss.says('/guess-admin settings add_channel:general')).toContain(
      `in: **<#${scene.general.id}>**`,
    );
    expect(await ada.says('/guess start')).toContain('between 1 and 20');
  });

  test('stays when it is only an archived thread', async () => {
    const { scene, games, ada } = await playingOnlyIn('thread');
    games.archived = true;
    await scene.restart();
    await scene.skip();
    expect(scene.requests.map(({ path }) => path)).toContain(`/channels/${games.id}`);
    expect(await ada.says('/guess start')).toContain(`<#${games.id}>`);
  });
});
