import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { delayed, startPostgres } from '../scripts/lib/postgres.ts';
import { sql } from '../scripts/lib/sql.ts';
import { HOUR, MINUTE, SECOND } from '../src/rules/time.ts';
import type { Posted } from '../src/sandbox/loopback/model.ts';
import { keys } from '../src/store/keys.ts';
import { openStore } from '../src/store/store.ts';
import { type Arena, openArena, type Player, scratchFolder, serverId } from './arena.ts';
import { type Finding, inParallel, LONG_GAME, ms, seconds, timed, upTo } from './measure.ts';

// What a bystander feels while very much else is due at once.

const SERVERS = 2500;
const DUE_JOBS = 100_000;

const percentile95 = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)] ?? Number.NaN;

const within = (measure: string, value: number, limit: number, unit = ms): Finding => ({
  measure,
  result: unit(value),
  target: `within ${unit(limit)}`,
  met: value <= limit,
});

/** Resolves at the next such event for which `holds` is true. */
function next(
  arena: Arena,
  event: 'posted' | 'edited' | 'reacted',
  holds: (message: Posted) => boolean,
): Promise<void> {
  return new Promise((resolve) => {
    function listen(message: Posted): void {
      if (!holds(message)) return;
      arena.events.off(event, listen);
      resolve();
    }
    arena.events.on(event, listen);
  });
}

async function timesUntil(
  isDone: Promise<unknown>,
  gap: number,
  work: (turn: number) => Promise<number>,
): Promise<number[]> {
  const times: number[] = [];
  const done = isDone.then(() => true);
  while (!(await Promise.race([done, sleep(gap, false)]))) times.push(await work(times.length));
  return times;
}

const scheduleEverywhere = (arena: Arena, at: number): Promise<void> =>
  inParallel(SERVERS, 150, (server) =>
    arena.command(
      arena.newAdmin(arena.newChannel(server)),
      `/tournament schedule when:${new Date(at).toISOString()} repeat:weekly`,
    ),
  );

export async function friday(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', SERVERS + 1, {
    realistic: true,
    keepsMessages: true,
    movesClock: true,
    readsChat: true,
  });
  const beginsAt = Math.ceil((Date.now() + HOUR) / MINUTE) * MINUTE;
  await scheduleEverywhere(arena, beginsAt);
  const hunter = arena.newAdmin(arena.newChannel(SERVERS));
  await arena.command(hunter, '/guess-admin channel open max:1000000000');
  await next(arena, 'posted', ({ channel }) => channel === hunter.channel);
  let guess = 0;

  function hint(): Promise<number> {
    const typed = arena.say(hunter, `${++guess}`);
    return timed(() => next(arena, 'reacted', (message) => message === typed));
  }

  /** From a move made by command to the edit of the duel's card. */
  async function duelCard(): Promise<number> {
    const player = arena.newAdmin(arena.newChannel(SERVERS));
    const card = await arena.command(player, '/guess duel guess-bot');
    await sleep(300);
    return timed(() =>
      Promise.all([next(arena, 'edited', (message) => message === card), arena.guess(player, 1)]),
    );
  }

  async function crowd(name: string, at: number, part: string): Promise<Finding[]> {
    let posts = 0;
    const asked = arena.countRequests(hunter.channel.guild);
    arena.skip(at - arena.now());
    const posting = timed(() =>
      next(arena, 'posted', ({ content }) => content.includes(part) && ++posts === SERVERS),
    );
    const [hints, cards] = await Promise.all([
      timesUntil(posting, SECOND, hint),
      timesUntil(posting, 2 * SECOND, duelCard),
    ]);
    const each = (arena.countRequests(hunter.channel.guild) - asked) / SERVERS;
    const last = within(
      `The last of them is posted, at ${each.toFixed(2)} requests each`,
      await posting,
      90 * SECOND,
      seconds,
    );
    return [
      within(
        `A bystander's hint while 2,500 servers ${name}, 95th percentile`,
        percentile95(hints),
        2 * SECOND,
      ),
      within("A bystander's duel card, the same", percentile95(cards), 2 * SECOND),
      part === 'Go!' ? { measure: last.measure, result: last.result } : last,
    ];
  }

  const findings = [
    ...(await crowd('open a race', beginsAt - 15 * MINUTE, 'A new tournament')),
    ...(await crowd('begin it', beginsAt, 'Go!')),
  ];
  await arena.close();
  return findings;
}

async function slowestGuess(arena: Arena, player: Player, isDone: Promise<unknown>): Promise<number> {
  return Math.max(...(await timesUntil(isDone, 20, (turn) => timed(() => arena.guess(player, turn + 1)))));
}

async function untilNoneDue(url: string, by: number, dueAt: string): Promise<void> {
  while (
    (await sql(url, `SELECT key FROM keyv WHERE key LIKE 'job:%' AND ${dueAt} <= ${by} LIMIT 1`)).length > 0
  )
    await sleep(SECOND);
}

