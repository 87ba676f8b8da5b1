import { hasGuessed, type Pair, SEATS, type Seat, wasPlayedOut } from '../../rules/duel/duel.ts';
import {
  type DuelMatch,
  endedAtOf,
  isBusyWith,
  nextDeadline,
  type Rated,
  stepOf,
  withClockStarted,
} from '../../rules/duel/match.ts';
import { FIRST_RATING, type Rating, rateDuel } from '../../rules/duel/rating.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { DUEL_POINTS } from '../../rules/season.ts';
import type { GameRef } from '../../rules/session.ts';
import { DAY, HOUR } from '../../rules/time.ts';
import { isStillIn, matchResultOf, noteGuess, recordResult } from '../../rules/tournament/knockout.ts';
import { isRunning, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { type Context, countInStats, updatePlayer } from '../context.ts';
import { type RecordRules, type SaveOptions, saveRecord } from '../features/feature.ts';
import { activeLimit, countUse, type Limit, timesUsed } from '../limits.ts';
import { focusOn } from '../playing.ts';
import { countForSeason } from '../season/records.ts';
import type { Address, TxContext } from '../services.ts';
import { saveTournament } from '../tournament/records.ts';

/** The most rated duels between two people in seven days, counted from the first. */
const RATED_A_WEEK = 3;

type Meeting = Pick<DuelMatch, 'place' | 'players'>;

function pairLimit({ place, players }: Meeting): Limit {
  const [user = '', other] = players.map((player) => player.user).sort();
  return { place, event: `rated-${other}`, user };
}

/** Returns whether this pair is under its weekly limit of rated duels, which stops two friends from trading wins. */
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
async function withRatings(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  const { place, players, stage } = match;
  if (stage.phase !== 'duel' || !stage.isRated || stage.duel.stage.phase !== 'over') return match;
  const { result } = stage.duel.stage;
  if (result.kind === 'called-off') return match;
  const winner = result.kind === 'win' ? result.winner : null;
  const points = wasPlayedOut(result) ? DUEL_POINTS : 0;
  const limit = pairLimit(match);
  await countUse(context, limit, (await activeLimit(context, limit))?.until ?? context.now + 7 * DAY);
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

/** Marks an entrant's first guess of the tournament, and says whether this was it. */
async function markGuessed(context: TxContext, { place, id }: Tournament, person: Person): Promise<boolean> {
  const key = keys.entrant(place, id, person.user);
  const entrant = await context.tx.getIfReadable(key);
  if (!entrant || entrant.guessed) return false;
  context.tx.put(key, { ...entrant, guessed: true });
  await countInStats(context.tx, { place, ...person }, { tournaments: 1 });
  return true;
}

/** Records a duel's guesses and result in its knockout's bracket, in the same commit. */
async function reportToBracket(
  context: TxContext,
  { place, knockout: slot, stage, players }: DuelMatch,
): Promise<void> {
  if (!slot || stage.phase !== 'duel') return;
  const { tx } = context;
  const tournament = await tx.getIfReadable(keys.tournament(place, slot.tournament));
  const drawn = tournament?.knockout?.bracket;
  if (!tournament?.knockout || !drawn || !isRunning(tournament)) return;
  let bracket = drawn;
  let { guessers } = tournament;
  for (const seat of SEATS.filter((each) => hasGuessed(stage.duel, each))) {
    bracket = noteGuess(bracket, slot.seeds[seat]);
    if (await markGuessed(context, tournament, players[seat])) guessers += 1;
  }
  if (stage.duel.stage.phase === 'over') {
    const { result } = stage.duel.stage;
    bracket = recordResult(bracket, slot, matchResultOf(result, slot.seeds));
    if (result.kind === 'win') await countInStats(tx, { place, ...players[result.winner] }, { roundsWon: 1 });
  }
  if (bracket !== drawn)
    await saveTournament(context, { ...tournament, guessers, knockout: { ...tournament.knockout, bracket } });
}

const NO_MENTION_FOR = HOUR;

export const duelRef = ({ id }: { id: string }) => ({ kind: 'duel', id }) as const;

export const duelRecord = {
  kind: 'duel',
  key: ({ place, id }) => keys.duel(place, id),
  deadline: nextDeadline,
  priority: () => 'live',
  cards: {
    wanted: (match) => [
      { name: 'duel', channel: match.channel, isOver: endedAtOf(match) !== null, step: stepOf(match) },
    ],
    refreshGap: 0,
    // The clock stays stopped if Discord refused the card, since nobody has seen that a move is due.
    onShown: (match, _card, at, isRefused) => (isRefused ? match : withClockStarted(match, at)),
  },
} satisfies RecordRules<'duel'>;

export const mentionLimit = ({ place, players }: Pick<DuelMatch, 'place' | 'players'>): Limit => ({
  place,
  event: `mention-${players[1].user}`,
  user: players[0].user,
});

async function afterEnding(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  if (match.stage.phase === 'duel') return withRatings(context, match);
  if (match.mentions) await countUse(context, mentionLimit(match), context.now + NO_MENTION_FOR);
  return match;
}

/** Saves a duel. Also rates it if it has just ended, and updates its knockout. */
export async function saveDuel(
  context: TxContext,
  given: DuelMatch,
  showing?: SaveOptions,
): Promise<DuelMatch> {
  const before = await context.tx.get(duelRecord.key(given));
  const wasOn = before && endedAtOf(before) === null;
  const match = wasOn && endedAtOf(given) !== null ? await afterEnding(context, given) : given;
  await saveRecord(context, duelRecord, match, match, showing);
  if (wasOn) await reportToBracket(context, match);
  return match;
}

/** The duel or knockout that someone is in. `match` is null in a knockout's lobby, and between its matches. */
interface CurrentDuel {
  channel: string;
  match: DuelMatch | null;
}

async function inKnockout(
  tx: Transaction,
  { place, id }: Address,
  user: string,
): Promise<CurrentDuel | null> {
  const tournament = await tx.getIfReadable(keys.tournament(place, id));
  if (!tournament?.knockout || !isRunning(tournament) || !isStillIn(tournament.knockout, user)) return null;
  const { channel, knockout } = tournament;
  for (const duel of knockout.duels) {
    const match = await tx.getIfReadable(keys.duel(place, duel));
    if (match && isBusyWith(match, user)) return { channel, match };
  }
  return { channel, match: null };
}

/** Returns the challenge, duel or knockout that someone is in, if any. They cannot start another meanwhile. */
export async function currentDuelOf(
  { tx }: TxContext,
  place: string,
  user: string,
): Promise<CurrentDuel | null> {
  const ref = (await tx.getIfReadable(keys.session(place, user)))?.duel;
  if (ref?.kind === 'tournament') return inKnockout(tx, { place, id: ref.id }, user);
  const match = ref && (await tx.getIfReadable(keys.duel(place, ref.id)));
  return match && isBusyWith(match, user) ? { channel: match.channel, match } : null;
}

export async function checkMayDuel(context: Context): Promise<Refusal | undefined> {
  const engagement = await currentDuelOf(context, context.actor.place, context.actor.user);
  return engagement ? { refused: 'already-duelling', channel: engagement.channel } : undefined;
}

export function setCurrentDuel(context: Context, game: GameRef): void {
  context.session = { ...context.session, duel: game };
  focusOn(context, game);
}
