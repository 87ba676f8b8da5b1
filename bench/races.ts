import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from '../scripts/lib/sql.ts';
import { SECOND } from '../src/rules/time.ts';
import type { Channel } from '../src/sandbox/loopback/model.ts';
import { type Arena, idOf, openArena, type Player, serverId } from './arena.ts';
import { type Finding, inParallel, LONG_GAME, seconds, upTo } from './measure.ts';

const ROUND = 10 * SECOND;
const STARTS_AT_ONCE = 100;
const LOOK_GAP = 200;
const LONGEST_WATCH = 90 * SECOND;

const RACES = 300;
const SERVERS = 10;
const ROUNDS = 2;

const BUSY_SERVERS = 20;
const RACES_A_BUSY_SERVER = 50;
const QUIET_ROUNDS = 4;

/** What is known of one round. Times are by the wall clock, which the bot shares. */
interface Round {
  dueAt?: number;
  announcedAt?: number;
  endsAt?: number;
  isOver?: boolean;
}

/** Each has a host of its own, who skips the lobby, and misses once a round so that the race goes on by the clock. */
async function startRaces(arena: Arena, channels: Channel[], rounds: number): Promise<number> {
  const hosts = channels.map((channel) => arena.newPlayer(channel));
  const hostIn = new Map(hosts.map((host) => [host.channel, host]));
  arena.events.on('posted', ({ channel, content }) => {
    const host = hostIn.get(channel);
    if (host && content.includes('Go!')) void arena.attempt(host, '/guess n 1');
  });
  const presses: (() => Promise<unknown>)[] = [];
  await inParallel(hosts.length, STARTS_AT_ONCE, async (index) => {
    const host = hosts[index] as Player;
    const card = await arena.command(
      host,
      `/tournament start format:race rounds:${rounds} duration:10s ${LONG_GAME}`,
    );
    if (!idOf(card, 'Begin')) throw new Error(`A race was refused: ${card.content}`);
    presses.push(() => arena.press(host, card, idOf(card, 'Begin')));
  });
  const begunAt = Date.now();
  await inParallel(presses.length, STARTS_AT_ONCE, async (index) => presses[index]?.());
  return begunAt;
}

/**
 * Runs races, and follows each round in the channel and in the database. A round's end is its stored deadline,
 * because the post of its result may wait in a queue, which would make the round look longer than it was.
 */
async function followRaces(arena: Arena, channels: Channel[], rounds: number, keyPrefix: string) {
  const followed = new Map(channels.map(({ id }) => [id, upTo(rounds).map((): Round => ({}))]));
  arena.events.on('posted', ({ channel, content }) => {
    const number = /Round (\d+) of \d+\. Go!/.exec(content)?.[1];
    const round = followed.get(channel.id)?.[Number(number) - 1];
    if (round) round.announcedAt ??= Date.now();
  });

  async function look(): Promise<void> {
    const rows = await sql(arena.databaseUrl, `SELECT value FROM keyv WHERE key GLOB '${keyPrefix}*'`);
    for (const row of rows) {
      const record = JSON.parse(String(row.value)).value;
      const { phase, round: number, deadline } = record.stage;
      const hasFinished = phase === 'judging' || phase === 'over';
      for (const [index, round] of followed.get(record.channel)?.entries() ?? []) {
        if (hasFinished || index + 1 < number) {
          round.isOver = true;
          round.endsAt &&= Math.min(round.endsAt, Date.now());
        } else if (index + 1 === number && phase === 'open') round.endsAt = deadline;
        else if (index + 1 === number && phase === 'break') round.dueAt ??= deadline;
      }
    }
  }

  const begunAt = await startRaces(arena, channels, rounds);
  for (const [first] of followed.values()) if (first) first.dueAt = begunAt;
  const all = [...followed.values()].flat();
  while (
    Date.now() - begunAt < LONGEST_WATCH &&
    !all.every(({ isOver, announcedAt }) => isOver && announcedAt)
  ) {
    await look();
    await sleep(LOOK_GAP);
  }
  return all;
}

const openRealistic = (servers: number): Promise<Arena> =>
  openArena('guess-bot', servers, { realistic: true, keepsMessages: true });

export async function races(): Promise<Finding[]> {
  const arena = await openRealistic(SERVERS);
  const rounds = await followRaces(arena, upTo(RACES).map(arena.newChannel), ROUNDS, 'tournament:');
  await arena.close();
  const lengths = rounds.flatMap(({ announcedAt, endsAt, isOver }) =>
    announcedAt && endsAt && isOver ? Math.max(endsAt - announcedAt, 0) : [],
  );
  const full = lengths.filter((length) => length >= ROUND).length;
  const ended = lengths.filter((length) => length === 0).length;
  return [
    {
      measure: 'Rounds that last their full 10 s from their announcement, in 300 races at once',
      result: `${full} of ${rounds.length}; the shortest had ${seconds(Math.min(...lengths))}. ${ended} were announced after their end, and ${rounds.length - lengths.length} were never announced or never ended.`,
      target: 'all',
      met: full === rounds.length,
    },
  ];
}

export async function fairness(): Promise<Finding[]> {
  const arena = await openRealistic(BUSY_SERVERS + 1);
  const busy = upTo(BUSY_SERVERS * RACES_A_BUSY_SERVER).map((race) =>
    arena.newChannel(1 + (race % BUSY_SERVERS)),
  );
  await startRaces(arena, busy, 25);
  const rounds = await followRaces(arena, [arena.newChannel(0)], QUIET_ROUNDS, `tournament:${serverId(0)}:`);
  await arena.close();
  const [first = Number.NaN, ...later] = rounds.map(
    ({ dueAt = Number.NaN, announcedAt = Number.NaN }) => announcedAt - dueAt,
  );
  const worst = Math.max(...later);
  return [
    {
      measure: "How late a quiet server's later rounds are announced, while 20 others run 50 races each",
      result: `${seconds(worst)} at worst`,
      target: 'within 2 s',
      met: worst <= 2 * SECOND,
    },
    { measure: 'The same for its first round, which makes way for running games', result: seconds(first) },
  ];
}
