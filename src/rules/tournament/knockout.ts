import { DUEL_ROUNDS, type DuelResult, otherSeat, type Pair } from '../duel/duel.ts';
import { NOBODY } from '../duel/match.ts';
import type { Person } from '../hunt.ts';
import { MINUTE } from '../time.ts';
import {
  BRACKET_SIZES,
  type Bracket,
  type Match,
  type MatchResult,
  newBracket,
  readyMatches,
  roundsIn,
  withdraw,
} from './bracket.ts';
import { bracketStandings } from './bracket-standings.ts';

export const LONGEST_MOVE = 10 * MINUTE;
/** Slower moves would let any member hold a channel for hours. */
export const LONGEST_MOVE_FOR_ANY_MEMBER = MINUTE;
const MOST_FOR_ANY_MEMBER = 8;

export interface Contender extends Person {
  /** Stands in the picture for a name that its font cannot draw. */
  username: string;
  rating: number;
}

/** What a knockout has beyond any other tournament. */
export interface Knockout {
  /** In the order of entry until the bracket is drawn, and then by seed. */
  lineup: Contender[];
  bracket: Bracket | null;
  /** The ids of the duels that are being played. */
  duels: string[];
}

export const NEW_KNOCKOUT: Knockout = { lineup: [], bracket: null, duels: [] };

export const mostContenders = (isLimited: boolean): number =>
  isLimited ? MOST_FOR_ANY_MEMBER : BRACKET_SIZES.max;

/** Of an ordinary member's knockout, if every match is replayed and every move is made at the last moment. */
export const longestBracket = (moveTime: number): number =>
  roundsIn(MOST_FOR_ANY_MEMBER) * 2 * (2 * DUEL_ROUNDS - 1) * moveTime;

/** Null if there are too few. Of equal ratings, whoever entered first is seeded higher. */
export function drawBracket(knockout: Knockout): Knockout | null {
  if (knockout.lineup.length < BRACKET_SIZES.min) return null;
  const lineup = knockout.lineup.toSorted((one, other) => other.rating - one.rating);
  return { ...knockout, lineup, bracket: newBracket(lineup.length) };
}

const seedOf = ({ lineup }: Knockout, user: string): number => lineup.findIndex((one) => one.user === user);

export function withoutContender(knockout: Knockout, user: string): Knockout {
  const { lineup, bracket } = knockout;
  const seed = seedOf(knockout, user);
  if (seed < 0) return knockout;
  return bracket
    ? { ...knockout, bracket: withdraw(bracket, seed) }
    : { ...knockout, lineup: lineup.toSpliced(seed, 1) };
}

/** Their place in the bracket stays, with no name. */
export function withoutTrace(given: Knockout, user: string): Knockout {
  const knockout = withoutContender(given, user);
  return {
    ...knockout,
    lineup: knockout.lineup.map((one) => (one.user === user ? { ...NOBODY, username: '', rating: 0 } : one)),
  };
}

export function isStillIn(knockout: Knockout, user: string): boolean {
  const seed = seedOf(knockout, user);
  if (!knockout.bracket) return seed >= 0;
  return bracketStandings(knockout.bracket).some((one) => one.seed === seed && one.status === 'playing');
}

/** The matches that should be being played, by the ids of their duels. */
export function dueMatches({
  id,
  stage,
  knockout,
}: {
  id: string;
  stage: { phase: string };
  knockout: Knockout | null;
}): Map<string, Match> {
  const ready = stage.phase === 'matches' && knockout?.bracket ? readyMatches(knockout.bracket) : [];
  return new Map(ready.map((match) => [`${id}m${match.id}${match.replay ? 'r' : ''}`, match]));
}

/** Null for a duel that is no match of a knockout. */
export const tournamentOfDuel = (id: string): string | null => /^(.+)m\d+r?$/.exec(id)?.[1] ?? null;

/** `seeds` are those of the duel's two seats. Whoever calls a match off has not shown up for it. */
export function matchResultOf(result: DuelResult, seeds: Pair<number>): MatchResult {
  if (result.kind === 'draw') return 'draw';
  if (result.kind === 'win') return { winner: seeds[result.winner] };
  return result.quitter === null ? 'no-show' : { winner: seeds[otherSeat(result.quitter)] };
}
