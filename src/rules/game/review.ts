import { contains, narrow, type Range, sizeOf, type Turn } from '../range.ts';
import { type Game, historyOf } from './game.ts';
import {
  allSuspects,
  bestGuess,
  guessesNeeded,
  type Span,
  type Suspect,
  spansOf,
  suspectsAfter,
} from './liar.ts';

/** How good a guess was, going by what was known when it was made. */

export type Skill =
  /** The share, 0 to 1, of the information that the best split would have given. */
  | { kind: 'split'; share: number; best: number }
  /** How many more guesses a certain win needed after this guess than after the best one. */
  | { kind: 'liar'; wasted: number; best: number };

type Luck = 'lucky' | 'even' | 'unlucky' | 'certain';

export interface Step extends Turn {
  turn: number;
  /** What was possible when the guess was made. */
  spans: Span[];
  possible: number;
  /** How many numbers were possible after the answer. */
  left: number;
  skill: Skill;
  luck: Luck;
  wasLie: boolean;
}

/** Bits learned, on average, from a guess with this many numbers on each side of it. */
function information(below: number, above: number): number {
  const total = below + above + 1;
  return [below, 1, above].reduce((bits, n) => (n ? bits + (n / total) * Math.log2(total / n) : bits), 0);
}

/** Compares what the answer left with what the other answer would have left. */
function luckOf(left: number, otherwise: number): Luck {
  if (Math.abs(left - otherwise) <= Math.max(1, (left + otherwise) / 10)) return 'even';
  return left < otherwise ? 'lucky' : 'unlucky';
}

const luckOfHit = (possible: number): Luck => (possible === 1 ? 'certain' : 'lucky');

type Rating = Pick<Step, 'spans' | 'possible' | 'left' | 'skill' | 'luck'>;

function ratePlain(open: Range, turn: Turn): Rating {
  const possible = sizeOf(open);
  const left = sizeOf(narrow(open, turn));
  const best = Math.floor((open.min + open.max) / 2);
  const bits = (guess: number): number => information(guess - open.min, open.max - guess);
  const rating = { spans: [{ ...open, doubtful: false }], possible, left };
  if (!contains(open, turn.guess))
    return { ...rating, skill: { kind: 'split', share: 0, best }, luck: 'certain' };
  return {
    ...rating,
    skill: { kind: 'split', share: possible === 1 ? 1 : bits(turn.guess) / bits(best), best },
    luck: turn.answer === 'right' ? luckOfHit(possible) : luckOf(left, possible - 1 - left),
  };
}

function rateAgainstLiar(suspects: Suspect[], { guess, answer }: Turn): Rating {
  const ifHigh = guessesNeeded(suspectsAfter(suspects, { guess, answer: 'high' }));
  const ifLow = guessesNeeded(suspectsAfter(suspects, { guess, answer: 'low' }));
  const needed = answer === 'high' ? ifHigh : ifLow;
  const otherwise = answer === 'high' ? ifLow : ifHigh;
  const luckOfMiss = needed === otherwise ? 'even' : needed < otherwise ? 'lucky' : 'unlucky';
  const wasted = 1 + Math.max(ifHigh, ifLow) - guessesNeeded(suspects);
  return {
    spans: spansOf(suspects),
    possible: suspects.length,
    left: suspectsAfter(suspects, { guess, answer }).length,
    skill: { kind: 'liar', wasted, best: bestGuess(suspects) },
    luck: answer === 'right' ? luckOfHit(suspects.length) : luckOfMiss,
  };
}

/** Rates each guess in turn, carrying along what was known before it. */
function rateAll<Known>(
  history: Turn[],
  start: Known,
  rate: (known: Known, turn: Turn) => Rating,
  learn: (known: Known, turn: Turn) => Known,
): (Turn & Rating)[] {
  let known = start;
  return history.map((turn) => {
    const rating = rate(known, turn);
    known = learn(known, turn);
    return { ...turn, ...rating };
  });
}

export function reviewOf(game: Game) {
  const { min, max, liar } = game.settings;
  const history = historyOf(game);
  const rated = liar
    ? rateAll(history, allSuspects(game.settings), rateAgainstLiar, suspectsAfter)
    : rateAll(history, game.before, ratePlain, narrow);
  const steps = rated.map((step, index) => {
    const turn = game.count - history.length + index + 1;
    return { ...step, turn, wasLie: turn === game.lieTurn && step.answer !== 'right' };
  });
  return { range: { min, max }, secret: game.secret, liar, steps };
}
export type Review = ReturnType<typeof reviewOf>;
