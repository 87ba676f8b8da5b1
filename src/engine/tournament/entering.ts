import { checkStillOpen } from '../../rules/game/game.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import {
  attempt,
  type Entrant,
  enter,
  leave,
  positionOf,
  withScoreShown,
  withShare,
} from '../../rules/tournament/entrant.ts';
import { FORMATS, type Play } from '../../rules/tournament/formats.ts';
import { hasPrize, isGiveaway } from '../../rules/tournament/settings.ts';
import {
  type InRounds,
  isInRounds,
  isOpen,
  isRunning,
  type RoundResult,
  type Running,
  roundOf,
  type Tournament,
} from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { type Context, countInStats, type GameRefusal } from '../context.ts';
import { checkMayDuel, setCurrentDuel } from '../duel/records.ts';
import { type LiveCard, liveCardOf, type Ticket } from '../features/cards.ts';
import { focusOn, runPlayRequest } from '../playing.ts';
import { mayView } from '../rights.ts';
import type { Caller, Member } from '../services.ts';
import {
  loadTournament,
  roundEndNotice,
  saveTournament,
  tournamentRecord,
  tournamentRef,
} from './records.ts';
import { type Summary, summaryOf } from './standings.ts';

const DISCORD_EPOCH = 1_420_070_400_000;

/** Returns when a Discord id was created, from the timestamp in its high bits. */
const snowflakeTime = (id: string): number => Number(BigInt(id) >> 22n) + DISCORD_EPOCH;

/** Checks the minimum account and membership age, to keep out accounts that were made or brought in for the prize. */
export function checkOldEnough({ server, actor, now }: Context): Refusal | undefined {
  const byAccount = snowflakeTime(actor.user) + server.accountAge;
  const byMembership =
    server.memberAge > 0 ? (actor.joinedAt ? Date.parse(actor.joinedAt) : now) + server.memberAge : 0;
  const at = Math.max(server.accountAge > 0 ? byAccount : 0, byMembership);
  return at > now ? { refused: 'too-new', what: at === byMembership ? 'member' : 'account', at } : undefined;
}

/** The result of joining, viewing or leaving a knockout. Its guesses are made in its duels. */
export interface KnockoutOutcome {
  kind: 'knockout';
  event: 'joined' | 'shown' | 'left';
  tournament: Summary;
}

export type Entry = EntryOutcome | KnockoutOutcome;

type Entered = Promise<Entry | GameRefusal>;

const roundCardOf = async (context: Context, tournament: Tournament): Promise<LiveCard | null> =>
  FORMATS[tournament.format].playedTogether && isOpen(tournament)
    ? liveCardOf(context, tournamentRecord, tournament.id, tournament)
    : null;

/** Where someone stands in a tournament that is played in rounds. */
async function entryOutcomeOf(
  context: Context,
  tournament: InRounds,
  entrant: Entrant,
  event: KnockoutOutcome['event'] | 'guessed' | 'asked',
) {
  return {
    kind: 'entry' as const,
    event,
    tournament: summaryOf(tournament),
    name: entrant.name,
    position: positionOf(tournament, entrant),
    play: null as Omit<Play, 'scorecard'> | null,
    pick: entrant.pick,
    /** The entrant's score (lower is better), or null where it would give the secret away. */
    cost: FORMATS[tournament.format].hiddenStandings ? null : entrant.cost,
    /** For the `asked` event: the guess that would replace their pick. */
    offered: null as number | null,
    /** Why a tap on an outdated card was not played. */
    ignored: null as Refusal | null,
    /** The round that this guess has won, and the post that announces it. */
    won: null as { result: RoundResult; ticket: Ticket } | null,
    /** The card of a race's round. */
    liveCard: await roundCardOf(context, tournament),
  };
}
export type EntryOutcome = Awaited<ReturnType<typeof entryOutcomeOf>>;

const outcomeOf = async (
  context: Context,
  tournament: Tournament,
  entrant: Entrant,
  event: KnockoutOutcome['event'],
): Promise<Entry> =>
  isInRounds(tournament)
    ? entryOutcomeOf(context, tournament, entrant, event)
    : { kind: 'knockout', event, tournament: summaryOf(tournament) };

const entrantIn = ({ tx, actor }: Context, { place, id }: Tournament): Promise<Entrant | undefined> =>
  tx.get(keys.entrant(place, id, actor.user));

