import { createDatabase, startPostgres } from '../scripts/lib/postgres.ts';
import type { MessageBody } from '../src/sandbox/loopback/messages.ts';
import type { Posted } from '../src/sandbox/loopback/model.ts';
import { buttonsOn } from '../src/sandbox/loopback/people.ts';
import { type Arena, type Contestant, isHint, openArena, type Player, RELEASED_PROGRAM } from './arena.ts';
import { type Finding, inParallel, LONG_GAME, median, ms, share, timed, upTo } from './measure.ts';

const GAMES = 1000;
const SERVERS = 50;
const ROUNDS = 7;
const GUESSES_A_ROUND = 6;

interface Side {
  arena: Arena;
  players: Player[];
}

/** Plays one round, and gives how many commands were answered. */
type Round = (side: Side, round: number) => Promise<number>;

interface Speed {
  perSecond: number;
  /** Of the bot's processor time, for each command. */
  microseconds: number;
}

async function seat(arena: Arena): Promise<Side> {
  const players = upTo(GAMES).map((game) => arena.newPlayer(arena.newChannel(game)));
  await inParallel(GAMES, 100, (game) => arena.command(players[game] as Player, `/guess start ${LONG_GAME}`));
  return { arena, players };
}

/** Our own card from halfway through the rounds, since a card grows with its game. */
async function typicalCard(arena: Arena): Promise<MessageBody> {
  const player = arena.newPlayer(arena.newChannel(0));
  let card = await arena.command(player, `/guess start ${LONG_GAME}`);
  for (const guess of upTo(((ROUNDS + 1) * GUESSES_A_ROUND) / 2)) card = await arena.guess(player, guess + 1);
  return { content: card.content, embeds: card.embeds, components: card.components };
}

/** Every player guesses again as soon as they are answered. A guess that gets no hint in time does not count. */
const missRepeatedly: Round = async ({ arena, players }, round) => {
  let hints = 0;
  const play = async (player: Player): Promise<void> => {
    for (const guess of upTo(GUESSES_A_ROUND)) {
      const answer = await arena.attempt(player, `/guess n ${1 + round * GUESSES_A_ROUND + guess}`);
      if (isHint(answer)) hints += 1;
    }
  };
  await Promise.all(players.map(play));
  return hints;
};

const PEOPLE_TAPPING = 100;
const GAMES_A_ROUND = 10;

/** The number button that halves what is left, or nothing once the game is over. */
function bestTap(card: Posted): string | undefined {
  const open = buttonsOn(card).filter(({ label = '', disabled }) => /^\d+$/.test(label) && !disabled);
  return open[Math.floor(open.length / 2)]?.custom_id;
}

/** Default games by taps, so that starts, wins and the boards' indexes are all paid for. */
const tapThroughGames: Round = async ({ arena, players }) => {
  let taps = 0;
  const play = async (player: Player): Promise<void> => {
    for (const _ of upTo(GAMES_A_ROUND)) {
      let card = await arena.command(player, '/guess start');
      taps += 1;
      // A bare bot's game never ends, so it gets about as many taps as ours takes.
      for (let left = arena.isBare ? 4 : 5, id = bestTap(card); id && left > 0; left--, id = bestTap(card)) {
        card = await arena.press(player, card, id);
        taps += 1;
      }
      arena.forget(card);
    }
  };
  await Promise.all(players.map(play));
  return taps;
};

async function speedOf(side: Side, play: Round, round: number): Promise<Speed> {
  const [began, spent] = [performance.now(), side.arena.processorSeconds()];
  const commands = await play(side, round);
  return {
    perSecond: (commands * 1000) / (performance.now() - began),
    microseconds: ((side.arena.processorSeconds() - spent) * 1e6) / commands,
  };
}

/** Gives each side's medians. The sides take turns, and the first round only warms them up. */
async function compare(sides: Side[], play: Round): Promise<(side: Side) => Speed> {
  const speeds = new Map(sides.map((side): [Side, Speed[]] => [side, []]));
  for (const side of sides) await play(side, 0);
  for (let round = 1; round <= ROUNDS; round++) {
    for (const side of sides) speeds.get(side)?.push(await speedOf(side, play, round));
  }
  const medianOf = (side: Side, figure: keyof Speed): number =>
    Math.round(median(speeds.get(side)?.map((speed) => speed[figure]) ?? []));
  return (side) => ({ perSecond: medianOf(side, 'perSecond'), microseconds: medianOf(side, 'microseconds') });
}

