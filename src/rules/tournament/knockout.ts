import * as z from 'zod/mini';
import { DUEL_ROUNDS, type DuelResult, otherSeat, type Pair } from '../duel/duel.ts';
import { NOBODY } from '../duel/match.ts';
import { contains, halvingsFor, type Range } from '../range.ts';
import { int, personSchema, text } from '../schema.ts';
import { MINUTE } from '../time.ts';

const BRACKET_SIZES: Range = { min: 2, max: 32 };

/** The seed that went on, or `nobody` if neither could. `open` and `replay` are not decided yet. */
const matchStateSchema = z.union([int, z.enum(['nobody', 'open', 'replay'])]);
export type MatchState = z.infer<typeof matchStateSchema>;

/** A single-elimination bracket. An entrant is their seed, counted from 0, which is the best. */
const bracketSchema = z.object({
  size: int,
  /** The first round from top to bottom, byes included, then each later round; the final is last. */
  matches: z.array(matchStateSchema),
  withdrawn: z.array(int),
  /** Those who have made a guess, and so may be champion. */
  contenders: z.array(int),
});
export type Bracket = z.infer<typeof bracketSchema>;

export interface Match {
  /** Its index in `matches`. */
  id: number;
  /** Counted from 1. */
  round: number;
  /** The higher seed is first. */
  seeds: [number, number];
  replay: boolean;
}

type MatchResult = { winner: number } | 'draw' | 'no-show';

export const roundsIn = (size: number): number => halvingsFor(size - 1);

/** The seeds from top to bottom, laid out so that the best meet last. Those beyond the size are byes. */
function lineUp(rounds: number): number[] {
  return rounds === 0 ? [0] : lineUp(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** The line-up followed by the matches. Match `id` is between slots `2 * id` and `2 * id + 1`. */
export function slotsOf({ size, matches }: Bracket): MatchState[] {
  return [...lineUp(roundsIn(size)).map((seed) => (seed < size ? seed : 'nobody')), ...matches];
}

const isDecided = (state: MatchState | undefined): boolean => state !== 'open' && state !== 'replay';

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

/** Records that a seed has guessed. Call it before the result or the withdrawal that ends their match. */
export function noteGuess(bracket: Bracket, seed: number): Bracket {
  if (isFinished(bracket) || bracket.contenders.includes(seed)) return bracket;
  return { ...bracket, contenders: [...bracket.contenders, seed] };
}

/** Records a match's result. Returns the same object if the match is no longer being played, so none counts twice. */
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

/** Withdraws a seed. Their opponent advances, now or as soon as there is one. A finished bracket does not change. */
export function withdraw(bracket: Bracket, seed: number): Bracket {
  if (isFinished(bracket) || bracket.withdrawn.includes(seed)) return bracket;
  return withWalkovers({ ...bracket, withdrawn: [...bracket.withdrawn, seed] });
}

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

export const LONGEST_MOVE = 10 * MINUTE;
/** The longest move time that an ordinary member may set. Slower moves would let them hold a channel for hours. */
export const LONGEST_MOVE_FOR_ANY_MEMBER = MINUTE;
const MOST_FOR_ANY_MEMBER = 8;

/** An entrant in a knockout. The bracket's picture shows `username` if its font cannot draw the name. */
const contenderSchema = z.extend(personSchema, { username: text, rating: int });
export type Contender = z.infer<typeof contenderSchema>;

/** What a knockout has beyond any other tournament. */
export const knockoutSchema = z.object({
  /** In the order of entry until the bracket is drawn, and then by seed. */
  lineup: z.array(contenderSchema),
  bracket: z.nullable(bracketSchema),
  /** The ids of the duels that are being played. */
  duels: z.array(text),
});
export type Knockout = z.infer<typeof knockoutSchema>;

export const NEW_KNOCKOUT: Knockout = { lineup: [], bracket: null, duels: [] };

export const mostContenders = (isMemberHosted: boolean): number =>
  isMemberHosted ? MOST_FOR_ANY_MEMBER : BRACKET_SIZES.max;

/** The longest that an ordinary member's knockout can last: every match replayed, and every move at the last moment. */
export const longestKnockoutDuration = (moveTime: number): number =>
  roundsIn(MOST_FOR_ANY_MEMBER) * 2 * (2 * DUEL_ROUNDS - 1) * moveTime;

/** Seeds the bracket by rating, with ties in order of entry. Returns null if there are too few entrants. */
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

/** Withdraws an entrant and erases their name. Their slot in the bracket stays. */
export function withAnonymousSeed(given: Knockout, user: string): Knockout {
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

type WithKnockout = { id: string; stage: { phase: string }; knockout: Knockout | null };

/** The matches that should be being played, by the ids of their duels. */
export function dueMatches({ id, stage, knockout }: WithKnockout): Map<string, Match> {
  const ready = stage.phase === 'matches' && knockout?.bracket ? readyMatches(knockout.bracket) : [];
  return new Map(ready.map((match) => [`${id}m${match.id}${match.replay ? 'r' : ''}`, match]));
}

/** Returns the tournament id within a duel's id, or null if the duel is not a knockout's match. */
export const tournamentOfDuel = (id: string): string | null => /^(.+)m\d+r?$/.exec(id)?.[1] ?? null;

/** Converts a duel's result for the bracket. `seeds` are its seats' seeds. Whoever calls a match off forfeits it. */
export function matchResultOf(result: DuelResult, seeds: Pair<number>): MatchResult {
  if (result.kind === 'draw') return 'draw';
  if (result.kind === 'win') return { winner: seeds[result.winner] };
  return result.quitter === null ? 'no-show' : { winner: seeds[otherSeat(result.quitter)] };
}
