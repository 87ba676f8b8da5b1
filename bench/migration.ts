import { readFileSync, rmSync } from 'node:fs';
import { createDatabase, startPostgres } from '../scripts/lib/postgres.ts';
import { sql } from '../scripts/lib/sql.ts';
import { FORMAT_VERSION } from '../src/store/codec.ts';
import { sqlitePathOf } from '../src/store/open.ts';
import { openStore } from '../src/store/store.ts';
import { openArena, scratchFolder, serverId, userId } from './arena.ts';
import { type Finding, ms, seconds, upTo } from './measure.ts';

const SERVERS = 10;
/** Multiplying by a prime scatters the rows, since players do not arrive in the order of their ids. */
const SCATTER = 611_953;

const fixture = (name: string): string =>
  readFileSync(new URL(`../test/fixtures/release-${name}`, import.meta.url), 'utf8');

/** What a release stored. A word in capitals in a record is filled in by the database. */
interface Release {
  name: string;
  format: number;
  player: object;
  session: object;
  meta: object;
}

const PLAYER = {
  place: 'PLACE',
  user: 'USER',
  name: 'player USER',
  blocked: false,
  played: 'WINS',
  wins: 'WINS',
  streak: 1,
  bestStreak: 'WINS',
  points: 'POINTS',
  highScore: 63,
  titles: 0,
  distribution: [0, 0, 0, 'WINS'],
  week: { id: 2984, points: 'POINTS' },
  month: { id: 24326, points: 'POINTS' },
  daily: { day: 0, guesses: 0, streak: 0, best: 0 },
  brokeServerStreakOn: null,
};

const SESSION = {
  solo: {
    setup: { min: 1, max: 20, lives: 5, liar: false },
    secret: 8,
    lieTurn: null,
    guesses: [10],
    count: 1,
    before: { min: 1, max: 20 },
    state: 'playing',
    id: 'USER',
    private: false,
    daily: null,
  },
  daily: null,
  focus: ['solo'],
  hosting: null,
  seen: upTo(6).map(userId),
};

const RELEASE_1_0: Release = {
  name: '1.0.0',
  format: 1,
  player: PLAYER,
  session: SESSION,
  meta: { commandsIn: 'global' },
};

/** The first record in release 1.2.0's fixture whose line matches. */
const recordLike = (pattern: RegExp): object =>
  JSON.parse(pattern.exec(fixture('1.2.0/every-phase.jsonl'))?.[0] ?? '')[1];

const { place, user, name, played, wins, bestStreak, points, week, month } = PLAYER;

