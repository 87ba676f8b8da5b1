import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Range, sizeOf } from '../src/rules/range.ts';
import { SECOND } from '../src/rules/time.ts';
import { MOST_ENTRANTS } from '../src/rules/tournament/entrant.ts';
import { type Arena, openArena, type Player, scratchFolder, userId } from './arena.ts';
import { type Finding, growth, inParallel, LONG_GAME, median, medianTimes, ms, timed } from './measure.ts';
import { seed } from './scale.ts';

const NUMBERS = 10_000;
const HUNTERS = 5000;
const TURNS = 300;
const SMALL: Range = { min: 1, max: 10 };
const WIDE: Range = { min: 1, max: 1_000_000_000 };
/** The least cut of the range that earns a point, so the most people have a share. */
const LEAST_PAID_CUT = 0.07;
/** With this many open, guessing the lowest will hardly find the number by chance. */
const SAFELY_WIDE = 20_000_000;

const SEASON_PLAYERS = 100_000;
const LONGEST_HOLD_UP = 100;

/** A game channel in a server of its own, and what its hints have left open. */
async function openHunt(arena: Arena, server: number, range: Range) {
  const admin = arena.newAdmin(arena.newChannel(server));
  const hunt = {
    admin,
    open: { ...range },
    newcomer: (): Player => arena.newPlayer(admin.channel),
    setRange: ({ min, max }: Range) =>
      arena.command(admin, `/guess-admin channel open min:${min} max:${max}`),
    /** Gives whether it was right. A guess that was ahead of its number's card is made again. */
    async guess(player: Player, number: number): Promise<boolean> {
      const { content } = await arena.guess(player, number);
      if (content.includes('too high')) hunt.open.max = Math.min(hunt.open.max, number - 1);
      else if (content.includes('too low')) hunt.open.min = Math.max(hunt.open.min, number + 1);
      else return content.includes('is correct') || hunt.guess(player, number);
      return false;
    },
    async find(player: Player, next: Range): Promise<void> {
      while (!(await hunt.guess(player, Math.floor((hunt.open.min + hunt.open.max) / 2))));
      hunt.open = { ...next };
    },
  };
  await hunt.setRange(range);
  return hunt;
}

type Hunt = Awaited<ReturnType<typeof openHunt>>;

async function playNumbers(hunt: Hunt): Promise<void> {
  for (let number = 1; number < NUMBERS; number++) await hunt.find(hunt.admin, SMALL);
  await hunt.setRange(WIDE);
  await hunt.find(hunt.admin, WIDE);
}

async function gatherCrowd(hunt: Hunt): Promise<void> {
  let gathered = 0;
  for (; sizeOf(hunt.open) > SAFELY_WIDE; gathered++)
    await hunt.guess(hunt.newcomer(), hunt.open.min + Math.ceil(sizeOf(hunt.open) * LEAST_PAID_CUT));
  await inParallel(HUNTERS - gathered, 50, () => hunt.guess(hunt.newcomer(), hunt.open.min));
}

export async function gameChannel(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 4, { keepsMessages: true });
  const fresh = await openHunt(arena, 1, WIDE);
  const old = await openHunt(arena, 2, SMALL);
  const crowded = await openHunt(arena, 3, WIDE);
  await playNumbers(old);
  await gatherCrowd(crowded);
  const soloist = arena.newPlayer(arena.newChannel(0));
  await arena.command(soloist, '/guess start max:1000000000 lives:0');
  const guessers = [
    (turn: number) => arena.guess(soloist, turn + 1),
    ...[fresh, old, crowded].map((hunt) => () => hunt.guess(hunt.admin, hunt.open.min)),
  ];
  const [solo = 0, ...times] = await medianTimes(guessers, TURNS, (guess, turn) => guess(turn));
  await arena.close();
  return [
    'A guess in a new game channel, against a solo guess',
    'The same, after 10,000 numbers',
    'The same, with 5,000 people in one hunt',
  ].map((measure, index) => growth(measure, [solo, times[index] ?? 0], 1.5));
}

/** The time of each reply in the other server, to one start after another, until `isDone`. */
async function replyTimes(arena: Arena, isDone: Promise<unknown>): Promise<number[]> {
  const channel = arena.newChannel(1);
  const times: number[] = [];
  let isOver = false;
  void isDone.then(() => {
    isOver = true;
  });
  while (!isOver) {
    const player = arena.newPlayer(channel);
    times.push(await timed(() => arena.command(player, `/guess start ${LONG_GAME}`)));
  }
  return times;
}

export async function seasonEnd(): Promise<Finding[]> {
  const folder = scratchFolder();
  const databaseUrl = `sqlite://${folder}/season.sqlite`;
  await seed(databaseUrl, SEASON_PLAYERS, 1);
  const arena = await openArena('guess-bot', 2, { databaseUrl, keepsMessages: true });
  // The leader, who has to be in the server to be crowned.
  const admin = arena.newAdmin(arena.newChannel(0), userId(0));
  await arena.command(admin, '/guess-admin season start');
  const findings = await holdUpOf(
    "a season's end with 100,000 players",
    arena,
    LONGEST_HOLD_UP,
    '**champion**',
    () => arena.command(admin, '/guess-admin season end'),
  );
  rmSync(folder, { recursive: true });
  return findings;
}

/** Everyone guesses one of ten numbers, so that thousands of lots are drawn. */
export async function draw(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 2, { keepsMessages: true });
  const admin = arena.newAdmin(arena.newChannel(0));
  await arena.command(admin, '/guess-admin settings account_age:0');
  await arena.command(admin, '/tournament start format:closest max:10 reward:Cake winners:10');
  await inParallel(MOST_ENTRANTS, 100, (index) =>
    arena.guess(arena.newPlayer(admin.channel), 1 + (index % 10)),
  );
  return holdUpOf('the draw of a giveaway with 25,000 entrants', arena, 50, 'Cake', () =>
    arena.command(admin, '/tournament end award:True'),
  );
}

/** Times another server's replies from `end` until a post with the `announcement` in it, and closes the arena. */
async function holdUpOf(
  what: string,
  arena: Arena,
  limit: number,
  announcement: string,
  end: () => Promise<unknown>,
): Promise<Finding[]> {
  await replyTimes(arena, sleep(2 * SECOND));
  const before = await replyTimes(arena, sleep(SECOND));
  const announced = new Promise((resolve) => {
    arena.events.on(
      'posted',
      ({ content, embeds }) => JSON.stringify([content, embeds]).includes(announcement) && resolve(content),
    );
  });
  const ending = timed(() => Promise.all([end(), announced]));
  const during = await replyTimes(
    arena,
    ending.then(() => sleep(SECOND)),
  );
  await arena.close();
  const holdUp = Math.max(...during) - median(before);
  return [
    {
      measure: `How long ${what} holds up another server's reply`,
      result: `${ms(holdUp)} at worst, over a usual ${ms(median(before))}; the second before had ${ms(Math.max(...before) - median(before))}`,
      target: `at most ${limit} ms`,
      met: holdUp <= limit,
    },
    { measure: 'From that end to its announcement', result: ms(await ending) },
  ];
}
