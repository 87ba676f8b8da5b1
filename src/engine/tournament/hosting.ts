import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { opensAt } from '../../rules/schedule/schedule.ts';
import { LONGEST_MOVE_FOR_ANY_MEMBER } from '../../rules/tournament/knockout.ts';
import {
  beginPlay,
  endEarly,
  longestRun,
  newTournament,
  type Origin,
} from '../../rules/tournament/rounds.ts';
import {
  hasPrize,
  isShort,
  resolveTournamentSettings,
  type TournamentOptions,
  type TournamentSettings,
} from '../../rules/tournament/settings.ts';
import {
  isRunning,
  isWaiting,
  type Running,
  type Tournament,
  withEditor,
} from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { activeRecords, addActiveId, MOST_ACTIVE, removeActiveId } from '../active-ids.ts';
import { type Context, isDamaged, isModerator, latestIn, runPlayRequest, runRequest } from '../context.ts';
import { type CardTicket, liveCardOf } from '../features/cards.ts';
import { deleteRecord, type Showing } from '../features/saving.ts';
import { scheduleJob } from '../jobs.ts';
import { schedulesOf } from '../schedule/records.ts';
import type { Address, Member, Services, TxContext } from '../services.ts';
import {
  findTournament,
  latestTournament,
  saveTournament,
  tournamentRecord,
  tournamentRef,
} from './records.ts';
import { type Summary, summaryOf } from './summary.ts';

/** A tournament's main card, as a reply is to show it. */
export interface Hosted {
  tournament: Summary;
  ticket: CardTicket;
}

/** Whoever chooses, changes or hands out a prize or a ping must have the right to. */
export function checkRights(
  member: Member,
  { prizeRole, ping }: Pick<Tournament, 'prizeRole' | 'ping'>,
): Refusal | undefined {
  const ofPrize = prizeRole && member.roleObstacle(prizeRole);
  if (ofPrize) return { refused: 'bad-prize', obstacle: ofPrize };
  const ofPing = ping && member.pingObstacle(ping);
  return ofPing ? { refused: 'bad-ping', obstacle: ofPing } : undefined;
}

export function checkMayManage(context: Context, member: Member, { host }: Tournament): Refusal | undefined {
  if (isModerator(context, member)) return undefined;
  if (host !== member.user) return { refused: 'hosts-only' };
  return context.player.blocked ? { refused: 'blocked' } : undefined;
}

/** A host who has asked to be forgotten is known by their ban. */
async function isHosting(context: Context): Promise<boolean> {
  const { place, user } = context.actor;
  for (const { id, record } of await activeRecords(context, tournamentRecord, place, 'tournaments')) {
    const isTheirs = record.host
      ? record.host === user
      : await context.tx.getIfReadable(keys.ban(place, id, user));
    const hosted = record.isLimited && isTheirs && (await findTournament(context, id));
    if (hosted && isRunning(hosted)) return true;
  }
  return false;
}

async function hostedOf(context: Context, tournament: Tournament): Promise<Hosted> {
  const { ticket } = await liveCardOf(context, tournamentRecord, tournament, tournament);
  return {
    tournament: summaryOf(tournament),
    ticket: { ...ticket, card: tournamentRecord.cards(tournament)[0] ?? ticket.card },
  };
}

async function checkMemberMayHost(context: Context, plan: TournamentSettings): Promise<Refusal | undefined> {
  const { server } = context;
  if (server.hostRole) return { refused: 'needs-host-role', role: server.hostRole };
  if (!isShort(plan)) return { refused: 'too-long-for-host' };
  if (plan.format === 'knockout' && plan.duration > LONGEST_MOVE_FOR_ANY_MEMBER)
    return { refused: 'move-too-long-for-host' };
  const endsBy = context.now + longestRun(plan);
  const schedules = await schedulesOf(context, context.actor.place);
  const next = schedules.filter(({ channel }) => channel === context.actor.channel).map(opensAt);
  if (Math.min(...next) < endsBy) return { refused: 'overlaps-schedule', opensAt: Math.min(...next) };
  return (await isHosting(context)) ? { refused: 'already-hosting' } : undefined;
}

