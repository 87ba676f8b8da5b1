import { nextDayAt } from '../rules/calendar.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import { HOUR } from '../rules/time.ts';
import { keys } from '../store/keys.ts';
import { scheduleJob } from './jobs.ts';
import { type Actor, type Scope, serverOf, type TxContext, transactNow } from './services.ts';

/** Something that one person may do only so often. Its record holds no names, only ids, so it outlasts `/guess forget`. */
export interface Limit {
  event: string;
  user: string;
}

/** Returns a limit's use count and expiry, or null if it is unused or has expired. */
export async function activeLimit({ tx, now, place }: TxContext, { event, user }: Limit) {
  const { times = 0, until = 0 } = (await tx.getIfReadable(keys.limit(place, event, user))) ?? {};
  return until > now ? { times, until } : null;
}

export const timesUsed = async (context: TxContext, limit: Limit): Promise<number> =>
  (await activeLimit(context, limit))?.times ?? 0;

/** Counts one use until a time, by default the server's next midnight. Returns the number of earlier uses. */
export async function countUse(context: TxContext, limit: Limit, givenEnd?: number): Promise<number> {
  const { tx, now, place } = context;
  const { event, user } = limit;
  const earlier = await timesUsed(context, limit);
  const until = givenEnd ?? nextDayAt((await serverOf(context)).calendar, now);
  tx.put(keys.limit(place, event, user), { until, times: earlier + 1 });
  scheduleJob(context, { kind: 'lift-limit', event, user }, until);
  return earlier;
}

export function liftLimit(scope: Scope, { event, user }: Limit): Promise<void> {
  const key = keys.limit(scope.place, event, user);
  return transactNow(scope, [key], async ({ tx, now }) => {
    if (((await tx.getIfReadable(key))?.until ?? 0) <= now) tx.delete(key);
  });
}

/** How long a question before something irreversible can be answered. */
export const QUESTION_LIFE = HOUR;

const limitOfQuestion = ({ confirmation }: Actor): Limit => ({
  event: 'question',
  user: confirmation?.id ?? '',
});

export const checkUnanswered = async (context: TxContext, actor: Actor): Promise<Refusal | undefined> =>
  (await activeLimit(context, limitOfQuestion(actor))) ? { refused: 'already-answered' } : undefined;

/** Runs `act`. If the actor is answering a question, that question is used up in the same commit. */
export async function answerOnce<Result>(
  context: TxContext,
  actor: Actor,
  act: () => Promise<Result>,
): Promise<Result | Refusal> {
  if (!actor.confirmation) return act();
  const result = (await checkUnanswered(context, actor)) ?? (await act());
  if (!isRefusal(result)) await countUse(context, limitOfQuestion(actor), context.now + QUESTION_LIFE);
  return result;
}
