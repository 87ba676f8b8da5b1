import { expel } from '../../rules/tournament/entrant.ts';
import { advance } from '../../rules/tournament/rounds.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import type { Context } from '../context.ts';
import type { Address } from '../jobs/publishing.ts';
import type { TxContext } from '../services.ts';
import { scheduleFollowUps } from './follow-ups.ts';

/** The one way to write a tournament. It also writes the jobs that the change calls for, so none is forgotten. */
export async function saveTournament(context: TxContext, tournament: Tournament): Promise<void> {
  const { tx } = context;
  const key = keys.tournament(tournament.place, tournament.id);
  const before = await tx.get(key);
  tx.put(key, tournament);
  await scheduleFollowUps(context, before, tournament);
}

/** Applies any deadline that has passed, so that no guess depends on the scheduler having been prompt. */
export async function loadTournament(
  context: TxContext,
  { place, id }: Address,
): Promise<Tournament | undefined> {
  const { tx, now, dice } = context;
  const stored = await tx.get(keys.tournament(place, id));
  if (!stored) return undefined;
  const tournament = advance(stored, now, dice);
  if (tournament !== stored) await saveTournament(context, tournament);
  return tournament;
}

export async function latestTournament(
  context: TxContext,
  place: string,
  channel: string,
): Promise<Tournament | undefined> {
  const id = (await context.tx.get(keys.channel(place, channel)))?.tournament;
  return id ? loadTournament(context, { place, id }) : undefined;
}

/** The tournament that a button names, or else the channel's latest. */
export function findTournament(context: Context, id?: string): Promise<Tournament | undefined> {
  const { place, channel } = context.actor;
  return id === undefined
    ? latestTournament(context, place, channel)
    : loadTournament(context, { place, id });
}

/** Deletes someone's entry. While the tournament runs, their bare id keeps them from starting afresh. */
export async function removeEntrant(context: TxContext, tournament: Tournament, user: string): Promise<void> {
  const { tx, now } = context;
  const { place, id } = tournament;
  const entrant = await tx.getIfReadable(keys.entrant(place, id, user));
  tx.delete(keys.entrant(place, id, user));
  if (!entrant || !isRunning(tournament)) return;
  tx.put(keys.limit(place, id, user), { until: null, times: 1 });
  await saveTournament(context, expel(tournament, entrant, now));
}
