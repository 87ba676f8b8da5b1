import { expect, test } from 'vitest';
import { NEW_SERVER } from '../../src/rules/server.ts';
import { keys } from '../../src/store/keys.ts';
import { server, wins } from '../support/server.ts';
import { enabledOn } from '../support/taps.ts';

const NUMBERS = Array.from({ length: 20 }, (_, index) => index + 1);

/** What each clue means to someone who reads it. */
const MEANINGS = {
  'It is even.': (n) => n % 2 === 0,
  'It is odd.': (n) => n % 2 === 1,
  'It is more than #.': (n, value) => n > value,
  'It is less than #.': (n, value) => n < value,
  'It is at least # and at most #.': (n, least, most) => n >= least && n <= most,
  'It is a multiple of #.': (n, value) => n % value === 0,
  'It is a factor of #.': (n, value) => value % n === 0,
  'It is a prime number.': (n) => NUMBERS.filter((divisor) => n % divisor === 0).length === 2,
  'Its last digit is #.': (n, value) => n % 10 === value,
};

const cluesIn = (text) => text.match(/(?<=^\d\. \S+ ).*/gm);

const holds = (clue, number) =>
  MEANINGS[clue.replace(/\d+/g, '#')](number, ...(clue.match(/\d+/g) ?? []).map(Number));

const solves = (member) => member.says('/guess daily').then(() => member.guesses(8));

test('one private try a day, with four clues, no hints, and the lie named at the end', async () => {
  const ada = (await server()).member('ada');
  const opening = await ada.says('/guess daily');
  expect(opening).toMatch(/between 1 and 20.*3 lives left.*One of these is a lie/s);
  expect(enabledOn(ada.last)).toHaveLength(22);
  const clues = cluesIn(opening);
  expect(clues).toHaveLength(4);
  expect(NUMBERS.filter((number) => clues.filter((clue) => holds(clue, number)).length >= 3)).toEqual([8]);
  const missed = await ada.presses('10');
  expect(missed).toMatch(/not 10.*2 lives left/s);
  for (const clue of clues) expect(missed).toContain(`${holds(clue, 10) ? '✅' : '❌'} ${clue}`);
  expect(await ada.guesses(10)).toMatch(/already tried 10\b(?!.*(high|low))/s);
  expect(await ada.guesses(5)).toMatch(/not 5.*1 life left/s);
  expect(enabledOn(ada.last)).toHaveLength(20);
  expect(cluesIn(await ada.says('/guess daily'))).toEqual(clues);
  const lie = clues.findIndex((clue) => !holds(clue, 8));
  const end = await ada.presses('8');
  expect(end).toMatch(new RegExp(`8 is correct.*\\+45 points.*day streak: 1.*lie was clue ${lie + 1}`, 's'));
  expect(end.match(/~~.*~~/g)).toEqual([`~~${clues[lie]}~~`]);
  expect(ada.sawPrivately()).toBe(true);
  expect(await ada.says('/guess daily')).toMatch(/already played.*solved in 3 guesses/);
});

test('each player has their own puzzle, whose words lead to its answer', async () => {
  const scene = await server();
  // It is a Wednesday, which has no puzzle for 1 or 19.
  for (const secret of NUMBERS.filter((number) => number % 18 !== 1)) {
    scene.secret = secret;
    const player = scene.member(`player${secret}`);
    const clues = cluesIn(await player.says('/guess daily'));
    const fits = NUMBERS.filter((number) => clues.filter((clue) => holds(clue, number)).length >= 3);
    expect(fits, clues.join(' ')).toEqual([secret]);
  }
});

