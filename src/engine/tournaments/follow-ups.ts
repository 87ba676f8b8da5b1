import { SECOND } from '../../rules/time.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { nextStepAt } from '../../rules/tournament/rounds.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import { isRunning, roundOf } from '../../rules/tournament/tournament.ts';
import type { Notice, Task } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { removeFromAgenda } from '../agenda.ts';
import { requestRefresh } from '../jobs/publishing.ts';
import { cancelJob, requestJob, scheduleJob } from '../jobs/schedule.ts';

/** The podium waits this long for the prize, so that it can say how that went. */
const PRIZE_WAIT = 5 * SECOND;

export const subjectOf = ({ id }: { id: string }) => ({ kind: 'tournament', id }) as const;

export const postOf = (tournament: Tournament, notice: Notice): Task => ({
  kind: 'post',
  subject: subjectOf(tournament),
  channel: tournament.channel,
  notice,
});

export const OPENED: Notice = { name: 'opened', number: 0 };

const finished = ({ rounds }: Tournament): Notice => ({ name: 'finished', number: rounds + 1 });

function noticeOfChange(before: Tournament, after: Tournament): Notice | null {
  const { stage } = after;
  if (stage.phase === before.stage.phase) return null;
  if (stage.phase === 'over') return finished(after);
  if (stage.phase === 'open') return { name: 'round-opened', number: stage.round };
  const wasCutShort = stage.phase === 'judging' && stage.endedEarly;
  return FORMATS[after.format].playedTogether && !wasCutShort
    ? { name: 'round-ended', number: roundOf(before) }
    : null;
}

/** All that the card shows which can change. */
const cardState = (tournament: Tournament): string =>
  [tournament.stage.phase, nextStepAt(tournament), tournament.entrants, tournament.prize?.state].join();

/** Works out from a change to the record what must be done about it. `before` is missing for a new one. */
export async function scheduleFollowUps(
  tx: Transaction,
  before: Tournament | undefined,
  after: Tournament,
  now: number,
): Promise<void> {
  const { place } = after;
  const subject = subjectOf(after);
  const stepAt = nextStepAt(after);
  if (stepAt !== (before && nextStepAt(before))) {
    if (stepAt === null) await cancelJob(tx, place, { kind: 'advance', subject });
    else scheduleJob(tx, place, { kind: 'advance', subject }, stepAt);
  }
  if (!before) return;
  if (isRunning(before) && !isRunning(after)) await removeFromAgenda(tx, place, 'tournaments', after.id);
  if (cardState(after) !== cardState(before)) await requestRefresh(tx, place, subject, now);

  const isPrizeDue = after.prize?.state === 'due';
  const notice = noticeOfChange(before, after);
  if (notice) scheduleJob(tx, place, postOf(after, notice), isPrizeDue ? now + PRIZE_WAIT : now);
  if (isPrizeDue === (before.prize?.state === 'due')) return;
  const podium = postOf(after, finished(after));
  if (isPrizeDue) await requestJob(tx, place, { kind: 'move-role', subject }, now);
  else if (await tx.get(keys.job(place, podium))) scheduleJob(tx, place, podium, now);
}
