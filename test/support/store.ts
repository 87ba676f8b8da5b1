import { onTestFinished } from 'vitest';
import { newPlayer } from '../../src/rules/scoring.ts';
import { keys } from '../../src/store/keys.ts';
import { openStore } from '../../src/store/store.ts';

export async function open(url, shards = 'auto', onFinished = onTestFinished, onFault = undefined) {
  const store = await openStore(url, { shards, onFault });
  onFinished(() => store.close());
  return store;
}

export const addPoint = (store, key = keys.player('1', 'a')) =>
  store.transact([key], async (tx) => {
    const player = (await tx.get(key)) ?? newPlayer('1', 'a');
    tx.put(key, { ...player, points: player.points + 1 });
  });

/** Some of `count` shards. */
export const part = (count, ...ids) => ({ ids, count });
