import { otherSeat, type Pair, type Seat } from '../../rules/duel/duel.ts';
import type { DuelMatch, Rated } from '../../rules/duel/match.ts';
import { FIRST_RATING, type Rating, rateDuel } from '../../rules/duel/rating.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { type Limit, timesUsed, useLimit } from '../limits.ts';
import { updatePlayer } from '../players.ts';
import { countForSeason } from '../season/records.ts';
import type { TxContext } from '../services.ts';

const RATED_A_DAY = 3;
const SEASON_POINTS_FOR_A_WIN = 50;

type Meeting = Pick<DuelMatch, 'place' | 'players'>;

function pairLimit({ place, players }: Meeting): Limit {
  const [user = '', other] = players.map((player) => player.user).sort();
  return { place, event: `rated-${other}`, user };
}

/** Two friends could otherwise trade wins all day. */
export const mayBeRated = async (context: TxContext, meeting: Meeting): Promise<boolean> =>
  (await timesUsed(context, pairLimit(meeting))) < RATED_A_DAY;

async function credit(
  context: TxContext,
  { place, players }: Meeting,
  seat: Seat,
  rating: Rating,
  hasWon: boolean,
): Promise<Rated> {
  const { user, name } = players[seat];
  const beaten = { place, event: `beat-${players[otherSeat(seat)].user}`, user };
  const points = hasWon && (await useLimit(context, beaten)) === 0 ? SEASON_POINTS_FOR_A_WIN : 0;
  let rated: Rated = { before: rating.value, after: rating.value, seasonPoints: null, isSeasonFull: false };
  await updatePlayer(context.tx, place, user, async (player) => {
    const season = await countForSeason(context, player, 'duels', points);
    rated = {
      ...rated,
      before: player.rating.value,
      seasonPoints: season.counted,
      isSeasonFull: season.isFull,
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
  await useLimit(context, pairLimit(match));
  const [first, second] = rateDuel(
    [await ratingOf(context.tx, place, players[0].user), await ratingOf(context.tx, place, players[1].user)],
    winner,
  );
  const ratings: Pair<Rated> = [
    await credit(context, match, 0, first, winner === 0),
    await credit(context, match, 1, second, winner === 1),
  ];
  return { ...match, stage: { ...stage, ratings } };
}
