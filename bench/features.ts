import { fairDice } from '../src/engine/services.ts';
import { dealPuzzle, LEVELS, type Level } from '../src/rules/daily/puzzle.ts';
import { MOST_ENTRANTS } from '../src/rules/tournament/entrant.ts';
import { type Arena, idOf, openArena, type Player } from './arena.ts';
import {
  type Finding,
  growth,
  inParallel,
  LONG_GAME,
  median,
  medianTimes,
  ms,
  timed,
  upTo,
} from './measure.ts';

export async function entrants(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 1);
  const findings = [];
  for (const format of ['race', 'golf']) {
    const fields = [];
    for (const size of [25, MOST_ENTRANTS]) {
      const channel = arena.newChannel(0);
      const host = arena.newPlayer(channel);
      const card = await arena.command(
        host,
        `/tournament start format:${format} rounds:1 duration:1h ${LONG_GAME}`,
      );
      if (format === 'race') await arena.press(host, card, idOf(card, 'Begin'));
      const field = upTo(size).map(() => arena.newPlayer(channel));
      await inParallel(size, 100, (index) => arena.command(field[index] as Player, '/tournament join'));
      fields.push(field);
    }
    const guess = (field: Player[], turn: number) =>
      arena.guess(field[(turn * 83) % field.length] as Player, turn + 1);
    findings.push(
      growth(`A ${format} guess, with 25,000 entrants against 25`, await medianTimes(fields, 300, guess), 2),
    );
    // The stand-in refuses a message that breaks one of Discord's limits, which would end the run.
    await arena.command(fields[1]?.at(-1) as Player, '/tournament standings');
  }
  await arena.close();
  return findings;
}

async function reviewTimes(arena: Arena, options: string, guesses: number[]): Promise<number[]> {
  const player = arena.newPlayer(arena.newChannel(0));
  let card = await arena.command(player, `/guess start ${options}`);
  for (const guess of guesses) if (!idOf(card, 'Review')) card = await arena.guess(player, guess);
  if (!idOf(card, 'Review')) card = await arena.command(player, '/guess exit');
  const times = [];
  while (times.length < 30) times.push(await timed(() => arena.press(player, card, idOf(card, 'Review'))));
  return times;
}

export async function review(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 1);
  const games = {
    'a default game': await reviewTimes(arena, '', [10, 5, 15, 3]),
    'a liar game': await reviewTimes(arena, 'difficulty:liar', [50, 25, 75, 37, 62, 12, 88, 44, 56, 31]),
    '500 guesses': await reviewTimes(
      arena,
      'min:1 max:1000000000 lives:0',
      upTo(500).map((guess) => guess + 1),
    ),
  };
  await arena.close();
  return Object.entries(games).map(([name, times]) => ({
    measure: `Review of ${name}, from press to upload`,
    result: `${ms(median(times))} (the first: ${ms(times[0] ?? 0)})`,
    target: 'under 100 ms',
    met: median(times) < 100,
  }));
}

export async function puzzle(): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const level of Object.keys(LEVELS) as Level[]) {
    const times = [];
    while (times.length < 3000) times.push(await timed(async () => dealPuzzle(fairDice, level)));
    const slow = times.toSorted((one, other) => other - one)[times.length / 100] ?? 0;
    findings.push({
      measure: `Dealing a daily puzzle at the level ${level}, at the 99th percentile`,
      result: ms(slow),
      target: 'under 20 ms',
      met: slow < 20,
    });
  }
  return findings;
}
