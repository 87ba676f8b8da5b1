import type { Range } from '../range.ts';
import { allSuspects, spansOf, suspectsAfter } from './liar.ts';
import type { Turn } from './turn.ts';

/** What hints leave open when one of them may be false. No number is on both sides. */
export interface Leads {
  /** Null when the hints contradict each other. */
  ifAllTrue: Range | null;
  /** In rising order. */
  ifOneLied: Range[];
}

export function leadsOf(range: Range, history: Turn[]): Leads {
  const spans = spansOf(history.reduce(suspectsAfter, allSuspects(range)));
  const runs = (needsLie: boolean): Range[] =>
    spans.filter(({ doubtful }) => doubtful === needsLie).map(({ min, max }) => ({ min, max }));
  return { ifAllTrue: runs(false)[0] ?? null, ifOneLied: runs(true) };
}
