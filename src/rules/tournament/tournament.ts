import type { Hunt } from '../hunt.ts';
import type { PrizeObstacle } from '../refusal.ts';
import type { Plan } from './plan.ts';

export interface Reveal {
  round: number;
  secret: number;
  salt: string;
}

export interface RoundResult extends Reveal {
  winner: string | null;
}

/** Before the first round, or between two. The coming round's number is already drawn. */
export interface Waiting {
  phase: 'lobby' | 'break';
  round: number;
  deadline: number;
  hunt: Hunt | null;
}

export interface Open {
  phase: 'open';
  round: number;
  openedAt: number;
  deadline: number;
  /** False until the round has been announced. The deadline is only a forecast till then. */
  clockStarted: boolean;
  /** Null where everyone has numbers of their own. */
  hunt: Hunt | null;
  /** How many entrants are out of lives this round. */
  spent: number;
}

export interface Judging {
  phase: 'judging';
  endedAt: number;
  endedEarly: boolean;
}

export interface Over {
  phase: 'over';
  endedAt: number;
  endedEarly: boolean;
  champion: { user: string; titled: boolean } | null;
}

/** The life of every format: [lobby →] open [→ break → open …] → judging → over. */
export type Stage = Waiting | Open | Judging | Over;

export type PrizeState = 'offered' | 'due' | 'granted' | 'unclaimed' | 'refused' | PrizeObstacle;

export interface Tournament<Now extends Stage = Stage> extends Plan {
  id: string;
  place: string;
  channel: string;
  /** Null once the host has asked to be forgotten. */
  host: string | null;
  stage: Now;
  /** One for each shared number that is no longer secret. */
  results: RoundResult[];
  entrants: number;
  /** How many entrants have ever guessed. */
  guessers: number;
  /** Counts entries and changes of score, to say who got there first. */
  turns: number;
  prize: { role: string; state: PrizeState; winner: string | null } | null;
  /** The message that shows its card, once that is known. */
  messageId: string | null;
}

export type Running = Tournament<Waiting | Open>;

export const isRunning = (tournament: Tournament): tournament is Running =>
  tournament.stage.phase !== 'judging' && tournament.stage.phase !== 'over';

export const isOpen = (tournament: Tournament): tournament is Tournament<Open> =>
  tournament.stage.phase === 'open';

export const isBeingJudged = (tournament: Tournament): tournament is Tournament<Judging> =>
  tournament.stage.phase === 'judging';

/** The round in play or about to be, or else the last that was played. */
export const roundOf = ({ stage, results }: Tournament): number =>
  'round' in stage ? stage.round : (results.at(-1)?.round ?? 1);

/** Takes every mention of a person out of the tournament's own record. */
export function withoutPerson(tournament: Tournament, user: string): Tournament {
  const { host, stage, prize, results } = tournament;
  const unless = (id: string | null): string | null => (id === user ? null : id);
  const owed = prize?.state === 'offered' || prize?.state === 'due';
  // Without the host's id, nothing could check their right to give it or keep them from winning it.
  const lapsed = !owed ? null : host === user ? 'host-gone' : prize.winner === user ? 'unclaimed' : null;
  return {
    ...tournament,
    host: unless(host),
    stage: stage.phase === 'over' && stage.champion?.user === user ? { ...stage, champion: null } : stage,
    prize: prize && { ...prize, winner: unless(prize.winner), state: lapsed ?? prize.state },
    results: results.map((result) => ({ ...result, winner: unless(result.winner) })),
  };
}
