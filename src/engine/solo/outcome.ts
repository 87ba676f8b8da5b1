import type { Clue } from '../../rules/daily/puzzle.ts';
import { type Ending, endingOf, type Progress, progressOf } from '../../rules/game/game.ts';
import type { Turn } from '../../rules/game/turn.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { ServerStreak } from '../../rules/scoring/player.ts';
import type { SoloGame } from '../../store/records.ts';
import type { Context } from '../context.ts';

export interface Score {
  points: number;
  totalPoints: number;
  highScore: number;
  streak: number;
  /** Null in a DM. */
  serverStreak: ServerStreak | null;
  /** The length of the server streak that this game has ended, or 0. */
  endedStreak: number;
  dayStreak: number;
  isNewBest: boolean;
  /** Whether today's puzzle is still to be played. */
  isDailyOpen: boolean;
  /** Whether the season will take no more points from this kind of game today. */
  isSeasonFull: boolean;
}

export interface SoloOutcome {
  kind: 'solo';
  event: 'started' | 'already-playing' | 'shown' | 'guessed' | 'asked' | 'quit';
  id: string;
  owner: { user: string; name: string; avatar?: string };
  private: boolean;
  daily: { date: string; clues: Clue[] | null; time: number } | null;
  progress: Progress;
  turn: Turn | null;
  ending: Ending | null;
  score: Score | null;
  /** Why a tap on an outdated card was not played. */
  ignored: Refusal | null;
}

export function soloOutcome(
  { actor, server }: Context,
  game: SoloGame,
  event: SoloOutcome['event'],
): SoloOutcome {
  return {
    kind: 'solo',
    event,
    id: game.id,
    owner: { user: actor.user, name: actor.name, avatar: actor.avatar },
    private: game.private || server.private,
    daily: game.daily && { date: game.daily.date, clues: game.daily.clues, time: game.daily.time },
    progress: progressOf(game),
    turn: null,
    ending: endingOf(game),
    score: null,
    ignored: null,
  };
}
