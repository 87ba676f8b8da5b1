import { forBoth, hasGuessed, type Pair, SEATS, type Seat, wasPlayedOut } from '../../rules/duel/duel.ts';
import {
  BOT_SEAT,
  type DuelMatch,
  endedAtOf,
  isBusyWith,
  nextDeadline,
  type Rated,
  stepOf,
  withClockStarted,
} from '../../rules/duel/match.ts';
import {
  FIRST_RATING,
  type Rating,
  RIVALS_COUNT_FOR,
  rateDuel,
  rivalsLacking,
  withRival,
} from '../../rules/duel/rating.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { DUEL_POINTS } from '../../rules/season.ts';
import type { GameRef } from '../../rules/session.ts';
import { DAY, HOUR } from '../../rules/time.ts';
import { isStillIn, matchResultOf, noteGuess, recordResult } from '../../rules/tournament/knockout.ts';
import { isRunning, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { type Context, countInStats, updatePlayer } from '../context.ts';
import { type RecordRules, type SaveOptions, saveRecord } from '../features/feature.ts';
import { activeLimit, countUse, type Limit, timesUsed } from '../limits.ts';
import { focusOn } from '../playing.ts';
import { countForSeason } from '../season/records.ts';
import type { TxContext } from '../services.ts';
import { saveTournament } from '../tournament/records.ts';

/** `rated` is a pair's one rated duel a week. `met` remembers their latest, a knockout's too, for the rating board. */
function pairLimit({ players }: Pick<DuelMatch, 'players'>, what: 'rated' | 'met'): Limit {
  const [user = '', other] = players.map((player) => player.user).sort();
  return { event: `${what}-${other}`, user };
}

/** A limit's record with this event lists someone for the top of the rating board, until they would drop from it. */
export const ESTABLISHED = 'established';

/** A pair has one rated duel a week, so that two friends cannot trade wins. */
export const mayBeRated = async (context: TxContext, players: Pair<Person>): Promise<boolean> =>
  (await timesUsed(context, pairLimit({ players }, 'rated'))) === 0;

const ratingOf = async ({ tx, place }: TxContext, user: string): Promise<Rating> =>
  (await tx.getIfReadable(keys.player(place, user)))?.rating ?? FIRST_RATING;

/** Rates a duel that has just ended. A moderator's knockout does not use up the pair's duel of the week. */
async function rate(context: TxContext, match: DuelMatch, winner: Seat | null): Promise<Pair<Rated>> {
  const { tx, now } = context;
  const { place, players, knockout } = match;
  const tournament = knockout && (await tx.getIfReadable(keys.tournament(place, knockout.tournament)));
  if (tournament?.isMemberHosted !== false) await countUse(context, pairLimit(match, 'rated'), now + 7 * DAY);
  const met = await activeLimit(context, pairLimit(match, 'met'));
  await countUse(context, pairLimit(match, 'met'), now + RIVALS_COUNT_FOR);
  const before: Pair<Rating> = [
    await ratingOf(context, players[0].user),
    await ratingOf(context, players[1].user),
  ];
  const after = rateDuel(before, winner);
  for (const seat of SEATS) {
    const { user } = players[seat];
    await updatePlayer(context, user, async (player) => {
      const metAt = withRival(player.metAt, now, met ? met.until - RIVALS_COUNT_FOR : undefined);
      if (rivalsLacking(metAt, now) === 0)
        await countUse(context, { event: ESTABLISHED, user }, Math.min(...metAt) + RIVALS_COUNT_FOR);
      return { ...player, rating: after[seat], metAt };
    });
  }
  return forBoth((seat) => ({ before: before[seat].value, after: after[seat].value }));
}

/** Counts a duel that has just ended in its players' stats, in the season and, if it is rated, in their ratings. */
async function withScores(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  const { players, stage } = match;
  if (stage.phase !== 'duel' || stage.duel.stage.phase !== 'over') return match;
  const { result } = stage.duel.stage;
  if (result.kind === 'called-off') return match;
  const winner = result.kind === 'win' ? result.winner : null;
  const seasonPoints: Pair<number> = [0, 0];
  for (const seat of SEATS.filter((each) => !match.isAgainstBot || each !== BOT_SEAT)) {
    await updatePlayer(context, players[seat].user, async (before) => {
      const points = wasPlayedOut(result) ? DUEL_POINTS : 0;
      const { player, counted } = await countForSeason(context, before, 'duels', points);
      seasonPoints[seat] = counted ?? 0;
      const duels = { played: player.duels.played + 1, won: player.duels.won + Number(winner === seat) };
      return { ...player, name: players[seat].name, duels };
    });
  }
  const ratings = stage.isRated ? await rate(context, match, winner) : null;
  return { ...match, stage: { ...stage, seasonPoints, ratings } };
}

/** Marks an entrant's first guess of the tournament, and says whether this was it. */
async function markGuessed(context: TxContext, { place, id }: Tournament, person: Person): Promise<boolean> {
  const key = keys.entrant(place, id, person.user);
  const entrant = await context.tx.getIfReadable(key);
  if (!entrant || entrant.guessed) return false;
  context.tx.put(key, { ...entrant, guessed: true });
  await countInStats(context, person, { tournaments: 1 });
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
    if (result.kind === 'win') await countInStats(context, players[result.winner], { roundsWon: 1 });
  }
  if (bracket !== drawn)
    await saveTournament(context, { ...tournament, guessers, knockout: { ...tournament.knockout, bracket } });
}

