import { newPlayer } from '../../rules/scoring/player.ts';
import type { Entrant } from '../../rules/tournament/entrant.ts';
import { crown } from '../../rules/tournament/result.ts';
import { nextDue, type PrizeState, staleCard, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import type { Move } from '../../store/queue.ts';
import { deleteUnder } from '../bulk.ts';
import type { World } from '../services.ts';
import { loadTournament, saveTournament } from './records.ts';

export type TournamentId = Pick<Tournament, 'place' | 'id'>;

async function awardTitle(move: Move, place: string, { user, name }: Entrant): Promise<void> {
  const player = (await move.get(keys.player(place, user))) ?? newPlayer(place, user);
  move.put(keys.player(place, user), { ...player, name, titles: player.titles + 1 });
}

/**
 * Judging is a phase of its own because the leaders come from a query, which sees only what is committed.
 * By then no guess is taken, and the crowning move acts only on a tournament still being judged.
 */
async function judge(world: World, { place, id }: TournamentId): Promise<void> {
  await deleteUnder(world, prefixOf('bar', place, id));
  const leaders = (await world.store.top('standings', [id], 0, 2)).map(({ record }) => record);
  await world.store.move([], async (move) => {
    const tournament = await move.get(keys.tournament(place, id));
    if (tournament?.phase !== 'judging') return;
    // One of them may have been blocked or forgotten since the query.
    for (const { user } of leaders) if (!(await move.get(keys.entrant(place, id, user)))) return;
    const crowned = crown(tournament, leaders, world.now());
    saveTournament(move, crowned);
    if (crowned.champion?.titled && leaders[0]) await awardTitle(move, place, leaders[0]);
  });
}

/** Brings a tournament up to date with the clock. Safe to call at any time, and twice at once. */
export async function settle(world: World, which: TournamentId): Promise<Tournament | undefined> {
  const { store, now, dice } = world;
  const tournament = await store.move([], (move) =>
    loadTournament({ move, now: now(), dice }, which.place, which.id),
  );
  if (tournament?.phase !== 'judging') return tournament;
  await judge(world, which);
  return settle(world, which);
}

function amend(
  { store }: World,
  { place, id }: TournamentId,
  change: (tournament: Tournament) => Tournament,
) {
  return store.move([], async (move): Promise<void> => {
    const tournament = await move.get(keys.tournament(place, id));
    if (tournament) saveTournament(move, change(tournament));
  });
}

export const noteAnnounced = (world: World, which: TournamentId): Promise<void> =>
  amend(world, which, (tournament) => ({ ...tournament, notices: tournament.notices.slice(1) }));

export const notePrize = (world: World, which: TournamentId, state: PrizeState): Promise<void> =>
  amend(world, which, (tournament) => ({
    ...tournament,
    prize: tournament.prize && { ...tournament.prize, state },
  }));

/** Records the card's message and what it shows. If the tournament has moved on since, another edit is due. */
export function noteCard(
  world: World,
  which: TournamentId,
  card: string | null,
  shown: Pick<Tournament, 'phase' | 'round' | 'entrants'>,
): Promise<void> {
  return amend(world, which, (tournament) => {
    const fresh = { ...tournament, card, cardDueAt: null };
    const isCurrent = (['phase', 'round', 'entrants'] as const).every(
      (field) => shown[field] === tournament[field],
    );
    return isCurrent ? fresh : staleCard(fresh, world.now());
  });
}

/** Deletes a tournament that a newer one has replaced, once it owes nothing. */
export async function retire(world: World, tournament: Tournament): Promise<boolean> {
  const { place, id } = tournament;
  if (!tournament.replaced || nextDue({ ...tournament, replaced: false }) !== null) return false;
  await deleteUnder(world, prefixOf('entrant', place, id));
  await world.store.move([], async (move) => move.delete(keys.tournament(place, id)));
  return true;
}
