import { changedIn, type FormValues, type ItemDescription, versionHashOf } from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { type Context, runRequest } from '../context.ts';
import { logAction } from '../moderation/log.ts';
import type { Member, Services } from '../services.ts';

/** How one kind of thing is set up and changed, by a command and by the panel alike. */
export interface SetUpRules<Stored> {
  describe(record: Stored): ItemDescription;
  /** The one that is running under this id, if any is. */
  find(context: Context, id: string): Promise<Stored | undefined>;
  /** Saves a new one, or a change to `running`. The rights to its roles have been checked. */
  apply(
    context: Context,
    member: Member,
    running: Stored | undefined,
    changes: FormValues,
  ): Promise<Stored | Refusal>;
}

export interface SetUpRequest {
  /** Empty for a new one, of a kind that a server may have several of. */
  id: string;
  values: FormValues;
  /** From a form: how the thing stood when the form was opened. */
  stamp?: string;
}

export interface SetUp<Stored> {
  record: Stored;
  isNew: boolean;
}

/** Whoever chooses, changes or hands out a role or a ping must have the right to. */
export function checkRights(member: Member, { role, prize, ping }: FormValues): Refusal | undefined {
  const ofRole = role && member.roleProblem(role);
  if (ofRole) return { refused: 'bad-role', problem: ofRole };
  const ofPrize = prize && member.roleProblem(prize);
  if (ofPrize) return { refused: 'bad-prize', problem: ofPrize };
  const ofPing = ping && member.pingProblem(ping);
  return ofPing ? { refused: 'bad-ping', problem: ofPing } : undefined;
}

/** A role that the bot can no longer give may be replaced by anyone, but not one that is above them. */
export function checkMayReplace(member: Member, { role, prize, ping }: FormValues): Refusal | undefined {
  return [{ role }, { prize }, { ping }]
    .map((term) => checkRights(member, term))
    .find((refusal) => refusal && 'problem' in refusal && ['above-host', 'host'].includes(refusal.problem));
}

async function setUpIn<Stored>(
  context: Context,
  member: Member,
  rules: SetUpRules<Stored>,
  { id, values, stamp }: SetUpRequest,
): Promise<SetUp<Stored> | Refusal> {
  const running = await rules.find(context, id);
  const before = running && rules.describe(running).values;
  if (stamp !== undefined && stamp !== versionHashOf(before)) return { refused: 'changed-meanwhile' };
  const changes = changedIn(values, before ?? {});
  if (running && Object.keys(changes).length === 0) return { record: running, isNew: false };
  const record =
    checkMayReplace(member, before ?? {}) ??
    checkRights(member, { ...before, ...changes }) ??
    (await rules.apply(context, member, running, changes));
  if (isRefusal(record)) return record;
  const item = rules.describe(record);
  const after = changedIn(item.values, before ?? {});
  if (Object.keys(after).length > 0)
    await logAction(context, {
      event: before ? 'changed' : 'started',
      item,
      before: before && changedIn(before, item.values),
      after,
    });
  return { record, isNew: !running };
}

/** The one way in which anything is set up, changed or moved. */
export const setUp = <Stored>(
  services: Services,
  member: Member,
  rules: SetUpRules<Stored>,
  request: SetUpRequest,
): Promise<SetUp<Stored> | Refusal> =>
  runRequest(
    services,
    member,
    async (context): Promise<SetUp<Stored> | Refusal> =>
      context.player.blocked ? { refused: 'blocked' } : setUpIn(context, member, rules, request),
  );
