import type { Refusal } from '../../rules/refusal.ts';
import type { Plan } from '../../rules/tournament/plan.ts';
import type { Venue } from '../../rules/tournament/rounds.ts';
import { newTournament } from '../../rules/tournament/rounds.ts';
import type { Running } from '../../rules/tournament/tournament.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { AGENDA_LIMITS, addToAgenda } from '../agenda.ts';
import { channelOf } from '../context.ts';
import { scheduleJob } from '../jobs/schedule.ts';
import type { Moment } from '../services.ts';
import { OPENED, postOf, subjectOf } from './follow-ups.ts';
import { latestTournament, saveTournament } from './records.ts';

/** Opens a tournament in a free channel. It needs no person at hand, and its card is posted at `announceAt`. */
export async function createTournament(
  moment: Moment,
  plan: Plan,
  venue: Venue,
  announceAt: number,
): Promise<Running | Refusal> {
  const { tx, now, dice } = moment;
  const { id, place, channel } = venue;
  const record = await channelOf(tx, place, channel);
  if (record.game?.quarry) return { refused: 'is-game-channel' };
  const previous = await latestTournament(moment, place, channel);
  if (previous && isRunning(previous)) return { refused: 'channel-busy' };
  if (!(await addToAgenda(tx, place, 'tournaments', id))) {
    return { refused: 'too-many-tournaments', limit: AGENDA_LIMITS.tournaments };
  }
  if (previous) scheduleJob(tx, place, { kind: 'retire', subject: subjectOf(previous) }, now);
  const tournament = newTournament(plan, venue, now, dice);
  await saveTournament(tx, tournament, now);
  tx.put(keys.channel(place, channel), { ...record, tournament: id });
  scheduleJob(tx, place, postOf(tournament, OPENED), announceAt);
  return tournament;
}
