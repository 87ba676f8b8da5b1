import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { attempt, type Entrant, enter, leave, positionOf } from '../../rules/tournament/entrant.ts';
import type { Play, Position } from '../../rules/tournament/formats/format.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import type { RoundResult, Running } from '../../rules/tournament/tournament.ts';
import { isRunning, roundOf, type Tournament } from '../../rules/tournament/tournament.ts';
import type { Notice } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { type Context, type GameRefusal, runPlayRequest } from '../context.ts';
import { checkMayDuel, engage } from '../duels/engagement.ts';
import { focusOn } from '../focus.ts';
import { countInStats } from '../players.ts';
import type { Actor, Services } from '../services.ts';
import { tournamentRef } from './follow-ups.ts';
import { findTournament, saveTournament } from './records.ts';
import { winRound } from './round-won.ts';
import { type Summary, summaryOf } from './summary.ts';

export interface EntryOutcome {
  kind: 'entry';
  event: 'joined' | 'shown' | 'guessed' | 'left' | 'asked';
  tournament: Summary;
  name: string;
  position: Position;
  play: Omit<Play, 'scorecard'> | null;
  pick: number | null;
  /** Null where it would give the secret away. */
  cost: number | null;
  /** When asked: the guess that would replace their pick. */
  offered: number | null;
  /** The round that this guess has won, and the post that tells of it if another round follows. */
  won: { result: RoundResult; notice: Notice | null } | null;
  liveCard: string | null;
}

function outcomeOf(tournament: Tournament, entrant: Entrant, event: EntryOutcome['event']): EntryOutcome {
  return {
    kind: 'entry',
    event,
    tournament: summaryOf(tournament),
    name: entrant.name,
    position: positionOf(tournament, entrant),
    play: null,
    pick: entrant.pick,
    cost: FORMATS[tournament.format].sealedStandings ? null : entrant.cost,
    offered: null,
    won: null,
    liveCard: tournament.roundCards.at(-1)?.messageId ?? null,
  };
}

const entrantIn = ({ tx, actor }: Context, { place, id }: Tournament): Promise<Entrant | undefined> =>
  tx.get(keys.entrant(place, id, actor.user));

async function save(context: Context, tournament: Tournament, entrant: Entrant): Promise<void> {
  await saveTournament(context, tournament);
  context.tx.put(keys.entrant(tournament.place, tournament.id, entrant.user), entrant);
}

/** The tournament and entrant as they would be with this person in it. Nothing is saved. */
async function admit(context: Context, tournament: Running): Promise<[Running, Entrant] | Refusal> {
  const known = await entrantIn(context, tournament);
  const isBanned =
    !known && (await context.tx.get(keys.limit(tournament.place, tournament.id, context.actor.user)));
  if (isBanned) return { refused: 'barred' };
  const entered = enter(
    tournament,
    known,
    { ...context.actor, rating: context.player.rating.value },
    context.now,
  );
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
  return entrant ? positionOf(tournament, entrant).round : roundOf(tournament);
}

async function joinEntry(context: Context, tournament: Running): Promise<EntryOutcome | Refusal> {
  const entered = await admit(context, tournament);
  if (isRefusal(entered)) return entered;
  focusOn(context, tournamentRef(tournament));
  const isNew = entered[0] !== tournament;
  if (isNew) await save(context, ...entered);
  if (isNew && tournament.knockout) engage(context, tournamentRef(tournament));
  return outcomeOf(...entered, isNew ? 'joined' : 'shown');
}

export async function guessIn(
  context: Context,
  before: Running,
  guess: number,
  mayReplace = false,
): Promise<EntryOutcome | GameRefusal> {
  if (before.stage.phase === 'lobby' && !(await isEntered(context, before)))
    return joinEntry(context, before);
  const entered = await admit(context, before);
  if (isRefusal(entered)) return entered;
  const result = attempt(...entered, { guess, sentAt: context.actor.sentAt, now: context.now }, context.dice);
  if (isRefusal(result)) return { ...result, about: before.format };
  const [tournament, entrant, { scorecard: _secretScorecard, ...seen }] = result;
  const { pick, guessed } = entered[1];
  // A stray number must not cost someone the guess that they meant.
  if (pick !== null && !mayReplace)
    return { ...outcomeOf(...entered, pick === guess ? 'shown' : 'asked'), offered: guess };
  if (entered[0] !== before) focusOn(context, tournamentRef(before));
  await save(context, tournament, entrant);
  const isHit = seen.turn?.answer === 'right';
  if (isHit || !guessed)
    await countInStats(context.tx, context.actor, { tournaments: guessed ? 0 : 1, roundsWon: isHit ? 1 : 0 });
  const won = isHit && FORMATS[before.format].playedTogether ? await winRound(context, tournament) : null;
  return { ...outcomeOf(tournament, entrant, 'guessed'), play: seen, won };
}

export async function leaveEntry(context: Context, tournament: Running): Promise<EntryOutcome | Refusal> {
  const entrant = await entrantIn(context, tournament);
  if (!entrant || entrant.left) return { refused: 'no-game' };
  const left = leave(tournament, entrant, context.now);
  await save(context, ...left);
  return outcomeOf(...left, 'left');
}

export async function showEntry(context: Context, tournament: Tournament): Promise<EntryOutcome | Refusal> {
  const entrant = await entrantIn(context, tournament);
  return entrant && !entrant.left ? outcomeOf(tournament, entrant, 'shown') : { refused: 'no-game' };
}

/** Plays in the tournament that a button names, or else the channel's, if it is still running. */
function inRunning<Result>(
  services: Services,
  actor: Actor,
  id: string | undefined,
  act: (context: Context, tournament: Running) => Promise<Result>,
): Promise<Result | Refusal> {
  return runPlayRequest(services, actor, async (context): Promise<Result | Refusal> => {
    const tournament = await findTournament(context, id);
    if (tournament && isRunning(tournament)) return act(context, tournament);
    return { refused: id ? 'tournament-over' : 'no-tournament' };
  });
}

export const joinTournament = (
  services: Services,
  actor: Actor,
  id?: string,
): Promise<EntryOutcome | Refusal> => inRunning(services, actor, id, joinEntry);

export const leaveTournament = (
  services: Services,
  actor: Actor,
  id: string,
): Promise<EntryOutcome | Refusal> => inRunning(services, actor, id, leaveEntry);

export const guessInTournament = (
  services: Services,
  actor: Actor,
  id: string,
  guess: number,
  mayReplace = false,
): Promise<EntryOutcome | GameRefusal> =>
  inRunning(services, actor, id, (context, running) => guessIn(context, running, guess, mayReplace));

/** A number button is for one round, and must not cost a life in another. */
export function tapInTournament(
  services: Services,
  actor: Actor,
  { id, round }: { id: string; round: number },
  guess: number,
): Promise<EntryOutcome | GameRefusal> {
  return inRunning(services, actor, id, async (context, running): Promise<EntryOutcome | GameRefusal> => {
    const isNow = (await ownRound(context, running)) === round;
    return isNow ? guessIn(context, running, guess) : { refused: 'other-round', about: running.format };
  });
}

/** How the person would stand if they guessed now, without entering them. */
export function previewEntry(services: Services, actor: Actor, id: string): Promise<EntryOutcome | Refusal> {
  return inRunning(services, actor, id, async (context, tournament) => {
    const entered = await admit(context, tournament);
    return isRefusal(entered) ? entered : outcomeOf(...entered, 'shown');
  });
}
