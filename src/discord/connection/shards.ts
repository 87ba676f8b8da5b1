import { DIRECT } from '../../engine/services.ts';
import type { Shards } from '../../store/database.ts';

/** Discord's own rule for which shard hears of a server. DMs go to the first. */
export const shardOf = (place: string, count: number): number =>
  place === DIRECT ? 0 : Number((BigInt(place) >> 22n) % BigInt(count));

export const ownerOf =
  (shards: Shards) =>
  (place: string): boolean =>
    shards === 'auto' || shards.ids.includes(shardOf(place, shards.count));
