import type { Dice } from '../../rules/dice.ts';
import { leave } from '../../rules/tournament/entrant.ts';
import { advance, isRunning, nextDue, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import type { Move } from '../../store/queue.ts';
import type { Visit } from '../context.ts';

export function saveTournament(move: Move, tournament: Tournament): void {
  move.put(keys.tournament(tournament.place, tournament.id), { ...tournament, dueAt: nextDue(tournament) });
}

/** Applies any deadline that has passed, so no move depends on the scheduler having been prompt. */
export async function loadTournament(
  { move, now, dice }: Pick<Visit, 'move' | 'now' | 'dice'>,
  place: string,
  id: string,
): Promise<Tournament | undefined> {
  const stored = await move.get(keys.tournament(place, id));
  if (!stored) return undefined;
  const tournament = advance(stored, now, dice);
  if (tournament !== stored) saveTournament(move, tournament);
  return tournament;
}

/** The tournament that a button names, or else the channel's latest. */
export async function tournamentHere(here: Visit, named?: string): Promise<Tournament | undefined> {
  const { place, channel } = here.actor;
  const id = named ?? (await here.move.get(keys.channel(place, channel)))?.tournament;
  return id === undefined ? undefined : loadTournament(here, place, id);
}

/** Deletes someone's entry. While the tournament runs, their bare id bars them from starting afresh. */
export async function removeEntrant(
  move: Move,
  tournament: Tournament,
  user: string,
  now: number,
  dice: Dice,
): Promise<void> {
  const { place, id } = tournament;
  const entrant = await move.get(keys.entrant(place, id, user));
  if (!entrant) return;
  move.delete(keys.entrant(place, id, user));
  if (!isRunning(tournament)) return;
  move.put(keys.bar(place, id, user), { dueAt: null });
  saveTournament(move, leave(tournament, entrant, now, dice)[0]);
}
