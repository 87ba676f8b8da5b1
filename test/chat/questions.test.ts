import { describe, expect, test } from 'vitest';
import { asItIsNow } from '../support/duel.ts';
import { labelsOf, textOf } from '../support/guild.ts';
import { wins } from '../support/server.ts';
import { changes, moderated, opens } from './moderated.ts';

async function giveaway({ scene, boss }, ending = '') {
  await boss.says('/giveaway Nitro');
  for (const [index, name] of ['ann', 'bob', 'cat'].entries()) await scene.member(name).guesses(8 + index);
  if (ending) await scene.skip(ending);
}

const onPanel =
  (name, label) =>
  async ({ boss }) => {
    await opens(boss, name);
    return boss.presses(label);
  };
const starts =
  (line) =>
  ({ boss }) =>
    boss.says(line);
const again =
  (...lines) =>
  async ({ scene, deputy }) => {
    await scene.skip('1s');
    for (const line of lines) await deputy.says(line);
  };
const editsReward =
  (name) =>
  ({ deputy }) =>
    changes(deputy, name, 'Edit', { reward: 'Cake' });
const SCHEDULE = starts('/tournament schedule "fri 20:00"');
const endsByCommand = starts('/tournament end');
const scores = ({ boss }) => wins(boss);

// What is set up, what asks, the answer, what that says, and what makes the question stale.
const ACTIONS = {
  'stopping a giveaway by command': [
    giveaway,
    endsByCommand,
    'Stop',
    'stopped early',
    editsReward('Giveaway'),
  ],
  'drawing by command': [giveaway, endsByCommand, 'Draw now', 'on its way', editsReward('Giveaway')],
  'stopping a giveaway': [giveaway, onPanel('Giveaway', 'Stop'), 'Stop', 'Stopped', editsReward('Giveaway')],
  drawing: [giveaway, onPanel('Giveaway', 'Draw now'), 'Draw now', 'on its way', editsReward('Giveaway')],
  rerolling: [
    (made) => giveaway(made, '1d'),
    ({ boss }) => opens(boss, 'Giveaway').then(() => boss.chooses('ann')),
    'Reroll',
    'passed to **bob**',
    again('/tournament reroll'),
  ],
  'ending a tournament from Home': [
    starts('/tournament start format:golf'),
    ({ boss }) => boss.says('/guess help').then(() => boss.chooses('End this')),
    'End it',
    'ended early',
    again('/tournament end', '/tournament start format:golf'),
  ],
  'cancelling a schedule': [
    SCHEDULE,
    ({ boss }) => boss.says('/tournament upcoming').then(() => boss.presses('Cancel')),
    'Stop',
    'Nothing is scheduled',
    editsReward('scheduled'),
  ],
  'stopping a schedule': [
    SCHEDULE,
    onPanel('scheduled', 'Stop'),
    'Stop',
    'Stopped',
    editsReward('scheduled'),
  ],
  'stopping a season': [
    starts('/guess-admin season start'),
    onPanel('Season', 'Stop'),
    'Stop',
    'Stopped',
    again('/guess-admin season end', '/guess-admin season start'),
  ],
  'stopping a game channel': [
    starts('/guess-admin channel open'),
    onPanel('Game channel', 'Stop'),
    'Stop',
    'Stopped',
    again('/guess-admin channel close', '/guess-admin channel open'),
  ],
  'stopping the daily post': [
    starts('/guess-admin daily start'),
    onPanel('Daily post', 'Stop'),
    'Stop',
    'Stopped',
    again('/guess-admin daily stop', '/guess-admin daily start'),
  ],
  'resetting the server': [scores, starts('/guess-admin reset'), 'Reset server', 'have been reset'],
  'resetting a player': [scores, starts('/guess-admin reset boss'), 'Reset player', 'have been reset'],
  forgetting: [scores, starts('/guess forget'), 'Delete my data', 'is deleted'],
};

describe.each(Object.entries(ACTIONS))('%s', (_name, [setUp, ask, label, done, makeStale]) => {
  async function asked() {
    const made = await moderated();
    await setUp(made);
    await made.refused(made.boss, () => ask(made));
    expect(labelsOf(made.boss.last)).toEqual(expect.arrayContaining([label, 'Cancel']));
    return { ...made, question: made.boss.last, copy: asItIsNow(made.boss.last) };
  }

  test('asks, is not for anyone else, and works once though it is tapped twice at once', async () => {
    const { scene, boss, deputy, question, copy, refused } = await asked();
    expect(await refused(deputy, () => deputy.presses(label, copy))).toContain("someone else's");
    const id = copy.components[0].components.find((button) => button.label === label).custom_id;
    const taps = [1, 2].map(() => scene.discord.press(boss.person, question, id).shown);
    const replies = (await Promise.all(taps)).map(({ message }) => textOf(message));
    expect(
      replies.filter((reply) => reply.includes(done)),
      replies.join(),
    ).toHaveLength(1);
    if (label.startsWith('Reset')) expect(String(question.files[0].data)).toContain('boss,63');
    expect(await refused(boss, () => boss.presses(label, copy))).toContain('answered already');
  });

  test('is refused when stale', async () => {
    const made = await asked();
    const { scene, boss, copy, refused } = made;
    await (makeStale ? makeStale(made) : scene.skip('1h'));
    expect(await refused(boss, () => boss.presses(label, copy))).toMatch(/nothing was changed/);
  });
});

test('/tournament end does not ask where nobody has entered, or nothing is to be won', async () => {
  const { scene, boss } = await moderated();
  await boss.says('/giveaway Nitro');
  expect(await boss.says('/tournament end')).toContain('stopped early');
  await boss.says('/tournament start format:golf');
  await scene.member('ann').guesses(8);
  expect(await boss.says('/tournament end')).toContain('ended early');
});

test('a block hides a championship and a winning place, and unblocking brings back both, with their roles', async () => {
  const { scene, boss, crown, medal } = await moderated();
  const ann = scene.member('ann');
  await boss.says('/guess-admin season start role:crown');
  await wins(ann);
  await boss.says('/guess-admin season end');
  await boss.says('/giveaway Nitro prize:medal');
  await ann.guesses(8);
  await scene.skip('1d');
  const standing = async () => {
    await scene.skip('5s');
    return [
      (await boss.says('/guess leaderboard period:last-season')).includes('Season 1: ann'),
      /\bann\b/.test(await boss.says('/tournament standings')),
      scene.has(ann, crown),
      scene.has(ann, medal),
    ];
  };
  await boss.says('/guess-admin block ann');
  expect(await standing()).toEqual([false, false, false, false]);
  await boss.says('/guess-admin unblock ann');
  expect(await standing()).toEqual([true, true, true, true]);
});
