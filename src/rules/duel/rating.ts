import glicko2 from 'glicko2';
import * as z from 'zod/mini';
import { int } from '../schema.ts';
import { DAY } from '../time.ts';
import { forBoth, otherSeat, type Pair, type Seat } from './duel.ts';

/** A Glicko-2 rating, in whole numbers. */
export const ratingSchema = z.object({
  value: int,
  /** In thousandths: late on it moves by less than a point a duel, and would stick if rounded to one. */
  deviation: int,
  /** In millionths. */
  volatility: int,
  duels: int,
  /** The rating less twice its deviation, by which the board ranks, so that a few lucky duels cannot top it. */
  proven: int,
});
export type Rating = z.infer<typeof ratingSchema>;

const THOUSAND = 1000;
const MILLION = 1_000_000;
/** How fast volatility may change. Glickman advises 0.3 to 1.2. */
const TAU = 0.5;

export const FIRST_RATING: Rating = {
  value: 1500,
  deviation: 350_000,
  volatility: 60_000,
  duels: 0,
  proven: 800,
};

/** How many duels a player needs to be on the rating board. With fewer, a rating says too little. */
export const DUELS_FOR_THE_BOARD = 5;

/** A rating after one period's duels, each scored 1, 0.5 or 0. */
export function ratingAfter(rating: Rating, duels: { against: Rating; score: number }[]): Rating {
  const system = new glicko2.Glicko2({ tau: TAU });
  const playerOf = ({ value, deviation, volatility }: Rating) =>
    system.makePlayer(value, deviation / THOUSAND, volatility / MILLION);
  const player = playerOf(rating);
  system.updateRatings(duels.map(({ against, score }) => [player, playerOf(against), score]));
  // The library reads a rating of 0 as none, and would start again from 1500.
  const value = Math.max(1, Math.round(player.getRating()));
  const deviation = Math.round(player.getRd() * THOUSAND);
  return {
    value,
    deviation,
    proven: Math.max(1, value - Math.round((2 * deviation) / THOUSAND)),
    volatility: Math.round(player.getVol() * MILLION),
    duels: rating.duels + duels.length,
  };
}

/** Rates a duel as a Glicko period of its own, so that its card can show the change. `winner` is null for a draw. */
export const rateDuel = (ratings: Pair<Rating>, winner: Seat | null): Pair<Rating> =>
  forBoth((seat) => {
    const score = winner === null ? 0.5 : Number(winner === seat);
    return ratingAfter(ratings[seat], [{ against: ratings[otherSeat(seat)], score }]);
  });

/** To lead the rating board takes rated duels with this many different people in this time, which a second account cannot give. */
export const RIVALS_NEEDED = 3;
export const RIVALS_COUNT_FOR = 14 * DAY;

/** Notes a rated duel. `lastMet` is when they last had one with the same person, who must not count twice. */
export function withRival(metAt: number[], now: number, lastMet?: number): number[] {
  const index = lastMet === undefined ? -1 : metAt.indexOf(lastMet);
  return [...metAt.filter((_, each) => each !== index), now].slice(-RIVALS_NEEDED);
}

export const rivalsLacking = (metAt: number[], now: number): number =>
  RIVALS_NEEDED - metAt.filter((at) => now - at < RIVALS_COUNT_FOR).length;
