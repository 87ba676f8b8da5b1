import type { Refusal } from '../../rules/refusal.ts';
import { newPlayer } from '../../rules/scoring/player.ts';
import { isKind, keys, partsOf } from '../../store/keys.ts';
import { visit } from '../context.ts';
import type { Actor, World } from '../services.ts';
import { removeEntrant } from '../tournaments/records.ts';

export async function blockPlayer(world: World, actor: Actor, user: string): Promise<'done' | Refusal> {
  const { place } = actor;
  const entries = (await world.store.keysOfPerson(user)).filter((key) => isKind(key, 'entrant')).map(partsOf);
  return visit(world, actor, async ({ move, now, dice }) => {
    const player = (await move.get(keys.player(place, user))) ?? newPlayer(place, user);
    move.put(keys.player(place, user), { ...player, blocked: true });
    // The focus list covers an entry made since the query above.
    const recent = (await move.get(keys.seat(place, user)))?.focus ?? [];
    for (const id of new Set([...entries.map(({ what }) => what), ...recent])) {
      const tournament = await move.get(keys.tournament(place, id));
      if (tournament && tournament.phase !== 'over') await removeEntrant(move, tournament, user, now, dice);
    }
    return 'done' as const;
  });
}

export function unblockPlayer(
  world: World,
  actor: Actor,
  user: string,
): Promise<'done' | 'not-blocked' | Refusal> {
  return visit(world, actor, async ({ move }) => {
    const key = keys.player(actor.place, user);
    const player = await move.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') move.delete(key);
    else move.put(key, { ...player, blocked: false });
    return 'done';
  });
}