test('the table goes by guesses, then by the time from opening, and a quick first guess earns more', async () => {
  const scene = await server();
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => scene.member(name));
  await ada.says('/guess daily');
  await scene.skip('95s');
  expect(await ada.guesses(8)).toContain('+141 points');
  for (const player of [bob, cy]) await player.says('/guess daily');
  await scene.skip('5s');
  expect(await cy.guesses(1, 8)).toContain('+80 points');
  await scene.skip('37s');
  expect(await bob.guesses(8)).toContain('+146 points');
  expect(await ada.presses("Today's table")).toContain(
    '🥇 bob · 1 guess · 0:42\n🥈 **ada** · 1 guess · 1:35\n🥉 cy · 2 guesses · 0:05',
  );
});

test('Share works once, and shows the day, the guesses, the time and the day streak', async () => {
  const scene = await server();
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  await ada.says('/guess daily');
  await scene.skip('42s');
  await ada.guesses(10, 8);
  const card = ada.last;
  const replies = await Promise.all([ada.presses('Share'), ada.presses('Share')]);
  expect(replies).toContain('You have already shared this puzzle.');
  await scene.restart();
  expect(await ada.presses('Share', card)).toContain('already shared');
  expect(ada.sawPrivately()).toBe(true);
  expect(scene.said()).toEqual([
    expect.stringMatching(
      /^📅 \*\*ada\*\*'s daily puzzle, Mar 10, 2027\n🟥🟩 solved in 2 guesses · ⏱️.42 seconds\n🔥 day streak: 1\n.*\n4\. It[^~|]*Answer: \|\|` 8`\|\|\n\|\|.*lie was clue \d.*\|\|$/s,
    ),
  ]);
  expect(await bob.presses('Try it', scene.latest('solved in'))).toContain("bob's puzzle");
  expect(bob.sawPrivately()).toBe(true);
});

test('won or lost, it touches no streak but its own', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await wins(ada);
  expect(await solves(ada)).not.toMatch(/your streak|server streak/);
  await scene.skip('1d');
  await ada.says('/guess daily');
  expect(await ada.guesses(1, 2, 3)).toMatch(/the number was 8.*The lie was clue/s);
  expect(await ada.says('/guess stats')).toContain('Day streak **0** · best **1**');
  expect(await wins(ada)).toContain('your streak: 2 · server streak: 2');
});

test('nothing sent before the end tells the answer or the lie, but for the clues', async () => {
  const sent = [];
  for (const secret of [2, 17]) {
    const scene = await server({ secret });
    const ada = scene.member('ada');
    const from = scene.requests.length;
    const clues = cluesIn(await ada.says('/guess daily'));
    await ada.presses('10');
    await ada.types('5');
    for (const label of ['Give up', 'Keep playing']) await ada.presses(label);
    for (const line of ['n 10', 'n 99', 'status', 'daily', 'stats', 'help']) await ada.says(`/guess ${line}`);
    const bodies = JSON.stringify(scene.requests.slice(from).map(({ body }) => body));
    sent.push(
      clues
        .reduce((text, clue) => text.replaceAll(clue, ''), bodies)
        .replace(/\d{17,}|avatars\/\d|✅|❌/g, 'id'),
    );
  }
  expect(sent[0]).not.toMatch(/too (high|low)/);
  expect(sent[1]).toBe(sent[0]);
});

