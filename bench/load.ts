import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from '../scripts/lib/sql.ts';
import { SECOND } from '../src/rules/time.ts';
import type { Channel } from '../src/sandbox/loopback/model.ts';
import { type Contestant, isHint, openArena, type Player } from './arena.ts';
import { type Finding, inParallel, LONG_GAME, median, seconds, share, upTo } from './measure.ts';

const GAMES = 5000;
const SERVERS = 50;
/** Enough waiting guesses to keep a bot busy, and few enough that each is answered in time. */
const AT_ONCE = 1000;
const GUESSES_A_ROUND = 7000;
const ROUNDS = 5;

const OVERLOAD = 3;
const OVERLOAD_TIME = 20 * SECOND;
const TIME_TO_ANSWER = 3 * SECOND;
const NORMAL_ANSWER = 500;
const PROBE_GAP = 100;
const LONGEST_RECOVERY = 60 * SECOND;

/** A bot with games in play, behind a Discord with its real latency. Its players guess in turn. */
async function openCrowd(contestant: Contestant) {
  const arena = await openArena(contestant, SERVERS, { realistic: true });
  const channels = upTo(SERVERS).map(arena.newChannel);
  const players = upTo(GAMES).map((game) => arena.newPlayer(channels[game % SERVERS] as Channel));
  await inParallel(GAMES, AT_ONCE / 2, (game) =>
    arena.command(players[game] as Player, `/guess start ${LONG_GAME}`),
  );
  let sent = 0;
  let hints = 0;
  return {
    arena,
    /** How many hints Discord has accepted. */
    hints: (): number => hints,
    /** How long the hint took: for ever, if the answer was anything else or there was none. */
    async guess(): Promise<number> {
      const turn = sent++;
      const began = performance.now();
      const message = await arena.attempt(
        players[turn % GAMES] as Player,
        `/guess n ${1 + Math.floor(turn / GAMES)}`,
      );
      if (!isHint(message)) return Number.POSITIVE_INFINITY;
      hints += 1;
      return performance.now() - began;
    },
  };
}

type Crowd = Awaited<ReturnType<typeof openCrowd>>;

/** The first and last answers are left out, since the bot is not yet, or no longer, fully busy. */
async function answersPerSecond(crowd: Crowd): Promise<number> {
  const times: number[] = [];
  await inParallel(GUESSES_A_ROUND, AT_ONCE, async () => {
    if ((await crowd.guess()) <= TIME_TO_ANSWER) times.push(performance.now());
  });
  const steady = times.slice(AT_ONCE, -AT_ONCE);
  return (steady.length * SECOND) / ((steady.at(-1) ?? 0) - (steady[0] ?? 0));
}

/** Median rates, with the bots taking turns. The first round warms them up, and is dropped. */
async function capacities(crowds: Crowd[]): Promise<number[]> {
  const all = crowds.map((): number[] => []);
  for (const _round of upTo(ROUNDS + 1)) {
    for (const [index, crowd] of crowds.entries()) all[index]?.push(await answersPerSecond(crowd));
  }
  return all.map((rates) => Math.round(median(rates.slice(1))));
}

export async function capacity(): Promise<Finding[]> {
  const crowds = [await openCrowd('guess-bot'), await openCrowd('bare')];
  const [ours = 0, bare = 0] = await capacities(crowds);
  for (const { arena } of crowds) await arena.close();
  return [
    {
      measure: "Capacity: guesses answered a second, with Discord's latency",
      result: share(ours, 'the bare bot', bare),
      target: 'at least 0.9',
      met: ours / bare >= 0.9,
    },
  ];
}

/** Sends at a fixed rate, whatever comes back. Only answers that arrive while it is sending count. */
async function flood(crowd: Crowd, perSecond: number) {
  const began = performance.now();
  const elapsed = (): number => performance.now() - began;
  let sent = 0;
  let answered = 0;
  const note = (time: number): void => {
    if (time <= TIME_TO_ANSWER) answered += 1;
  };
  while (elapsed() < OVERLOAD_TIME) {
    for (const due = (elapsed() * perSecond) / SECOND; sent < due; sent++) crowd.guess().then(note);
    await sleep(2);
  }
  const rateOf = (count: number): number => Math.round((count * SECOND) / elapsed());
  return { sent: rateOf(sent), answered: rateOf(answered) };
}

/** From now until the sending of the first guess that is answered at the usual speed. */
async function recovery(crowd: Crowd): Promise<number> {
  const began = performance.now();
  let recovered = Number.POSITIVE_INFINITY;
  for (let at = 0; at < Math.min(recovered, LONGEST_RECOVERY); at = performance.now() - began) {
    const sentAt = at;
    crowd.guess().then((time) => {
      if (time <= NORMAL_ANSWER) recovered = Math.min(recovered, sentAt);
    });
    await sleep(PROBE_GAP);
  }
  return recovered;
}

async function storedGuesses(url: string): Promise<number> {
  const [row] = await sql(
    url,
    "SELECT sum(value ->> '$.value.solo.count') AS n FROM keyv WHERE key LIKE 'seat:%'",
  );
  return Number(row?.n);
}

export async function overload(): Promise<Finding[]> {
  const crowd = await openCrowd('guess-bot');
  const { arena } = crowd;
  const [limit = 0] = await capacities([crowd]);
  const movesBefore = await storedGuesses(arena.databaseUrl);
  const hintsBefore = crowd.hints();
  const { sent, answered } = await flood(crowd, OVERLOAD * limit);
  const recovered = await recovery(crowd);
  await sleep(TIME_TO_ANSWER);
  const megabytes = arena.peakMegabytes();
  await arena.stopBot();
  const moves = (await storedGuesses(arena.databaseUrl)) - movesBefore;
  const unanswered = moves - (crowd.hints() - hintsBefore);
  await arena.close();
  return [
    {
      measure: 'Guesses answered in time each second, when 3 times its capacity is sent for 20 s',
      result: `${answered} against a capacity of ${limit}: ${(answered / limit).toFixed(2)} times. ${sent} were sent, of ${OVERLOAD * limit} meant.`,
      target: 'at least 0.85',
      met: answered / limit >= 0.85,
    },
    {
      measure: 'Guesses that counted but were never answered, in that overload',
      result: `${unanswered} of ${moves}: ${((100 * unanswered) / moves).toFixed(2)}%`,
      target: 'under 0.1%',
      met: unanswered / moves < 0.001,
    },
    {
      measure: 'Memory at the peak of that overload',
      result: `${megabytes} MB`,
      target: 'under 350 MB',
      met: megabytes < 350,
    },
    {
      measure: 'From the end of that overload until a guess is answered within half a second',
      result: recovered > LONGEST_RECOVERY ? `over ${seconds(LONGEST_RECOVERY)}` : seconds(recovered),
      target: 'within 3 s',
      met: recovered <= 3 * SECOND,
    },
  ];
}
