import { SECOND } from '../../rules/time.ts';
import type { Entrant } from '../../rules/tournament/entrant.ts';
import { declareResult } from '../../rules/tournament/result.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import { isBeingJudged } from '../../rules/tournament/tournament.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { deleteUnder } from '../bulk.ts';
import type { Address } from '../jobs/publishing.ts';
import { hasJob } from '../jobs/publishing.ts';
import { postponeJob } from '../jobs/schedule.ts';
import { updatePlayer } from '../players.ts';
import type { Services } from '../services.ts';
import { transactNow } from '../services.ts';
import { subjectOf } from './follow-ups.ts';
import { loadTournament, saveTournament } from './records.ts';

async function awardTitle(tx: Transaction, place: string, { user, name }: Entrant): Promise<void> {
  await updatePlayer(tx, place, user, (player) => ({ ...player, name, titles: player.titles + 1 }));
}

/**
 * Judging is a phase of its own because the leaders come from a query, which sees only what is committed.
 * By then no guess is taken, and the last transaction acts only on a tournament still being judged.
 */
async function judgeTournament(services: Services, { place, id }: Address): Promise<void> {
  await deleteUnder(services, prefixOf('bar', place, id));
  const leaders = (await services.store.top('standings', [id], 0, 2)).flatMap(({ record }) => record ?? []);
  await transactNow(services, [], async ({ tx, now }) => {
    const tournament = await tx.get(keys.tournament(place, id));
    if (!tournament || !isBeingJudged(tournament)) return;
    // One of them may have been blocked or forgotten since the query.
    for (const { user } of leaders) if (!(await tx.get(keys.entrant(place, id, user)))) return;
    const finished = declareResult(tournament, leaders);
    await saveTournament(tx, finished, now);
    if (finished.stage.champion?.titled && leaders[0]) await awardTitle(tx, place, leaders[0]);
  });
}

/** Brings a tournament up to date with the clock. Safe to call at any time, and twice at once. */
export async function settle(services: Services, address: Address): Promise<Tournament | undefined> {
  const tournament = await transactNow(services, [], (moment) => loadTournament(moment, address));
  if (!tournament || !isBeingJudged(tournament)) return tournament;
  await judgeTournament(services, address);
  return settle(services, address);
}

const RETIRE_RETRY = 3 * SECOND;

/** Deletes a tournament that a newer one has replaced, once it owes nothing. */
export async function retire(services: Services, address: Address): Promise<void> {
  const { place, id } = address;
  for (const kind of ['advance', 'move-role', 'post', 'refresh'] as const) {
    if (await hasJob(services, address, kind)) {
      return postponeJob(services, place, { kind: 'retire', subject: subjectOf(address) }, RETIRE_RETRY);
    }
  }
  await deleteUnder(services, prefixOf('entrant', place, id));
  await services.store.transact([], async (tx) => tx.delete(keys.tournament(place, id)));
}
