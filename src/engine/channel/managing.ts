import { withMessageLost } from '../../rules/cards.ts';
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
import { cardsOf, deleteRecord, requestRefresh } from '../features/saving.ts';
import { schedulesOf } from '../schedule/records.ts';
import {
  type Actor,
  type Address,
  type Member,
  type Services,
  type TxContext,
  transactNow,
} from '../services.ts';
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
    await saveGame(context, place, openGame(game ?? null, terms, movingRole, actor, context));
    return { isNew: !running, terms, role: movingRole.role };
  });
}

export const closeChannel = (services: Services, actor: Actor): Promise<number | null | Refusal> =>
  runRequest(services, actor, (context) =>
    closeGameChannel(context, { place: actor.place, id: actor.channel }),
  );

/** The message of a game channel's live card. Null where there is no game, or its card has yet to be posted. */
export async function liveMessageIn({ store }: Services, { place, id }: Address): Promise<string | null> {
  if (!(await store.readIfReadable(keys.channel(place, id)))?.current) return null;
  return (await store.readIfReadable(keys.cards(place, id)))?.live[0]?.messageId ?? null;
}

/** Retires a card that chat has pushed out of sight, and has it posted again. */
export function postCardAgain(services: Services, address: Address, messageId: string): Promise<void> {
  return transactNow(services, [], async (context) => {
    const key = keys.cards(address.place, address.id);
    const cards = withMessageLost(await cardsOf(context.tx, address), messageId, false);
    context.tx.put(key, cards);
    await requestRefresh(
      context,
      channelRecord,
      address,
      await context.tx.get(channelRecord.key(address)),
      0,
    );
  });
}
