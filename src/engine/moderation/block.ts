import type { Refusal } from '../../rules/refusal.ts';
import { newPlayer } from '../../rules/scoring/player.ts';
import type { Removal } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import { refreshSeasonBoard } from '../season/records.ts';
import type { Actor, Services } from '../services.ts';
import { checkReason, logAction } from './log.ts';
import { beginRemoval, finishRemoval } from './remove.ts';

export async function blockPlayer(
  services: Services,
  actor: Actor,
  user: string,
  reason = '',
): Promise<'done' | Refusal> {
  const { place } = actor;
  const removal: Removal = { cause: 'block', user };
  const refusal =
    checkReason(reason) ??
    (await runRequest(services, actor, async (context) => {
      const player = (await context.tx.get(keys.player(place, user))) ?? newPlayer(place, user);
      context.tx.put(keys.player(place, user), { ...player, blocked: true });
      beginRemoval(context, place, removal);
      await logAction(context, { event: 'blocked', player: user, after: { reason } });
    }));
  return refusal ?? finishRemoval(services, place, removal);
}

export function unblockPlayer(
  services: Services,
  actor: Actor,
  user: string,
): Promise<'done' | 'not-blocked' | Refusal> {
  return runRequest(services, actor, async (context) => {
    const { tx } = context;
    const key = keys.player(actor.place, user);
    const player = await tx.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') tx.delete(key);
    else tx.put(key, { ...player, blocked: false });
    await refreshSeasonBoard(context, actor.place);
    await logAction(context, { event: 'unblocked', player: user });
    return 'done';
  });
}
