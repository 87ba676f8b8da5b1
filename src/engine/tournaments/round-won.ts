import { withShare } from '../../rules/tournament/entrant.ts';
import type { RoundResult, Tournament } from '../../rules/tournament/tournament.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import type { Notice } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Context } from '../context.ts';
import { postTimeFor } from '../jobs/publishing.ts';
import { scheduleJob } from '../jobs/stored-jobs.ts';
import { postOf } from './follow-ups.ts';

/** Pays a shared round's points, and lets the winner's reply stand for the round's announcement. */
export async function winRound(
  { tx, actor, now }: Context,
  tournament: Tournament,
): Promise<{ result: RoundResult; notice: Notice | null } | null> {
  const { place, id, results, turns } = tournament;
  const result = results.at(-1);
  if (!result) return null;
  for (const { user, points } of result.shares) {
    const entrant = await tx.getIfReadable(keys.entrant(place, id, user));
    if (entrant) tx.put(keys.entrant(place, id, user), withShare(entrant, points, turns));
  }
  if (!isRunning(tournament)) return { result, notice: null };
  const notice: Notice = { name: 'round-ended', number: result.round };
  scheduleJob(tx, place, postOf(tournament, notice), postTimeFor(actor, now));
  return { result, notice };
}
