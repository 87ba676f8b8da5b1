import { DUELS_FOR_THE_BOARD } from '../../rules/duel/rating.ts';
import type { Player } from '../../rules/scoring/player.ts';
import { seasonPoints } from '../../rules/season.ts';
import type { RankingName } from '../../store/indexes.ts';
import { keys } from '../../store/keys.ts';
import type { List } from '../../store/queries.ts';
import type { Actor, Services } from '../services.ts';

export const PAGE_SIZE = 10;

export type BoardName = Exclude<RankingName, 'standings'>;

export interface Line {
  rank: number;
  name: string;
  score: number;
  tieBreak: number | null;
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

const isSeason = (board: BoardName): board is 'even' | 'odd' => board === 'even' || board === 'odd';

/** A season's tie goes to whoever got there first, and the daily puzzle's to the quicker. Any other shares a rank. */
function tieBreakOn(board: BoardName, player: Player): number | null {
  if (board === 'daily') return player.daily.time;
  return isSeason(board) ? player.seasons[board].reachedAt : null;
}

function scoreOn(board: BoardName, period: number | undefined, player: Player): number {
  if (player.blocked) return 0;
  if (board === 'week' || board === 'month') return player[board].id === period ? player[board].points : 0;
  if (isSeason(board)) return seasonPoints(player, period ?? null);
  if (board === 'daily') return player.daily.day === period ? player.daily.guesses : 0;
  if (board === 'rating') return player.rating.duels >= DUELS_FOR_THE_BOARD ? player.rating.proven : 0;
  return board === 'streak' ? player.bestStreak : player[board];
}

const listOf = (place: string, period?: number): List => (period === undefined ? [place] : [place, period]);

export async function lineOf(
  { store }: Services,
  board: BoardName,
  period: number | undefined,
  player?: Player,
) {
  const score = player ? scoreOn(board, period, player) : 0;
  if (!player || score === 0) return null;
  const list = listOf(player.place, period);
  const tieBreak = tieBreakOn(board, player);
  const earlier = tieBreak === null ? 0 : await store.countEarlier(board, list, score, tieBreak);
  const rank = 1 + earlier + (await store.countBetter(board, list, score));
  return { rank, name: player.name, score, tieBreak, isAsker: true };
}

/** Reads one more line than a page holds, and never counts the whole board. */
export async function pageOf(
  services: Services,
  actor: Pick<Actor, 'place' | 'user'>,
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
  const lines = found.slice(0, PAGE_SIZE).flatMap(({ record, score }, index): Line[] => {
    if (!record) return [];
    const firstTied = found.findIndex((other) => other.score === score);
    const sharedRank = firstTied === 0 ? firstRank : offset + firstTied + 1;
    const tieBreak = tieBreakOn(board, record);
    const rank = tieBreak === null ? sharedRank : offset + index + 1;
    return [{ rank, name: record.name, score, tieBreak, isAsker: record.user === actor.user }];
  });
  const own =
    lines.find(({ isAsker }) => isAsker) ??
    (await lineOf(services, board, period, await store.readIfReadable(keys.player(actor.place, actor.user))));
  return { number, lines, hasNext: found.length > PAGE_SIZE, own };
}