test('it is kept beside the solo game, and a guess goes to whichever was opened last', async () => {
  const ada = (await server()).member('ada');
  await ada.says('/guess start');
  const solo = ada.last;
  await ada.says('/guess daily');
  expect(await ada.guesses(15)).toMatch(/2 lives left.*'s puzzle/s);
  expect(await ada.presses('15', solo)).toContain('4 lives left');
  await ada.says('/guess start');
  expect(await ada.guesses(8)).toMatch(/in 2 guesses.*ada's game/s);
  expect(await ada.guesses(500)).toMatch(/between 1 and 20.*daily puzzle/s);
});

test('the day streak grows by the day, and ends with a missed or lost day', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  await solves(ada);
  await scene.skip('1d');
  expect(await solves(ada)).toContain('day streak: 2');
  await scene.skip('2d');
  expect(await ada.says('/guess stats')).toContain('Day streak **0** · best **2**');
  expect(await solves(ada)).toContain('day streak: 1');
  await scene.skip('1d');
  await ada.says('/guess daily');
  await ada.says('/guess exit');
  await ada.presses('Give up');
  expect(await ada.says('/guess daily')).toMatch(/already played.*not solved.*Nobody has solved/s);
  await scene.skip('1d');
  expect(await solves(ada)).toContain('day streak: 1');
});

test('a game that spans midnight counts for the day it began, and an older one lapses', async () => {
  const scene = await server({ at: '2027-03-10T23:59:00Z' });
  const [ada, bob] = [scene.member('ada'), scene.member('bob')];
  for (const player of [ada, bob]) await player.says('/guess daily');
  await scene.skip('2m');
  expect(await ada.says('/guess daily')).toContain('Mar 10, 2027');
  expect(await ada.guesses(8)).toContain('day streak: 1');
  expect(await solves(ada)).toMatch(/day streak: 2.*Mar 11, 2027/s);
  await scene.skip('1d');
  expect(await bob.guesses(8)).toContain('no game');
  expect(await bob.says('/guess daily')).toContain('Mar 12, 2027');
});

test.each([
  ['23', '2027-03-14T05:00:00Z', '22h59m'],
  ['25', '2027-11-07T04:00:00Z', '24h59m'],
])('a daylight-saving day of %s hours has one puzzle', async (_hours, at, almostADay) => {
  const scene = await server({ at });
  const ada = scene.admin('ada');
  await scene.services.store.transact([], async (tx) =>
    tx.put(keys.server(scene.guild.id), {
      ...NEW_SERVER,
      calendar: { zone: 'America/New_York', pinned: null },
    }),
  );
  await solves(ada);
  await scene.skip(almostADay);
  expect(await ada.says('/guess daily')).toContain('already played');
  await scene.skip('1m');
  expect(await solves(ada)).toContain('day streak: 2');
});

test.each([
  ['Pacific/Pago_Pago', 'Pacific/Kiritimati'],
  ['Pacific/Kiritimati', 'Pacific/Pago_Pago'],
])('a move from %s to %s neither grants a second try nor breaks a streak', async (from, to) => {
  const scene = await server({ at: '2027-03-10T10:30:00Z' });
  const [ada, bob] = [scene.admin('ada'), scene.member('bob')];
  const untilTheNext = async () => {
    const opensAt = Number((await ada.says('/guess daily')).match(/already played.*<t:(\d+):R>/)[1]);
    await scene.skip(`${opensAt - scene.now() / 1000}s`);
  };
  await ada.says(`/guess-admin settings timezone:${from}`);
  await Promise.all([ada, bob].map(solves));
  await untilTheNext();
  await solves(ada);
  await ada.says(`/guess-admin settings timezone:${to}`);
  expect(await solves(bob)).toContain('day streak: 2');
  await untilTheNext();
  expect(await solves(ada)).toContain('day streak: 3');
});

test('a newcomer whose first puzzle lapses has a name in the export', async () => {
  const scene = await server();
  const [ada, boss] = [scene.member('ada'), scene.admin()];
  await ada.says('/guess daily');
  await ada.guesses(1);
  await scene.skip('1d', '1d');
  await boss.says('/guess-admin export');
  expect(boss.last.files[0].data.toString()).toContain(`${ada.id},ada,0,1,`);
});

test('the form asks for any number after a miss, since a narrower range would be a hint', async () => {
  const ada = (await server()).member('ada');
  await ada.says('/guess daily');
  await ada.presses('10');
  await ada.presses('Type a number');
  expect(JSON.stringify(ada.modal)).toContain('between 1 and 20');
});

test('the seventh day in a row gets a word', async () => {
  const scene = await server();
  const ada = scene.member('ada');
  const praised = [];
  for (let day = 1; day <= 8; day++) {
    if ((await solves(ada)).includes('A whole week')) praised.push(day);
    await scene.skip('1d');
  }
  expect(praised).toEqual([7]);
});
