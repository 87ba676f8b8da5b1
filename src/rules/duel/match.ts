import { type Clock, clockOf, deadlineFrom, dueAt } from '../clock.ts';
import type { Person } from '../hunt.ts';
import { isRefusal } from '../refusal.ts';
import { DAY, MINUTE } from '../time.ts';
import { callOff, type Duel, hasGuessed, otherSeat, type Pair, resign, SEATS, type Seat } from './duel.ts';

const CHALLENGE_TIME = 10 * MINUTE;
export const MOVE_TIME = 2 * MINUTE;
/** A finished match is kept this long, for its Rematch button. */
const KEPT_FOR = DAY;

/** Takes the seat of an open challenge, and of someone who has asked to be forgotten. */
export const NOBODY: Person = { user: '', name: '' };
export const BOT_SEAT: Seat = 1;

export const UNANSWERED = ['declined', 'lapsed', 'withdrawn'] as const;

/** What a rated duel did for one player. */
export interface Rated {
  before: number;
  after: number;
  /** Null where it earned none. */
  seasonPoints: number | null;
}

export interface Playing {
  phase: 'duel';
  duel: Duel;
  /** False until the card shows the move that is due, and again after an outage. */
  clockStarted: boolean;
  isRated: boolean;
  /** Set at the end of a rated duel. */
  ratings: Pair<Rated> | null;
}

export type MatchStage =
  | { phase: 'challenge'; deadline: number }
  | { phase: 'unanswered'; why: (typeof UNANSWERED)[number]; endedAt: number }
  | Playing;

/** A duel with its two people and its card, from the challenge on. */
export interface DuelMatch {
  id: string;
  place: string;
  channel: string;
  language: string;
  /** The challenger first. */
  players: Pair<Person>;
  isAgainstBot: boolean;
  /** Its place in a bracket. `roundsLeft` is 1 for the final, and `seeds` are those of its seats. */
  knockout: {
    tournament: string;
    id: number;
    replay: boolean;
    roundsLeft: number;
    seeds: Pair<number>;
  } | null;
  /** Whether its first message mentions those whom it waits for. */
  mentions: boolean;
  stage: MatchStage;
}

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
});

export const seatOf = ({ players }: Pick<DuelMatch, 'players'>, user: string): Seat | undefined =>
  SEATS.find((seat) => players[seat].user === user);

/** Null while it is a challenge, or being played. */
export function endOf({ stage }: DuelMatch): number | null {
  if (stage.phase !== 'duel') return stage.phase === 'challenge' ? null : stage.endedAt;
  return stage.duel.stage.phase === 'over' ? stage.duel.stage.endedAt : null;
}

/** Whether this match keeps them from starting another. A challenge binds only the challenger. */
export function isBusyWith(match: DuelMatch, user: string): boolean {
  const seat = seatOf(match, user);
  return endOf(match) === null && (match.stage.phase === 'challenge' ? seat === 0 : seat !== undefined);
}

/** Null unless a move is due. */
export function moveClockOf({ stage }: DuelMatch): Clock | null {
  if (stage.phase !== 'duel' || stage.duel.stage.phase === 'over') return null;
  return clockOf(stage.duel.stage.deadline, stage.duel.moveTime, stage.clockStarted);
}

/** When it next lapses, times out or is deleted. */
export function nextDeadline(match: DuelMatch): number {
  if (match.stage.phase === 'challenge') return match.stage.deadline;
  const clock = moveClockOf(match);
  return clock ? dueAt(clock) : (endOf(match) ?? 0) + KEPT_FOR;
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

/** A duel that one of the two never came to is nobody's win. */
function callOffIfUnplayed(duel: Duel): Duel {
  const { stage } = duel;
  if (stage.phase !== 'over' || stage.result.kind !== 'win') return duel;
  if (SEATS.every((seat) => hasGuessed(duel, seat))) return duel;
  const quitter = stage.result.by === 'resignation' ? otherSeat(stage.result.winner) : null;
  return { ...duel, stage: { ...stage, result: { kind: 'called-off', quitter } } };
}

export function withDuel(match: DuelMatch, change: (duel: Duel) => Duel): DuelMatch {
  if (match.stage.phase !== 'duel' || endOf(match) !== null) return match;
  const moved = change(match.stage.duel);
  // A bracket has to go on, so there whoever came wins.
  const changed = {
    ...match,
    stage: { ...match.stage, duel: match.knockout ? moved : callOffIfUnplayed(moved) },
  };
  return stepOf(changed) === stepOf(match) ? changed : withClockStopped(changed);
}

export const unanswered = (
  match: DuelMatch,
  why: (typeof UNANSWERED)[number],
  endedAt: number,
): DuelMatch => ({
  ...match,
  stage: { phase: 'unanswered', why, endedAt },
});

/** Ends it for someone who will play no further. With no seat, it is nobody's doing. */
export function abandon(match: DuelMatch, seat: Seat | undefined, now: number): DuelMatch {
  if (match.stage.phase === 'challenge') return unanswered(match, seat === 0 ? 'withdrawn' : 'declined', now);
  return withDuel(match, (duel) => {
    const ended = seat === undefined ? callOff(duel, now) : resign(duel, seat, now);
    return isRefusal(ended) ? duel : ended;
  });
}