export async function midnight(): Promise<Finding[]> {
  const folder = scratchFolder();
  const databaseUrl = `sqlite://${folder}/midnight.sqlite`;
  const store = await openStore(databaseUrl, { shards: 'auto' });
  const dueAt = Date.now() + HOUR;
  for (const server of upTo(100)) {
    await store.transact([], async (tx) => {
      for (const index of upTo(DUE_JOBS / 100)) {
        const task = { kind: 'lift-limit', event: 'streak', user: `${index}` } as const;
        tx.put(keys.limit(serverId(server), task.event, task.user), { until: dueAt, times: 1 });
        tx.put(keys.job(serverId(server), task), { ...task, dueAt, priority: 'background', revision: 0 });
      }
    });
  }
  await store.close();
  const arena = await openArena('guess-bot', 100, { databaseUrl, movesClock: true });
  const player = arena.newPlayer(arena.newChannel(0));
  await arena.command(player, `/guess start ${LONG_GAME.replace('lives:100', 'lives:0')}`);
  arena.skip(HOUR);
  const working = timed(() => untilNoneDue(databaseUrl, dueAt, `json_extract(value, '$.value.dueAt')`));
  const slowest = await slowestGuess(arena, player, working);
  const peak = arena.peakMegabytes();
  await arena.close();
  rmSync(folder, { recursive: true });
  return [
    within(`The slowest guess with 100,000 jobs due, which took ${seconds(await working)}`, slowest, 500),
    within('Peak memory meanwhile', peak, 300, (megabytes) => `${megabytes} MB`),
  ];
}

export async function farStart(): Promise<Finding[]> {
  const { POSTGRES_BIN } = process.env;
  if (!POSTGRES_BIN) return [];
  const postgres = await startPostgres(POSTGRES_BIN);
  const before = await openArena('guess-bot', SERVERS, { databaseUrl: postgres.url });
  await scheduleEverywhere(before, Math.ceil((Date.now() + 24 * HOUR) / MINUTE) * MINUTE);
  await before.close();
  const far = await delayed(postgres.url, 5);
  const arena = await openArena('guess-bot', SERVERS, { databaseUrl: far.url });
  const player = arena.newPlayer(arena.newChannel(0));
  const first = await timed(() => arena.command(player, '/guess start max:1000000000 lives:0'));
  const slowest = await slowestGuess(arena, player, sleep(20 * SECOND));
  await arena.close();
  far.close();
  await postgres.remove();
  return [
    within(
      'The slowest guess in the first 20 s of a start with 2,500 schedules, on a PostgreSQL 5 ms away',
      Math.max(first, slowest),
      SECOND,
    ),
  ];
}

export async function typing(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 1, { realistic: true, keepsMessages: true, readsChat: true });
  const admin = arena.newAdmin(arena.newChannel(0));
  await arena.command(admin, '/guess-admin channel open');
  await next(arena, 'posted', ({ channel }) => channel === admin.channel);
  // Every guess is by a name of its own, so that a hint says which number it was made at.
  const madeAt = new Map<string, number>();
  const counts = { finds: 0, hints: 0, misplaced: 0 };
  let open = { min: 1, max: 1000 };
  arena.events.on('posted', ({ content }) => {
    if (content.includes('is correct')) {
      counts.finds += 1;
      open = { min: 1, max: 1000 };
    }
    for (const [, guess, hint, name = ''] of content.matchAll(/(\d+) is too (high|low).*?(player-\d+)/g)) {
      counts.hints += 1;
      if (madeAt.get(name) !== counts.finds) counts.misplaced += 1;
      else
        open =
          hint === 'high'
            ? { ...open, max: Math.min(open.max, Number(guess) - 1) }
            : { ...open, min: Math.max(open.min, Number(guess) + 1) };
    }
  });
  for (const turn of upTo(1200)) {
    const typist = arena.newPlayer(admin.channel, `${10_000_000 + turn}`);
    madeAt.set(typist.person.name, counts.finds);
    arena.say(typist, `${open.min + Math.floor(Math.random() * (open.max - open.min + 1))}`);
    await sleep(50);
  }
  await sleep(3 * SECOND);
  await arena.close();
  const result = `${counts.misplaced} of ${counts.hints}, over ${counts.finds} numbers`;
  return [
    {
      measure: "20 typed guesses a second in one channel, for a minute: hints under the wrong number's card",
      result,
      target: 'none',
      met: counts.misplaced === 0,
    },
  ];
}

export async function openings(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', 800, { realistic: true, keepsMessages: true });
  const hosts = upTo(800).map((server) => arena.newAdmin(arena.newChannel(server)));
  const answers = await Promise.all(hosts.map((host) => arena.attempt(host, '/tournament start')));
  await arena.close();
  const shed = answers.filter((answer) => !answer).length;
  return [
    {
      measure: '800 `/tournament start` at once, just after a start: not answered',
      result: `${shed}`,
      target: 'none',
      met: shed === 0,
    },
  ];
}
