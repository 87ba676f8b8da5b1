import * as z from 'zod/mini';
import { type Clock, deadlineFrom, dueAt, newClock } from '../clock.ts';
import { isRefusal } from '../refusal.ts';
import { flag, int, type Person, personSchema, text } from '../schema.ts';
import { DAY, MINUTE } from '../time.ts';
import {
  callOff,
  type Duel,
  type DuelResult,
  duelSchema,
  hasGuessed,
  otherSeat,
  pairOf,
  resign,
  SEATS,
  type Seat,
  TIME_UP,
} from './duel.ts';

const CHALLENGE_TIME = 10 * MINUTE;
export const MOVE_TIME = 2 * MINUTE;
/** A finished match is kept this long, for its Rematch button. */
const KEPT_FOR = DAY;

/** The placeholder player for an open challenge's empty seat, and for someone who has asked to be forgotten. */
export const NOBODY: Person = { user: '', name: '' };
export const BOT_SEAT: Seat = 1;

const UNANSWERED = ['declined', 'lapsed', 'withdrawn'] as const;

/** What a rated duel did for one player. */
const ratedSchema = z.object({ before: int, after: int });
export type Rated = z.infer<typeof ratedSchema>;

const playingSchema = z.object({
  phase: z.literal('duel'),
  duel: duelSchema,
  /** False until the card shows the move that is due, and again after an outage. */
  clockStarted: flag,
  isRated: flag,
  /** Set at the end of a rated duel. */
  ratings: z.nullable(pairOf(ratedSchema)),
  /** What the season gave each player at its end. */
  seasonPoints: z._default(pairOf(int), [0, 0]),
});
type Playing = z.infer<typeof playingSchema>;

/** A duel with its two people and its card, from the challenge on. */
export const duelMatchSchema = z.object({
  id: text,
  place: text,
  channel: text,
  language: text,
  /** The challenger first. */
  players: pairOf(personSchema),
  isAgainstBot: flag,
  /** Which match of a bracket it is. `roundsLeft` is 1 for the final, and `seeds` are those of its seats. */
  knockout: z.nullable(
    z.object({ tournament: text, id: int, replay: flag, roundsLeft: int, seeds: pairOf(int) }),
  ),
  /** Whether its first message mentions those whom it waits for. */
  mentions: flag,
  stage: z.discriminatedUnion('phase', [
    z.object({ phase: z.literal('challenge'), deadline: int }),
    z.object({ phase: z.literal('unanswered'), why: z.enum(UNANSWERED), endedAt: int }),
    playingSchema,
  ]),
});
export type DuelMatch = z.infer<typeof duelMatchSchema>;
type MatchStage = DuelMatch['stage'];

export const newChallenge = (now: number): MatchStage => ({
  phase: 'challenge',
  deadline: now + CHALLENGE_TIME,
});

export const newPlay = (duel: Duel, isRated: boolean): Playing => ({
  phase: 'duel',
  duel,
  clockStarted: false,
  isRated,
  ratings: null,
  seasonPoints: [0, 0],
});

export const seatOf = ({ players }: Pick<DuelMatch, 'players'>, user: string): Seat | undefined =>
  SEATS.find((seat) => players[seat].user === user);

/** Returns when the match ended, or null while it is a challenge or being played. */
export function endedAtOf({ stage }: DuelMatch): number | null {
  if (stage.phase !== 'duel') return stage.phase === 'challenge' ? null : stage.endedAt;
  return stage.duel.stage.phase === 'over' ? stage.duel.stage.endedAt : null;
}

/** Whether this match keeps them from starting another. A challenge binds only the challenger. */
export function isBusyWith(match: DuelMatch, user: string): boolean {
  const seat = seatOf(match, user);
  return endedAtOf(match) === null && (match.stage.phase === 'challenge' ? seat === 0 : seat !== undefined);
}

/** Returns the clock of the current move, or null if no move is due. */
export function moveClockOf({ stage }: DuelMatch): Clock | null {
  if (stage.phase !== 'duel' || stage.duel.stage.phase === 'over') return null;
  return newClock(stage.duel.stage.deadline, stage.duel.moveTime, stage.clockStarted);
}

/** Returns when the challenge expires, the move times out, or the finished match is deleted. */
export function nextDeadline(match: DuelMatch): number {
  if (match.stage.phase === 'challenge') return match.stage.deadline;
  const clock = moveClockOf(match);
  return clock ? dueAt(clock) : (endedAtOf(match) ?? 0) + KEPT_FOR;
}

/** Counts the guessing and the answering of each round, each of which has a clock of its own. */
export const stepOf = ({ stage }: DuelMatch): number =>
  stage.phase === 'duel' ? 2 * stage.duel.rounds.length + (stage.duel.stage.phase === 'guessing' ? 1 : 2) : 0;

export const withClockStopped = (match: DuelMatch): DuelMatch =>
  match.stage.phase === 'duel' ? { ...match, stage: { ...match.stage, clockStarted: false } } : match;

export function withClockStarted(match: DuelMatch, shownAt: number): DuelMatch {
  const { stage } = match;
  const clock = moveClockOf(match);
  if (!clock || clock.isRunning || stage.phase !== 'duel' || stage.duel.stage.phase === 'over') return match;
  const duel = { ...stage.duel, stage: { ...stage.duel.stage, deadline: deadlineFrom(clock, shownAt) } };
  return { ...match, stage: { ...stage, duel, clockStarted: true } };
}

/** Turns a win into a cancelled duel if one of the players never guessed. */
function callOffIfUnplayed(duel: Duel): Duel {
  const { stage } = duel;
  if (stage.phase !== 'over' || stage.result.kind !== 'win') return duel;
  if (SEATS.every((seat) => hasGuessed(duel, seat))) return duel;
  const quitter = otherSeat(stage.result.winner);
  const result: DuelResult = stage.result.by === 'time' ? TIME_UP : { kind: 'called-off', quitter };
  return { ...duel, stage: { ...stage, result } };
}

export function withDuel(match: DuelMatch, change: (duel: Duel) => Duel): DuelMatch {
  if (match.stage.phase !== 'duel' || endedAtOf(match) !== null) return match;
  const moved = change(match.stage.duel);
  // A bracket needs a winner, so in a knockout the player who showed up wins.
  const changed = {
    ...match,
    stage: { ...match.stage, duel: match.knockout ? moved : callOffIfUnplayed(moved) },
  };
  return stepOf(changed) === stepOf(match) ? changed : withClockStopped(changed);
}

export function unanswered(match: DuelMatch, why: (typeof UNANSWERED)[number], endedAt: number): DuelMatch {
  return { ...match, stage: { phase: 'unanswered', why, endedAt } };
}

/** Ends a match for the player in `seat`, who withdraws, declines or resigns. With no seat, nobody is to blame. */
export function abandon(match: DuelMatch, seat: Seat | undefined, now: number): DuelMatch {
  if (match.stage.phase === 'challenge') return unanswered(match, seat === 0 ? 'withdrawn' : 'declined', now);
  return withDuel(match, (duel) => {
    const ended = seat === undefined ? callOff(duel, now) : resign(duel, seat, now);
    return isRefusal(ended) ? duel : ended;
  });
}
