import * as z from 'zod/mini';
import type { Today } from './calendar.ts';
import { MOST_DAYS_OUT } from './downtime.ts';
import { FIRST_RATING, ratingSchema } from './duel/rating.ts';
import type { Game } from './game/game.ts';
import { type GameSettings, parOf, UNLIMITED } from './game/settings.ts';
import { numbersIn, type Range, sizeOf } from './range.ts';
import { flag, int, text, userText } from './schema.ts';
import { SECOND } from './time.ts';

export const FEWEST_RANKED_NUMBERS = 10;
const LIAR_POINTS = 120;
const POINTS_PER_GUESS_UNDER_PAR = 5;

type PracticeReason = 'few-numbers' | 'many-lives';

export const isRankedRange = (range: Range): boolean => sizeOf(range) >= FEWEST_RANKED_NUMBERS;

export const mostRankedLives = (settings: GameSettings): number => 2 * parOf(settings);

/** Why a game is practice, or null when it is ranked. */
export function practiceReason(settings: GameSettings): PracticeReason | null {
  if (!isRankedRange(settings)) return 'few-numbers';
  return settings.lives === UNLIMITED || settings.lives > mostRankedLives(settings) ? 'many-lives' : null;
}

/** Points for a ranked win, weighted so that no setting is a much quicker way up the board than another. */
export function pointsFor(settings: GameSettings, guesses: number): number {
  const par = parOf(settings);
  const base = settings.liar
    ? LIAR_POINTS
    : Math.round((10 * Math.log2(sizeOf(settings)) * par) / settings.lives);
  return base + POINTS_PER_GUESS_UNDER_PAR * Math.max(0, par - guesses);
}

const PUZZLE_POINTS = [120, 80, 45];
const MOST_FOR_SPEED = 30;

/** Points for the daily puzzle. A first-guess win earns a speed bonus, so that regular solvers do not all tie. */
export function puzzlePoints(guesses: number, time: number): number {
  const forSpeed = guesses === 1 ? Math.max(0, MOST_FOR_SPEED - Math.floor(time / (10 * SECOND))) : 0;
  return (PUZZLE_POINTS[Math.min(guesses, PUZZLE_POINTS.length) - 1] ?? 0) + forSpeed;
}

/** Points in one week or month. A later period replaces it, so nothing has to roll over at midnight. */
const periodPointsSchema = z.object({ id: int, points: int });
type PeriodPoints = z.infer<typeof periodPointsSchema>;

const dailyRecordSchema = z.object({
  /** The last puzzle day finished, and the guesses it took; 0 if it was not solved. */
  day: int,
  guesses: int,
  /** From opening it to solving it, which breaks a tie. */
  time: int,
  streak: int,
  best: int,
});

const seasonScoreSchema = z.object({
  season: int,
  points: int,
  /** When they reached those points, which breaks a tie. */
  reachedAt: int,
  /** What they earned on their best days and on their latest. Points may also come from a moderator. */
  days: z.array(z.object({ day: int, points: int })),
});
export type SeasonScore = z.infer<typeof seasonScoreSchema>;

/** One person's scores in one place. Apart from `played`, only ranked games count. */
export const playerSchema = z.object({
  place: text,
  user: text,
  name: userText,
  blocked: flag,
  played: int,
  wins: int,
  streak: int,
  bestStreak: int,
  points: int,
  highScore: int,
  titles: int,
  /** Wins by the number of guesses they took, from 1. */
  distribution: z.array(int),
  week: periodPointsSchema,
  month: periodPointsSchema,
  daily: dailyRecordSchema,
  /** Numbers found in game channels. */
  finds: int,
  /** Tournaments in which they guessed, and the rounds that they won there. */
  tournaments: int,
  roundsWon: int,
  rating: ratingSchema,
  /** When they last had a rated duel with each of their latest three opponents. */
  metAt: z._default(z.array(int), []),
  /** Rated or not. Format 3 counted neither. */
  duels: z._default(z.object({ played: int, won: int }), { played: 0, won: 0 }),
  seasons: z.object({ even: seasonScoreSchema, odd: seasonScoreSchema }),
  /** What the season has taken from each source on one day. */
  seasonDay: z.object({ day: int, taken: z.record(text, int) }),
});
export type Player = z.infer<typeof playerSchema>;

export const serverStreakSchema = z.object({ current: int, record: int });
export type ServerStreak = z.infer<typeof serverStreakSchema>;

export const NO_SEASON: SeasonScore = { season: 0, points: 0, reachedAt: 0, days: [] };

