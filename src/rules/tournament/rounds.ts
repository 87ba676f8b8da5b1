import type { Dice } from '../dice.ts';
import type { Person } from '../hunt.ts';
import { type Hunt, newHunt, sharesAtFind } from '../hunt.ts';
import { sizeOf } from '../range.ts';
import { SECOND } from '../time.ts';
import { FORMATS } from './formats/index.ts';
import type { Plan } from './plan.ts';
import { hasStakes } from './plan.ts';
import type { Judging, Open, RoundResult, Running, Tournament } from './tournament.ts';
import { isOpen, isRunning } from './tournament.ts';

const LOBBY = 30 * SECOND;
export const BREAK = 5 * SECOND;

const drawHunt = ({ format, setup }: Plan, dice: Dice): Hunt | null =>
  FORMATS[format].sharedSecret ? newHunt(setup, dice) : null;

export type Venue = Pick<
  Tournament,
  'id' | 'place' | 'channel' | 'host' | 'language' | 'isLimited' | 'schedule' | 'ping'
> & {
  /** For a format with a lobby, if that is to last longer than usual. */
  beginsAt?: number;
};

function openStage(round: number, hunt: Hunt | null, openedAt: number, deadline: number): Open {
  return { phase: 'open', round, openedAt, deadline, clockStarted: false, hunt, spent: 0, lastCall: null };
}

export function newTournament(
  plan: Plan,
  { beginsAt = 0, ...venue }: Venue,
  now: number,
  dice: Dice,
): Running {
  const hunt = drawHunt(plan, dice);
  return {
    ...plan,
    ...venue,
    stage: FORMATS[plan.format].playedTogether
      ? { phase: 'lobby', round: 1, deadline: Math.max(beginsAt, now + LOBBY), hunt }
      : { ...openStage(1, hunt, now, now + plan.duration), clockStarted: true },
    results: [],
    entrants: 0,
    guessers: 0,
    turns: 0,
    awarding: hasStakes(plan) ? 'offered' : 'withheld',
    awards: [],
    grants: [],
    messageId: null,
    roundCards: [],
  };
}

/** The longest that it can last, but for Discord being slow. */
export const longestRun = ({ format, rounds, duration }: Plan): number =>
  FORMATS[format].playedTogether ? LOBBY + rounds * (duration + BREAK) : duration;

/** Guesses count from the time that was promised, even if the bot was late. */
export function openRound(tournament: Running, now: number): Tournament<Open> {
  const { round, hunt, deadline } = tournament.stage;
  return { ...tournament, stage: openStage(round, hunt, Math.min(deadline, now), now + tournament.duration) };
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

function withReveal(
  { stage: { round, hunt }, results, scoring }: Running,
  finder: Person | null,
): RoundResult[] {
  if (!hunt) return results;
  const shares = finder && scoring === 'shared' ? sharesAtFind(hunt, finder) : [];
  const earlier = results.map((result) => ({ ...result, shares: [] }));
  return [...earlier, { round, secret: hunt.secret, salt: hunt.salt, winner: finder?.user ?? null, shares }];
}

/** After a round in which nobody guessed there is no other, since nobody is there. */
export function endRound(
  tournament: Tournament<Open>,
  finder: Person | null,
  now: number,
  dice: Dice,
): Tournament {
  const { round, hunt } = tournament.stage;
  const wasPlayed = finder !== null || (hunt !== null && sizeOf(hunt.open) < sizeOf(tournament.setup));
  const hasNext = FORMATS[tournament.format].playedTogether && round < tournament.rounds && wasPlayed;
  return {
    ...tournament,
    results: withReveal(tournament, finder),
    stage: hasNext
      ? { phase: 'break', round: round + 1, deadline: now + BREAK, hunt: drawHunt(tournament, dice) }
      : { phase: 'judging', endedAt: now, endedEarly: false },
  };
}

export function endEarly(tournament: Running, now: number, withAwards = false): Tournament<Judging> {
  // Before a round opens its seal has not been shown, so the last round's proof is the one that counts.
  const isSealed = isOpen(tournament);
  return {
    ...tournament,
    results: isSealed ? withReveal(tournament, null) : tournament.results,
    awarding: withAwards ? tournament.awarding : 'withheld',
    stage: { phase: 'judging', endedAt: now, endedEarly: true },
  };
}

/** When the tournament next moves on by itself. */
export function nextStepAt({ stage }: Tournament): number | null {
  if (stage.phase === 'over') return null;
  if (stage.phase === 'judging') return stage.endedAt;
  if (stage.phase !== 'open') return stage.deadline;
  return stage.clockStarted ? Math.min(stage.deadline, stage.lastCall ?? stage.deadline) : stage.lastCall;
}

/** Applies a deadline that has passed. Gives the same object back when there is none. */
export function advance(tournament: Tournament, now: number, dice: Dice): Tournament {
  if (!isRunning(tournament) || now < (nextStepAt(tournament) ?? Number.POSITIVE_INFINITY)) return tournament;
  return isOpen(tournament) ? endRound(tournament, null, now, dice) : openRound(tournament, now);
}
