import * as z from 'zod/mini';
import { type Calendar, firstMoment, todayOn } from './calendar.ts';
import type { IsGone } from './hunt.ts';
import { OPTIONS } from './options.ts';
import { movingRoleSchema, passRoleTo, roleWithout } from './role-grants.ts';
import { int, locationSchema, maybeInt, maybeText, text } from './schema.ts';
import { NO_SEASON, type Player, type SeasonScore } from './scoring.ts';
import { DAY, HOUR } from './time.ts';

export type Source = 'solo' | 'daily' | 'channel' | 'duels' | 'tournaments';

/** The most season points a day from each source, so that time spent cannot buy a season. */
export const DAILY_CAP = 150;
/** How many of a player's best days count, so that missing one does not lose the season. */
export const BEST_DAYS = { month: 20, week: 5 };
/** Season points for both players of the day's first duel that is played out, rated or not, so that throwing one gains nothing. */
export const DUEL_POINTS = 50;
const REMEMBERED_CHAMPIONS = 12;
/** The most that midnight can move with a change of time zone. The later midnight must not end a second season. */
const WIDEST_ZONE_GAP = 26 * HOUR;

const championSchema = z.object({ season: int, user: text, points: int });
export type Champion = z.infer<typeof championSchema>;

/** A server's seasons. They follow one another until a moderator ends one. */
export const seasonSchema = z.extend(locationSchema, {
  /** The season's number, from 1. When none is running, it is the last one's. */
  number: int,
  /** Null when none is running. */
  endsAt: maybeInt,
  /** The length of future seasons. The running one keeps its end and its `bestDays`. */
  length: z.enum(OPTIONS.length.choices),
  bestDays: int,
  /** The season that has ended, until its champion has been found. */
  judging: maybeInt,
  champions: z.array(championSchema),
  /** Its channel, once the log has said that it was deleted. */
  deletedChannel: z._default(maybeText, null),

  /** The language of whoever started it. */
  language: text,
  movingRole: movingRoleSchema,
});
export type Season = z.infer<typeof seasonSchema>;

/** Odd and even seasons use separate slots in a player's record, so a rollover updates no player. */
export const slotOfSeason = (season: number): 'even' | 'odd' => (season % 2 === 0 ? 'even' : 'odd');

function scoreIn({ seasons }: Player, season: number): SeasonScore {
  const score = seasons[slotOfSeason(season)];
  return score.season === season ? score : { ...NO_SEASON, season };
}

export const seasonPoints = (player: Player, season: number | null): number =>
  season === null ? 0 : scoreIn(player, season).points;

const withScore = (player: Player, score: SeasonScore): Player => ({
  ...player,
  seasons: { ...player.seasons, [slotOfSeason(score.season)]: score },
});

export const runningSeason = (season: Season | undefined): number | null =>
  season && season.endsAt !== null ? season.number : null;

export function lastSeason(season: Season | undefined): number | null {
  const number = season ? season.number - (season.endsAt === null ? 0 : 1) : 0;
  return number > 0 ? number : null;
}

type Days = SeasonScore['days'];

const bestOf = (days: Days, count: number): Days =>
  days.toSorted((one, other) => other.points - one.points).slice(0, count);

const totalOf = (days: Days): number => days.reduce((total, { points }) => total + points, 0);

const takenToday = ({ seasonDay }: Player, day: number): Player['seasonDay']['taken'] =>
  seasonDay.day === day ? seasonDay.taken : {};

/** Adds season points up to the daily cap. `counted` is their total's gain; `isFull` means the cap is reached. */
export function creditSeason(
  player: Player,
  { number, bestDays }: Pick<Season, 'number' | 'bestDays'>,
  earned: { source: Source; points: number; day: number; now: number },
): { player: Player; counted: number; isFull: boolean } {
  const { source, day, now } = earned;
  const taken = takenToday(player, day);
  const before = taken[source] ?? 0;
  const cap = source === 'duels' ? DUEL_POINTS : DAILY_CAP;
  const allowed = Math.max(0, Math.min(earned.points, cap - before));
  const score = scoreIn(player, number);
  const today = { day, points: allowed + totalOf(score.days.filter((one) => one.day === day)) };
  const earlier = score.days.filter((one) => one.day !== day);
  const days = [...bestOf(earlier, bestDays), today];
  const counted = totalOf(bestOf(days, bestDays)) - totalOf(bestOf(score.days, bestDays));
  const reachedAt = counted > 0 ? now : score.reachedAt;
  return {
    player: {
      ...withScore(player, { ...score, points: score.points + counted, reachedAt, days }),
      seasonDay: { day, taken: { ...taken, [source]: before + allowed } },
    },
    counted,
    isFull: before + allowed >= cap,
  };
}

/** Applies a moderator's correction to season points. It belongs to no day, so no cap limits it. */
export function adjustSeason(player: Player, season: number, points: number, now: number): Player {
  const score = scoreIn(player, season);
  return withScore(player, { ...score, points: Math.max(0, score.points + points), reachedAt: now });
}

/** The first moment of the next week or month. */
export function endOfPeriod(calendar: Calendar, length: Season['length'], now: number): number {
  const present = todayOn(calendar, now)[length];
  return firstMoment(now, now + 33 * DAY, (moment) => todayOn(calendar, moment)[length] > present);
}

export const closeSeason = (season: Season): Season => ({ ...season, endsAt: null, judging: season.number });

/** Moves on to the next season if this one's time is up. Returns the same object if not. */
export function rollOver(season: Season, calendar: Calendar, now: number): Season {
  if (season.endsAt === null || now < season.endsAt) return season;
  return {
    ...closeSeason(season),
    number: season.number + 1,
    bestDays: BEST_DAYS[season.length],
    endsAt: endOfPeriod(calendar, season.length, Math.max(now, season.endsAt + WIDEST_ZONE_GAP)),
  };
}

export function withChampion(season: Season, champion: Champion | null): Season {
  if (!champion) return { ...season, judging: null };
  return {
    ...season,
    judging: null,
    champions: [...season.champions, champion].slice(-REMEMBERED_CHAMPIONS),
    movingRole: passRoleTo(season.movingRole, champion.user),
  };
}

export const seasonWithout = (season: Season, isGone: IsGone): Season => ({
  ...season,
  champions: season.champions.filter(({ user }) => !isGone(user)),
  movingRole: roleWithout(season.movingRole, isGone),
});
