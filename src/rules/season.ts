import { type Calendar, firstMoment, todayOn } from './calendar.ts';
import type { IsGone } from './hunt.ts';
import { type MovingRole, passRoleTo, roleWithout } from './role-grants.ts';
import type { Player } from './scoring/player.ts';
import { DAY, HOUR } from './time.ts';

export const SEASON_LENGTHS = ['month', 'week'] as const;
export type Source = 'solo' | 'daily' | 'channel' | 'duels' | 'tournaments';

/** So that time spent cannot buy a season, it takes at most this many points a day from each source. */
export const DAILY_CAP = 150;
const REMEMBERED_CHAMPIONS = 12;
/** After a move to another time zone, its own midnight may come this much later, and must not end a second season. */
const WIDEST_ZONE_GAP = 26 * HOUR;

export interface Champion {
  season: number;
  user: string;
  points: number;
}

/** A server's seasons. They follow one another until a moderator ends one. */
export interface Season {
  /** Counts from 1. When none is running, it is the last. */
  number: number;
  /** Null when none is running. */
  endsAt: number | null;
  length: (typeof SEASON_LENGTHS)[number];
  /** The season that has ended, until its champion has been found. */
  judging: number | null;
  champions: Champion[];
  channel: string;
  /** Of whoever started it. */
  language: string;
  movingRole: MovingRole;
}

/** Odd and even seasons use separate slots in a player's record, so a rollover updates no player. */
export const slotOfSeason = (season: number): 'even' | 'odd' => (season % 2 === 0 ? 'even' : 'odd');

export function seasonPoints({ seasons }: Player, season: number | null): number {
  const score = season === null ? undefined : seasons[slotOfSeason(season)];
  return score?.season === season ? score.points : 0;
}

export const runningSeason = (season: Season | undefined): number | null =>
  season && season.endsAt !== null ? season.number : null;

export function lastSeason(season: Season | undefined): number | null {
  const number = season ? season.number - (season.endsAt === null ? 0 : 1) : 0;
  return number > 0 ? number : null;
}

/** Adds what the day's cap leaves room for, and says whether that source is now full. */
export function creditSeason(
  player: Player,
  season: number,
  earned: { source: Source; points: number; day: number; now: number },
): { player: Player; counted: number; isFull: boolean } {
  const { source, day, now } = earned;
  const taken = player.seasonDay.day === day ? player.seasonDay.taken : {};
  const before = taken[source] ?? 0;
  const counted = Math.min(earned.points, DAILY_CAP - before);
  if (counted <= 0) return { player, counted: 0, isFull: before >= DAILY_CAP };
  const score = { season, points: seasonPoints(player, season) + counted, reachedAt: now };
  return {
    player: {
      ...player,
      seasons: { ...player.seasons, [slotOfSeason(season)]: score },
      seasonDay: { day, taken: { ...taken, [source]: before + counted } },
    },
    counted,
    isFull: before + counted >= DAILY_CAP,
  };
}

/** The first moment of the next week or month. */
export const endOfPeriod = (calendar: Calendar, length: Season['length'], now: number): number =>
  firstMoment(
    now,
    now + 33 * DAY,
    (moment) => todayOn(calendar, moment)[length] > todayOn(calendar, now)[length],
  );

export const closeSeason = (season: Season): Season => ({ ...season, endsAt: null, judging: season.number });

/** Moves on to the next season if this one's time is up. Gives the same object back if not. */
export function rollOver(season: Season, calendar: Calendar, now: number): Season {
  if (season.endsAt === null || now < season.endsAt) return season;
  return {
    ...closeSeason(season),
    number: season.number + 1,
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
