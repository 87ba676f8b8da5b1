import { expect, test } from 'vitest';
import { guessInCurrentGame } from '../../src/engine/current-game.ts';
import { lotOf } from '../../src/rules/hunt.ts';
import { MOST_ENTRANTS } from '../../src/rules/tournament/entrant.ts';
import { records } from '../support/databases.ts';
import { server } from '../support/server.ts';

const TENTH = MOST_ENTRANTS / 10;
const idOf = (index) => `${800_000_000_000_000_000n + BigInt(index)}`;

/** Expects each tenth of the order of entry to have its share of 1,000, within three standard deviations. */
function expectEven(indexes) {
  const byTenth = Array(10).fill(0);
  for (const index of indexes) byTenth[Math.floor(index / TENTH)] += 1;
  expect([indexes.length, byTenth.filter((count) => Math.abs(count - 100) > 29)]).toEqual([1000, []]);
}

test('25,000 who enter with one guess are ranked by lot, whenever they came', async () => {
  const scene = await server();
  const { services, guild, general } = scene;
  const boss = scene.admin();
  await boss.says('/giveaway Cake winners:10');
  const users = Array.from({ length: MOST_ENTRANTS }, (_, index) => idOf(index));
  const common = { where: 'server', place: guild.id, channel: general.id, roles: [], sentAt: scene.now() };
  await Promise.all(
    users.map((user) =>
      guessInCurrentGame({ services, place: guild.id, actor: { ...common, id: user, user, name: user } }, 9),
    ),
  );
  for (const id of users) scene.discord.addMember(guild, { id, name: id });
  await scene.skip('1d', '5s');

  const [{ id, entrants, awards, results }] = await records(scene.url, 'tournament');
  const byLot = users.map((user) => [lotOf(results[0], user), user]).sort(([one], [other]) => one - other);
  expect(entrants).toBe(MOST_ENTRANTS);
  expect(awards.map(({ user }) => user)).toEqual(byLot.slice(0, 10).map(([, user]) => user));
  const best = await services.store.top('standings', [id], 0, 1000);
  expectEven(best.map(({ record }) => users.indexOf(record.user)));
});

test('over 1,000 draws, each tenth of the entrants wins equally often', () => {
  // One in 500 is equally close, all the way down the order of entry.
  const winners = Array.from({ length: 1000 }, (_, draw) => {
    const lots = Array.from({ length: 50 }, (_, tied) => lotOf({ salt: `${draw}` }, idOf(tied * 500)));
    return lots.indexOf(Math.min(...lots)) * 500;
  });
  expectEven(winners);
});
