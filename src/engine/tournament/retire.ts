import { SECOND } from '../../rules/time.ts';
import { REROLL_TIME } from '../../rules/tournament/result.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import { deleteUnder } from '../bulk.ts';
import { deleteRecord } from '../features/saving.ts';
import { postponeJob } from '../jobs.ts';
import { type Address, type Services, transactNow } from '../services.ts';
import { tournamentRecord, tournamentRef } from './records.ts';

const RETIRE_RETRY = 3 * SECOND;

/** Deletes a tournament that a newer one has replaced, once it owes nothing and can no longer be rerolled. */
export async function retire(services: Services, address: Address): Promise<void> {
  const { place, id } = address;
  for (const kind of ['advance', 'move-role', 'post', 'refresh'] as const) {
    if (await services.store.hasKeyUnder(`job:${place}:${id}-${kind}`)) {
      return postponeJob(services, place, { kind: 'retire', subject: tournamentRef(address) }, RETIRE_RETRY);
    }
  }
  const tournament = await services.store.readIfReadable(keys.tournament(place, id));
  const channel = tournament && (await services.store.readIfReadable(keys.latest(place, tournament.channel)));
  // A channel that names no tournament has been deleted, and nothing can be rerolled there.
  const stage = tournament?.awards.length && channel?.tournament ? tournament.stage : null;
  const rerollsLeft = stage?.phase === 'over' ? stage.endedAt + REROLL_TIME - services.now() : 0;
  if (rerollsLeft > 0)
    return postponeJob(services, place, { kind: 'retire', subject: tournamentRef(address) }, rerollsLeft);
  await deleteUnder(services, prefixOf('entrant', place, id));
  await deleteUnder(services, prefixOf('ban', place, id));
  await transactNow(services, [], (context) => deleteRecord(context, tournamentRecord, address));
}