/** What people really do, beside a bot that sends the same card and one that sends a few words with one button. */
export async function taps(): Promise<Finding[]> {
  const open = async (contestant: Contestant, reply?: MessageBody): Promise<Side> => {
    const arena = await openArena(contestant, SERVERS, { reply, keepsMessages: true });
    return { arena, players: upTo(PEOPLE_TAPPING).map((index) => arena.newPlayer(arena.newChannel(index))) };
  };
  const ours = await open('guess-bot');
  const sampler = ours.arena.newPlayer(ours.arena.newChannel(0));
  let sample: Posted;
  do {
    await ours.arena.command(sampler, '/guess start');
    sample = await ours.arena.guess(sampler, 10);
  } while (!isHint(sample));
  const { content, embeds, components } = sample;
  const card = await open('bare', { content, embeds, components });
  const oneButton = buttonsOn(sample)
    .filter(({ disabled }) => !disabled)
    .slice(0, 1);
  const words = await open('bare', { content, components: [{ type: 1, components: oneButton }] });
  const sides = [ours, card, words];
  const speed = await compare(sides, tapThroughGames);
  const peak = ours.arena.peakMegabytes();
  for (const { arena } of sides) await arena.close();
  return [
    {
      measure: 'Microseconds of processor time for a tap in whole default games, 100 in flight',
      result: share(speed(ours).microseconds, 'the same-card bot', speed(card).microseconds),
      target: 'at most 0.9',
      met: speed(ours).microseconds <= 0.9 * speed(card).microseconds,
    },
    {
      measure: 'Taps a second',
      result: share(speed(ours).perSecond, 'the fixed-words bot', speed(words).perSecond),
    },
    {
      measure: 'Memory at the peak of those 8,000 games',
      result: `${peak} MB`,
      target: "at most the README's 300 MB",
      met: peak <= 300,
    },
  ];
}

export async function throughput(): Promise<Finding[]> {
  const postgres = process.env.POSTGRES_BIN ? await startPostgres(process.env.POSTGRES_BIN) : null;
  const ours = await seat(await openArena('guess-bot', SERVERS));
  const words = await seat(await openArena('bare', SERVERS));
  const card = await seat(await openArena('bare', SERVERS, { reply: await typicalCard(ours.arena) }));
  const released = RELEASED_PROGRAM ? await seat(await openArena('released', SERVERS)) : null;
  const onPostgres =
    postgres &&
    (await seat(await openArena('guess-bot', SERVERS, { databaseUrl: await createDatabase(postgres.url) })));
  const sides = [ours, words, card, released, onPostgres].filter((side) => side !== null);
  try {
    const guessing = await compare(sides, missRepeatedly);
    const beside = (figure: keyof Speed, name: string, rival: Side, side = ours): string =>
      share(guessing(side)[figure], name, guessing(rival)[figure]);
    return [
      {
        measure: 'Microseconds of processor time for a guess, 1,000 games in 50 servers',
        result: beside('microseconds', 'the same-card bot', card),
        target: 'at most 1',
        met: guessing(ours).microseconds <= guessing(card).microseconds,
      },
      {
        measure: 'Guesses a second, with no latency',
        result: beside('perSecond', 'the fixed-words bot', words),
        target: 'at least 0.85',
        met: guessing(ours).perSecond >= 0.85 * guessing(words).perSecond,
      },
      { measure: 'The same, beside the same card', result: beside('perSecond', 'the same-card bot', card) },
      onPostgres && {
        measure: 'The same, on PostgreSQL',
        result: beside('perSecond', 'the fixed-words bot', words, onPostgres),
      },
      released && {
        measure: 'The same, beside another build',
        result: beside('perSecond', 'that build', released),
      },
      released && {
        measure: 'Microseconds for a guess, beside it',
        result: beside('microseconds', 'that build', released),
      },
      { measure: 'Memory at the peak of all that', result: `${ours.arena.peakMegabytes()} MB` },
    ].filter((finding) => finding !== null);
  } finally {
    for (const { arena } of sides) await arena.close();
    await postgres?.remove();
  }
}

export async function burst(): Promise<Finding[]> {
  const { arena, players } = await seat(await openArena('guess-bot', 1));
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
