import * as z from 'zod/mini';
import { int } from './schema.ts';

/** Inclusive at both ends. */
export const rangeSchema = z.object({ min: int, max: int });
/** Inclusive at both ends. */
export type Range = z.infer<typeof rangeSchema>;

export const NUMBER_LIMIT = 1_000_000_000;

export const sizeOf = ({ min, max }: Range): number => max - min + 1;

// A loop, since `Array.from` takes several times as long, and every card has a pad.
export function numbersIn({ min, max }: Range): number[] {
  const numbers = [];
  for (let number = min; number <= max; number++) numbers.push(number);
  return numbers;
}

export function inRowsOf<Item>(perRow: number, items: Item[]): Item[][] {
  const rows = [];
  for (let first = 0; first < items.length; first += perRow) rows.push(items.slice(first, first + perRow));
  return rows;
}

export const contains = ({ min, max }: Range, value: number): boolean => value >= min && value <= max;

/** The fewest guesses that always find one of `count` numbers: ceil(log2(count + 1)), without rounding error. */
export const halvingsFor = (count: number): number => 32 - Math.clz32(count);

export const hintSchema = z.enum(['high', 'low']);
export type Hint = z.infer<typeof hintSchema>;

/** A guess, and what the bot said of it: too high, too low, or right. */
export const turnSchema = z.object({ guess: int, answer: z.enum(['high', 'low', 'right']) });
export type Turn = z.infer<typeof turnSchema>;
export type Answer = Turn['answer'];

export const hintFor = (guess: number, secret: number): Hint => (guess > secret ? 'high' : 'low');

/** What is still open after a true answer. */
export function narrow(open: Range, { guess, answer }: Turn): Range {
  if (answer === 'high') return { min: open.min, max: Math.min(open.max, guess - 1) };
  if (answer === 'low') return { min: Math.max(open.min, guess + 1), max: open.max };
  return { min: guess, max: guess };
}
