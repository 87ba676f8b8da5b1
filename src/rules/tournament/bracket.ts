import { contains, halvingsFor, type Range } from '../range.ts';

export const BRACKET_SIZES: Range = { min: 2, max: 32 };

/** The seed that went on, or `nobody` if neither could. `open` and `replay` are not decided yet. */
export type MatchState = number | 'nobody' | 'open' | 'replay';

/** A single-elimination bracket. An entrant is their seed, counted from 0, which is the best. */
export interface Bracket {
  size: number;
  /** The first round from top to bottom, byes included, then each later round; the final is last. */
  matches: MatchState[];
  withdrawn: number[];
  /** Those who have made a guess, and so may be champion. */
  contenders: number[];
}

export interface Match {
  /** Its index in `matches`. */
  id: number;
  /** Counted from 1. */
  round: number;
  /** The higher seed is first. */
  seeds: [number, number];
  replay: boolean;
}

export type MatchResult = { winner: number } | 'draw' | 'no-show';

export const roundsIn = (size: number): number => halvingsFor(size - 1);

/** The seeds from top to bottom, laid out so that the best meet last. Those beyond the size are byes. */
function lineUp(rounds: number): number[] {
  return rounds === 0 ? [0] : lineUp(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** The line-up followed by the matches. Match `id` is between slots `2 * id` and `2 * id + 1`. */
export function slotsOf({ size, matches }: Bracket): MatchState[] {
  return [...lineUp(roundsIn(size)).map((seed) => (seed < size ? seed : 'nobody')), ...matches];
}

export const isDecided = (state: MatchState | undefined): boolean => state !== 'open' && state !== 'replay';

export const roundOfMatch = ({ size, matches }: Bracket, id: number): number =>
  roundsIn(size) + 1 - halvingsFor(matches.length - id);

/** Who is left to play a match, best seed first, or null if it is decided or waits for an earlier one. */
function playersOf(bracket: Bracket, slots: MatchState[], id: number): number[] | null {
  const sides = slots.slice(2 * id, 2 * id + 2);
  if (isDecided(bracket.matches[id]) || !sides.every(isDecided)) return null;
  const seeds = sides.filter((side) => typeof side === 'number');
  return seeds.filter((seed) => !bracket.withdrawn.includes(seed)).toSorted((a, b) => a - b);
}

const withMatch = (bracket: Bracket, id: number, state: MatchState): Bracket => ({
  ...bracket,
  matches: bracket.matches.with(id, state),
});

/** Decides every match that lacks a player. One pass is enough, as a match comes after those that feed it. */
function withWalkovers(bracket: Bracket): Bracket {
  const slots = slotsOf(bracket);
  const firstMatch = slots.length - bracket.matches.length;
  for (const id of bracket.matches.keys()) {
    const players = playersOf(bracket, slots, id);
    if (players && players.length < 2) slots[firstMatch + id] = players[0] ?? 'nobody';
  }
  return { ...bracket, matches: slots.slice(firstMatch) };
}

export function newBracket(size: number): Bracket {
  if (!Number.isInteger(size) || !contains(BRACKET_SIZES, size)) {
    throw new RangeError(
      `A bracket holds ${BRACKET_SIZES.min} to ${BRACKET_SIZES.max} entrants, not ${size}.`,
    );
  }
  const matches = Array.from({ length: 2 ** roundsIn(size) - 1 }, (): MatchState => 'open');
  return withWalkovers({ size, matches, withdrawn: [], contenders: [] });
}

export const isFinished = ({ matches }: Bracket): boolean => matches.every(isDecided);

/** The matches that have both players and no result. None waits for the rest of its round. */
export function readyMatches(bracket: Bracket): Match[] {
  const slots = slotsOf(bracket);
  return bracket.matches.flatMap((state, id): Match[] => {
    const [higher, lower] = playersOf(bracket, slots, id) ?? [];
    if (higher === undefined || lower === undefined) return [];
    return [{ id, round: roundOfMatch(bracket, id), seeds: [higher, lower], replay: state === 'replay' }];
  });
}

/** To be called before the result or the withdrawal that ends the guesser's match. */
export function noteGuess(bracket: Bracket, seed: number): Bracket {
  if (isFinished(bracket) || bracket.contenders.includes(seed)) return bracket;
  return { ...bracket, contenders: [...bracket.contenders, seed] };
}

/** Gives the same object back for a match that is no longer being played, so no result counts twice. */
export function recordResult(
  bracket: Bracket,
  { id, replay }: Pick<Match, 'id' | 'replay'>,
  result: MatchResult,
): Bracket {
  const match = readyMatches(bracket).find((ready) => ready.id === id && ready.replay === replay);
  if (!match) return bracket;
  if (result === 'draw' && !replay) return withMatch(bracket, id, 'replay');
  if (result === 'draw' || result === 'no-show') return withWalkovers(withMatch(bracket, id, match.seeds[0]));
  const { winner } = result;
  if (!match.seeds.includes(winner)) throw new RangeError(`Seed ${winner} is not in match ${id}.`);
  // Only by resigning can one lose to someone who has not guessed, and that must not be a way to the title.
  const contenders = bracket.contenders.includes(winner)
    ? bracket.contenders
    : bracket.contenders.filter((seed) => !match.seeds.includes(seed));
  return withWalkovers(withMatch({ ...bracket, contenders }, id, winner));
}

/** Their opponent goes on, now or as soon as there is one. A finished bracket no longer changes. */
export function withdraw(bracket: Bracket, seed: number): Bracket {
  if (isFinished(bracket) || bracket.withdrawn.includes(seed)) return bracket;
  return withWalkovers({ ...bracket, withdrawn: [...bracket.withdrawn, seed] });
}
