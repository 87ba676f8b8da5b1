import type { Dice } from '../dice.ts';
import { type Hint, hintFor } from '../game/turn.ts';
import type { Range } from '../range.ts';

export const DUEL_RANGE: Range = { min: 1, max: 20 };
export const DUEL_ROUNDS = 10;

export type Seat = 0 | 1;
export const SEATS: readonly Seat[] = [0, 1];

/** One for each seat. */
export type Pair<Each> = [Each, Each];

export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export const forBoth = <Each>(of: (seat: Seat) => Each): Pair<Each> => [of(0), of(1)];

/** A seat's guess, and what the other seat said of it. */
export interface Miss {
  guess: number;
  answer: Hint;
}

interface GuessStage {
  phase: 'guessing';
  deadline: number;
  guesses: Pair<number | null>;
}

interface AnswerStage {
  phase: 'answering';
  deadline: number;
  guesses: Pair<number>;
  /** What each guess is to be told, once the other seat has chosen. */
  hints: Pair<Hint | null>;
}

export type DuelResult =
  /** `honesty`: both hit, and only the loser had lied. */
  | { kind: 'win'; winner: Seat; by: 'hit' | 'honesty' | 'resignation' | 'time' }
  | { kind: 'draw'; by: 'hits' | 'rounds' }
  /** `quitter` resigned before it had begun. */
  | { kind: 'called-off'; quitter: Seat | null };

/** Whether it ended in a hit or a draw, and not because someone stopped playing. */
export const wasPlayedOut = (result: DuelResult): boolean =>
  result.kind === 'draw' || (result.kind === 'win' && (result.by === 'hit' || result.by === 'honesty'));

interface DuelOver {
  phase: 'over';
  endedAt: number;
  /** The last round's guesses, which got no hints. */
  guesses: Pair<number | null>;
  result: DuelResult;
}

/** The life of a duel: guessing [→ answering → guessing …] → over. */
type DuelStage = GuessStage | AnswerStage | DuelOver;

export interface Duel {
  /** The number that each seat hides. */
  secrets: Pair<number>;
  moveTime: number;
  /** Whether either has looked at their number. */
  peeked: boolean;
  /** The rounds whose hints are out. A lie is not stored: it is a hint that the secret belies. */
  rounds: Pair<Miss>[];
  stage: DuelStage;
}

export const openGuessing = (deadline: number): GuessStage => ({
  phase: 'guessing',
  deadline,
  guesses: [null, null],
});

export function newDuel(dice: Dice, now: number, moveTime: number): Duel {
  const secrets = forBoth(() => dice.secret(DUEL_RANGE));
  return { secrets, moveTime, peeked: false, rounds: [], stage: openGuessing(now + moveTime) };
}

/** The round in play, or else the one in which the duel ended. */
export const roundOf = ({ rounds }: Duel): number => rounds.length + 1;

export function awaitedIn({ stage }: Duel): Seat[] {
  if (stage.phase === 'over') return [];
  return SEATS.filter(
    (seat) => (stage.phase === 'guessing' ? stage.guesses[seat] : stage.hints[otherSeat(seat)]) === null,
  );
}

export const hasGuessed = ({ rounds, stage }: Duel, seat: Seat): boolean =>
  rounds.length > 0 || stage.guesses[seat] !== null;

export const historyOf = ({ rounds }: Duel, seat: Seat): Miss[] => rounds.map((round) => round[seat]);

export interface Lie extends Miss {
  round: number;
}

/** The false hint among those that the hider of `secret` has given. */
export function lieAmong(given: Miss[], secret: number): Lie | null {
  const index = given.findIndex(({ guess, answer }) => answer !== hintFor(guess, secret));
  const miss = given[index];
  return miss ? { ...miss, round: index + 1 } : null;
}

export const lieOf = (duel: Duel, hider: Seat): Lie | null =>
  lieAmong(historyOf(duel, otherSeat(hider)), duel.secrets[hider]);
