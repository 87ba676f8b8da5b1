import { applyDeadline, endOf, nextDeadline } from '../../rules/duel/match.ts';
import { SECOND } from '../../rules/time.ts';
import { keys } from '../../store/keys.ts';
import type { Address } from '../jobs/publishing.ts';
import { postponeJob } from '../jobs/schedule.ts';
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
  await transactNow(services, [key], async (moment) => {
    const match = await moment.tx.getIfReadable(key);
    if (match && moment.now < (nextDeadline(match) ?? Number.POSITIVE_INFINITY)) return;
    if (match && endOf(match) === null) await saveDuel(moment, applyDeadline(match, moment.now, upSince));
    else moment.tx.delete(key);
  });
}
