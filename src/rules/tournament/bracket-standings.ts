import { type Bracket, isDecided, isFinished, type MatchState, roundOfMatch, slotsOf } from './bracket.ts';

export interface BracketStanding {
  seed: number;
  /** The round that they are in or went out in; one more than the final for whoever came through it. */
  reached: number;
  status: 'champion' | 'playing' | 'out' | 'withdrawn';
}

const ORDER: BracketStanding['status'][] = ['champion', 'playing', 'out', 'withdrawn'];

const bestFirst = (a: BracketStanding, b: BracketStanding): number =>
  ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || b.reached - a.reached || a.seed - b.seed;

function runOf(bracket: Bracket, slots: MatchState[], seed: number): BracketStanding {
  const lastMatch = Math.floor(slots.lastIndexOf(seed) / 2);
  const reached = roundOfMatch(bracket, lastMatch);
  if (bracket.withdrawn.includes(seed)) return { seed, reached, status: 'withdrawn' };
  return { seed, reached, status: isDecided(bracket.matches[lastMatch]) ? 'out' : 'playing' };
}

function runsOf(bracket: Bracket): BracketStanding[] {
  const slots = slotsOf(bracket);
  return Array.from({ length: bracket.size }, (_, seed) => runOf(bracket, slots, seed)).toSorted(bestFirst);
}

/**
 * The winner of the final, unless they never made a guess: then whoever got furthest of those who did and
 * have not withdrawn. Null if there is no such entrant, and until the bracket is finished.
 */
export function championOf(bracket: Bracket): number | null {
  if (!isFinished(bracket)) return null;
  const stayed = runsOf(bracket).filter(({ status }) => status !== 'withdrawn');
  return stayed.find(({ seed }) => bracket.contenders.includes(seed))?.seed ?? null;
}

/** Every entrant: by status, then by how far they got, then by seed. */
export function bracketStandings(bracket: Bracket): BracketStanding[] {
  const champion = championOf(bracket);
  return runsOf(bracket)
    .map((run): BracketStanding => (run.seed === champion ? { ...run, status: 'champion' } : run))
    .toSorted(bestFirst);
}
