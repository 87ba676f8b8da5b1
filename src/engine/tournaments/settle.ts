import { newPlayer } from '../../rules/scoring/player.ts';
import type { Entrant } from '../../rules/tournament/entrant.ts';
import { declareResult } from '../../rules/tournament/result.ts';
import { nextDue, type PrizeState, staleCard, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { deleteUnder } from '../bulk.ts';
import type { Services } from '../services.ts';
import { loadTournament, saveTournament } from './records.ts';

export type TournamentId = Pick<Tournament, 'place' | 'id'>;

async function awardTitle(tx: Transaction, place: string, { user, name }: Entrant): Promise<void> {
  const player = (await tx.get(keys.player(place, user))) ?? newPlayer(place, user);
  tx.put(keys.player(place, user), { ...player, name, titles: player.titles + 1 });
}

/**
 * Judging is a phase of its own because the leaders come from a query, which sees only what is committed.
 * By then no guess is taken, and the last transaction acts only on a tournament still being judged.
 */
async function judge(services: Services, { place, id }: TournamentId): Promise<void> {
  await deleteUnder(services, prefixOf('bar', place, id));
  const leaders = (await services.store.top('standings', [id], 0, 2)).flatMap(({ record }) => record ?? []);
  await services.store.transact([], async (tx) => {
    const tournament = await tx.get(keys.tournament(place, id));
    if (tournament?.phase !== 'judging') return;
    // One of them may have been blocked or forgotten since the query.
    for (const { user } of leaders) if (!(await tx.get(keys.entrant(place, id, user)))) return;
    const finished = declareResult(tournament, leaders, services.now());
    saveTournament(tx, finished);
    if (finished.champion?.titled && leaders[0]) await awardTitle(tx, place, leaders[0]);
  });
}

/** Brings a tournament up to date with the clock. Safe to call at any time, and twice at once. */
export async function settle(services: Services, which: TournamentId): Promise<Tournament | undefined> {
  const { store, now, dice } = services;
  const tournament = await store.transact([], (tx) =>
    loadTournament({ tx, now: now(), dice }, which.place, which.id),
  );
  if (tournament?.phase !== 'judging') return tournament;
  await judge(services, which);
  return settle(services, which);
}

function amend(
  { store }: Services,
  { place, id }: TournamentId,
  change: (tournament: Tournament) => Tournament,
) {
  return store.transact([], async (tx): Promise<void> => {
    const tournament = await tx.get(keys.tournament(place, id));
    if (tournament) saveTournament(tx, change(tournament));
  });
}

export const noteAnnounced = (services: Services, which: TournamentId): Promise<void> =>
  amend(services, which, (tournament) => ({ ...tournament, notices: tournament.notices.slice(1) }));

export const notePrize = (services: Services, which: TournamentId, state: PrizeState): Promise<void> =>
  amend(services, which, (tournament) => ({
    ...tournament,
    prize: tournament.prize && { ...tournament.prize, state },
  }));

/** Records the card's message and what it shows. If the tournament has moved on since, another edit is due. */
export function noteCard(
  services: Services,
  which: TournamentId,
  card: string | null,
  shown: Pick<Tournament, 'phase' | 'round' | 'entrants'>,
): Promise<void> {
  return amend(services, which, (tournament) => {
    const fresh = { ...tournament, card, cardDueAt: null };
    const isCurrent = (['phase', 'round', 'entrants'] as const).every(
      (field) => shown[field] === tournament[field],
    );
    return isCurrent ? fresh : staleCard(fresh, services.now());
  });
}

/** Deletes a tournament that a newer one has replaced, once it owes nothing. */
export async function retire(services: Services, tournament: Tournament): Promise<boolean> {
  const { place, id } = tournament;
  if (!tournament.replaced || nextDue({ ...tournament, replaced: false }) !== null) return false;
  await deleteUnder(services, prefixOf('entrant', place, id));
  await services.store.transact([], async (tx) => tx.delete(keys.tournament(place, id)));
  return true;
}
