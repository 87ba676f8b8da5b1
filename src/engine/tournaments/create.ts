import type { Refusal } from '../../rules/refusal.ts';
import type { Plan } from '../../rules/tournament/plan.ts';
import type { Origin } from '../../rules/tournament/rounds.ts';
import { newTournament } from '../../rules/tournament/rounds.ts';
import type { Running } from '../../rules/tournament/tournament.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { AGENDA_LIMITS, addToAgenda } from '../agenda.ts';
import { latestIn } from '../context.ts';
import type { Showing } from '../features/saving.ts';
import { scheduleJob } from '../jobs/stored-jobs.ts';
import type { TxContext } from '../services.ts';
import { latestTournament, saveTournament, tournamentRef } from './records.ts';

/** Opens a tournament in a free channel. It needs no person at hand. */
export async function createTournament(
  context: TxContext,
  plan: Plan,
  origin: Origin,
  showing?: Showing,
): Promise<Running | Refusal> {
  const { tx, now, dice } = context;
  const { id, place, channel } = origin;
  if ((await tx.get(keys.channel(place, channel)))?.current) return { refused: 'is-game-channel' };
  const previous = await latestTournament(context, place, channel);
  if (previous && isRunning(previous)) return { refused: 'channel-busy' };
  if (!(await addToAgenda(context, place, 'tournaments', id))) {
    return { refused: 'too-many-tournaments', limit: AGENDA_LIMITS.tournaments };
  }
  if (previous) scheduleJob(tx, place, { kind: 'retire', subject: tournamentRef(previous) }, now);
  const tournament = newTournament(plan, origin, now, dice);
  await saveTournament(context, tournament, showing);
  tx.put(keys.latest(place, channel), { ...(await latestIn(tx, place, channel)), tournament: id });
  return tournament;
}
