import { halvingsFor, numbersIn, type Range, type Turn } from '../range.ts';

/** A number that may still be the secret, and whether that would take a lie. In rising order. */
export interface Suspect {
  value: number;
  needsLie: boolean;
}

/**
 * All that matters about a set of suspects: those that need no lie are always neighbours,
 * so it is a run of them with some that need the lie below and above.
 */
type Shape = [below: number, honest: number, above: number];

export const allSuspects = (range: Range): Suspect[] =>
  numbersIn(range).map((value) => ({ value, needsLie: false }));

export function suspectsAfter(suspects: Suspect[], { guess, answer }: Turn): Suspect[] {
  if (answer === 'right') return suspects.filter(({ value }) => value === guess);
  return suspects.flatMap((suspect) => {
    if (suspect.value === guess) return [];
    if (suspect.value < guess === (answer === 'high')) return [suspect];
    return suspect.needsLie ? [] : [{ ...suspect, needsLie: true }];
  });
}

function shapeOf(suspects: Suspect[]): Shape {
  const honest = suspects.filter(({ needsLie }) => !needsLie).length;
  const below = honest === 0 ? 0 : suspects.findIndex(({ needsLie }) => !needsLie);
  return [below, honest, suspects.length - below - honest];
}

/** The shape left when the suspect at `index` is called too high. */
function afterTooHigh([below, honest]: Shape, index: number): Shape {
  if (index < below) return [index + honest, 0, 0];
  if (index < below + honest) return [below, index - below, below + honest - index - 1];
  return [below, honest, index - below - honest];
}

/** "Too low" is "too high" in a mirror, and a shape costs the same as its mirror image. */
function afterTooLow([below, honest, above]: Shape, index: number): Shape {
  return afterTooHigh([above, honest, below], below + honest + above - 1 - index);
}

/**
 * The cost of "too high" only rises as the guess moves up, and that of "too low" only falls,
 * so bisecting for where they cross meets the best guess.
 */
function bestMove(shape: Shape): { index: number; cost: number } {
  let low = 0;
  let high = shape[0] + shape[1] + shape[2] - 1;
  let best = { index: 0, cost: Number.POSITIVE_INFINITY };
  while (low <= high) {
    const index = (low + high) >> 1;
    const ifHigh = costOf(afterTooHigh(shape, index));
    const ifLow = costOf(afterTooLow(shape, index));
    const cost = 1 + Math.max(ifHigh, ifLow);
    if (cost < best.cost) best = { index, cost };
    if (ifHigh === ifLow) break;
    if (ifHigh > ifLow) high = index - 1;
    else low = index + 1;
  }
  return best;
}

const knownCosts = new Map<string, number>();

function costOf(shape: Shape): number {
  const [below, honest, above] = shape;
  // Once the lie is spent, plain halving is the best there is.
  if (honest === 0) return halvingsFor(below + above);
  const name = shape.join();
  const cost = knownCosts.get(name) ?? bestMove(shape).cost;
  knownCosts.set(name, cost);
  return cost;
}

/** The fewest guesses that are certain to win from here. */
export const guessesNeeded = (suspects: Suspect[]): number => costOf(shapeOf(suspects));

export function bestGuess(suspects: Suspect[]): number {
  const suspect = suspects[bestMove(shapeOf(suspects)).index];
  if (!suspect) throw new RangeError('These hints hold more than one lie.');
  return suspect.value;
}

/** A run of numbers that are still possible. `doubtful` ones would need a hint to have been the lie. */
export type Span = Range & { doubtful: boolean };

export function spansOf(suspects: Suspect[]): Span[] {
  const spans: Span[] = [];
  for (const { value, needsLie } of suspects) {
    const last = spans.at(-1);
    if (last?.max === value - 1 && last.doubtful === needsLie) last.max = value;
    else spans.push({ min: value, max: value, doubtful: needsLie });
  }
  return spans;
}

export function openNumbersOf(range: Range, history: Turn[]) {
  const spans = spansOf(history.reduce(suspectsAfter, allSuspects(range)));
  const runs = (needsLie: boolean): Range[] =>
    spans.filter(({ doubtful }) => doubtful === needsLie).map(({ min, max }) => ({ min, max }));
  return {
    /** Null when the hints contradict each other. */
    ifAllTrue: runs(false)[0] ?? null,
    /** In rising order. */
    ifOneLied: runs(true),
  };
}