const NO_MENTION_FOR = HOUR;

export const duelRef = ({ id }: { id: string }) => ({ kind: 'duel', id }) as const;

export const duelRecord = {
  kind: 'duel',
  key: keys.duel,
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

export const mentionLimit = ([from, to]: Pair<Person>): Limit => ({
  event: `mention-${to.user}`,
  user: from.user,
});

async function afterEnding(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  if (match.stage.phase === 'duel') return withScores(context, match);
  if (match.mentions) await countUse(context, mentionLimit(match.players), context.now + NO_MENTION_FOR);
  return match;
}

/** Saves a duel. Also rates it if it has just ended, and updates its knockout. */
export async function saveDuel(
  context: TxContext,
  given: DuelMatch,
  showing?: SaveOptions,
): Promise<DuelMatch> {
  const before = await context.tx.get(duelRecord.key(given.place, given.id));
  const wasOn = before && endedAtOf(before) === null;
  const match = wasOn && endedAtOf(given) !== null ? await afterEnding(context, given) : given;
  await saveRecord(context, duelRecord, match.id, match, showing);
  if (wasOn) await reportToBracket(context, match);
  return match;
}

/** The duel or knockout that someone is in. `match` is null in a knockout's lobby, and between its matches. */
interface CurrentDuel {
  channel: string;
  match: DuelMatch | null;
}

async function inKnockout({ tx, place }: TxContext, id: string, user: string): Promise<CurrentDuel | null> {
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
export async function currentDuelOf(context: TxContext, user: string): Promise<CurrentDuel | null> {
  const { tx, place } = context;
  const ref = (await tx.getIfReadable(keys.session(place, user)))?.duel;
  if (ref?.kind === 'tournament') return inKnockout(context, ref.id, user);
  const match = ref && (await tx.getIfReadable(keys.duel(place, ref.id)));
  return match && isBusyWith(match, user) ? { channel: match.channel, match } : null;
}

export async function checkMayDuel(context: Context): Promise<Refusal | undefined> {
  const current = await currentDuelOf(context, context.actor.user);
  return current ? { refused: 'already-duelling', channel: current.channel } : undefined;
}

export function setCurrentDuel(context: Context, game: GameRef): void {
  context.session = { ...context.session, duel: game };
  focusOn(context, game);
}
