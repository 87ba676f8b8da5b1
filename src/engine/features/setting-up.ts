import { changedIn, type FormValues, type ItemDescription, versionHashOf } from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { type Context, runRequest } from '../context.ts';
import { logAction } from '../moderation/log.ts';
import type { Member, Services } from '../services.ts';

/** How one kind of thing is set up and changed, by a command and by the panel alike. */
export interface SetUpRules<Stored> {
  describe(record: Stored): ItemDescription;
  /** Returns the running record with this id, if there is one. */
  find(context: Context, id: string): Promise<Stored | undefined>;
  /** Saves a new record, or a change to `running`. Permissions for its roles have already been checked. */
  apply(
    context: Context,
    member: Member,
    running: Stored | undefined,
    changes: FormValues,
  ): Promise<Stored | Refusal>;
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

/** Checks that the member may give the role and the prize, and mention the ping role, in these values. */
export function checkRights(member: Member, { role, prize, ping }: FormValues): Refusal | undefined {
  const ofRole = role && member.roleProblem(role);
  if (ofRole) return { refused: 'bad-role', problem: ofRole };
  const ofPrize = prize && member.roleProblem(prize);
  if (ofPrize) return { refused: 'bad-prize', problem: ofPrize };
  const ofPing = ping && member.pingProblem(ping);
  return ofPing ? { refused: 'bad-ping', problem: ofPing } : undefined;
}

/** Refuses a change if the current roles are beyond the member's rights. One that only the bot cannot give is fine. */
export function checkMayReplace(member: Member, { role, prize, ping }: FormValues): Refusal | undefined {
  return [{ role }, { prize }, { ping }]
    .map((option) => checkRights(member, option))
    .find((refusal) => refusal && 'problem' in refusal && ['above-host', 'host'].includes(refusal.problem));
}

async function setUpIn<Stored>(
  context: Context,
  member: Member,
  rules: SetUpRules<Stored>,
  { id, values, versionHash }: SetUpRequest,
): Promise<SetUp<Stored> | Refusal> {
  const running = await rules.find(context, id);
  const before = running && rules.describe(running).values;
  if (versionHash !== undefined && versionHash !== versionHashOf(before))
    return { refused: 'changed-meanwhile' };
  const changes = changedIn(values, before ?? {});
  if (running && Object.keys(changes).length === 0) return { ...running, isNew: false };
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
  return { ...record, isNew: !running };
}

/** Creates, edits or moves a feature's record, and logs the change. Commands and the panel both go through this. */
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
