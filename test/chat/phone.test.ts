import { expect, test } from 'vitest';
import { dump } from '../support/databases.ts';
import { labelsOf } from '../support/guild.ts';
import { forgets, server, wins } from '../support/server.ts';
import { enabledOn } from '../support/taps.ts';

/** Taps the middle number until there is none, and gives the last reply. */
async function tapsTheMiddle(member, card = member.last) {
  let reply = '';
  for (let message = card; !reply.includes('is correct'); message = member.last) {
    const numbers = enabledOn(message).filter((label) => /^-?\d+$/.test(label));
    if (numbers.length === 0) break;
    reply = await member.presses(numbers[Math.floor((numbers.length - 1) / 2)], message);
  }
  return reply;
}

test.each([
  [100, 100, 7],
  [1_000_000_000, 1_000_000_000, 30],
  [1_000_000_000, 123_456_789, 30],
])('by taps alone, halving 1 to %d finds %d within par', async (max, secret, par) => {
  const ada = (await server({ secret })).member('ada');
  expect(await ada.says(`/guess start max:${max}`)).toContain(`${par} lives left`);
  expect(await tapsTheMiddle(ada)).toContain('is correct');
});

test("the liar's card says what is open, and when the hints contradict each other", async () => {
  const ada = (await server({ secret: 8, lieTurn: 1 })).member('ada');
  await ada.says('/guess start difficulty:liar');
  expect(await ada.presses('50')).toMatch(/With no lie: \*\*51–100.*With a lie: 1–49/s);
  expect(await ada.guesses(50)).toMatch(/One hint was a lie.*1–49, 51–100/s);
  expect(await tapsTheMiddle(ada)).toContain('8 is correct');
});

test('the game channel, a race and golf can each be played to the end by taps', async () => {
  const scene = await server({ secret: 777 });
  scene.discord.state.channelLimit = null;
  const boss = scene.admin();
  const [hunting, racing, golfing] = ['hunt', 'race', 'golf'].map((name) => scene.channel(name));
  await boss.in(hunting).says('/guess-admin channel open');
  const racer = boss.in(racing);
  await racer.says('/tournament start');
  await racer.presses('Begin');
  await scene.skip();
  const golfer = boss.in(golfing);
  await golfer.says('/tournament start format:golf max:1000');
  await golfer.presses('Join');
  const firstHole = structuredClone(golfer.last.components);

  expect(await tapsTheMiddle(boss.in(hunting), scene.latest('Secret number #1', hunting))).toContain(
    '777 is correct',
  );
  expect(await tapsTheMiddle(racer, scene.latest('Go!', racing))).toContain('777 is correct');
  expect(scene.said(racing)).toHaveLength(2);
  expect(await tapsTheMiddle(golfer)).toContain('777 is correct');
  expect(await golfer.presses('500', { ...golfer.last, components: firstHole })).toContain('earlier round');
});

test.each([
  ['/guess-admin channel open', "Play 500 in this channel's game"],
  ['/tournament start format:golf max:1000', 'Play 500 in the tournament'],
])(
  'after %s, a guess that only fits the shared game gets a button that plays it there',
  async (line, label) => {
    const scene = await server();
    const ada = scene.member('ada');
    await scene.admin().says(line);
    await scene.skip();
    await ada.says('/guess start');
    await ada.guesses(5000);
    expect(labelsOf(ada.last)).toEqual([]);
    expect(await ada.guesses(500)).toContain('out of range');
    expect(await ada.presses(label)).toContain('500 is too high');
  },
);

test('giving up the daily asks first, by button, by command and in the form', async () => {
  const ada = (await server()).member('ada');
  await ada.says('/guess daily');
  for (const quit of [() => ada.presses('Give up'), () => ada.says('/guess exit'), () => ada.types('exit')]) {
    expect(await quit()).toContain("Give up today's puzzle?");
    expect(await ada.presses('Keep playing')).toContain('3 lives left');
  }
  await ada.presses('Give up');
  expect(await ada.presses('Give up')).toContain('the number was 8');
});

test('a daily left to lapse after a guess is a loss, once, and ends no streak of wins', async () => {
  const scene = await server();
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => scene.member(name));
  for (const player of [ada, bob, cy]) await wins(player).then(() => player.says('/guess daily'));
  for (const player of [ada, cy]) await player.guesses(15);
  await forgets(cy);
  await scene.skip('1d');
  expect(await ada.says('/guess stats')).toMatch(/Played \*\*1.*Streak \*\*1/s);
  await scene.skip('1d');
  await ada.says('/guess daily');
  expect(await ada.says('/guess stats')).toMatch(/Played \*\*2\*\* · won \*\*1.*Streak \*\*1/s);
  expect(await bob.says('/guess stats')).toMatch(/Played \*\*1.*Streak \*\*1/s);
  expect(await bob.says('/guess leaderboard')).toContain('server streak: 3');
  expect(await dump(scene.url)).not.toContain(cy.id);
});
