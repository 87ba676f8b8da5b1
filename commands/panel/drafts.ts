import QuickLRU from 'quick-lru';
import type { Call, Reply } from '../../src/discord/interactions/command.ts';
import type { FormValues } from '../../src/rules/form-values.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { MINUTE } from '../../src/rules/time.ts';
import { withoutDeleted } from './guild-lookup.ts';

/** What was typed in forms that were refused, by the id of the interaction that sent it. */
const drafts = new QuickLRU<string, FormValues>({ maxSize: 1000, maxAge: 15 * MINUTE });

export const withDraft = (call: Call, values: FormValues, draft = ''): FormValues =>
  withoutDeleted(call, { ...values, ...drafts.get(draft) });

/** Discord closes a form whatever its answer, so a refusal comes with a button that opens it again as it was. */
export function orRetry({ actor, interaction }: Call, opener: string, reply: Reply): Reply {
  // Values from before someone else's change would undo it.
  if (!isRefusal(reply) || reply.refused === 'changed-meanwhile') return reply;
  drafts.set(actor.id, interaction.fields);
  return { ...reply, retry: `${opener}:${actor.id}` };
}
