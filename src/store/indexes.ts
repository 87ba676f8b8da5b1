import { DUELS_FOR_THE_BOARD } from '../rules/duel/rating.ts';
import type { Dialect } from './database.ts';
import type { Kind } from './records.ts';

/** An order of records that the database keeps in step with the stored JSON, so there is no second copy. */
interface Ranking {
  kind: 'player' | 'entrant';
  /** The field that names the list a record is on, and another for lists that start afresh each period. */
  list: string;
  period?: string;
  score: string;
  best: 'highest' | 'lowest';
  /** Orders equal scores; without it they share a rank. */
  tieBreak?: string;
  /** A field that must have reached a count before the record is listed. */
  needs?: [field: string, count: number];
}

const board = { kind: 'player', list: 'place', best: 'highest' } as const;

const seasonBoard = (slot: string) => ({
  ...board,
  period: `seasons.${slot}.season`,
  score: `seasons.${slot}.points`,
  tieBreak: `seasons.${slot}.reachedAt`,
});

export const RANKINGS = {
  points: { ...board, score: 'points' },
  wins: { ...board, score: 'wins' },
  streak: { ...board, score: 'bestStreak' },
  titles: { ...board, score: 'titles' },
  rating: { ...board, score: 'rating.proven', needs: ['rating.duels', DUELS_FOR_THE_BOARD] },
  week: { ...board, period: 'week.id', score: 'week.points' },
  month: { ...board, period: 'month.id', score: 'month.points' },
  daily: { ...board, period: 'daily.day', score: 'daily.guesses', best: 'lowest', tieBreak: 'daily.time' },
  even: seasonBoard('even'),
  odd: seasonBoard('odd'),
  standings: { kind: 'entrant', list: 'tournament', score: 'cost', best: 'lowest', tieBreak: 'turn' },
} as const satisfies Record<string, Ranking>;

export type RankingName = keyof typeof RANKINGS;

// ';' follows ':', so this is every key that starts with the kind.
export const ofKind = (kind: Kind): string => `key > '${kind}:' AND key < '${kind};'`;

/** A ranking's SQL fragments. Index and queries share them, since an index is used only on an exact match. */
export function rankingSql(name: RankingName, sql: Dialect) {
  const { kind, list, period, score, best, tieBreak, needs }: Ranking = RANKINGS[name];
  // Not `> 0`: SQLite would take that for the bound of a count, and read every record for the real one.
  const listed =
    kind === 'player' ? `${sql.number(score)} <> 0 AND ${sql.isFalse('blocked')}` : sql.isFalse('left');
  const order = [
    `${sql.number(score)} ${best === 'highest' ? 'DESC' : 'ASC'}`,
    ...(tieBreak ? [sql.number(tieBreak)] : []),
  ];
  return {
    filter: `${ofKind(kind)} AND ${listed}${needs ? ` AND ${sql.number(needs[0])} >= ${needs[1]}` : ''}`,
    groups: [sql.text(list), ...(period ? [sql.number(period)] : [])],
    score: sql.number(score),
    tieBreak: tieBreak && sql.number(tieBreak),
    order,
    betterThan: best === 'highest' ? '>' : '<',
  };
}

// Not a range of keys, which SQLite would read in place of the index.
export const JOBS = `key LIKE 'job:%'`;

export const blockedSql = (sql: Dialect): string => `${ofKind('player')} AND NOT (${sql.isFalse('blocked')})`;

export interface Index {
  name: string;
  /** The kind of record that it covers. Null for all kinds. */
  kind: Kind | null;
  create: string;
}

export function indexesFor(sql: Dialect): Index[] {
  const index = (name: string, kind: Index['kind'], columns: string, filter: string): Index => ({
    name: `keyv_${name}`,
    kind,
    create: `CREATE INDEX IF NOT EXISTS keyv_${name} ON keyv (${columns}) WHERE ${filter}`,
  });
  const rankings = (Object.keys(RANKINGS) as RankingName[]).map((name) => {
    const { filter, groups, order } = rankingSql(name, sql);
    // Every SQLite index ends in the rowid already.
    const columns = [...groups, ...order, ...(sql.rowOrder === 'rowid' ? [] : [sql.rowOrder])];
    return index(name, RANKINGS[name].kind, columns.join(', '), filter);
  });
  return [
    ...rankings,
    index('due_jobs', 'job', `${sql.text('priority')}, ${sql.number('dueAt')}, key`, JOBS),
    index('blocked', 'player', sql.text('place'), blockedSql(sql)),
    index('person', null, sql.keyUser, `${sql.keyUser} <> ''`),
  ];
}
