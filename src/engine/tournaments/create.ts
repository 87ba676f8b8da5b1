import type { Refusal } from '../../rules/refusal.ts';
import type { Plan } from '../../rules/tournament/plan.ts';
import type { Origin } from '../../rules/tournament/rounds.ts';
import { newTournament } from '../../rules/tournament/rounds.ts';
import type { Running } from '../../rules/tournament/tournament.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { AGENDA_LIMITS, addToAgenda } from '../agenda.ts';
import { channelOf } from '../context.ts';
import { scheduleJob } from '../jobs/stored-jobs.ts';
import type { TxContext } from '../services.ts';
import { OPENED, postOf, tournamentRef } from './follow-ups.ts';
import { latestTournament, saveTournament } from './records.ts';

/** Opens a tournament in a free channel. It needs no person at hand, and its card is posted at `announceAt`. */
export async function createTournament(
  context: TxContext,
  plan: Plan,
  origin: Origin,
  announceAt: number,
): Promise<Running | Refusal> {
  const { tx, now, dice } = context;
  const { id, place, channel } = origin;
  const record = await channelOf(tx, place, channel);
  if (record.game?.current) return { refused: 'is-game-channel' };
  const previous = await latestTournament(context, place, channel);
  if (previous && isRunning(previous)) return { refused: 'channel-busy' };
  if (!(await addToAgenda(tx, place, 'tournaments', id))) {
    return { refused: 'too-many-tournaments', limit: AGENDA_LIMITS.tournaments };
  }
  if (previous) scheduleJob(tx, place, { kind: 'retire', subject: tournamentRef(previous) }, now);
  const tournament = newTournament(plan, origin, now, dice);
  await saveTournament(context, tournament);
  tx.put(keys.channel(place, channel), { ...record, tournament: id });
  scheduleJob(tx, place, postOf(tournament, OPENED), announceAt);
  return tournament;
}