async function save(context: Context, tournament: Tournament, entrant: Entrant): Promise<void> {
  await saveTournament(context, tournament, { byReply: !context.actor.isChat });
  context.tx.put(keys.entrant(tournament.place, tournament.id, entrant.user), entrant);
}

/** The tournament and entrant as they would be with this person in it. Nothing is saved. */
async function admit(context: Context, tournament: Running): Promise<[Running, Entrant] | Refusal> {
  const known = await entrantIn(context, tournament);
  const isBanned =
    !known && (await context.tx.get(keys.ban(tournament.place, tournament.id, context.actor.user)));
  if (isBanned) return { refused: 'barred' };
  const tooNew = !known && hasPrize(tournament) && checkOldEnough(context);
  if (tooNew) return tooNew;
  const contender = { ...context.actor, rating: context.player.rating.value };
  const entered = enter(tournament, known, contender, context.now);
  const isNewDuellist = tournament.knockout && !isRefusal(entered) && entered[0] !== tournament;
  return (isNewDuellist && (await checkMayDuel(context))) || entered;
}

export async function isEntered(context: Context, tournament: Tournament): Promise<boolean> {
  const entrant = await entrantIn(context, tournament);
  return entrant !== undefined && !entrant.left;
}

/** The round that this person's next guess would be in. */
export async function ownRound(context: Context, tournament: Tournament): Promise<number> {
  const entrant = await entrantIn(context, tournament);
  return entrant && isInRounds(tournament) ? positionOf(tournament, entrant).round : roundOf(tournament);
}

async function joinEntry(context: Context, tournament: Running): Promise<Entry | Refusal> {
  const entered = await admit(context, tournament);
  if (isRefusal(entered)) return entered;
  focusOn(context, tournamentRef(tournament));
  const isNew = entered[0] !== tournament;
  if (isNew) await save(context, ...entered);
  if (isNew && tournament.knockout) setCurrentDuel(context, tournamentRef(tournament));
  return outcomeOf(context, ...entered, isNew ? 'joined' : 'shown');
}

/** Pays the shares of a race's round that has just been won. */
async function withSharesPaid({ tx }: Context, tournament: Tournament): Promise<Tournament> {
  const { place, id, results, turns } = tournament;
  let paid = tournament;
  for (const { user, points } of results.at(-1)?.shares ?? []) {
    const before = await tx.getIfReadable(keys.entrant(place, id, user));
    if (!before) continue;
    const entrant = withShare(before, points, turns);
    tx.put(keys.entrant(place, id, user), entrant);
    if (!entrant.left) paid = withScoreShown(paid, entrant);
  }
  return paid;
}

/** Returns the round just won, with a ticket so that the winner's reply replaces the end-of-round announcement. */
function winOf(tournament: Tournament): EntryOutcome['won'] {
  const result = tournament.results.at(-1);
  return result
    ? { result, ticket: { subject: tournamentRef(tournament), notice: roundEndNotice(result.round) } }
    : null;
}

export async function guessIn(
  context: Context,
  before: InRounds<Running>,
  guess: number,
  mayReplace = false,
): Promise<EntryOutcome | GameRefusal> {
  const entered = await admit(context, before);
  if (isRefusal(entered)) return entered;
  const { format } = before;
  const [admitted, earlier] = [{ ...entered[0], format }, entered[1]];
  const made = { guess, sentAt: context.actor.sentAt, now: context.now };
  const result = attempt(admitted, earlier, made, context.dice);
  if (isRefusal(result)) return { ...result, about: isGiveaway(before) ? 'giveaway' : format };
  const [played, entrant, { scorecard: _secretScorecard, ...seen }] = result;
  const { pick, guessed } = earlier;
  // Ask before replacing a pick, so that a stray number cannot overwrite the guess that they meant.
  if (pick !== null && !mayReplace)
    return {
      ...(await entryOutcomeOf(context, admitted, earlier, pick === guess ? 'shown' : 'asked')),
      offered: guess,
    };
  if (entered[0] !== before) focusOn(context, tournamentRef(before));
  const liveCard = await roundCardOf(context, admitted);
  const isHit = seen.turn?.answer === 'right';
  const isRoundWon = isHit && FORMATS[format].playedTogether;
  context.tx.put(keys.entrant(before.place, before.id, entrant.user), entrant);
  const tournament = isRoundWon ? await withSharesPaid(context, played) : played;
  await saveTournament(context, tournament, { byReply: !context.actor.isChat });
  if (isHit || !guessed)
    await countInStats(context, context.actor, { tournaments: guessed ? 0 : 1, roundsWon: isHit ? 1 : 0 });
  return {
    ...(await entryOutcomeOf(context, { ...tournament, format }, entrant, 'guessed')),
    play: seen,
    won: isRoundWon ? winOf(tournament) : null,
    liveCard,
  };
}

