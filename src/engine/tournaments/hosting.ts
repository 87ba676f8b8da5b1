import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { opensAt } from '../../rules/schedule/schedule.ts';
import {
  hasStakes,
  isShort,
  type Plan,
  resolvePlan,
  type TournamentOptions,
} from '../../rules/tournament/plan.ts';
import { beginPlay, endEarly, longestRun } from '../../rules/tournament/rounds.ts';
import type { Running } from '../../rules/tournament/tournament.ts';
import { isRunning, isWaiting, type Tournament } from '../../rules/tournament/tournament.ts';
import { type Context, runPlayRequest, runRequest } from '../context.ts';
import { postTimeFor } from '../jobs/publishing.ts';
import { schedulesOf } from '../schedules/records.ts';
import type { Actor, Services } from '../services.ts';
import { createTournament } from './create.ts';
import { findTournament, saveTournament } from './records.ts';
import { type Summary, summaryOf } from './summary.ts';

/** An actor, with what decides whether they may host without limits. */
export interface Member extends Actor {
  managesMessages: boolean;
}

export const isModerator = ({ server }: Context, member: Member): boolean =>
  member.managesMessages || (server.hostRole !== null && member.roles.includes(server.hostRole));

async function checkMemberMayHost(context: Context, plan: Plan): Promise<Refusal | undefined> {
  const { server, session } = context;
  if (server.hostRole) return { refused: 'needs-host-role', role: server.hostRole };
  if (!isShort(plan)) return { refused: 'too-long-for-host' };
  const endsBy = context.now + longestRun(plan);
  const schedules = await schedulesOf(context.tx, context.actor.place);
  const next = schedules.filter(({ channel }) => channel === context.actor.channel).map(opensAt);
  if (Math.min(...next) < endsBy) return { refused: 'overlaps-schedule', opensAt: Math.min(...next) };
  const hosted = session.hosting ? await findTournament(context, session.hosting) : undefined;
  return hosted && isRunning(hosted) ? { refused: 'already-hosting' } : undefined;
}

export async function startTournament(
  services: Services,
  host: Member,
  options: TournamentOptions,
): Promise<Summary | Refusal> {
  const plan = resolvePlan(options);
  if (isRefusal(plan)) return plan;
  const { id, place, channel, user, language } = host;
  return runPlayRequest(services, host, async (context): Promise<Summary | Refusal> => {
    const previous = await findTournament(context);
    if (previous && isRunning(previous)) return { refused: 'channel-busy' };
    const hasLimits = !isModerator(context, host);
    const refusal = hasLimits ? await checkMemberMayHost(context, plan) : undefined;
    const origin = {
      id,
      place,
      channel,
      host: user,
      language,
      isLimited: hasLimits,
      schedule: null,
      ping: null,
    };
    const tournament =
      refusal ?? (await createTournament(context, plan, origin, postTimeFor(host, context.now)));
    if (isRefusal(tournament)) return tournament;
    if (hasLimits) context.session = { ...context.session, hosting: id };
    return summaryOf(tournament);
  });
}

/** A change that only the host or a moderator may make to a running tournament. */
function asHost(
  services: Services,
  member: Member,
  id: string | undefined,
  change: (tournament: Running, now: number) => Tournament | Refusal,
): Promise<Summary | Refusal> {
  return runRequest(services, member, async (context): Promise<Summary | Refusal> => {
    const tournament = await findTournament(context, id);
    if (!tournament || !isRunning(tournament)) return { refused: id ? 'tournament-over' : 'no-tournament' };
    if (!isModerator(context, member)) {
      if (tournament.host !== member.user) return { refused: 'hosts-only' };
      if (context.player.blocked) return { refused: 'blocked' };
    }
    const changed = change(tournament, context.now);
    if (isRefusal(changed)) return changed;
    await saveTournament(context, changed);
    return summaryOf(changed);
  });
}

export const beginTournament = (services: Services, member: Member, id: string): Promise<Summary | Refusal> =>
  asHost(services, member, id, (tournament, now) =>
    isWaiting(tournament) && tournament.stage.phase === 'lobby'
      ? (beginPlay(tournament, now) ?? { refused: 'needs-two' })
      : { refused: 'already-begun' },
  );

export const endTournament = (
  services: Services,
  member: Member,
  award: boolean,
): Promise<Summary | Refusal> =>
  asHost(services, member, undefined, (tournament, now) =>
    award && !hasStakes(tournament) ? { refused: 'nothing-to-award' } : endEarly(tournament, now, award),
  );
