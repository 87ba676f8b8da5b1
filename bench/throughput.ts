import { createDatabase, startPostgres } from '../scripts/lib/postgres.ts';
import { type Arena, type Contestant, openArena, type Player, RELEASED_PROGRAM } from './arena.ts';
import { type Finding, inParallel, LONG_GAME, median, ms, share, timed, upTo } from './measure.ts';

const GAMES = 1000;
const SERVERS = 50;
const ROUNDS = 7;
const GUESSES_A_ROUND = 6;

/** Each game has a channel to itself, which is weky's best case: it shows every message to every game there. */
async function seat(arena: Arena): Promise<Player[]> {
  const players = upTo(GAMES).map((game) => arena.newPlayer(arena.newChannel(game)));
  await inParallel(GAMES, 100, (game) => arena.command(players[game] as Player, `/guess start ${LONG_GAME}`));
  return players;
}

/** Every player guesses again as soon as they are answered. */
export async function guessesPerSecond(arena: Arena, players: Player[], round: number): Promise<number> {
  const play = async (player: Player): Promise<void> => {
    for (const guess of upTo(GUESSES_A_ROUND)) await arena.guess(player, 1 + round * GUESSES_A_ROUND + guess);
  };
  return (GAMES * GUESSES_A_ROUND * 1000) / (await timed(() => Promise.all(players.map(play))));
}

/** The default game by halving, so that starts, wins, board indexes and 22 buttons are all paid for. */
async function commandsPerSecond(arena: Arena, players: Player[]): Promise<number> {
  let commands = 0;
  const play = async (player: Player): Promise<void> => {
    await arena.command(player, '/guess start');
    commands += 1;
    let low = 1;
    let high = 20;
    while (low <= high) {
      const guess = Math.floor((low + high) / 2);
      const { content } = await arena.guess(player, guess);
      commands += 1;
      if (content.includes('too high')) high = guess - 1;
      else low = content.includes('too low') ? guess + 1 : high + 1;
    }
  };
  const elapsed = await timed(() => Promise.all(players.map(play)));
  return (commands * 1000) / elapsed;
}

type Side = { arena: Arena; players: Player[] };

/** Median rates, with the sides taking turns. The first round warms them up, and is dropped. */
export async function rates(
  sides: Side[],
  rate: (arena: Arena, players: Player[], round: number) => Promise<number>,
) {
  const all = sides.map((): number[] => []);
  for (const round of upTo(ROUNDS + 1)) {
    for (const [index, { arena, players }] of sides.entries())
      all[index]?.push(await rate(arena, players, round));
  }
  return all.map((measured) => Math.round(median(measured.slice(1))));
}

export async function side(contestant: Contestant, databaseUrl?: string): Promise<Side> {
  const arena = await openArena(contestant, SERVERS, { databaseUrl });
  return { arena, players: await seat(arena) };
}

export async function throughput(): Promise<Finding[]> {
  const postgres = process.env.POSTGRES_BIN ? await startPostgres(process.env.POSTGRES_BIN) : null;
  const own = await side('guess-bot');
  const limit = await side('bare');
  const earlier = RELEASED_PROGRAM ? await side('released') : null;
  const onPostgres = postgres && (await side('guess-bot', await createDatabase(postgres.url)));
  const sides = [own, limit, earlier, onPostgres].filter((one) => one !== null);
  try {
    const before = sides.map(({ arena }) => arena.processorSeconds());
    const measured = await rates(sides, guessesPerSecond);
    const [ours = 0, bare = 0] = measured;
    const rateOf = (one: Side): number => measured[sides.indexOf(one)] ?? 0;
    const guesses = (ROUNDS + 1) * GAMES * GUESSES_A_ROUND;
    const [ourCost = 0, bareCost = 0] = sides.map(({ arena }, index) =>
      Math.round(((arena.processorSeconds() - (before[index] ?? 0)) * 1e6) / guesses),
    );
    await inParallel(GAMES, 100, (game) => own.arena.command(own.players[game] as Player, '/guess exit'));
    const [whole = 0, bareWhole = 0] = await rates([own, limit], commandsPerSecond);
    const measure = 'Guesses a second with no latency, 1,000 games in 50 servers';
    const untargeted = { target: '', met: null };
    return [
      {
        measure,
        result: share(ours, 'the bare bot', bare),
        target: 'at least 0.85',
        met: ours / bare >= 0.85,
      },
      ...(earlier
        ? [
            {
              measure: 'The same, beside the released build',
              result: share(ours, 'the released build', rateOf(earlier)),
              target: 'at least 0.9',
              met: ours / rateOf(earlier) >= 0.9,
            },
          ]
        : []),
      {
        measure: 'Microseconds of processor time a guess, on SQLite',
        result: share(ourCost, 'the bare bot', bareCost),
        ...untargeted,
      },
      ...(onPostgres
        ? [
            {
              measure: 'Guesses a second, on PostgreSQL',
              result: share(rateOf(onPostgres), 'the bare bot', bare),
              ...untargeted,
            },
          ]
        : []),
      {
        measure: 'Commands a second, in whole default games',
        result: share(whole, 'the bare bot', bareWhole),
        ...untargeted,
      },
    ];
  } finally {
    for (const { arena } of sides) await arena.close();
    await postgres?.remove();
  }
}

/** Apart from `throughput`, because weky takes minutes over the same guesses. */
export async function weky(): Promise<Finding[]> {
  const sides = [await side('guess-bot'), await side('weky')];
  const [ours = 0, theirs = 0] = await rates(sides, guessesPerSecond);
  for (const { arena } of sides) await arena.close();
  return [
    {
      measure: 'Guesses a second with no latency, beside weky',
      result: share(ours, 'weky', theirs),
      target: 'at least 5',
      met: ours / theirs >= 5,
    },
  ];
}

export async function burst(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 1);
  const players = await seat(arena);
  const times = [];
  for (const guess of upTo(5))
    times.push(await timed(() => Promise.all(players.map((player) => arena.guess(player, guess + 1)))));
  await arena.close();
  const worst = Math.max(...times);
  const result = `${ms(worst)} at worst of 5, median ${ms(median(times))}`;
  return [
    {
      measure: '1,000 guesses at once in one server',
      result,
      target: 'all within 1.5 s',
      met: worst <= 1500,
    },
  ];
}