const RELEASE_1_2: Release = {
  name: '1.2.0',
  format: 3,
  player: {
    ...recordLike(/^\["player:.*/m),
    place,
    user,
    name,
    played,
    wins,
    bestStreak,
    points,
    week,
    month,
  },
  session: recordLike(/^\["seat:.*"guesses":\[10\].*/m),
  meta: { ...recordLike(/^\["meta:.*/m), application: userId(-1) },
};

/** An SQL expression for the stored text of a record. */
const textOf = (record: object, v: number): string =>
  `'${JSON.stringify({ value: { ...record, v } })}'`
    .replace(/PLACE|USER/g, (word) => `' || ${word.toLowerCase()}_id || '`)
    .replace(/"(WINS|POINTS)"/g, (_, word: string) => `' || ${word.toLowerCase()} || '`);

async function writeAsReleased(url: string, players: number, release: Release): Promise<void> {
  const { format } = release;
  const tables: Record<'sqlite' | 'postgres', string[]> = JSON.parse(fixture(`${release.name}/tables.json`));
  const isSqlite = sqlitePathOf(url) !== null;
  const [table = '', ...indexes] = tables[isSqlite ? 'sqlite' : 'postgres'];
  const rows = `
    WITH RECURSIVE counted(n) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < ${players}),
      people AS (SELECT ${serverId(0)} + n % ${SERVERS} AS place_id, ${userId(0)} + n * ${SCATTER} % ${players} AS user_id,
        1 + n % 97 AS wins, 1 + n % 9973 AS points FROM counted)
    INSERT INTO keyv SELECT kind || ':' || place_id || '@' || user_id,
      CASE kind WHEN 'player' THEN ${textOf(release.player, format)} ELSE ${textOf(release.session, format)} END
    FROM people CROSS JOIN (SELECT 'player' AS kind UNION ALL SELECT 'seat') AS kinds`;
  const meta = `INSERT INTO keyv VALUES ('meta:bot', ${textOf(release.meta, format)})`;
  const tuning = isSqlite ? ['PRAGMA cache_size = -1000000'] : [];
  const settling = isSqlite ? 'PRAGMA journal_mode = WAL' : 'VACUUM ANALYZE';
  await sql(url, ...tuning, table, rows, meta, ...indexes, settling);
}

/** Counts the rows in today's format. */
async function countRewritten(url: string, keys: string): Promise<number> {
  const isCurrent = `value LIKE '%"v":${FORMAT_VERSION}}}'`;
  return Number(
    (await sql(url, `SELECT count(*) AS n FROM keyv WHERE key LIKE '${keys}' AND ${isCurrent}`))[0]?.n,
  );
}

/** Starts the built program on the data, and checks that a stored game plays on. */
async function startOn(url: string) {
  const arena = await openArena('guess-bot', SERVERS, { databaseUrl: url });
  const megabytes = arena.peakMegabytes();
  const processor = arena.processorSeconds();
  const { content } = await arena.guess(arena.newPlayer(arena.newChannel(0), userId(0)), 5);
  await arena.close();
  if (!content.includes('too low')) throw new Error(`A stored game said: ${content}`);
  return { time: arena.startUp, processor, megabytes };
}

async function upgrade(url: string, players: number) {
  await writeAsReleased(url, players, RELEASE_1_0);
  const measured = await startOn(url);
  const rewritten = await countRewritten(url, 'player:%');
  if (rewritten !== players) throw new Error(`${rewritten} of ${players} players were upgraded.`);
  return measured;
}

async function upgrades(
  name: string,
  players: number,
  newDatabase: () => Promise<string>,
): Promise<Finding[]> {
  const tenth = players / 10;
  const few = await upgrade(await newDatabase(), tenth);
  const many = await upgrade(await newDatabase(), players);
  const ratio = many.megabytes / few.megabytes;
  return [
    {
      measure: `Upgrading ${players.toLocaleString('en')} players from release 1.0.0 on ${name}, against ${tenth.toLocaleString('en')}`,
      result: `${seconds(many.time)} against ${seconds(few.time)}; the bot's processor time was ${many.processor.toFixed(0)} s against ${few.processor.toFixed(0)}`,
    },
    {
      measure: 'Memory at the peak of those upgrades',
      result: `${many.megabytes} MB against ${few.megabytes}: ${ratio.toFixed(2)} times`,
      target: 'within 1.5 times',
      met: ratio <= 1.5,
    },
  ];
}

/** From the format before, which needs a backup and no pass over the records. */
export async function migration(players = 1_000_000): Promise<Finding[]> {
  const folder = scratchFolder();
  const url = `sqlite://${folder}/guess.sqlite`;
  try {
    await writeAsReleased(url, players, RELEASE_1_2);
    const began = performance.now();
    let backedUpAt = Number.NaN;
    const store = await openStore(url, {
      shards: 'auto',
      backups: { path: `${folder}/backups`, now: Date.now },
      onMigration({ step }) {
        if (step === 'backed-up') backedUpAt = performance.now();
      },
    });
    const afterBackup = performance.now() - backedUpAt;
    await store.close();
    const rewritten = await countRewritten(url, '%');
    await startOn(url);
    return [
      {
        measure: `Upgrading ${players.toLocaleString('en')} players from release 1.2.0 on SQLite`,
        result: `${ms(afterBackup)}, after ${seconds(backedUpAt - began)} to check the file and back it up`,
      },
      {
        measure: 'Rows that this upgrade rewrote',
        result: `${rewritten} of ${(2 * players + 1).toLocaleString('en')}`,
        target: "only the database's own",
        met: rewritten === 1,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** From the first format, whose players are all rewritten. */
export async function migrationWithPass(players = 1_000_000): Promise<Finding[]> {
  const folder = scratchFolder();
  try {
    return await upgrades('SQLite', players, async () => `sqlite://${folder}/${Date.now()}.sqlite`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function migrationOnPostgres(): Promise<Finding[]> {
  if (!process.env.POSTGRES_BIN) return [];
  const postgres = await startPostgres(process.env.POSTGRES_BIN);
  // Fewer, since writing and upgrading a million here would take many minutes.
  return upgrades('PostgreSQL', 100_000, () => createDatabase(postgres.url)).finally(postgres.remove);
}