export async function startTournament(
  services: Services,
  host: Member,
  options: TournamentOptions,
): Promise<Hosted | Refusal> {
  const plan = resolveTournamentSettings(options);
  if (isRefusal(plan)) return plan;
  const { id, place, channel, user, language } = host;
  return runPlayRequest(services, host, async (context): Promise<Hosted | Refusal> => {
    const previous = await findTournament(context);
    if (previous && isRunning(previous)) return { refused: 'channel-busy' };
    const isLimited = !isModerator(context, host);
    const origin = {
      id,
      place,
      channel,
      host: user,
      editors: [],
      language,
      isLimited,
      schedule: null,
      ping: null,
    };
    const tournament =
      checkRights(host, { ...plan, ...origin }) ??
      (isLimited ? await checkMemberMayHost(context, plan) : undefined) ??
      (await createTournament(context, plan, origin, { byReply: true }));
    return isRefusal(tournament) ? tournament : hostedOf(context, tournament);
  });
}

/** A change that only the host or a moderator may make to a running tournament. */
async function manage(
  context: Context,
  member: Member,
  id: string | undefined,
  change: (tournament: Running) => Tournament | Refusal,
): Promise<Hosted | Refusal> {
  const tournament = await findTournament(context, id);
  if (!tournament || !isRunning(tournament)) return { refused: id ? 'tournament-over' : 'no-tournament' };
  const changed = checkMayManage(context, member, tournament) ?? change(tournament);
  if (isRefusal(changed)) return changed;
  await saveTournament(context, changed);
  return hostedOf(context, changed);
}

export const beginTournament = (services: Services, member: Member, id: string): Promise<Hosted | Refusal> =>
  runRequest(services, member, (context) =>
    manage(context, member, id, (tournament) =>
      isWaiting(tournament) && tournament.stage.phase === 'lobby'
        ? (beginPlay(tournament, context.now) ?? { refused: 'needs-two' })
        : { refused: 'already-begun' },
    ),
  );

export async function discardTournament(context: TxContext, address: Address): Promise<'discarded'> {
  await deleteRecord(context, tournamentRecord, address, { retiresCards: true });
  await removeActiveId(context, address.place, 'tournaments', address.id);
  scheduleJob(context.tx, address.place, { kind: 'retire', subject: tournamentRef(address) }, context.now);
  return 'discarded';
}

/** A moderator can also end one whose record is damaged, which is then discarded. */
export function endTournament(
  services: Services,
  member: Member,
  award: boolean,
): Promise<Hosted | 'discarded' | Refusal> {
  const { place, channel, user } = member;
  return runRequest(services, member, async (context) => {
    const id = (await latestIn(context.tx, place, channel)).tournament;
    if (id && isModerator(context, member) && (await isDamaged(context.tx, keys.tournament(place, id))))
      return discardTournament(context, { place, id });
    const own = id ? await context.tx.getIfReadable(keys.entrant(place, id, user)) : undefined;
    return manage(context, member, undefined, (tournament) => {
      // A host who is losing could otherwise spoil it.
      if (tournament.guessers > (own?.guessed ? 1 : 0) && !isModerator(context, member))
        return { refused: 'others-have-guessed' };
      if (!award) return endEarly(tournament, context.now);
      if (!hasPrize(tournament)) return { refused: 'nothing-to-award' };
      return checkRights(member, tournament) ?? endEarly(withEditor(tournament, user), context.now, true);
    });
  });
}

/** Opens a tournament in a free channel. It needs no person at hand. */
export async function createTournament(
  context: TxContext,
  plan: TournamentSettings,
  origin: Origin,
  showing?: Showing,
): Promise<Running | Refusal> {
  const { tx, now, dice } = context;
  const { id, place, channel } = origin;
  if ((await tx.get(keys.channel(place, channel)))?.current) return { refused: 'is-game-channel' };
  const previous = await latestTournament(context, place, channel);
  if (previous && isRunning(previous)) return { refused: 'channel-busy' };
  if (!(await addActiveId(context, place, 'tournaments', id))) {
    return { refused: 'too-many-tournaments', limit: MOST_ACTIVE.tournaments };
  }
  if (previous) scheduleJob(tx, place, { kind: 'retire', subject: tournamentRef(previous) }, now);
  const tournament = newTournament(plan, origin, now, dice);
  await saveTournament(context, tournament, showing);
  tx.put(keys.latest(place, channel), { ...(await latestIn(tx, place, channel)), tournament: id });
  return tournament;
}
