import { closeGame, openGame } from '../../rules/channel/game-channel.ts';
import type { ChannelOptions, ChannelTerms } from '../../rules/channel/terms.ts';
import { resolveTerms, USUAL_TERMS } from '../../rules/channel/terms.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { withChosenRole } from '../../rules/role-grants.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { addToAgenda, agendaOf, removeFromAgenda } from '../agenda.ts';
import type { Context } from '../context.ts';
import { channelOf, runPlayRequest, runRequest } from '../context.ts';
import type { Address } from '../jobs/publishing.ts';
import { schedulesOf } from '../schedules/records.ts';
import type { Actor, Services, TxContext } from '../services.ts';
import { findTournament } from '../tournaments/records.ts';
import { saveGame } from './records.ts';

export interface ChannelOpened {
  /** False where it was open already, so that these terms start with the next number. */
  isNew: boolean;
  terms: ChannelTerms;
  role: string | null;
}

export async function closeGameChannel(context: TxContext, address: Address): Promise<number | Refusal> {
  const { game } = await channelOf(context.tx, address.place, address.id);
  if (!game?.current) return { refused: 'no-game-channel' };
  await removeFromAgenda(context.tx, address.place, 'gameChannels', address.id);
  await saveGame(context, address, closeGame(game, game.current));
  return game.current.hunt.secret;
}

async function checkIsFree(context: Context): Promise<Refusal | undefined> {
  const tournament = await findTournament(context);
  const schedules = await schedulesOf(context.tx, context.actor.place);
  const isTaken =
    (tournament && isRunning(tournament)) ||
    schedules.some(({ channel }) => channel === context.actor.channel);
  return isTaken ? { refused: 'has-tournaments' } : undefined;
}

async function takeAPlace({ tx, actor }: Context): Promise<Refusal | undefined> {
  if (await addToAgenda(tx, actor.place, 'gameChannels', actor.channel)) return undefined;
  return { refused: 'too-many-game-channels', channels: (await agendaOf(tx, actor.place)).gameChannels };
}

export function openChannel(
  services: Services,
  actor: Actor,
  options: ChannelOptions & { role?: string },
): Promise<ChannelOpened | Refusal> {
  const { place, channel, user } = actor;
  return runPlayRequest(services, actor, async (context): Promise<ChannelOpened | Refusal> => {
    const { game } = await channelOf(context.tx, place, channel);
    const running = game?.current ? game : undefined;
    const terms = resolveTerms(options, running?.terms ?? USUAL_TERMS);
    if (isRefusal(terms)) return terms;
    const refusal = running ? undefined : ((await checkIsFree(context)) ?? (await takeAPlace(context)));
    if (refusal) return refusal;
    const movingRole = withChosenRole(game?.movingRole, options.role, user, running !== undefined);
    await saveGame(
      context,
      { place, id: channel },
      openGame(game, terms, movingRole, actor.language, context.dice),
    );
    return { isNew: !running, terms, role: movingRole.role };
  });
}

/** Gives the number that was being hunted. */
export const closeChannel = (services: Services, actor: Actor): Promise<number | Refusal> =>
  runRequest(services, actor, (context) =>
    closeGameChannel(context, { place: actor.place, id: actor.channel }),
  );
