import { describe, test } from 'vitest';
import { crashUnderLoad } from '../../scripts/lib/crash.ts';
import { DATABASES, lacks, newDatabase, records } from '../support/databases.ts';
import { halve, hosted } from '../support/program.ts';

describe.concurrent('the built program, killed with SIGKILL', () => {
  test('in the middle of each format, and down at each deadline, settles each once', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    await scene.start();
    const [host, ...players] = [
      scene.admin('host'),
      ...['ada', 'bob', 'cy'].map((name) => scene.member(name)),
    ];
    const channels = ['race', 'golf', 'closest'].map((format) => scene.channel(format));
    const [race, golf, closest] = channels.map((channel) => players.map((player) => player.in(channel)));
    const starter = host.in(channels[0]);
    await starter.says('/tournament start rounds:1 lives:20');
    await starter.presses('Begin');
    await host.in(channels[1]).says('/tournament start format:golf rounds:1 max:1000 lives:20');
    await host.in(channels[2]).says('/tournament start format:closest');
    const [raced, , sealed] = (await records(scene.url, 'tournament')).map(({ stage }) => stage.hunt);
    for (const [index, racer] of race.entries())
      await racer.guesses(raced.secret > 500 ? 1 + index : 1000 - index);
    await closest[0].guesses(sealed.secret);
    await halve(golf[0], 1, 1000);

    await scene.crash();
    expect(await race[1].says('/guess status')).toContain('19 lives left');
    expect(await closest[0].guesses((sealed.secret % 10_000) + 1)).toContain('Replace it');
    for (const late of [1, 2]) await closest[late].guesses((sealed.secret % 10_000) + 1);
    for (const late of [1, 2]) await golf[late].guesses(500);

    await scene.crash('2h');
    const podiums = () =>
      channels.map((channel) => scene.said(channel).filter((text) => text.includes('Final standings')));
    await expect.poll(() => podiums().flat()).toHaveLength(3);
    await scene.crash();
    await scene.bot.stop();
    expect(podiums()).toEqual([
      [expect.stringMatching(`ended early[^]*the number was ${raced.secret}`)],
      [expect.stringMatching(/champion\*\*, and earns a title.* ada · \d+ guess(es)?\n/s)],
      [expect.stringContaining('**ada** is the **champion**!')],
    ]);
    expect((await records(scene.url, 'player')).map(({ titles }) => titles).toSorted()).toEqual([0, 0, 1]);
  });

  test('in the middle of a knockout of eight, plays on to one champion', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    scene.discord.state.channelLimit = null;
    await scene.start();
    const host = scene.admin('host');
    const players = Array.from({ length: 8 }, (_, seed) => scene.member(`p${seed}`));
    await host.says('/tournament start format:knockout');
    const lobby = host.last;
    for (const player of players) await player.presses('Join', lobby);
    await host.presses('Begin', lobby);

    /** The lower seed of each match finds the number, and the other misses. */
    async function playRound(count, between) {
      const cardOf = (id) =>
        [...scene.discord.state.messages.values()].find(({ components }) =>
          JSON.stringify(components).includes(`peek:${id}"`),
        );
      const live = async () =>
        (await records(scene.url, 'duel')).filter(
          ({ stage }) => stage.clockStarted && stage.duel.stage.phase !== 'over',
        );
      await expect.poll(live, { timeout: 15_000 }).toHaveLength(count);
      const matches = await live();
      for (const seat of [1, 0]) {
        for (const { players: seats, stage, id: duel } of matches) {
          const secret = stage.duel.secrets[1 - seat];
          const player = players.find(({ id }) => id === seats[seat].user);
          await player.presses(`${seat ? secret : (secret % 20) + 1}`, cardOf(duel));
        }
        if (seat) await between?.();
      }
    }
    await playRound(4);
    await playRound(2, () => scene.crash('10m'));
    await playRound(1);

    await expect
      .poll(() => scene.said().filter((text) => text.includes('Final standings')))
      .toEqual([expect.stringContaining('**p7** is the **champion**, and earns a title')]);
    expect(scene.said().filter((text) => text.includes('wins the duel'))).toHaveLength(7);
    const rated = (await records(scene.url, 'player')).map(({ rating }) => rating.duels);
    expect(rated.toSorted()).toEqual([1, 1, 1, 1, 2, 2, 3, 3]);
  });

  // Each takes all the processor that it can get, which would starve the others.
  for (const kind of DATABASES) {
    test.sequential.skipIf(lacks(kind))(
      `under load on ${kind}, loses no move that it announced`,
      async ({ expect, onTestFinished }) => {
        const report = await crashUnderLoad(await newDatabase(kind, onTestFinished), {
          kills: 2,
          players: 20,
        });
        expect(report.problems).toEqual([]);
        expect(report.announced.solo).toBeGreaterThan(40);
        expect(Math.min(...Object.values(report.announced))).toBeGreaterThan(0);
      },
    );
  }
});
