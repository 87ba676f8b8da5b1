import { checkGuess } from '../game/game.ts';
import { hintFor } from '../game/turn.ts';
import type { Refusal } from '../refusal.ts';
import {
  awaitedIn,
  DUEL_RANGE,
  DUEL_ROUNDS,
  type Duel,
  type DuelResult,
  forBoth,
  hasGuessed,
  lieOf,
  openGuessing,
  otherSeat,
  type Pair,
  roundOf,
  SEATS,
  type Seat,
} from './duel.ts';

export type TruthOrLie = 'truth' | 'lie';

function end(duel: Duel, result: DuelResult, now: number, guesses = duel.stage.guesses): Duel {
  return { ...duel, stage: { phase: 'over', endedAt: now, guesses, result } };
}

/** The seat for which this holds, unless it holds for both or for neither. */
function onlySeat(holds: (seat: Seat) => boolean): Seat | undefined {
  const seats = SEATS.filter(holds);
  return seats.length === 1 ? seats[0] : undefined;
}

function resultOf(duel: Duel, guesses: Pair<number>): DuelResult | null {
  const hit = (seat: Seat): boolean => guesses[seat] === duel.secrets[otherSeat(seat)];
  // Hints after the last round would be of no use, so they are not asked for.
  if (!SEATS.some(hit)) return roundOf(duel) === DUEL_ROUNDS ? { kind: 'draw', by: 'rounds' } : null;
  const finder = onlySeat(hit);
  if (finder !== undefined) return { kind: 'win', winner: finder, by: 'hit' };
  const honest = onlySeat((seat) => lieOf(duel, seat) === null);
  return honest === undefined ? { kind: 'draw', by: 'hits' } : { kind: 'win', winner: honest, by: 'honesty' };
}

/** `round` is the one that the player saw, so that a late press cannot land in the next. */
export function guess(
  duel: Duel,
  seat: Seat,
  { round, number }: { round: number; number: number },
  now: number,
): Duel | Refusal {
  const { stage } = duel;
  if (stage.phase === 'over') return { refused: 'duel-over' };
  if (round !== roundOf(duel)) return { refused: 'other-round' };
  if (!awaitedIn(duel).includes(seat)) return { refused: 'already-moved' };
  if (stage.phase === 'answering') return { refused: 'answer-due' };
  const refusal = checkGuess(number, DUEL_RANGE, null);
  if (refusal) return refusal;
  const theirs = stage.guesses[otherSeat(seat)];
  if (theirs === null) {
    return { ...duel, stage: { ...stage, guesses: forBoth((each) => (each === seat ? number : null)) } };
  }
  const guesses = forBoth((each) => (each === seat ? number : theirs));
  const result = resultOf(duel, guesses);
  if (result) return end(duel, result, now, guesses);
  const deadline = now + duel.moveTime;
  return { ...duel, stage: { phase: 'answering', deadline, guesses, hints: [null, null] } };
}

/** Answers the other seat's guess. */
export function answer(
  duel: Duel,
  seat: Seat,
  { round, reply }: { round: number; reply: TruthOrLie },
  now: number,
): Duel | Refusal {
  const { stage } = duel;
  if (stage.phase === 'over') return { refused: 'duel-over' };
  if (round !== roundOf(duel)) return { refused: 'other-round' };
  if (!awaitedIn(duel).includes(seat)) return { refused: 'already-moved' };
  if (stage.phase === 'guessing') return { refused: 'guess-due' };
  if (reply === 'lie' && lieOf(duel, seat)) return { refused: 'lie-spent' };
  const asked = stage.guesses[otherSeat(seat)];
  const secret = duel.secrets[seat];
  const given = reply === 'lie' ? hintFor(secret, asked) : hintFor(asked, secret);
  const received = stage.hints[seat];
  if (received === null) {
    return { ...duel, stage: { ...stage, hints: forBoth((each) => (each === seat ? null : given)) } };
  }
  const misses = forBoth((each) => ({
    guess: stage.guesses[each],
    answer: each === seat ? received : given,
  }));
  return { ...duel, rounds: [...duel.rounds, misses], stage: openGuessing(now + duel.moveTime) };
}

/** Notes that someone has seen their number: from then on, to resign from a knockout's match is to lose it. */
export const peek = (duel: Duel): Duel =>
  duel.peeked || duel.stage.phase === 'over' ? duel : { ...duel, peeked: true };

export function resign(duel: Duel, seat: Seat, now: number): Duel | Refusal {
  if (duel.stage.phase === 'over') return { refused: 'duel-over' };
  const begun = duel.peeked || SEATS.some((each) => hasGuessed(duel, each));
  if (!begun) return end(duel, { kind: 'called-off', quitter: seat }, now);
  return end(duel, { kind: 'win', winner: otherSeat(seat), by: 'resignation' }, now);
}

/** Ends a live duel with no result, through no move of either player. */
export const callOff = (duel: Duel, now: number): Duel =>
  duel.stage.phase === 'over' ? duel : end(duel, { kind: 'called-off', quitter: null }, now);

/** Applies a deadline that has passed. Gives the same object back when there is none. */
export function timeOut(duel: Duel, now: number): Duel {
  if (duel.stage.phase === 'over' || now < duel.stage.deadline) return duel;
  const winner = onlySeat((seat) => !awaitedIn(duel).includes(seat));
  return winner === undefined ? callOff(duel, now) : end(duel, { kind: 'win', winner, by: 'time' }, now);
}
