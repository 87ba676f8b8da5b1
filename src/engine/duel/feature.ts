import { readClock } from '../../rules/clock.ts';
import { forBoth, timeOut } from '../../rules/duel/duel.ts';
import {
  abandon,
  type DuelMatch,
  endedAtOf,
  moveClockOf,
  NOBODY,
  nextDeadline,
  seatOf,
  unanswered,
  withClockStopped,
  withDuel,
} from '../../rules/duel/match.ts';
import { tournamentOfDuel } from '../../rules/tournament/knockout.ts';
import { endEarly } from '../../rules/tournament/rounds.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import type { Removal } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { deleteRecord, type Feature } from '../features/feature.ts';
import { requestJob } from '../jobs.ts';
import { forEachRecord, type TxContext, transactNow } from '../services.ts';
import { logOutage, saveTournament, tournamentRef } from '../tournament/records.ts';
import { type DuelOutcome, playableDuel } from './playing.ts';
import { duelRecord, saveDuel } from './records.ts';

/** Cancels a duel after an outage. A knockout's match ends the whole knockout, since nobody earned the next round. */
async function callOff(context: TxContext, match: DuelMatch): Promise<unknown> {
  const { tx, now } = context;
  const tournament =
    match.knockout && (await tx.getIfReadable(keys.tournament(match.place, match.knockout.tournament)));
  if (tournament && isRunning(tournament)) {
    await saveTournament(context, endEarly(tournament, now));
    await logOutage(context, tournament);
  }
  return saveDuel(context, abandon({ ...match, knockout: null }, undefined, now));
}

/** Deletes a duel that cannot be read. If it was a knockout's match, the knockout opens it again. */
async function dropDamaged(context: TxContext, id: string): Promise<void> {
  await deleteRecord(context, duelRecord, id, { retiresCards: true });
  const knockout = tournamentOfDuel(id);
  if (knockout)
    await requestJob(
      context,
      { kind: 'advance', subject: tournamentRef({ id: knockout }) },
      context.now,
      'running',
    );
}

async function applyDeadline(context: TxContext, id: string): Promise<unknown> {
  const { tx, now, services } = context;
  const match = await tx.getIfReadable(duelRecord.key(context.place, id));
  if (!match) return dropDamaged(context, id);
  const clock = moveClockOf(match);
  if (!clock) {
    if (now < nextDeadline(match)) return undefined;
    return endedAtOf(match) === null
      ? saveDuel(context, unanswered(match, 'lapsed', now))
      : deleteRecord(context, duelRecord, id);
  }
  const state = readClock(clock, now, services.playableSince(context.place));
  if (state === 'abandoned') return callOff(context, match);
  if (state === 'interrupted') return saveDuel(context, withClockStopped(match));
  const timedOut = withDuel(match, (duel) => timeOut(duel, now));
  return state === 'expired' && saveDuel(context, timedOut);
}

/** Removes a player from a duel, which counts as resigning. `/guess forget` also takes their name off the card. */
async function removeFrom(
  context: TxContext,
  match: DuelMatch | undefined,
  { cause, user }: Removal,
): Promise<void> {
  const seat = match && user !== null ? seatOf(match, user) : undefined;
  if (!match || seat === undefined) return;
  const ended = await saveDuel(context, abandon(match, seat, context.now));
  const players = forBoth((each) => (each === seat ? NOBODY : ended.players[each]));
  if (cause === 'forget') await saveDuel(context, { ...ended, players });
}

export const duelFeature: Feature<'duel', DuelOutcome> = {
  ...duelRecord,
  onDeadline: (scope, id) =>
    transactNow(scope, [duelRecord.key(scope.place, id)], (context) => applyDeadline(context, id)),
  playable: playableDuel,
  async remove(scope, removal) {
    if (removal.cause !== 'reset')
      await forEachRecord(scope, 'duel', (context, match) => removeFrom(context, match, removal));
  },
};
