import { type Pair, type Seat, wasPlayedOut } from '../../rules/duel/duel.ts';
import type { DuelMatch, Rated } from '../../rules/duel/match.ts';
import { FIRST_RATING, type Rating, rateDuel } from '../../rules/duel/rating.ts';
import { DUEL_POINTS } from '../../rules/season.ts';
import { DAY } from '../../rules/time.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { type Limit, timesUsed, useLimit, useOf } from '../limits.ts';
import { updatePlayer } from '../players.ts';
import { countForSeason } from '../season/records.ts';
import type { TxContext } from '../services.ts';

/** The most rated duels between two people in seven days, counted from the first. */
const RATED_A_WEEK = 3;

type Meeting = Pick<DuelMatch, 'place' | 'players'>;

function pairLimit({ place, players }: Meeting): Limit {
  const [user = '', other] = players.map((player) => player.user).sort();
  return { place, event: `rated-${other}`, user };
}

/** Two friends could otherwise trade wins without end. */
export const mayBeRated = async (context: TxContext, meeting: Meeting): Promise<boolean> =>
  (await timesUsed(context, pairLimit(meeting))) < RATED_A_WEEK;

async function credit(
  context: TxContext,
  { place, players }: Meeting,
  seat: Seat,
  rating: Rating,
  points: number,
): Promise<Rated> {
  const { user, name } = players[seat];
  let rated: Rated = { before: rating.value, after: rating.value, seasonPoints: null };
  await updatePlayer(context.tx, place, user, async (player) => {
    const season = await countForSeason(context, player, 'duels', points);
    rated = {
      ...rated,
      before: player.rating.value,
      seasonPoints: season.counted || null,
    };
    return { ...season.player, name, rating };
  });
  return rated;
}

const ratingOf = async (tx: Transaction, place: string, user: string): Promise<Rating> =>
  (await tx.getIfReadable(keys.player(place, user)))?.rating ?? FIRST_RATING;

/** Rates a duel that has just ended, if it counts. */
export async function withRatings(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  const { place, players, stage } = match;
  if (stage.phase !== 'duel' || !stage.isRated || stage.duel.stage.phase !== 'over') return match;
  const { result } = stage.duel.stage;
  if (result.kind === 'called-off') return match;
  const winner = result.kind === 'win' ? result.winner : null;
  const points = wasPlayedOut(result) ? DUEL_POINTS : 0;
  const limit = pairLimit(match);
  await useLimit(context, limit, (await useOf(context, limit))?.until ?? context.now + 7 * DAY);
  const [first, second] = rateDuel(
    [await ratingOf(context.tx, place, players[0].user), await ratingOf(context.tx, place, players[1].user)],
    winner,
  );
  const ratings: Pair<Rated> = [
    await credit(context, match, 0, first, points),
    await credit(context, match, 1, second, points),
  ];
  return { ...match, stage: { ...stage, ratings } };
}
