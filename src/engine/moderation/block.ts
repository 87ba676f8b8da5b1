import type { Refusal } from '../../rules/refusal.ts';
import { newPlayer } from '../../rules/scoring/player.ts';
import { isKind, keys, partsOf } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import { requestRefresh } from '../jobs/publishing.ts';
import { SEASON } from '../seasons/records.ts';
import type { Actor, Services } from '../services.ts';
import { removeEntrant } from '../tournaments/records.ts';
import { beginRemoval, finishRemoval, stopSchedulesOf } from './remove.ts';

export async function blockPlayer(services: Services, actor: Actor, user: string): Promise<'done' | Refusal> {
  const { place } = actor;
  const entries = (await services.store.keysOfPerson(user))
    .filter((key) => isKind(key, 'entrant'))
    .map(partsOf);
  const refusal = await runRequest(services, actor, async (context) => {
    const { tx } = context;
    const player = (await tx.get(keys.player(place, user))) ?? newPlayer(place, user);
    tx.put(keys.player(place, user), { ...player, blocked: true });
    // The focus list covers an entry made since the query above.
    const recent = (await tx.get(keys.session(place, user)))?.focus ?? [];
    for (const id of new Set([...entries.map(({ what }) => what), ...recent.map((game) => game.id)])) {
      const tournament = await tx.get(keys.tournament(place, id));
      if (tournament && tournament.stage.phase !== 'over') await removeEntrant(context, tournament, user);
    }
    await stopSchedulesOf(context, place, user);
    beginRemoval(context, place, user);
  });
  return refusal ?? finishRemoval(services, place, user);
}

export function unblockPlayer(
  services: Services,
  actor: Actor,
  user: string,
): Promise<'done' | 'not-blocked' | Refusal> {
  return runRequest(services, actor, async ({ tx, now }) => {
    const key = keys.player(actor.place, user);
    const player = await tx.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') tx.delete(key);
    else tx.put(key, { ...player, blocked: false });
    if (await tx.get(keys.season(actor.place))) await requestRefresh(tx, actor.place, SEASON, now);
    return 'done';
  });
}
