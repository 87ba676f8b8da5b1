import { todayOn } from '../../rules/calendar.ts';
import {
  type Scored,
  type ServerStreak,
  scoreDaily,
  scoreGame,
  scorePuzzle,
} from '../../rules/scoring/player.ts';
import { keys } from '../../store/keys.ts';
import type { SoloGame } from '../../store/records.ts';
import type { Context } from '../context.ts';
import { noteDailySolved } from '../daily/records.ts';
import { useLimit } from '../limits.ts';
import { countForSeason } from '../season/records.ts';
import type { Score } from './outcome.ts';

async function serverStreakAfter(
  context: Context,
  game: SoloGame,
  { streak }: Scored,
): Promise<ServerStreak> {
  const { place, user } = context.actor;
  const before = context.server.streak;
  // Nobody sees a game that its player made private.
  if (game.private && !game.daily) return before;
  // Once a day at most, so that one person cannot keep spoiling it for everyone.
  const isSpared =
    streak.current < before.current && (await useLimit(context, { place, event: 'streak', user })) > 0;
  return isSpared ? before : streak;
}

/** Counts a finished game in the player's record, the server's streak and the season. */
export async function scoreSolo(context: Context, game: SoloGame): Promise<Score> {
  const { tx, server, actor, session } = context;
  const { daily } = game;
  const today = todayOn(server.calendar, context.now);
  const before = { ...context.player, name: actor.name };
  const scored = daily?.clues
    ? scorePuzzle(before, server.streak, game, daily.time, today)
    : scoreGame(before, server.streak, game, today);
  const streak = await serverStreakAfter(context, game, scored);
  const season = await countForSeason(context, scored.player, daily ? 'daily' : 'solo', scored.points);
  const player = daily ? scoreDaily(season.player, game, daily.day, daily.time) : season.player;
  tx.put(keys.player(actor.place, actor.user), player);
  if (actor.where !== 'dm' && streak.current !== server.streak.current)
    tx.put(keys.server(actor.place), { ...server, streak });
  if (daily && game.state === 'won') await noteDailySolved(context, daily, game.count);
  return {
    points: scored.points,
    totalPoints: player.points,
    highScore: player.highScore,
    streak: player.streak,
    serverStreak: actor.where === 'dm' ? null : streak,
    endedStreak: streak.current === 0 ? server.streak.current : 0,
    dayStreak: player.daily.streak,
    isNewBest: before.highScore > 0 && player.highScore > before.highScore,
    isDailyOpen: !daily && (session.daily?.state === 'playing' || session.daily?.daily?.day !== today.day),
    isSeasonFull: season.isFull,
  };
}
