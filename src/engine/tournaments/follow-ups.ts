import { isPending } from '../../rules/role-grants.ts';
import { SECOND } from '../../rules/time.ts';
import { bracketStandings } from '../../rules/tournament/bracket-standings.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import type { Plan } from '../../rules/tournament/plan.ts';
import { prizeStateOf } from '../../rules/tournament/result.ts';
import { nextStepAt } from '../../rules/tournament/rounds.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import { isRunning, roundOf } from '../../rules/tournament/tournament.ts';
import type { Notice, Task } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { removeFromAgenda } from '../agenda.ts';
import { REPLY_GRACE, requestRefresh, requestRoleMoves } from '../jobs/publishing.ts';
import { cancelJob, requestJob, scheduleJob } from '../jobs/stored-jobs.ts';
import { noteRun } from '../schedules/records.ts';
import type { TxContext } from '../services.ts';

/** The podium waits this long for the prize, so that it can say how that went. */
const PRIZE_WAIT = 5 * SECOND;

export const tournamentRef = ({ id }: { id: string }) => ({ kind: 'tournament', id }) as const;

export const postOf = (tournament: Tournament, notice: Notice): Task => ({
  kind: 'post',
  subject: tournamentRef(tournament),
  channel: tournament.channel,
  notice,
});

export const OPENED: Notice = { name: 'opened', number: 0 };

export const podiumOf = ({ rounds }: Plan): Notice => ({ name: 'finished', number: rounds + 1 });

/** The last round's end is told by the podium, so that one event makes one message. */
function roundNotice(before: Tournament, { stage }: Tournament): Notice | null {
  if (stage.phase === before.stage.phase) return null;
  if (stage.phase === 'open') return { name: 'round-opened', number: stage.round };
  return stage.phase === 'break' ? { name: 'round-ended', number: roundOf(before) } : null;
}

const bracketState = ({ knockout }: Tournament): string =>
  knockout?.bracket ? JSON.stringify([knockout.bracket, knockout.lineup]) : '';

/** All that the cards show which can change. */
function cardState(tournament: Tournament): string {
  const { stage, entrants } = tournament;
  const open = stage.phase === 'open' && FORMATS[tournament.format].playedTogether ? stage.hunt?.open : null;
  return [
    stage.phase,
    nextStepAt(tournament),
    entrants,
    prizeStateOf(tournament),
    open?.min,
    open?.max,
    bracketState(tournament),
  ].join();
}

const isDecided = ({ stage, awarding }: Tournament): boolean =>
  stage.phase === 'over' && awarding !== 'choosing';

function podiumTime({ stage, grants }: Tournament, now: number): number {
  // Whoever ends it early is answered with the podium.
  if (stage.phase === 'over' && stage.endedEarly) return now + REPLY_GRACE;
  return grants.some(isPending) ? now + PRIZE_WAIT : now;
}

async function schedulePodium(
  tx: Transaction,
  before: Tournament,
  after: Tournament,
  now: number,
): Promise<void> {
  if (!isDecided(after)) return;
  const podium = postOf(after, podiumOf(after));
  const isUnplayedRace = FORMATS[after.format].playedTogether && after.guessers === 0;
  const isPrizeSettled = before.grants.some(isPending) && !after.grants.some(isPending);
  const isDue = isDecided(before)
    ? isPrizeSettled && (await tx.get(keys.job(after.place, podium)))
    : !isUnplayedRace;
  if (isDue) scheduleJob(tx, after.place, podium, podiumTime(after, now));
}

/** Copies each entrant's place in the bracket to their own record, which is what standings and prizes go by. */
async function rankByBracket(tx: Transaction, { place, id, knockout }: Tournament): Promise<void> {
  if (!knockout?.bracket) return;
  const { bracket, lineup } = knockout;
  for (const [cost, { seed, reached }] of bracketStandings(bracket).entries()) {
    const key = keys.entrant(place, id, lineup[seed]?.user ?? '');
    const entrant = await tx.getIfReadable(key);
    if (entrant) tx.put(key, { ...entrant, cost, round: reached, scored: bracket.contenders.includes(seed) });
  }
}

/** Works out from a change to the record what must be done about it. `before` is missing for a new one. */
export async function scheduleFollowUps(
  context: TxContext,
  before: Tournament | undefined,
  after: Tournament,
): Promise<void> {
  const { tx, now } = context;
  const { place } = after;
  const subject = tournamentRef(after);
  const stepAt = nextStepAt(after);
  if (stepAt !== (before && nextStepAt(before))) {
    if (stepAt === null) await cancelJob(tx, place, { kind: 'advance', subject });
    else scheduleJob(tx, place, { kind: 'advance', subject }, stepAt);
  }
  if (!before) return;
  if (isRunning(before) && !isRunning(after)) {
    await removeFromAgenda(tx, place, 'tournaments', after.id);
    if (after.schedule) await noteRun(context, { place, id: after.schedule }, after.turns > 0);
  }
  if (bracketState(after) !== bracketState(before)) {
    await rankByBracket(tx, after);
    await requestJob(tx, place, { kind: 'advance', subject }, now);
  }
  if (cardState(after) !== cardState(before)) await requestRefresh(tx, place, subject, now);
  const notice = roundNotice(before, after);
  if (notice) scheduleJob(tx, place, postOf(after, notice), now);
  if (after.awarding === 'choosing') await requestJob(tx, place, { kind: 'award', subject }, now);
  await requestRoleMoves(tx, place, subject, after.grants, now);
  await schedulePodium(tx, before, after, now);
}
