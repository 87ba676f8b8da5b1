import { calculateShardId } from 'discord.js';
import { DIRECT } from '../../engine/services.ts';
import type { Shards } from '../../store/database.ts';

/** Which shard hears of a place. DMs go to the first. */
export const shardOf = (place: string, count: number): number =>
  place === DIRECT ? 0 : calculateShardId(place, count);

export const ownerOf =
  (shards: Shards) =>
  (place: string): boolean =>
    shards === 'auto' || shards.ids.includes(shardOf(place, shards.count));
