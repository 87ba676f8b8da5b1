import { closeGame, openGame } from '../../rules/channel/game-channel.ts';
import {
  type ChannelOptions,
  type ChannelSettings,
  resolveChannelSettings,
  USUAL_SETTINGS,
} from '../../rules/channel/settings.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { withChosenRole } from '../../rules/role-grants.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { activeIdsOf, addActiveId, removeActiveId } from '../active-ids.ts';
import { type Context, isDamaged, runPlayRequest, runRequest } from '../context.ts';
import { deleteRecord } from '../features/saving.ts';
import { schedulesOf } from '../schedule/records.ts';
import type { Actor, Address, Member, Services, TxContext } from '../services.ts';
import { findTournament } from '../tournament/records.ts';
import { channelRecord, saveGame } from './records.ts';

export interface ChannelOpened {
  /** False where it was open already, so that these terms start with the next number. */
  isNew: boolean;
  terms: ChannelSettings;
  role: string | null;
}

/** Gives the number that was being hunted, or null where the record was damaged. */
export async function closeGameChannel(
  context: TxContext,
  address: Address,
): Promise<number | null | Refusal> {
  const key = channelRecord.key(address);
  const game = await context.tx.getIfReadable(key);
  if (!game?.current && !(await isDamaged(context.tx, key))) return { refused: 'no-game-channel' };
  await removeActiveId(context, address.place, 'gameChannels', address.id);
  if (game?.current) await saveGame(context, address.place, closeGame(game, game.current));
  else await deleteRecord(context, channelRecord, address, { retiresCards: true });
  return game?.current?.hunt.secret ?? null;
}

async function checkIsFree(context: Context): Promise<Refusal | undefined> {
  const tournament = await findTournament(context);
  const schedules = await schedulesOf(context, context.actor.place);
  const isTaken =
    (tournament && isRunning(tournament)) ||
    schedules.some(({ channel }) => channel === context.actor.channel);
  return isTaken ? { refused: 'has-tournaments' } : undefined;
}

async function reserveChannel(context: Context): Promise<Refusal | undefined> {
  const { actor } = context;
  if (await addActiveId(context, actor.place, 'gameChannels', actor.channel)) return undefined;
  return {
    refused: 'too-many-game-channels',
    channels: (await activeIdsOf(context, actor.place)).gameChannels,
  };
}

export function openChannel(
  services: Services,
  actor: Member,
  options: ChannelOptions & { role?: string },
): Promise<ChannelOpened | Refusal> {
  const { place, channel } = actor;
  return runPlayRequest(services, actor, async (context): Promise<ChannelOpened | Refusal> => {
    const game = await context.tx.get(keys.channel(place, channel));
    const running = game?.current ? game : undefined;
    const terms = resolveChannelSettings(options, running?.terms ?? USUAL_SETTINGS);
    if (isRefusal(terms)) return terms;
    const movingRole = withChosenRole(game?.movingRole, options.role, running !== undefined);
    const obstacle = movingRole.role && actor.roleObstacle(movingRole.role);
    if (obstacle) return { refused: 'bad-role', obstacle };
    const refusal = running ? undefined : ((await checkIsFree(context)) ?? (await reserveChannel(context)));
    if (refusal) return refusal;
    await saveGame(context, place, openGame(game ?? null, terms, movingRole, actor, context.dice));
    return { isNew: !running, terms, role: movingRole.role };
  });
}

export const closeChannel = (services: Services, actor: Actor): Promise<number | null | Refusal> =>
  runRequest(services, actor, (context) =>
    closeGameChannel(context, { place: actor.place, id: actor.channel }),
  );
