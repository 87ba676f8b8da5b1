import { type GameSettings, parOf, UNLIMITED } from '../game/settings.ts';
import { type Range, sizeOf } from '../range.ts';
import { SECOND } from '../time.ts';

export const FEWEST_RANKED_NUMBERS = 10;
const LIAR_POINTS = 120;
const POINTS_PER_GUESS_UNDER_PAR = 5;

type PracticeReason = 'few-numbers' | 'many-lives';

export const isRankedRange = (range: Range): boolean => sizeOf(range) >= FEWEST_RANKED_NUMBERS;

export const mostRankedLives = (setup: GameSettings): number => 2 * parOf(setup);

/** Why a game is practice, or null when it is ranked. */
export function practiceReason(setup: GameSettings): PracticeReason | null {
  if (!isRankedRange(setup)) return 'few-numbers';
  return setup.lives === UNLIMITED || setup.lives > mostRankedLives(setup) ? 'many-lives' : null;
}

/** Points for a ranked win, weighted so that no setting is a much quicker way up the board than another. */
export function pointsFor(setup: GameSettings, guesses: number): number {
  const par = parOf(setup);
  const base = setup.liar ? LIAR_POINTS : Math.round((10 * Math.log2(sizeOf(setup)) * par) / setup.lives);
  return base + POINTS_PER_GUESS_UNDER_PAR * Math.max(0, par - guesses);
}

const PUZZLE_POINTS = [120, 90, 70, 55, 45];
const MOST_FOR_SPEED = 30;

/** A first guess also earns for its speed, so that those who solve the puzzle every day do not all tie. */
export function puzzlePoints(guesses: number, time: number): number {
  const forSpeed = guesses === 1 ? Math.max(0, MOST_FOR_SPEED - Math.floor(time / (10 * SECOND))) : 0;
  return (PUZZLE_POINTS[guesses - 1] ?? 0) + forSpeed;
}
