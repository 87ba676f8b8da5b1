import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { isShort, type Plan, resolvePlan, type TournamentOptions } from '../../rules/tournament/plan.ts';
import {
  endEarly,
  isRunning,
  newTournament,
  openRound,
  type Tournament,
} from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { type Context, runPlayRequest, runRequest } from '../context.ts';
import type { Actor, Services } from '../services.ts';
import { findTournament, saveTournament } from './records.ts';
import { type Summary, summaryOf } from './summary.ts';

/** An actor, with what decides whether they may host without limits. */
export interface Member extends Actor {
  managesMessages: boolean;
  roles: string[];
}

const isModerator = ({ server }: Context, member: Member): boolean =>
  member.managesMessages || (server.hostRole !== null && member.roles.includes(server.hostRole));

async function checkMemberMayHost(context: Context, plan: Plan): Promise<Refusal | undefined> {
  const { server, session } = context;
  if (server.hostRole) return { refused: 'needs-host-role', role: server.hostRole };
  if (!isShort(plan)) return { refused: 'too-long-for-host' };
  const hosted = session.hosting ? await findTournament(context, session.hosting) : undefined;
  return hosted && isRunning(hosted) ? { refused: 'already-hosting' } : undefined;
}

export async function startTournament(
  services: Services,
  host: Member,
  options: TournamentOptions,
  prizeRole: string | null,
): Promise<Summary | Refusal> {
  const plan = resolvePlan(options);
  if (isRefusal(plan)) return plan;
  const { id, place, channel, user } = host;
  return runPlayRequest(services, host, async (context): Promise<Summary | Refusal> => {
    const previous = await findTournament(context);
    if (previous && isRunning(previous)) return { refused: 'channel-busy' };
    if (!isModerator(context, host)) {
      const refusal = await checkMemberMayHost(context, plan);
      if (refusal) return refusal;
      context.session = { ...context.session, hosting: id };
    }
    const tournament = newTournament(
      plan,
      { id, place, channel, host: user, prizeRole },
      context.now,
      context.dice,
    );
    if (previous) saveTournament(context.tx, { ...previous, replaced: true });
    saveTournament(context.tx, tournament);
    context.tx.put(keys.channel(place, channel), { tournament: id });
    return summaryOf(tournament);
  });
}

/** A change that only the host or a moderator may make to a running tournament. */
function asHost(
  services: Services,
  member: Member,
  id: string | undefined,
  change: (tournament: Tournament, now: number) => Tournament | Refusal,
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
    saveTournament(context.tx, changed);
    return summaryOf(changed);
  });
}

export const beginTournament = (services: Services, member: Member, id: string): Promise<Summary | Refusal> =>
  asHost(services, member, id, (tournament, now) =>
    tournament.phase === 'lobby' ? openRound(tournament, now) : { refused: 'already-begun' },
  );

export const endTournament = (services: Services, member: Member): Promise<Summary | Refusal> =>
  asHost(services, member, undefined, endEarly);