/** Makes a guess. During the lobby, it instead enters a player who has not joined yet. */
export async function guessOrJoin(
  context: Context,
  tournament: Running,
  guess: number,
  mayReplace = false,
): Entered {
  const { stage, format } = tournament;
  if (stage.phase === 'lobby' && !(await isEntered(context, tournament)))
    return joinEntry(context, tournament);
  if (isInRounds(tournament)) return guessIn(context, tournament, guess, mayReplace);
  return {
    ...(stage.phase === 'lobby' ? { refused: 'not-open', opensAt: stage.deadline } : { refused: 'no-match' }),
    about: format,
  };
}

export async function leaveEntry(context: Context, tournament: Running): Promise<Entry | Refusal> {
  const entrant = await entrantIn(context, tournament);
  if (!entrant || entrant.left) return { refused: 'not-entered', tournament: tournament.id };
  const left = leave(tournament, entrant, context.now);
  await save(context, ...left);
  return outcomeOf(context, ...left, 'left');
}

export async function showEntry(context: Context, tournament: Tournament): Promise<Entry | Refusal> {
  const entrant = await entrantIn(context, tournament);
  return entrant && !entrant.left
    ? outcomeOf(context, tournament, entrant, 'shown')
    : { refused: 'not-entered', tournament: tournament.id };
}

/** Plays in a tournament, if it is still running. */
function withRunningTournament<Result>(
  caller: Caller<Member>,
  id: string,
  act: (context: Context, tournament: Running) => Promise<Result>,
): Promise<Result | Refusal> {
  return runPlayRequest(caller, ['tournament'], async (context) => {
    const tournament = await loadTournament(context, id);
    // A button may outlast a move of its tournament.
    if (tournament && !mayView(caller.actor, tournament)) return { refused: 'channel-hidden' };
    if (tournament && isRunning(tournament)) return act(context, tournament);
    return { refused: id ? 'tournament-over' : 'no-tournament' };
  });
}

export const joinTournament = (caller: Caller<Member>, id: string): Promise<Entry | Refusal> =>
  withRunningTournament(caller, id, joinEntry);

export const leaveTournament = (caller: Caller<Member>, id: string): Promise<Entry | Refusal> =>
  withRunningTournament(caller, id, leaveEntry);

export const guessInTournament = (
  caller: Caller<Member>,
  id: string,
  guess: number,
  mayReplace = false,
): Entered =>
  withRunningTournament(caller, id, (context, running) => guessOrJoin(context, running, guess, mayReplace));

/** Guesses with a number button. It is refused outside the button's own round, so that it cannot cost a life there. */
export function tapInTournament(caller: Caller<Member>, id: string, round: number, guess: number): Entered {
  return withRunningTournament(caller, id, async (context, running) => {
    if ((await ownRound(context, running)) !== round)
      return { refused: 'other-round', about: running.format };
    const preview = await previewOf(context, running);
    if (!isRefusal(preview) && preview.kind === 'entry' && preview.position.status === 'playing') {
      const { progress } = preview.position;
      const ignored =
        progress && checkStillOpen({ ...progress, open: preview.tournament.open ?? progress.open }, guess);
      if (ignored) return { ...preview, ignored };
    }
    return guessOrJoin(context, running, guess);
  });
}

/** How the person would stand if they guessed now, without entering them. */
async function previewOf(context: Context, tournament: Running): Promise<Entry | Refusal> {
  const entered = await admit(context, tournament);
  return isRefusal(entered) ? entered : outcomeOf(context, ...entered, 'shown');
}

export const previewEntry = (caller: Caller<Member>, id: string): Promise<Entry | Refusal> =>
  withRunningTournament(caller, id, previewOf);
