import { todayOn } from '../../rules/calendar.ts';
import { choose } from '../../rules/game/setup.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import {
  averageGuesses,
  dayStreak,
  newPlayer,
  type Player,
  type ServerStreak,
} from '../../rules/scoring/player.ts';
import type { RankingName } from '../../store/indexes.ts';
import { DIRECT, keys, prefixOf } from '../../store/keys.ts';
import type { List } from '../../store/queries.ts';
import { NEW_SERVER } from '../context.ts';
import type { Actor, Services } from '../services.ts';

export const PAGE_SIZE = 10;
const MEASURES = ['points', 'wins', 'streak', 'titles'] as const;
const PERIODS = ['all', 'month', 'week'] as const;

type BoardName = Exclude<RankingName, 'standings'>;

export interface Line {
  rank: number;
  name: string;
  score: number;
  isAsker: boolean;
}

export interface Page {
  /** From 0. */
  number: number;
  lines: Line[];
  hasNext: boolean;
  /** The asker's line, on whatever page; null if they are not on this board. */
  own: Line | null;
}

function scoreOn(board: BoardName, period: number | undefined, player: Player): number {
  if (player.blocked) return 0;
  if (board === 'week' || board === 'month') return player[board].id === period ? player[board].points : 0;
  if (board === 'daily') return player.daily.day === period ? player.daily.guesses : 0;
  return board === 'streak' ? player.bestStreak : player[board];
}

const listOf = (place: string, period?: number): List => (period === undefined ? [place] : [place, period]);

async function lineOf({ store }: Services, board: BoardName, period: number | undefined, player?: Player) {
  const score = player ? scoreOn(board, period, player) : 0;
  if (!player || score === 0) return null;
  const rank = 1 + (await store.countBetter(board, listOf(player.place, period), score));
  return { rank, name: player.name, score, isAsker: true };
}

/** Reads one more line than a page holds, and never counts the whole board. */
export async function pageOf(
  services: Services,
  actor: Actor,
  board: BoardName,
  period: number | undefined,
  number: number,
): Promise<Page> {
  const { store } = services;
  const list = listOf(actor.place, period);
  const offset = number * PAGE_SIZE;
  const found = await store.top(board, list, offset, PAGE_SIZE + 1);
  if (!found[0] && number > 0) return pageOf(services, actor, board, period, 0);
  // A tie may have begun on an earlier page.
  const firstRank = found[0] && number > 0 ? 1 + (await store.countBetter(board, list, found[0].score)) : 1;
  const lines = found.slice(0, PAGE_SIZE).flatMap(({ record, score }): Line[] => {
    if (!record) return [];
    const firstTied = found.findIndex((other) => other.score === score);
    const rank = firstTied === 0 ? firstRank : offset + firstTied + 1;
    return [{ rank, name: record.name, score, isAsker: record.user === actor.user }];
  });
  const own =
    lines.find(({ isAsker }) => isAsker) ??
    (await lineOf(services, board, period, await store.readIfReadable(keys.player(actor.place, actor.user))));
  return { number, lines, hasNext: found.length > PAGE_SIZE, own };
}

export interface Leaderboard {
  by: (typeof MEASURES)[number];
  period: (typeof PERIODS)[number];
  page: Page;
  streak: ServerStreak;
  private: boolean;
}

export async function leaderboard(
  services: Services,
  actor: Actor,
  options: { by?: string; period?: string; page?: number },
): Promise<Leaderboard | Refusal> {
  const by = choose('by', options.by ?? 'points', MEASURES);
  if (isRefusal(by)) return by;
  const period = choose('period', options.period ?? 'all', PERIODS);
  if (isRefusal(period)) return period;
  if (period !== 'all' && by !== 'points') return { refused: 'period-needs-points' };
  const server = (await services.store.read(keys.server(actor.place))) ?? NEW_SERVER;
  const page = await (period === 'all'
    ? pageOf(services, actor, by, undefined, options.page ?? 0)
    : pageOf(services, actor, period, todayOn(server.calendar, services.now())[period], options.page ?? 0));
  return { by, period, page, streak: server.streak, private: server.private };
}

export interface Stats {
  player: Player;
  averageGuesses: number | null;
  dayStreak: number;
  rank: number | null;
  inServer: boolean;
  private: boolean;
}

export async function statsOf(services: Services, place: string, user: string): Promise<Stats> {
  const [stored, server = NEW_SERVER] = await Promise.all([
    services.store.read(keys.player(place, user)),
    services.store.read(keys.server(place)),
  ]);
  const player = stored ?? newPlayer(place, user);
  const inServer = place !== DIRECT;
  return {
    player,
    averageGuesses: averageGuesses(player),
    dayStreak: dayStreak(player, todayOn(server.calendar, services.now()).day),
    rank: inServer ? ((await lineOf(services, 'points', undefined, player))?.rank ?? null) : null,
    inServer,
    private: server.private,
  };
}

export const playersOf = ({ store }: Services, place: string): AsyncGenerator<Player[]> =>
  store.recordsUnder(prefixOf('player', place));
