import type { Dice } from '../../rules/dice.ts';
import { leave } from '../../rules/tournament/entrant.ts';
import { advance, isRunning, nextDue, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import type { Context } from '../context.ts';

export function saveTournament(tx: Transaction, tournament: Tournament): void {
  tx.put(keys.tournament(tournament.place, tournament.id), { ...tournament, dueAt: nextDue(tournament) });
}

/** Applies any deadline that has passed, so no transaction depends on the scheduler having been prompt. */
export async function loadTournament(
  { tx, now, dice }: Pick<Context, 'tx' | 'now' | 'dice'>,
  place: string,
  id: string,
): Promise<Tournament | undefined> {
  const stored = await tx.get(keys.tournament(place, id));
  if (!stored) return undefined;
  const tournament = advance(stored, now, dice);
  if (tournament !== stored) saveTournament(tx, tournament);
  return tournament;
}

/** The tournament that a button names, or else the channel's latest. */
export async function findTournament(context: Context, named?: string): Promise<Tournament | undefined> {
  const { place, channel } = context.actor;
  const id = named ?? (await context.tx.get(keys.channel(place, channel)))?.tournament;
  return id === undefined ? undefined : loadTournament(context, place, id);
}

/** Deletes someone's entry. While the tournament runs, their bare id bars them from starting afresh. */
export async function removeEntrant(
  tx: Transaction,
  tournament: Tournament,
  user: string,
  now: number,
  dice: Dice,
): Promise<void> {
  const { place, id } = tournament;
  const entrant = await tx.getIfReadable(keys.entrant(place, id, user));
  tx.delete(keys.entrant(place, id, user));
  if (!entrant || !isRunning(tournament)) return;
  tx.put(keys.bar(place, id, user), { dueAt: null });
  saveTournament(tx, leave(tournament, entrant, now, dice)[0]);
}
