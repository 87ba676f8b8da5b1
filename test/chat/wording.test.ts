import { expect, test } from 'vitest';
import { labelsOf, textOf } from '../support/guild.ts';
import { server } from '../support/server.ts';

test('a card that is over says when it ended, and is no longer news', async () => {
  const scene = await server();
  const host = scene.admin();
  await host.says('/tournament start');
  const card = host.last;
  await host.says('/tournament end');
  await scene.skip('10s');
  expect(textOf(card)).toMatch(/^📣 This tournament has ended\..*Ended early on <t:\d+:F>/s);
});

test('a lobby of 30 seconds is not said to be longer', async () => {
  const scene = await server({ at: '2027-03-10T12:00:00.200Z' });
  const begins = Date.parse('2027-03-10T12:00:30Z') / 1000;
  expect(await scene.admin().says('/tournament start')).toContain(`Begins <t:${begins}:R>`);
});

test('lives are spoken of only where they count', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await ada.says('/guess start lives:0');
  expect(await ada.guesses(1, 8)).toContain('Found **in 2 guesses**.\n❤️ **unlimited**');

  const giveaway = scene.channel('giveaway');
  const entrant = ada.in(giveaway);
  const said = [await scene.admin().in(giveaway).says('/tournament start format:closest')];
  for (const line of ['/tournament join', '/guess n 0', '/guess n 5', '/guess n 6', '/guess exit'])
    said.push(await entrant.says(line));
  expect(said.at(-1)).toContain('You have left');
  expect(said.join('\n')).not.toMatch(/\b(life|lives)\b/);

  await scene.admin().says('/tournament start format:golf');
  await ada.guesses(1);
  expect(await ada.says('/guess exit')).toContain('the lives that you spent');
});

test('the form for the widest range still opens', async () => {
  const ada = (await server()).member('ada');
  await ada.says('/guess start min:-1000000000 max:1000000000');
  await ada.presses('Type a number');
  expect(ada.modal.components[0].label).toBe('-1,000,000,000 – 1,000,000,000');
});

test('the host of a race who is not in it is led to the race', async () => {
  const host = (await server()).admin();
  await host.says('/tournament start');
  for (const line of ['/guess status', '/guess exit']) {
    expect(await host.says(line)).toContain('tournament that is running here');
    expect(labelsOf(host.last)).toEqual(['Join', 'Standings']);
  }
});

test('the daily speaks of a day streak only to someone who has one, and seven hours are not 420 minutes', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await ada.says('/guess daily');
  expect(await ada.says('/guess exit')).not.toContain('streak');
  await scene.skip('7h12s');
  await ada.guesses(8);
  expect(await ada.says('/guess daily')).toContain('1 guess · 7:00:12');
  await scene.skip('1d');
  await ada.says('/guess daily');
  expect(await ada.says('/guess exit')).toContain('ends your day streak');
});
