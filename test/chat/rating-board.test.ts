import { expect, test } from 'vitest';
import { begun, deal, press } from '../support/duel.ts';
import { server } from '../support/server.ts';

const beats = async (winner, loser) => press(await begun(winner, loser), [winner, 5], [loser, 1]);

async function club() {
  const scene = await server();
  scene.discord.state.channelLimit = null;
  deal(scene, 14, 5);
  const [ada, ...rivals] = ['ada', 'bob', 'cy', 'dee', 'eve'].map((name) => scene.member(name));
  return { scene, ada, rivals, board: () => ada.says('/guess leaderboard by:rating') };
}

test('three rivals in two weeks come before a higher rating, which is provisional and has no medal', async () => {
  const {
    scene,
    ada,
    rivals: [bob, cy, dee, eve],
    board,
  } = await club();
  for (let week = 0; week < 5; week++) {
    await beats(ada, bob);
    await scene.skip('7d');
  }
  for (const winner of [bob, cy, dee]) await beats(winner, eve);
  expect(await board()).toMatch(
    /\n🥇 eve · rating \d+\n`#2` \*\*ada\*\* · rating \d+ · provisional\n`#3` bob/,
  );
  await scene.admin().says('/guess-admin block eve');
  expect(await board()).not.toContain('eve');
  await scene.admin().says('/guess-admin unblock eve');
  await scene.skip('14d');
  expect(await board()).not.toMatch(/🥇|eve/);
});

test('the same rival a week later is not another', async () => {
  const {
    scene,
    ada,
    rivals: [bob, cy],
    board,
  } = await club();
  for (const loser of [bob, cy]) await beats(ada, loser);
  await scene.skip('7d');
  await beats(ada, bob);
  expect(await board()).toContain('Nobody is here yet');
  expect(await ada.says('/guess stats')).toContain('1 more person');
});
