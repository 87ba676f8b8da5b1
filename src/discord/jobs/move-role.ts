import { RESTJSONErrorCodes as Code, RequestMethod, Routes } from 'discord.js';
import { changeRecord, type Feature } from '../../engine/features/feature.ts';
import { FEATURES } from '../../engine/features/index.ts';
import { changeJob } from '../../engine/jobs.ts';
import { shareWhileRunning } from '../../pacing.ts';
import { type Grant, type GrantState, isPending, withGrantState } from '../../rules/role-grants.ts';
import { DAY, SECOND } from '../../rules/time.ts';
import type { FeatureKind, JobOf, Priority, Subject } from '../../store/jobs.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { RetryLater } from '../outbox.ts';
import { roleProblem } from '../permissions.ts';
import type { JobContext } from './publishers.ts';

const FIRST_RETRY = 15 * SECOND;
const REVOKE_RETRY_PERIOD = 30 * DAY;
const NOTHING_TO_TAKE: number[] = [Code.UnknownMember, Code.UnknownRole, Code.UnknownGuild];

/** For Discord's audit log. */
const REASONS: Partial<Record<FeatureKind, [given: string, taken: string]>> = {
  tournament: ['Won a tournament or a giveaway', 'Their winning place was rerolled'],
  channel: ["Found a game channel's number", "No longer a game channel's latest finder"],
  season: ['Champion of the season', 'No longer the champion of the season'],
};

/** Checks the role again: it may have gained moderation permissions since it was chosen. */
async function checkGrant(
  { client, members }: JobContext,
  place: string,
  grant: Grant,
  priority: Priority,
): Promise<GrantState> {
  const guild = client.guilds.cache.get(place);
  if (!guild) return 'refused';
  if (!guild.available) throw new RetryLater('The server is unavailable.');
  const problem = roleProblem(guild, grant.role, null);
  if (problem) return problem;
  const roles = await members.rolesOf(place, grant.user, priority);
  if (roles === 'gone') return 'refused';
  return roles?.includes(grant.role) ? 'held' : 'giving';
}

/** Does a grant's next step. Returns its new state, or null to delete it. Throws if it is worth retrying soon. */
async function step(
  context: JobContext,
  place: string,
  kind: FeatureKind,
  grant: Grant,
  priority: Priority,
): Promise<GrantState | null> {
  if (grant.state === 'due') return checkGrant(context, place, grant, priority);
  const isGiving = grant.state === 'giving';
  const route = Routes.guildMemberRole(place, grant.user, grant.role);
  try {
    await context.members.ask(
      place,
      priority,
      isGiving ? RequestMethod.Put : RequestMethod.Delete,
      route,
      REASONS[kind]?.[isGiving ? 0 : 1],
    );
    return isGiving ? 'granted' : null;
  } catch (err) {
    if (!isPermanentApiError(err)) throw err;
    if (!isGiving && NOTHING_TO_TAKE.includes(err.code)) return null;
    const needs2fa = err.code === Code.TwoFactorAuthenticationIsRequired;
    const cause = needs2fa
      ? ", because the server requires two-factor authentication of the bot's owner"
      : '';
    context.log.warn(
      { err, server: place },
      `Discord refused to ${isGiving ? 'give' : 'take back'} a role${cause}`,
    );
    if (!isGiving) return 'revoking';
    return needs2fa ? 'needs-2fa' : 'refused';
  }
}

export function createRoleMover(context: JobContext) {
  const { services } = context;

  /** Returns or removes every pending role. Returns the grants that Discord refused to remove. */
  async function moveAll<K extends FeatureKind>(
    place: string,
    { kind, id }: Subject<K>,
    priority: Priority,
  ): Promise<Grant[]> {
    const feature: Feature<K> = FEATURES[kind];
    const stuck: Grant[] = [];
    const isStuck = (grant: Grant): boolean =>
      grant.state === 'revoking' &&
      stuck.some(({ user, role }) => user === grant.user && role === grant.role);
    for (;;) {
      const record = await services.store.readIfReadable(feature.key({ place, id }));
      const grant = record && feature.roles?.grants(record).find((one) => isPending(one) && !isStuck(one));
      if (!grant) return stuck;
      const state = await step(context, place, kind, grant, priority);
      if (state === 'revoking') stuck.push(grant);
      else await noteStep(place, { kind, id }, grant, state);
    }
  }

  function noteStep<K extends FeatureKind>(
    place: string,
    { kind, id }: Subject<K>,
    grant: Grant,
    state: GrantState | null,
  ): Promise<void> {
    const feature: Feature<K> = FEATURES[kind];
    return changeRecord(
      services,
      feature,
      { place, id },
      (record) =>
        feature.roles?.withGrants(record, withGrantState(feature.roles.grants(record), grant, state)) ??
        record,
    );
  }

  /** Runs `moveAll`. The result's post and the `move-role` job may both call this, and then share one run. */
  const moveNow = shareWhileRunning(moveAll<FeatureKind>, (place, subject) => `${place} ${subject.id}`);

  return {
    moveNow,
    /** Runs the job. A refused removal is retried, each time after as long as it has waited so far. */
    async runJob(place: string, job: JobOf<'move-role'>): Promise<void> {
      const stuck = await moveNow(place, job.subject, job.priority);
      const now = services.now();
      const { triedAt = now } = job;
      if (now - triedAt > REVOKE_RETRY_PERIOD)
        for (const grant of stuck) await noteStep(place, job.subject, grant, null);
      else if (stuck.length > 0)
        await changeJob(services, place, job, {
          triedAt,
          dueAt: now + Math.min(DAY, Math.max(FIRST_RETRY, now - triedAt)),
        });
    },
  };
}
