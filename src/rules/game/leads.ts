import type { Range } from '../range.ts';
import { allSuspects, type Suspect, suspectsAfter } from './liar.ts';
import type { Turn } from './turn.ts';

/** What hints leave open when one of them may be false. No number is on both sides. */
export interface Leads {
  /** Null when the hints contradict each other. */
  ifAllTrue: Range | null;
  /** In rising order. */
  ifOneLied: Range[];
}

function runsOf(suspects: Suspect[]): Range[] {
  const runs: Range[] = [];
  for (const { value } of suspects) {
    const last = runs.at(-1);
    if (last?.max === value - 1) last.max = value;
    else runs.push({ min: value, max: value });
  }
  return runs;
}

export function leadsOf(range: Range, history: Turn[]): Leads {
  const suspects = history.reduce(suspectsAfter, allSuspects(range));
  return {
    ifAllTrue: runsOf(suspects.filter(({ needsLie }) => !needsLie))[0] ?? null,
    ifOneLied: runsOf(suspects.filter(({ needsLie }) => needsLie)),
  };
}
