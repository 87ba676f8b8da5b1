import { RESTJSONErrorCodes as Code, RequestMethod } from 'discord.js';
import pLimit, { type LimitFunction } from 'p-limit';
import QuickLRU from 'quick-lru';
import {
  type GrantStep,
  grantsOf,
  type HeldGrant,
  noteGrantSteps,
  otherReasonsFor,
} from '../../engine/features/roles.ts';
import { transactNow } from '../../engine/services.ts';
import {
  failureIn,
  type Grant,
  type GrantState,
  isPending,
  isSameGrant,
  mayBeRetried,
} from '../../rules/role-grants.ts';
import { DAY } from '../../rules/time.ts';
import type { FeatureKind, JobOf, Subject, WaitingCause } from '../../store/jobs.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { RetryLater } from '../outbox.ts';
import { roleProblem } from '../permissions.ts';
import { OWED_FOR, type UntilDelivered } from './owed.ts';
import type { JobContext } from './publishers.ts';

/** A role is taken back for longer than one is given, since someone who keeps it has what is no longer theirs. */
const TAKEN_BACK_FOR = 30 * DAY;
const NOTHING_TO_TAKE: number[] = [Code.UnknownMember, Code.UnknownRole, Code.UnknownGuild];

/** For Discord's audit log. */
const REASONS: Partial<Record<FeatureKind, [given: string, taken: string]>> = {
  tournament: ['Won a tournament or a giveaway', 'Their winning place was rerolled'],
  channel: ["Found a game channel's number", "No longer a game channel's latest finder"],
  season: ['Champion of the season', 'No longer the champion of the season'],
};

/** Checks the role again: it may have gained moderation permissions since it was chosen. */
async function checkGrant(context: JobContext, grant: Grant): Promise<GrantState> {
  const guild = context.client.guilds.cache.get(context.place);
  if (!guild) return 'refused';
  if (!guild.available) throw new RetryLater('The server is unavailable.');
  const problem = roleProblem(guild, grant.role, null);
  if (problem) return problem;
  const roles = await context.members.rolesOf(context, grant.user);
  if (roles === 'gone') return 'refused';
  return roles?.includes(grant.role) ? 'held' : 'giving';
}

/** Asks Discord to give or take a role. Returns the grant's new state, or null to delete it. Throws if it is worth retrying soon. */
async function changeRole(context: JobContext, { subject, grant }: HeldGrant): Promise<GrantState | null> {
  const { log, place } = context;
  const isGiving = grant.state === 'giving';
  try {
    const method = isGiving ? RequestMethod.Put : RequestMethod.Delete;
    await context.members.changeRole(context, grant, method, REASONS[subject.kind]?.[isGiving ? 0 : 1]);
    return isGiving ? 'granted' : null;
  } catch (err) {
    if (!isPermanentApiError(err)) throw err;
    if (!isGiving && NOTHING_TO_TAKE.includes(err.code)) return null;
    const needs2fa = err.code === Code.TwoFactorAuthenticationIsRequired;
    const cause = needs2fa
      ? ", because the server requires two-factor authentication of the bot's owner"
      : '';
    log.warn({ err, server: place }, `Discord refused to ${isGiving ? 'give' : 'take back'} a role${cause}`);
    if (!isGiving) return 'revoking';
    // An earlier try may have got through, with its answer lost.
    const roles = await context.members.rolesOf(context, grant.user);
    if (Array.isArray(roles) && roles.includes(grant.role)) return 'granted';
    return needs2fa ? 'needs-2fa' : 'refused';
  }
}

const step = (held: HeldGrant, state: GrantState | null): GrantStep => ({ ...held, state });

/** Works out a grant's next step. Of several reasons to hold one role, only one is `granted`, and takes it back in the end. */
async function nextSteps(context: JobContext, held: HeldGrant): Promise<[GrantStep, ...GrantStep[]]> {
  const { subject, grant } = held;
  const others = () => otherReasonsFor(context, held);
  if (grant.state === 'revoking' || grant.state === 'giving') {
    const [heir] = grant.state === 'revoking' ? await others() : [];
    if (heir) return [step(held, null), step(heir, 'granted')];
    return [step(held, await changeRole(context, held))];
  }
  const state = await checkGrant(context, grant);
  // A prize outlasts its tournament's record, so no role that moves on may be left to take it back.
  const moving =
    state === 'held' &&
    subject.kind === 'tournament' &&
    (await others()).find((other) => other.subject.kind !== 'tournament' && other.grant.state === 'granted');
  return moving ? [step(held, 'granted'), step(moving, 'held')] : [step(held, state)];
}

/** Gives or takes every role that is due, and with `isRetry` those that were refused. Returns the grants that are still owed. */
async function moveAll(context: JobContext, subject: Subject, isRetry: boolean): Promise<Grant[]> {
  const refused: Grant[] = [];
  const isDue = (grant: Grant): boolean =>
    (isPending(grant) || (isRetry && mayBeRetried(grant))) &&
    !refused.some((one) => isSameGrant(one, grant) && one.state === grant.state);
  for (;;) {
    const grants = await transactNow(context, [], (inTx) => grantsOf(inTx, subject));
    const grant = grants.find(isDue);
    if (!grant) return grants.filter((one) => one.state === 'revoking' || mayBeRetried(one));
    const steps = await nextSteps(context, { subject, grant });
    const [{ state }] = steps;
    if (state && state !== 'giving') refused.push({ ...grant, state });
    await noteGrantSteps(context, steps);
  }
}

export function createRoleMover(untilDelivered: UntilDelivered) {
  const queues = new QuickLRU<string, LimitFunction>({ maxSize: 5000 });

  /** A server's roles move one subject at a time, since two may be about the same role and person. */
  function moveNow(context: JobContext, subject: Subject, isRetry = false): Promise<Grant[]> {
    const oneAtATime = queues.get(context.place) ?? pLimit(1);
    queues.set(context.place, oneAtATime);
    return oneAtATime(moveAll, context, subject, isRetry);
  }

  async function runJob(context: JobContext, job: JobOf<'move-role'>): Promise<void> {
    const { subject, waiting } = job;
    const hasWaited = waiting !== undefined && context.services.now() - waiting.since > OWED_FOR;
    let toTake: Grant[] = [];
    async function attempt(): Promise<WaitingCause | null> {
      const owed = await moveNow(context, subject, waiting !== undefined && !hasWaited);
      toTake = owed.filter(({ state }) => state === 'revoking');
      return (hasWaited ? null : failureIn(owed)) ?? (toTake.length > 0 ? 'refused' : null);
    }
    if (await untilDelivered(context, job, attempt, TAKEN_BACK_FOR)) return;
    const givenUp = toTake.map((grant) => ({ subject, grant, state: null }));
    await noteGrantSteps(context, givenUp);
  }

  return { moveNow, runJob };
}
