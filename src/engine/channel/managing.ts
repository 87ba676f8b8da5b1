import { withMessageLost } from '../../rules/cards.ts';
import { closeGame, type GameChannel, openGame } from '../../rules/channel/game-channel.ts';
import { channelSettingsFrom } from '../../rules/channel/settings.ts';
import { writeDuration } from '../../rules/input/duration.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { withChosenRole } from '../../rules/role-grants.ts';
import { termsOf } from '../../rules/terms.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { activeIdsOf, addActiveId, removeActiveId } from '../active-ids.ts';
import { type Context, isDamaged, runRequest } from '../context.ts';
import { cardsOf, deleteRecord, requestRefresh } from '../features/saving.ts';
import type { SetUpRules } from '../features/setting-up.ts';
import { logAction } from '../moderation/log.ts';
import { schedulesOf } from '../schedule/records.ts';
import { type Actor, type Address, type Services, type TxContext, transactNow } from '../services.ts';
import { latestTournament } from '../tournament/records.ts';
import { channelRecord, saveGame } from './records.ts';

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

async function checkIsFree(context: Context, channel: string): Promise<Refusal | undefined> {
  const { place } = context.actor;
  if ((await context.tx.get(keys.channel(place, channel)))?.current)
    return { refused: 'already-game-channel' };
  const tournament = await latestTournament(context, place, channel);
  const schedules = await schedulesOf(context, place);
  const isTaken = (tournament && isRunning(tournament)) || schedules.some((one) => one.channel === channel);
  return isTaken ? { refused: 'has-tournaments' } : undefined;
}

async function reserveChannel(context: Context, channel: string): Promise<Refusal | undefined> {
  const { place } = context.actor;
  if (await addActiveId(context, place, 'gameChannels', channel)) return undefined;
  return { refused: 'too-many-game-channels', channels: (await activeIdsOf(context, place)).gameChannels };
}

/** The number in play and the role's holder go along. Whoever holds a role from an earlier game there is remembered too. */
async function moveGame(context: Context, game: GameChannel, channel: string): Promise<GameChannel> {
  const {
    tx,
    actor: { place },
    now,
  } = context;
  await deleteRecord(context, channelRecord, { place, id: game.channel }, { retiresCards: true });
  await removeActiveId(context, place, 'gameChannels', game.channel);
  await addActiveId(context, place, 'gameChannels', channel);
  const earlier = (await tx.get(keys.channel(place, channel)))?.movingRole.grants ?? [];
  const movingRole = { ...game.movingRole, grants: [...game.movingRole.grants, ...earlier] };
  return { ...game, channel, since: now, last: null, movingRole };
}

/** A new range, hint style or cooldown applies from the next number. */
export const channelSetUp: SetUpRules<GameChannel> = {
  describe: ({ channel, terms, movingRole: { role } }) => ({
    name: 'channel',
    terms: termsOf({ ...terms, channel, role, cooldown: writeDuration(terms.cooldown) }),
  }),

  async find({ tx, actor }, id) {
    const game = await tx.get(keys.channel(actor.place, id));
    return game?.current ? game : undefined;
  },

  async apply(context, { place, language }, running, changes) {
    const {
      channel = '',
      role,
      ...wanted
    } = { ...(running && channelSetUp.describe(running).terms), ...changes };
    const terms = channelSettingsFrom(wanted);
    if (isRefusal(terms)) return terms;
    const refusal =
      changes.channel &&
      ((await checkIsFree(context, channel)) ??
        (running ? undefined : await reserveChannel(context, channel)));
    if (refusal) return refusal;
    const earlier =
      running && changes.channel
        ? await moveGame(context, running, channel)
        : await context.tx.get(keys.channel(place, channel));
    const game = openGame(
      earlier ?? null,
      terms,
      withChosenRole(earlier?.movingRole, role),
      { channel, language },
      context,
    );
    await saveGame(context, place, game);
    return game;
  },
};

export const closeChannel = (
  services: Services,
  actor: Actor,
  id: string,
): Promise<number | null | Refusal> =>
  runRequest(services, actor, async (context) => {
    const secret = await closeGameChannel(context, { place: actor.place, id });
    if (!isRefusal(secret))
      await logAction(context, { event: 'stopped', item: { name: 'channel', terms: { channel: id } } });
    return secret;
  });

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
