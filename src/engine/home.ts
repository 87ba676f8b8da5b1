import { isGiveaway } from '../rules/tournament/settings.ts';
import { isRunning } from '../rules/tournament/tournament.ts';
import { keys } from '../store/keys.ts';
import { statsOf } from './boards.ts';
import { isListedChannel } from './playing.ts';
import { isModeratorIn, mayView } from './rights.ts';
import { schedulesOf } from './schedule/records.ts';
import { type Caller, type Member, serverOf, transactNow } from './services.ts';
import { tournamentsHere } from './tournament/records.ts';

/** What the home card shows of a person, and what they can do in this channel. */
export async function homeOf(caller: Caller<Member>) {
  const { actor: member } = caller;
  const { place, channel, user } = member;
  const here = await transactNow(caller, [], async (context) => {
    const server = await serverOf(context);
    const inServer = member.where !== 'dm';
    const isModerator = inServer && isModeratorIn(server, member, member.locate(channel));
    const tournaments = await tournamentsHere(context, channel);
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
      hasUpcoming: inServer && (await schedulesOf(context)).some((schedule) => mayView(member, schedule)),
    };
  });
  return { ...(await statsOf(caller, user)), ...here };
}

export type Home = Awaited<ReturnType<typeof homeOf>>;
