import { todayOn } from '../rules/calendar.ts';
import { DUELS_FOR_THE_BOARD, rivalsLacking } from '../rules/duel/rating.ts';
import { parseChoice } from '../rules/form-values.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import { failureIn, holderIn } from '../rules/role-grants.ts';
import { averageGuesses, dayStreak, newPlayer, type Player } from '../rules/scoring.ts';
import { lastSeason, runningSeason, type Season, seasonPoints, slotOfSeason } from '../rules/season.ts';
import type { RankingName } from '../store/indexes.ts';
import { DIRECT, type Key, keys, partsOf, prefixOf } from '../store/keys.ts';
import type { List } from '../store/queries.ts';
import { ESTABLISHED } from './duel/records.ts';
import { readSeason } from './season/records.ts';
import { type Actor, type Caller, daysOutIn, readServer, type Scope, type Services } from './services.ts';

export const PAGE_SIZE = 10;

type BoardName = Exclude<RankingName, 'standings'>;

export interface Line {
  rank: number;
  name: string;
  score: number;
  tieBreak: number | null;
  isAsker: boolean;
  /** On the rating board, for someone who has not lately duelled enough different people. */
  isProvisional?: boolean;
}

export interface Page {
  /** The page number, counted from 0. */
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

function boardScoreOf(board: BoardName, period: number | undefined, player: Player): number {
  if (player.blocked) return 0;
  if (board === 'week' || board === 'month') return player[board].id === period ? player[board].points : 0;
  if (isSeason(board)) return seasonPoints(player, period ?? null);
  if (board === 'daily') return player.daily.day === period ? player.daily.guesses : 0;
  if (board === 'rating') return player.rating.duels >= DUELS_FOR_THE_BOARD ? player.rating.proven : 0;
  return board === 'streak' ? player.bestStreak : player[board];
}

const listOf = (place: string, period?: number): List => (period === undefined ? [place] : [place, period]);

async function lineOf({ store }: Services, board: BoardName, period: number | undefined, player?: Player) {
  const score = player ? boardScoreOf(board, period, player) : 0;
  if (!player || score === 0) return null;
  const list = listOf(player.place, period);
  const tieBreak = tieBreakOn(board, player);
  const earlier = tieBreak === null ? 0 : await store.countEarlier(board, list, score, tieBreak);
  const rank = 1 + earlier + (await store.countBetter(board, list, score));
  return { rank, name: player.name, score, tieBreak, isAsker: true };
}

/** Returns a leaderboard page. It reads one extra row to detect a next page, and never counts the whole board. */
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

/** Those who have lately had rated duels with enough different people, best first. */
async function establishedIn({ services: { store, now }, place }: Scope): Promise<Player[]> {
  const found: Player[] = [];
  const playerOf = (key: Key) => store.readIfReadable(keys.player(place, partsOf(key).user));
  for await (const chunk of store.keysUnder(prefixOf('bar', place, ESTABLISHED)))
    for (const player of await Promise.all(chunk.map(playerOf)))
      if (player && !player.blocked && rivalsLacking(player.metAt, now()) === 0) found.push(player);
  return found.sort((one, other) => other.rating.proven - one.rating.proven);
}

/** The rating board: the established, and then everyone else who has had enough rated duels. */
async function ratingPageOf(caller: Caller, number: number): Promise<Page> {
  const { services, place, actor } = caller;
  const { user } = actor;
  const established = await establishedIn(caller);
  const end = (number + 1) * PAGE_SIZE;
  const others = (await services.store.top('rating', [place], 0, end + established.length + 1)).flatMap(
    ({ record }) => (record && !established.some((one) => one.user === record.user) ? record : []),
  );
  const linesOf = (players: Player[], above: number): Line[] =>
    players.map(({ name, rating: { proven: score }, user: id }) => {
      const rank = above + 1 + players.findIndex((one) => one.rating.proven === score);
      return { rank, name, score, tieBreak: null, isAsker: id === user, isProvisional: players === others };
    });
  const all = [...linesOf(established, 0), ...linesOf(others, established.length)];
  if (number > 0 && all.length <= number * PAGE_SIZE) return ratingPageOf(caller, 0);
  const asker = await services.store.readIfReadable(keys.player(place, user));
  const far = await lineOf(services, 'rating', undefined, asker);
  // Its rank has counted only those of the established who are above it in the index.
  const overtaking = established.filter(
    (one) => boardScoreOf('rating', undefined, one) <= (far?.score ?? 0),
  ).length;
  const own =
    all.find(({ isAsker }) => isAsker) ??
    (far && { ...far, rank: far.rank + overtaking, isProvisional: true });
  return { number, lines: all.slice(end - PAGE_SIZE, end), hasNext: all.length > end, own };
}

export async function seasonBoard(
  { services, place }: Scope,
  season: Season,
  number = season.number,
  user = '',
) {
  return {
    number,
    /** When the season ends, or null once it is over. */
    endsAt: number === season.number ? season.endsAt : null,
    bestDays: season.bestDays,
    page: await pageOf(services, { place, user }, slotOfSeason(number), number, 0),
    role: season.movingRole.role,
    roleFailure: failureIn(season.movingRole.grants),
    /** Who is known to have the role. */
    holder: holderIn(season.movingRole.grants),
  };
}

export type SeasonBoard = Awaited<ReturnType<typeof seasonBoard>>;

/** Returns past season champions, latest first, without those who have since been blocked or reset. */
async function pastChampions({ services, place }: Scope, { champions }: Season) {
  const shown = [];
  for (const { season, user, points } of champions.toReversed()) {
    const player = await services.store.readIfReadable(keys.player(place, user));
    if (player?.name && !player.blocked) shown.push({ season, name: player.name, points });
  }
  return shown;
}

export const MEASURES = ['points', 'wins', 'streak', 'titles', 'rating'] as const;
export const PERIODS = ['all', 'month', 'week', 'season', 'last-season'] as const;

export async function leaderboard(caller: Caller, options: { by?: string; period?: string; page?: number }) {
  const { services, actor } = caller;
  const by = parseChoice('by', options.by ?? 'points', MEASURES);
  if (isRefusal(by)) return by;
  const period = parseChoice('period', options.period ?? 'all', PERIODS);
  if (isRefusal(period)) return period;
  if (period !== 'all' && by !== 'points') return { refused: 'period-needs-points' } as Refusal;
  const [server, season] = await Promise.all([readServer(caller), readSeason(caller)]);
  const running = runningSeason(season);
  const last = lastSeason(season);

  const read = (board: BoardName, id?: number) => pageOf(services, actor, board, id, options.page ?? 0);
  const readPage = async (): Promise<Page | Refusal> => {
    if (period === 'season')
      return running === null ? { refused: 'no-season' } : read(slotOfSeason(running), running);
    if (period === 'last-season')
      return last === null ? { refused: 'no-last-season' } : read(slotOfSeason(last), last);
    if (period === 'week' || period === 'month')
      return read(period, todayOn(server.calendar, services.now())[period]);
    return by === 'rating' ? ratingPageOf(caller, options.page ?? 0) : read(by);
  };

  const page = await readPage();
  if (isRefusal(page)) return page;
  const champions = season && period === 'last-season' ? await pastChampions(caller, season) : [];
  const seasons = { running, last, endsAt: season?.endsAt ?? null, champions };
  return { by, period, page, streak: server.streak, private: server.private, seasons };
}

export type Leaderboard = Exclude<Awaited<ReturnType<typeof leaderboard>>, Refusal>;

export async function statsOf(scope: Scope, user: string) {
  const { services, place } = scope;
  const server = await readServer(scope);
  const player = (await services.store.read(keys.player(place, user))) ?? newPlayer(place, user);
  const inServer = place !== DIRECT;
  const line = inServer ? await lineOf(services, 'points', undefined, player) : null;
  const ahead = line && (await services.store.justAbove('points', [place], line.score));
  return {
    player,
    averageGuesses: averageGuesses(player),
    dayStreak: dayStreak(player, todayOn(server.calendar, services.now()).day, daysOutIn(services, server)),
    isDailyDone: player.daily.day >= todayOn(server.calendar, services.now()).day,
    rivalsLacking: rivalsLacking(player.metAt, services.now()),
    rank: line?.rank ?? null,
    /** Whoever is just ahead on the board of all time, and the points that it takes to pass them. */
    toCatch: ahead && { name: ahead.name, points: ahead.points - player.points + 1 },
    inServer,
    private: server.private,
  };
}

export type Stats = Awaited<ReturnType<typeof statsOf>>;

/** A player, with their points in this week and month, and in the running season or else the last. */
export type Exported = Player & Record<'seasonPoints' | 'monthPoints' | 'weekPoints', number>;

export async function* playersOf(scope: Scope): AsyncGenerator<Exported[]> {
  const { services, place } = scope;
  const { calendar } = await readServer(scope);
  const { week, month } = todayOn(calendar, services.now());
  const season = (await readSeason(scope))?.number ?? null;
  for await (const players of services.store.recordsUnder(prefixOf('player', place))) {
    yield players.map((player) => ({
      ...player,
      seasonPoints: seasonPoints(player, season),
      monthPoints: player.month.id === month ? player.month.points : 0,
      weekPoints: player.week.id === week ? player.week.points : 0,
    }));
  }
}
