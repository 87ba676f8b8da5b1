import { isDeepStrictEqual } from 'node:util';
import type { DuelMatch } from '../../rules/duel/match.ts';
import { endOf, nextDeadline } from '../../rules/duel/match.ts';
import { restartClock } from '../../rules/duel/moves.ts';
import { HOUR } from '../../rules/time.ts';
import type { Task } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Address } from '../jobs/publishing.ts';
import { cancelJob, requestJob, scheduleJob } from '../jobs/stored-jobs.ts';
import type { Limit } from '../limits.ts';
import { useLimit } from '../limits.ts';
import type { Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';
import { reportToBracket } from '../tournaments/match-results.ts';
import { withRatings } from './scoring.ts';
import type { DuelSummary } from './summary.ts';
import { duelSummary } from './summary.ts';

const NO_MENTION_FOR = HOUR;

export const duelRef = ({ id }: { id: string }) => ({ kind: 'duel', id }) as const;

const cardPost = (match: DuelMatch): Task => ({
  kind: 'post',
  subject: duelRef(match),
  channel: match.channel,
  notice: { name: 'opened', number: match.posts },
});

export const mentionLimit = ({ place, players }: Pick<DuelMatch, 'place' | 'players'>): Limit => ({
  place,
  event: `mention-${players[1].user}`,
  user: players[0].user,
});

async function afterEnding(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  if (match.stage.phase === 'duel') return withRatings(context, match);
  if (match.mentions) await useLimit(context, mentionLimit(match), context.now + NO_MENTION_FOR);
  return match;
}

/**
 * The one way to write a match. It also scores it and writes the jobs that the change calls for.
 * `showAt` is later than now where a reply is expected to show the change first.
 */
export async function saveDuel(
  context: TxContext,
  given: DuelMatch,
  showAt = context.now,
): Promise<DuelMatch> {
  const { tx } = context;
  const { place, id } = given;
  const before = await tx.get(keys.duel(place, id));
  const hasJustEnded = before && endOf(before) === null && endOf(given) !== null;
  const match = hasJustEnded ? await afterEnding(context, given) : given;
  tx.put(keys.duel(place, id), match);

  if (before && endOf(before) === null) await reportToBracket(context, match);
  const subject = duelRef(match);
  const deadline = nextDeadline(match);
  if (deadline !== null) scheduleJob(tx, place, { kind: 'advance', subject }, deadline);
  if (match.posts !== before?.posts) scheduleJob(tx, place, cardPost(match), showAt);
  if (before && !isDeepStrictEqual(duelSummary(before), duelSummary(match)))
    await requestJob(tx, place, { kind: 'refresh', subject }, showAt);
  return match;
}

export function changeDuel(
  services: Services,
  { place, id }: Address,
  change: (match: DuelMatch, now: number) => DuelMatch,
): Promise<void> {
  return transactNow(services, [keys.duel(place, id)], async (context) => {
    const match = await context.tx.getIfReadable(keys.duel(place, id));
    if (match) await saveDuel(context, change(match, context.now));
  });
}

/** The clock starts with the card, or without it where that cannot be posted. */
export function noteDuelPost(
  services: Services,
  { place, id }: Address,
  messageId: string | null,
): Promise<void> {
  return transactNow(services, [], async (context) => {
    const match = await context.tx.get(keys.duel(place, id));
    if (!match) return;
    if (messageId) await cancelJob(context.tx, place, cardPost(match));
    const { stage } = match;
    const started =
      stage.phase === 'duel' && !stage.clockStarted
        ? { ...stage, clockStarted: true, duel: restartClock(stage.duel, context.now) }
        : stage;
    await saveDuel(context, { ...match, stage: started, messageId });
  });
}

/** A reply has redrawn the card. Two replies may pass each other, so an outdated one calls for an edit at once. */
export function noteDuelShown(services: Services, place: string, shown: DuelSummary): Promise<void> {
  const refresh = { kind: 'refresh', subject: duelRef(shown) } as const;
  return transactNow(services, [], async ({ tx, now }) => {
    const match = await tx.get(keys.duel(place, shown.id));
    if (match && !isDeepStrictEqual(duelSummary(match), shown)) await requestJob(tx, place, refresh, now);
    else if (((await tx.get(keys.job(place, refresh)))?.dueAt ?? 0) > now)
      tx.delete(keys.job(place, refresh));
  });
}
