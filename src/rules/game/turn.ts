import type { Range } from '../range.ts';

export type Hint = 'high' | 'low';

/** What the bot said of a guess: too high, too low, or right. */
export type Answer = Hint | 'right';

export interface Turn {
  guess: number;
  answer: Answer;
}

export const hintFor = (guess: number, secret: number): Hint => (guess > secret ? 'high' : 'low');

/** What is still open after a true answer. */
export function narrow(open: Range, { guess, answer }: Turn): Range {
  if (answer === 'high') return { min: open.min, max: Math.min(open.max, guess - 1) };
  if (answer === 'low') return { min: Math.max(open.min, guess + 1), max: open.max };
  return { min: guess, max: guess };
}
