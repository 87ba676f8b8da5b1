import { isGiveaway } from '../rules/tournament/settings.ts';
import { isRunning } from '../rules/tournament/tournament.ts';
import { keys } from '../store/keys.ts';
import { statsOf } from './boards.ts';
import { isListedChannel } from './playing.ts';
import { isModeratorIn, mayView } from './rights.ts';
import { schedulesOf } from './schedule/records.ts';
import { type Member, type Services, serverOf, transactNow } from './services.ts';
import { tournamentsHere } from './tournament/records.ts';

/** What the home card shows of a person, and what they can do in this channel. */
export async function homeOf(services: Services, member: Member) {
  const { place, channel, user } = member;
  const here = await transactNow(services, [], async (context) => {
    const server = await serverOf(context.tx, place);
    const inServer = member.where !== 'dm';
    const isModerator = inServer && isModeratorIn(server, member, member.locate(channel));
    const tournaments = await tournamentsHere(context, member);
    const running = tournaments.filter(isRunning);
    const isTaken =
      running.some((one) => !isGiveaway(one)) ||
      (await context.tx.getIfReadable(keys.channel(place, channel)))?.current;
    return {
      mayManage: isModerator,
      mayHost:
        inServer &&
        !isTaken &&
        (isModerator || (server.hostRole === null && isListedChannel({ server, actor: member }))),
      mayJoin: running.length > 0,
      hasStandings: tournaments.length > 0,
      mayEnd: running.some(({ host }) => isModerator || host === user),
      hasUpcoming:
        inServer && (await schedulesOf(context, place)).some((schedule) => mayView(member, schedule)),
    };
  });
  return { ...(await statsOf(services, place, user)), ...here };
}

export type Home = Awaited<ReturnType<typeof homeOf>>;
