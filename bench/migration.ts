import { readFileSync, rmSync } from 'node:fs';
import { createDatabase, startPostgres } from '../scripts/lib/postgres.ts';
import { sql } from '../scripts/lib/sql.ts';
import { FORMAT_VERSION } from '../src/store/codec.ts';
import { sqlitePathOf } from '../src/store/open.ts';
import { openArena, scratchFolder, serverId, userId } from './arena.ts';
import { type Finding, seconds, upTo } from './measure.ts';

const SERVERS = 10;
/** Multiplying by a prime scatters the rows, since players do not arrive in the order of their ids. */
const SCATTER = 611_953;

const TABLES: Record<'sqlite' | 'postgres', string[]> = JSON.parse(
  readFileSync(new URL('../test/fixtures/release-1.0.0/tables.json', import.meta.url), 'utf8'),
);

// Records as release 1.0.0 wrote them. A word in capitals is filled in by the database.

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

/** An SQL expression for the stored text of a record. */
const textOf = (record: object): string =>
  `'${JSON.stringify({ value: { ...record, v: 1 } })}'`
    .replace(/PLACE|USER/g, (word) => `' || ${word.toLowerCase()}_id || '`)
    .replace(/"(WINS|POINTS)"/g, (_, word: string) => `' || ${word.toLowerCase()} || '`);

async function writeAsReleased(url: string, players: number): Promise<void> {
  const isSqlite = sqlitePathOf(url) !== null;
  const [table = '', ...indexes] = TABLES[isSqlite ? 'sqlite' : 'postgres'];
  const rows = `
    WITH RECURSIVE counted(n) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < ${players}),
      people AS (SELECT ${serverId(0)} + n % ${SERVERS} AS place_id, ${userId(0)} + n * ${SCATTER} % ${players} AS user_id,
        1 + n % 97 AS wins, 1 + n % 9973 AS points FROM counted)
    INSERT INTO keyv SELECT kind || ':' || place_id || '@' || user_id,
      CASE kind WHEN 'player' THEN ${textOf(PLAYER)} ELSE ${textOf(SESSION)} END
    FROM people CROSS JOIN (SELECT 'player' AS kind UNION ALL SELECT 'seat') AS kinds`;
  const meta = `INSERT INTO keyv VALUES ('meta:bot', ${textOf({ commandsIn: 'global' })})`;
  const tuning = isSqlite ? ['PRAGMA cache_size = -1000000'] : [];
  const settling = isSqlite ? 'PRAGMA journal_mode = WAL' : 'VACUUM ANALYZE';
  await sql(url, ...tuning, table, rows, meta, ...indexes, settling);
}

async function upgrade(url: string, players: number) {
  await writeAsReleased(url, players);
  const arena = await openArena('guess-bot', SERVERS, { databaseUrl: url });
  const megabytes = arena.peakMegabytes();
  const processor = arena.processorSeconds();
  const { content } = await arena.guess(arena.newPlayer(arena.newChannel(0), userId(0)), 5);
  await arena.close();
  const [upgraded] = await sql(
    url,
    `SELECT count(*) AS n FROM keyv WHERE key LIKE '%@%' AND value LIKE '%"v":${FORMAT_VERSION}}}'`,
  );
  if (Number(upgraded?.n) !== 2 * players || !content.includes('too low'))
    throw new Error(
      `${upgraded?.n} of ${2 * players} records were upgraded, and a stored game said: ${content}`,
    );
  return { time: arena.startUp, processor, megabytes };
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

export async function migration(): Promise<Finding[]> {
  const folder = scratchFolder();
  try {
    return await upgrades('SQLite', 1_000_000, async () => `sqlite://${folder}/${Date.now()}.sqlite`);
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
