import { applyDeadline, endOf, nextDeadline } from '../../rules/duel/match.ts';
import { SECOND } from '../../rules/time.ts';
import { keys } from '../../store/keys.ts';
import type { Address } from '../jobs/publishing.ts';
import { postponeJob } from '../jobs/stored-jobs.ts';
import type { Members, Services } from '../services.ts';
import { transactNow } from '../services.ts';
import { duelRef, saveDuel } from './records.ts';
/** Only this job ends a duel on time, since only it knows whether the bot could be reached meanwhile. */
export async function advanceDuel(
  services: Services,
  { place, id }: Address,
  members: Members,
): Promise<void> {
  const upSince = members.reachableSince(place);
  if (upSince === null)
    return postponeJob(services, place, { kind: 'advance', subject: duelRef({ id }) }, SECOND);
  const key = keys.duel(place, id);
  await transactNow(services, [key], async (context) => {
    const match = await context.tx.getIfReadable(key);
    if (match && context.now < (nextDeadline(match) ?? Number.POSITIVE_INFINITY)) return;
    if (match && endOf(match) === null) await saveDuel(context, applyDeadline(match, context.now, upSince));
    else context.tx.delete(key);
  });
}
