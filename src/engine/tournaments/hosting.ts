import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { isShort, type Plan, resolvePlan, type TournamentWish } from '../../rules/tournament/plan.ts';
import {
  endEarly,
  isRunning,
  newTournament,
  openRound,
  type Tournament,
} from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { play, type Visit, visit } from '../context.ts';
import type { Actor, World } from '../services.ts';
import { saveTournament, tournamentHere } from './records.ts';
import { type Summary, summaryOf } from './summary.ts';

/** An actor, with what decides whether they may host without limits. */
export interface Member extends Actor {
  managesMessages: boolean;
  roles: string[];
}

const isModerator = ({ server }: Visit, member: Member): boolean =>
  member.managesMessages || (server.hostRole !== null && member.roles.includes(server.hostRole));

async function checkMemberMayHost(here: Visit, plan: Plan): Promise<Refusal | undefined> {
  const { server, seat } = here;
  if (server.hostRole) return { refused: 'needs-host-role', role: server.hostRole };
  if (!isShort(plan)) return { refused: 'too-long-for-host' };
  const hosted = seat.hosting ? await tournamentHere(here, seat.hosting) : undefined;
  return hosted && isRunning(hosted) ? { refused: 'already-hosting' } : undefined;
}

export async function startTournament(
  world: World,
  host: Member,
  wish: TournamentWish,
  prizeRole: string | null,
): Promise<Summary | Refusal> {
  const plan = resolvePlan(wish);
  if (isRefusal(plan)) return plan;
  const { id, place, channel, user } = host;
  return play(world, host, async (here): Promise<Summary | Refusal> => {
    const previous = await tournamentHere(here);
    if (previous && isRunning(previous)) return { refused: 'channel-busy' };
    if (!isModerator(here, host)) {
      const refusal = await checkMemberMayHost(here, plan);
      if (refusal) return refusal;
      here.seat = { ...here.seat, hosting: id };
    }
    const tournament = newTournament(
      plan,
      { id, place, channel, host: user, prizeRole },
      here.now,
      here.dice,
    );
    if (previous) saveTournament(here.move, { ...previous, replaced: true });
    saveTournament(here.move, tournament);
    here.move.put(keys.channel(place, channel), { tournament: id });
    return summaryOf(tournament);
  });
}

/** A change that only the host or a moderator may make to a running tournament. */
function asHost(
  world: World,
  member: Member,
  id: string | undefined,
  change: (tournament: Tournament, now: number) => Tournament | Refusal,
): Promise<Summary | Refusal> {
  return visit(world, member, async (here): Promise<Summary | Refusal> => {
    const tournament = await tournamentHere(here, id);
    if (!tournament || !isRunning(tournament)) return { refused: id ? 'tournament-over' : 'no-tournament' };
    if (!isModerator(here, member)) {
      if (tournament.host !== member.user) return { refused: 'hosts-only' };
      if (here.player.blocked) return { refused: 'blocked' };
    }
    const changed = change(tournament, here.now);
    if (isRefusal(changed)) return changed;
    saveTournament(here.move, changed);
    return summaryOf(changed);
  });
}

export const beginTournament = (world: World, member: Member, id: string): Promise<Summary | Refusal> =>
  asHost(world, member, id, (tournament, now) =>
    tournament.phase === 'lobby' ? openRound(tournament, now) : { refused: 'already-begun' },
  );

export const endTournament = (world: World, member: Member): Promise<Summary | Refusal> =>
  asHost(world, member, undefined, endEarly);
