import { startClock } from '../../rules/tournament/rounds.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import type { Notice } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Address } from '../jobs/publishing.ts';
import { requestRefresh } from '../jobs/publishing.ts';
import { cancelJob } from '../jobs/stored-jobs.ts';
import type { Services } from '../services.ts';
import { transactNow } from '../services.ts';
import { postOf, tournamentRef } from './follow-ups.ts';
import { saveTournament } from './records.ts';

// What Discord has done for a tournament, written back to its record.

/** `messageId` is null where the post was refused for good, or has been failing for long. */
export function noteTournamentPost(
  services: Services,
  { place, id }: Address,
  notice: Notice,
  messageId: string | null,
): Promise<void> {
  return transactNow(services, [], async (context) => {
    const { tx, now } = context;
    const tournament = await tx.get(keys.tournament(place, id));
    if (!tournament) return;
    if (messageId) await cancelJob(tx, place, postOf(tournament, notice));
    if (notice.name === 'opened') await saveTournament(context, { ...tournament, messageId });
    if (notice.name !== 'round-opened') return;
    const roundCards = tournament.roundCards.filter((card) => card.round !== notice.number);
    if (messageId) roundCards.push({ round: notice.number, messageId });
    await saveTournament(context, startClock({ ...tournament, roundCards }, notice.number, now));
    // The round may have moved on while its card was on the way.
    await requestRefresh(tx, place, tournamentRef(tournament), now);
  });
}

export function changeTournament(
  services: Services,
  { place, id }: Address,
  change: (tournament: Tournament) => Tournament,
): Promise<void> {
  return transactNow(services, [], async (context) => {
    const { tx } = context;
    const tournament = await tx.get(keys.tournament(place, id));
    if (tournament) await saveTournament(context, change(tournament));
  });
}
