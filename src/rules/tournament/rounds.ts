import type { Dice } from '../dice.ts';
import { type Hunt, newHunt } from '../hunt.ts';
import { SECOND } from '../time.ts';
import { FORMATS } from './formats/index.ts';
import type { Plan } from './plan.ts';
import type { Judging, Open, RoundResult, Running, Tournament } from './tournament.ts';
import { isOpen, isRunning } from './tournament.ts';

const LOBBY = 30 * SECOND;
export const BREAK = 5 * SECOND;

const drawHunt = ({ format, setup }: Plan, dice: Dice): Hunt | null =>
  FORMATS[format].sharedSecret ? newHunt(setup, dice) : null;

export type Venue = Pick<Tournament, 'id' | 'place' | 'channel' | 'host'> & { prizeRole: string | null };

export function newTournament(plan: Plan, { prizeRole, ...venue }: Venue, now: number, dice: Dice): Running {
  const hunt = drawHunt(plan, dice);
  return {
    ...plan,
    ...venue,
    stage: FORMATS[plan.format].playedTogether
      ? { phase: 'lobby', round: 1, deadline: now + LOBBY, hunt }
      : {
          phase: 'open',
          round: 1,
          openedAt: now,
          deadline: now + plan.duration,
          clockStarted: true,
          hunt,
          spent: 0,
        },
    results: [],
    entrants: 0,
    guessers: 0,
    turns: 0,
    prize: prizeRole === null ? null : { role: prizeRole, state: 'offered', winner: null },
    messageId: null,
  };
}

/** Guesses count from the time that was promised, even if the bot was late. */
export function openRound(tournament: Running, now: number): Tournament<Open> {
  const { round, hunt, deadline } = tournament.stage;
  const openedAt = Math.min(deadline, now);
  return {
    ...tournament,
    stage: {
      phase: 'open',
      round,
      openedAt,
      deadline: now + tournament.duration,
      clockStarted: false,
      hunt,
      spent: 0,
    },
  };
}

/** A round lasts in full from its announcement, however long that took to get out. */
export function startClock(tournament: Tournament, round: number, now: number): Tournament {
  if (!isOpen(tournament) || tournament.stage.round !== round || tournament.stage.clockStarted)
    return tournament;
  return {
    ...tournament,
    stage: { ...tournament.stage, clockStarted: true, deadline: now + tournament.duration },
  };
}

function withReveal({ stage: { round, hunt }, results }: Running, winner: string | null): RoundResult[] {
  return hunt ? [...results, { round, secret: hunt.secret, salt: hunt.salt, winner }] : results;
}

export function endRound(
  tournament: Tournament<Open>,
  winner: string | null,
  now: number,
  dice: Dice,
): Tournament {
  const { round } = tournament.stage;
  const hasNext = FORMATS[tournament.format].playedTogether && round < tournament.rounds;
  return {
    ...tournament,
    results: withReveal(tournament, winner),
    stage: hasNext
      ? { phase: 'break', round: round + 1, deadline: now + BREAK, hunt: drawHunt(tournament, dice) }
      : { phase: 'judging', endedAt: now, endedEarly: false },
  };
}

export function endEarly(tournament: Running, now: number): Tournament<Judging> {
  // In a break the next secret's seal was never shown, so the last round's proof is the one that counts.
  const results = tournament.stage.phase === 'break' ? tournament.results : withReveal(tournament, null);
  return { ...tournament, results, stage: { phase: 'judging', endedAt: now, endedEarly: true } };
}

/** When the tournament next moves on by itself. */
export function nextStepAt({ stage }: Tournament): number | null {
  if (stage.phase === 'over' || (stage.phase === 'open' && !stage.clockStarted)) return null;
  return stage.phase === 'judging' ? stage.endedAt : stage.deadline;
}

/** Applies a deadline that has passed. Gives the same object back when there is none. */
export function advance(tournament: Tournament, now: number, dice: Dice): Tournament {
  if (!isRunning(tournament) || now < (nextStepAt(tournament) ?? Number.POSITIVE_INFINITY)) return tournament;
  return isOpen(tournament) ? endRound(tournament, null, now, dice) : openRound(tournament, now);
}
