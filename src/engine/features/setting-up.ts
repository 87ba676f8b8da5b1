import {
  changedIn,
  type FormValues,
  type ItemDescription,
  numberIn,
  optionsIn,
  versionHashOf,
} from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { Location } from '../../rules/schema.ts';
import { type Context, type Managing, runRequest } from '../context.ts';
import { logAction } from '../moderation/log.ts';
import { checkMayManage, checkMayReplaceRoles, checkMayUseRoles, isModeratorIn } from '../rights.ts';
import type { Caller, Member } from '../services.ts';

/** How one kind of thing is set up, changed and stopped, by a command and by the panel alike. */
export interface SetUpRules<Stored> {
  /** Whether any moderator of its channel may manage it. Otherwise that takes Manage Server. */
  isForModerators?: true;
  describe(record: Stored): ItemDescription;
  /** What tells it from another with the same options, so that a question about one does not hold for the next. */
  identity?(record: Stored): unknown;
  /** Returns the running record with this id, if there is one. */
  find(context: Context, id: string): Promise<Stored | undefined>;
  /** What to say when there is none. */
  missing: Refusal;
  /** Whether setting it up again does something, even with no option changed. */
  isResting?(record: Stored): boolean;
  /** Saves a new record at this location, or a change to `running`. The member's rights have been checked. */
  apply(
    context: Managing,
    running: Stored | undefined,
    changes: FormValues,
    location: Location,
  ): Promise<Stored | Refusal>;
  /** With `award`, its prize is given all the same. The member's rights have been checked. */
  stop(context: Managing, record: Stored, award: boolean): Promise<unknown>;
  /** Deletes a record that cannot be read. */
  discard?(context: Context, id: string): Promise<unknown>;
}

export const versionOf = <Stored>(rules: SetUpRules<Stored>, record: Stored | undefined): string =>
  versionHashOf(record && [rules.describe(record).values, rules.identity?.(record)]);

/** The host of a tournament or a schedule, who may end it. */
const hostOf = (record: object): string | null | undefined => (record as { host?: string | null }).host;

/**
 * Finds a running thing for someone who wants to stop it, reroll it or the like. It refuses those without the right,
 * and an answer to a question that was about the thing as it no longer is.
 */
export async function findToManage<Stored extends Location>(
  context: Managing,
  rules: SetUpRules<Stored>,
  id: string,
  { isRescue = false } = {},
): Promise<Stored | Refusal> {
  const { actor: member } = context;
  const { confirmation } = member;
  const record = await rules.find(context, id);
  if (!record) return confirmation ? { refused: 'changed-meanwhile' } : rules.missing;
  const host = hostOf(record);
  const refusal = checkMayManage(context.server, member, record, { ...rules, host, isRescue });
  if (refusal) return refusal;
  if (context.player.blocked && host === member.user && !isModeratorIn(context.server, member, record))
    return { refused: 'blocked' };
  return confirmation && confirmation.versionHash !== versionOf(rules, record)
    ? { refused: 'changed-meanwhile' }
    : record;
}

export interface SetUpRequest {
  /** The record's id. Empty when creating one of a kind that a server may have several of. */
  id: string;
  values: FormValues;
  /** From a form: the version hash of the values when the form was opened. */
  versionHash?: string;
}

/** The record as it was saved, and whether it was started or only changed. */
export type SetUp<Stored> = Stored & { isNew: boolean };

/** An edit of one end of a range must not pass the other, which would then be read as the ends swapped. */
function checkBounds(before: FormValues, changes: FormValues): Refusal | undefined {
  const [min = Number.NaN, max = Number.NaN] = [changes.min ?? before.min, changes.max ?? before.max].map(
    numberIn,
  );
  if (!(min > max) || (changes.min && changes.max)) return undefined;
  return changes.min
    ? { refused: 'needs-bound', missing: 'max', given: min, fallback: max }
    : { refused: 'needs-bound', missing: 'min', given: max, fallback: min };
}

export async function setUpIn<Stored extends Location>(
  context: Managing,
  rules: SetUpRules<Stored>,
  { id, values, versionHash }: SetUpRequest,
): Promise<SetUp<Stored> | Refusal> {
  const { actor: member } = context;
  const running = await rules.find(context, id);
  const before = running ? rules.describe(running).values : {};
  const changes = changedIn(values, before);
  const { channel, thread } =
    running && !changes.channel ? running : member.locate(changes.channel ?? member.channel);
  const location = { channel, thread };

  const isRescue = optionsIn(changes).join() === 'channel';
  const forbidden =
    (running && checkMayManage(context.server, member, running, { ...rules, isRescue })) ??
    checkMayManage(context.server, member, location, rules);
  if (forbidden) return forbidden;
  if (versionHash !== undefined && versionHash !== versionOf(rules, running))
    return { refused: 'changed-meanwhile' };
  if (running && optionsIn(changes).length === 0 && !rules.isResting?.(running))
    return { ...running, isNew: false };

  // Only a schedule pings again, so an edit of anything else does not use its ping.
  const inUse = before.when ? before : { ...before, ping: '' };
  const record =
    (running && checkMayReplaceRoles(member, running, inUse)) ??
    checkMayUseRoles(member, location, { ...inUse, ...changes }) ??
    checkBounds(before, changes) ??
    (await rules.apply(context, running, changes, location));
  if (isRefusal(record)) return record;

  const item = rules.describe(record);
  const after = changedIn(item.values, before);
  if (optionsIn(after).length > 0)
    await logAction(context, {
      event: running ? 'changed' : 'started',
      item,
      before: running && changedIn(before, item.values),
      after,
    });
  return { ...record, isNew: !running };
}

/** Creates, edits or moves a feature's record, and logs the change. Commands and the panel both go through this. */
export const setUp = <Stored extends Location>(
  caller: Caller<Member>,
  rules: SetUpRules<Stored>,
  request: SetUpRequest,
): Promise<SetUp<Stored> | Refusal> =>
  runRequest(caller, async (context) =>
    context.player.blocked ? { refused: 'blocked' } : setUpIn(context, rules, request),
  );
