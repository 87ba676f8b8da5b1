import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { attempt, type Entrant, enter, leave, positionOf } from '../../rules/tournament/entrant.ts';
import type { Play, Position } from '../../rules/tournament/formats/format.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { isRunning, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { focusOn, type GameRefusal, play, type Visit } from '../context.ts';
import type { Actor, World } from '../services.ts';
import { saveTournament, tournamentHere } from './records.ts';
import { type Summary, summaryOf } from './summary.ts';

export interface EntryOutcome {
  kind: 'entry';
  event: 'joined' | 'shown' | 'guessed' | 'left';
  tournament: Summary;
  name: string;
  position: Position;
  play: Omit<Play, 'card'> | null;
  pick: number | null;
  /** Null where it would give the secret away. */
  cost: number | null;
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
  };
}

const entrantIn = ({ move, actor }: Visit, { place, id }: Tournament): Promise<Entrant | undefined> =>
  move.get(keys.entrant(place, id, actor.user));

function save({ move }: Visit, tournament: Tournament, entrant: Entrant): void {
  saveTournament(move, tournament);
  move.put(keys.entrant(tournament.place, tournament.id, entrant.user), entrant);
}

/** The tournament and entrant as they would be with this person in it. Nothing is saved. */
async function admit(here: Visit, tournament: Tournament): Promise<[Tournament, Entrant] | Refusal> {
  const known = await entrantIn(here, tournament);
  const isBarred =
    !known && (await here.move.get(keys.bar(tournament.place, tournament.id, here.actor.user)));
  return isBarred ? { refused: 'barred' } : enter(tournament, known, here.actor, here.now);
}

export async function isEntered(here: Visit, tournament: Tournament): Promise<boolean> {
  const entrant = await entrantIn(here, tournament);
  return entrant !== undefined && !entrant.left;
}

async function joinEntry(here: Visit, tournament: Tournament): Promise<EntryOutcome | Refusal> {
  const entered = await admit(here, tournament);
  if (isRefusal(entered)) return entered;
  focusOn(here, tournament.id);
  const isNew = entered[0] !== tournament;
  if (isNew) save(here, ...entered);
  return outcomeOf(...entered, isNew ? 'joined' : 'shown');
}

export async function guessIn(
  here: Visit,
  before: Tournament,
  guess: number,
): Promise<EntryOutcome | GameRefusal> {
  if (before.phase === 'lobby' && !(await isEntered(here, before))) return joinEntry(here, before);
  const entered = await admit(here, before);
  if (isRefusal(entered)) return entered;
  const result = attempt(...entered, { guess, sentAt: here.actor.sentAt, now: here.now }, here.dice);
  if (isRefusal(result)) return { ...result, about: before.format };
  const [tournament, entrant, { card: _secretCard, ...seen }] = result;
  if (entered[0] !== before) focusOn(here, before.id);
  save(here, tournament, entrant);
  return { ...outcomeOf(tournament, entrant, 'guessed'), play: seen };
}

export async function leaveEntry(here: Visit, tournament: Tournament): Promise<EntryOutcome | Refusal> {
  const entrant = await entrantIn(here, tournament);
  if (!entrant || entrant.left) return { refused: 'no-game' };
  const left = leave(tournament, entrant, here.now, here.dice);
  save(here, ...left);
  return outcomeOf(...left, 'left');
}

export async function showEntry(here: Visit, tournament: Tournament): Promise<EntryOutcome | Refusal> {
  const entrant = await entrantIn(here, tournament);
  return entrant && !entrant.left ? outcomeOf(tournament, entrant, 'shown') : { refused: 'no-game' };
}

/** Plays in the tournament that a button names, or else the channel's, if it is still running. */
function inRunning<Result>(
  world: World,
  actor: Actor,
  id: string | undefined,
  act: (here: Visit, tournament: Tournament) => Promise<Result>,
): Promise<Result | Refusal> {
  return play(world, actor, async (here): Promise<Result | Refusal> => {
    const tournament = await tournamentHere(here, id);
    if (tournament && isRunning(tournament)) return act(here, tournament);
    return { refused: id ? 'tournament-over' : 'no-tournament' };
  });
}

export const joinTournament = (world: World, actor: Actor, id?: string): Promise<EntryOutcome | Refusal> =>
  inRunning(world, actor, id, joinEntry);

export const leaveTournament = (world: World, actor: Actor, id: string): Promise<EntryOutcome | Refusal> =>
  inRunning(world, actor, id, leaveEntry);

export const guessInTournament = (
  world: World,
  actor: Actor,
  id: string,
  guess: number,
): Promise<EntryOutcome | GameRefusal> =>
  inRunning(world, actor, id, (here, running) => guessIn(here, running, guess));

/** How the person would stand if they guessed now, without entering them. */
export function previewEntry(world: World, actor: Actor, id: string): Promise<EntryOutcome | Refusal> {
  return inRunning(world, actor, id, async (here, tournament) => {
    const entered = await admit(here, tournament);
    return isRefusal(entered) ? entered : outcomeOf(...entered, 'shown');
  });
}

/** A bare number in chat is a guess only during a round that is played together; otherwise it is just chat. */
export function guessInChat(world: World, actor: Actor, guess: number): Promise<EntryOutcome | GameRefusal> {
  return inRunning(world, actor, undefined, async (here, tournament) =>
    tournament.phase === 'open' && FORMATS[tournament.format].playedTogether
      ? guessIn(here, tournament, guess)
      : ({ refused: 'no-tournament' } satisfies Refusal),
  );
}
