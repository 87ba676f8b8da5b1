import { startClock } from '../../rules/tournament/rounds.ts';
import type { PrizeState } from '../../rules/tournament/tournament.ts';
import type { Notice } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Address } from '../jobs/publishing.ts';
import { cancelJob } from '../jobs/schedule.ts';
import type { Services } from '../services.ts';
import { transactNow } from '../services.ts';
import { postOf } from './follow-ups.ts';
import { saveTournament } from './records.ts';

// What Discord has done for a tournament, written back to its record.

/** `messageId` is null where the post was refused for good, or has been failing for long. */
export function noteTournamentPost(
  services: Services,
  { place, id }: Address,
  notice: Notice,
  messageId: string | null,
): Promise<void> {
  return transactNow(services, [], async ({ tx, now }) => {
    const tournament = await tx.get(keys.tournament(place, id));
    if (!tournament) return;
    if (messageId) await cancelJob(tx, place, postOf(tournament, notice));
    if (notice.name === 'opened') await saveTournament(tx, { ...tournament, messageId }, now);
    if (notice.name === 'round-opened')
      await saveTournament(tx, startClock(tournament, notice.number, now), now);
  });
}

export function notePrize(services: Services, { place, id }: Address, state: PrizeState): Promise<void> {
  return transactNow(services, [], async ({ tx, now }) => {
    const tournament = await tx.get(keys.tournament(place, id));
    if (tournament?.prize)
      await saveTournament(tx, { ...tournament, prize: { ...tournament.prize, state } }, now);
  });
}
