import { expect, test } from 'vitest';
import { afterFind, afterMiss, openAfterClue, openGame, sharesOfFind } from '../../src/rules/channel.ts';
import { hintFor } from '../../src/rules/range.ts';

test('every half that a clue names holds the number', () => {
  const left = Array.from({ length: 100 }, (_, index) => {
    const secret = index + 1;
    let open = { min: 1, max: 100 };
    for (let count = 1; count <= 10; count++) open = openAfterClue(open, secret, count) ?? open;
    return { secret, ...open };
  });
  expect(left.filter(({ secret, min, max }) => secret < min || secret > max || max - min >= 4)).toEqual([]);
});

test.each([
  [3, 0],
  [3, 30],
  [12, 0],
  [12, 30],
])(
  'one who waits for the last two numbers earns less than each of %i who halve, with a cooldown of %i s',
  (size, cooldown) => {
    const secrets = Array.from({ length: 24 }, (_, index) => 1 + ((index * 618) % 1000));
    let dealt = 0;
    const dice = { secret: () => secrets[dealt++] ?? 1, salt: () => 'salt' };
    const players = Array.from({ length: size + 1 }, (_, user) => ({
      user,
      points: 0,
      finds: 0,
      readyAt: 0,
    }));
    const [waiter, ...halvers] = players;
    const settings = { min: 1, max: 1000, hints: 'arrows', cooldown };
    let game = openGame(null, settings, { role: null, grants: [] }, {}, { dice, now: 0 });
    let [now, turn] = [0, 0];
    while (game.current.count <= secrets.length) {
      const { current } = game;
      const { open, secret } = current.hunt;
      // The waiter is always the quickest, and the others step in only while the waiter is cooling down.
      const player = open.max - open.min < 2 && waiter.readyAt <= now ? waiter : halvers[turn++ % size];
      if (player.readyAt > now) {
        now += cooldown;
        continue;
      }
      player.readyAt = now + cooldown;
      const guess = Math.floor((open.min + open.max) / 2);
      if (guess !== secret) {
        game = afterMiss(game, current, { guess, answer: hintFor(guess, secret) }, player);
        continue;
      }
      const shares = sharesOfFind(current, player);
      for (const { user, points } of shares) players[user].points += points;
      player.finds += 1;
      game = afterFind(game, current, player, shares, dice);
      now += 60;
    }
    expect(waiter.finds).toBeGreaterThan(secrets.length / 3);
    expect(waiter.points).toBeLessThan(Math.min(...halvers.map(({ points }) => points)));
  },
);