export function newPlayer(place: string, user: string): Player {
  return {
    place,
    user,
    name: '',
    blocked: false,
    played: 0,
    wins: 0,
    streak: 0,
    bestStreak: 0,
    points: 0,
    highScore: 0,
    titles: 0,
    distribution: [],
    week: { id: 0, points: 0 },
    month: { id: 0, points: 0 },
    daily: { day: 0, guesses: 0, time: 0, streak: 0, best: 0 },
    finds: 0,
    tournaments: 0,
    roundsWon: 0,
    rating: FIRST_RATING,
    metAt: [],
    duels: { played: 0, won: 0 },
    seasons: { even: NO_SEASON, odd: NO_SEASON },
    seasonDay: { day: 0, taken: {} },
  };
}

// A change of time zone can step back into the period before; what was earned since stays.
const addTo = (period: PeriodPoints, id: number, points: number): PeriodPoints =>
  period.id >= id
    ? { id: period.id, points: Math.max(0, period.points + points) }
    : { id, points: Math.max(0, points) };

/** Adds to the three boards of points. A moderator may take some away, down to none. */
export const addPoints = (player: Player, points: number, today: Today): Player => ({
  ...player,
  points: Math.max(0, player.points + points),
  week: addTo(player.week, today.week, points),
  month: addTo(player.month, today.month, points),
});

function withWin(player: Player, guesses: number, points: number, today: Today): Player {
  const counts = numbersIn({ min: 1, max: Math.max(player.distribution.length, guesses) });
  return {
    ...addPoints(player, points, today),
    wins: player.wins + 1,
    highScore: Math.max(player.highScore, points),
    distribution: counts.map((count) => (player.distribution[count - 1] ?? 0) + Number(count === guesses)),
  };
}

export interface Scored {
  player: Player;
  streak: ServerStreak;
  points: number;
}

/** Folds a finished game into the player's scores and the server's streak. */
export function scoreGame(before: Player, streak: ServerStreak, game: Game, today: Today): Scored {
  if (game.count === 0) return { player: before, streak, points: 0 };
  const player = { ...before, played: before.played + 1 };
  if (practiceReason(game.settings)) return { player, streak, points: 0 };
  if (game.state === 'won') {
    const points = pointsFor(game.settings, game.count);
    const current = streak.current + 1;
    return {
      player: {
        ...withWin(player, game.count, points, today),
        streak: player.streak + 1,
        bestStreak: Math.max(player.bestStreak, player.streak + 1),
      },
      streak: { current, record: Math.max(streak.record, current) },
      points,
    };
  }
  // A loss with fewer lives than par may be bad luck, so it spares the server's streak.
  const current = game.settings.lives < parOf(game.settings) ? streak.current : 0;
  return { player: { ...player, streak: 0 }, streak: { ...streak, current }, points: 0 };
}

/** Scores a finished daily puzzle. It changes neither the player's win streak nor the server's. */
export function scorePuzzle(
  before: Player,
  streak: ServerStreak,
  game: Game,
  time: number,
  today: Today,
): Scored {
  const player = { ...before, played: before.played + (game.count > 0 ? 1 : 0) };
  const points = game.state === 'won' ? puzzlePoints(game.count, time) : 0;
  return { player: points > 0 ? withWin(player, game.count, points, today) : player, streak, points };
}

/** Updates a player's daily result and day streak. A puzzle counts for the day on which it was started. */
export function scoreDaily(player: Player, game: Game, day: number, time: number, out: number[]): Player {
  const won = game.state === 'won';
  const streak = won ? dayStreak(player, day, out) + 1 : 0;
  const best = Math.max(player.daily.best, streak);
  return { ...player, daily: { day, guesses: won ? game.count : 0, time, streak, best } };
}

/** `out` is the days on which the bot was out, of which a few in a row may be missed. */
export function dayStreak({ daily }: Player, today: number, out: number[]): number {
  const missed = today - 1 - daily.day;
  const excused = out.filter((day) => day > daily.day && day < today).length;
  return missed <= Math.min(excused, MOST_DAYS_OUT) ? daily.streak : 0;
}

/** Passes over a puzzle that lapsed because the bot was out. The day streak stays as it was. */
export const dropDaily = (player: Player, day: number, out: number[]): Player => ({
  ...player,
  daily: { ...player.daily, day, guesses: 0, time: 0, streak: dayStreak(player, day, out) },
});

export function averageGuesses({ distribution, wins }: Player): number | null {
  if (wins === 0) return null;
  return distribution.reduce((sum, count, index) => sum + count * (index + 1), 0) / wins;
}
