/** Inclusive at both ends. */
export interface Range {
  min: number;
  max: number;
}

export const NUMBER_LIMIT = 1_000_000_000;

export const sizeOf = ({ min, max }: Range): number => max - min + 1;

export const numbersIn = (range: Range): number[] =>
  Array.from({ length: sizeOf(range) }, (_, index) => range.min + index);

export const contains = ({ min, max }: Range, value: number): boolean => value >= min && value <= max;

/** The fewest guesses that always find one of `count` numbers: ceil(log2(count + 1)), without rounding error. */
export const halvingsFor = (count: number): number => 32 - Math.clz32(count);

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
