import type { Dice } from '../dice.ts';
import { narrow } from '../game/turn.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import type { Play, Position, Scorecard } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { endRound, staleCard, type Tournament } from './tournament.ts';

export const MOST_ENTRANTS = 25_000;

export interface Entrant extends Scorecard {
  tournament: string;
  user: string;
  name: string;
  /** A leaver's row stays, so that rejoining keeps spent lives. */
  left: boolean;
  guessed: boolean;
  /** The tournament's turn on which they reached their cost. */
  turn: number;
}

export const positionOf = (tournament: Tournament, entrant: Entrant): Position =>
  FORMATS[tournament.format].position(tournament, entrant);

/** Counts an entrant in (1) or out (-1). */
function recount(tournament: Tournament, entrant: Entrant, step: 1 | -1, now: number): Tournament {
  const isSpent = positionOf(tournament, entrant).status === 'spent';
  const counts = {
    entrants: tournament.entrants + step,
    guessers: tournament.guessers + (entrant.guessed ? step : 0),
    spent: tournament.spent + (isSpent ? step : 0),
  };
  return staleCard({ ...tournament, ...counts }, now);
}

function endRoundIfAllSpent(tournament: Tournament, now: number, dice: Dice): Tournament {
  const { phase, spent, entrants } = tournament;
  return phase === 'open' && spent > 0 && spent === entrants
    ? endRound(tournament, null, now, dice)
    : tournament;
}

export function enter(
  tournament: Tournament,
  known: Entrant | undefined,
  { user, name }: { user: string; name: string },
  now: number,
): [Tournament, Entrant] | Refusal {
  if (known && !known.left) return [tournament, known];
  if (tournament.entrants >= MOST_ENTRANTS) return { refused: 'tournament-full' };
  const turn = tournament.turns + 1;
  const cost = FORMATS[tournament.format].startingCost(tournament);
  const blank = { cost, scored: false, round: 1, game: null, pick: null, guessed: false, turn };
  const entrant = { ...(known ?? blank), tournament: tournament.id, user, name, left: false };
  return [recount({ ...tournament, turns: turn }, entrant, 1, now), entrant];
}

export function leave(
  tournament: Tournament,
  entrant: Entrant,
  now: number,
  dice: Dice,
): [Tournament, Entrant] {
  if (entrant.left) return [tournament, entrant];
  return [endRoundIfAllSpent(recount(tournament, entrant, -1, now), now, dice), { ...entrant, left: true }];
}

export interface Attempt {
  guess: number;
  sentAt: number;
  now: number;
}

function checkMayGuess(tournament: Tournament, entrant: Entrant, sentAt: number): Refusal | undefined {
  if (tournament.phase !== 'open') return { refused: 'not-open', opensAt: tournament.deadline };
  // It was meant for the round before, and must not cost a life in this one.
  if (FORMATS[tournament.format].playedTogether && sentAt < tournament.openedAt) {
    return { refused: 'not-open', opensAt: null };
  }
  const { status } = positionOf(tournament, entrant);
  if (status === 'playing') return undefined;
  return { refused: status === 'spent' ? 'out-of-lives' : 'all-played' };
}

export function attempt(
  before: Tournament,
  entered: Entrant,
  { guess, sentAt, now }: Attempt,
  dice: Dice,
): [Tournament, Entrant, Play] | Refusal {
  const format = FORMATS[before.format];
  const play = checkMayGuess(before, entered, sentAt) ?? format.play(before, entered, guess, dice);
  if (isRefusal(play)) return play;
  const turns = before.turns + 1;
  const turn = play.scorecard.cost === entered.cost ? entered.turn : turns;
  const entrant = { ...entered, ...play.scorecard, guessed: true, turn };
  const counted = { ...before, turns, guessers: before.guessers + (entered.guessed ? 0 : 1) };
  if (!format.playedTogether || !play.turn || !counted.shared) return [counted, entrant, play];
  if (play.turn.answer === 'right') return [endRound(counted, entrant.user, now, dice), entrant, play];
  const shared = { ...counted.shared, open: narrow(counted.shared.open, play.turn) };
  const spent = counted.spent + (positionOf(counted, entrant).status === 'spent' ? 1 : 0);
  return [endRoundIfAllSpent({ ...counted, shared, spent }, now, dice), entrant, play];
}
