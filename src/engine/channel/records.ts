import type { GameChannel } from '../../rules/channel/game-channel.ts';
import { failureIn } from '../../rules/role-grants.ts';
import type { Notice, Subject, Task } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { channelOf } from '../context.ts';
import type { Address } from '../jobs/publishing.ts';
import { requestRefresh, requestRoleMoves } from '../jobs/publishing.ts';
import { cancelJob, scheduleJob } from '../jobs/stored-jobs.ts';
import type { Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';

export const channelRef = (id: string) => ({ kind: 'channel', id }) as const satisfies Subject;

/** The message that the game's latest event calls for. Each holds the live card, but for the closing one. */
export function latestPost(channel: string, game: GameChannel): Task & { notice: Notice } {
  const notice: Notice = { name: game.current ? 'round-opened' : 'finished', number: game.posts };
  return { kind: 'post', subject: channelRef(channel), channel, notice };
}

/** All that the live card shows which can change. */
const cardState = ({ current, movingRole, oldMessageId }: GameChannel): string =>
  [current?.hunt.open.min, current?.hunt.open.max, failureIn(movingRole.grants), oldMessageId].join();

/** The one way to write a game channel. It also writes the jobs that the change calls for. */
export async function saveGame(
  { tx, now }: TxContext,
  { place, id }: Address,
  game: GameChannel,
  postAt = now,
): Promise<void> {
  const channel = await channelOf(tx, place, id);
  const before = channel.game;
  tx.put(keys.channel(place, id), { ...channel, game });
  if (game.posts !== before?.posts) scheduleJob(tx, place, latestPost(id, game), postAt);
  if (before && cardState(game) !== cardState(before)) await requestRefresh(tx, place, channelRef(id), now);
  await requestRoleMoves(tx, place, channelRef(id), game.movingRole.grants, now);
}

export function changeGame(
  services: Services,
  address: Address,
  change: (game: GameChannel) => GameChannel,
): Promise<void> {
  return transactNow(services, [], async (context) => {
    const { game } = await channelOf(context.tx, address.place, address.id);
    if (game) await saveGame(context, address, change(game));
  });
}

/** Guessing opens with the card, or without it where that cannot be posted. */
export function noteGamePost(
  services: Services,
  address: Address,
  notice: Notice,
  messageId: string | null,
): Promise<void> {
  const { place, id } = address;
  return transactNow(services, [], async (context) => {
    const { game } = await channelOf(context.tx, place, id);
    if (!game?.current || game.posts !== notice.number) return;
    if (messageId) await cancelJob(context.tx, place, latestPost(id, game));
    const current = { ...game.current, openedAt: game.current.openedAt ?? context.now };
    await saveGame(context, address, { ...game, current, messageId });
  });
}
