import type { Refusal } from '../../rules/refusal.ts';
import { newPlayer } from '../../rules/scoring/player.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { NEW_SERVER, runRequest, serverOf } from '../context.ts';
import { cancelJob, scheduleJob } from '../jobs/stored-jobs.ts';
import type { Actor, Services } from '../services.ts';
import { beginRemoval, finishRemoval, REMOVAL_RETRY, removeFromEvents } from './remove.ts';

/** Drops a player's name and scores. A block outlasts that, as a bare id. */
export async function wipePlayer(tx: Transaction, place: string, user: string): Promise<void> {
  const key = keys.player(place, user);
  if ((await tx.getIfReadable(key))?.blocked) tx.put(key, { ...newPlayer(place, user), blocked: true });
  else tx.delete(key);
}

export async function resetPlayer(services: Services, actor: Actor, user: string): Promise<'done' | Refusal> {
  const refusal = await runRequest(services, actor, async (context) => {
    await wipePlayer(context.tx, actor.place, user);
    beginRemoval(context, actor.place, user);
  });
  return refusal ?? finishRemoval(services, actor.place, user);
}

/** Goes in chunks so that other servers play on. The job finishes it should the bot stop halfway. */
export async function finishReset(services: Services, place: string): Promise<void> {
  const { store } = services;
  for await (const chunk of store.keysUnder(prefixOf('player', place))) {
    await store.transact(chunk, async (tx) => {
      for (const key of chunk) await wipePlayer(tx, place, partsOf(key).user);
    });
  }
  await removeFromEvents(services, place, { isGone: () => true, erases: false });
  await store.transact([], async (tx) => {
    const server = await serverOf(tx, place);
    tx.put(keys.server(place), { ...server, streak: NEW_SERVER.streak });
    await cancelJob(tx, place, { kind: 'reset' });
  });
}

export async function resetServer(services: Services, actor: Actor): Promise<'done' | Refusal> {
  const refusal = await runRequest(services, actor, async ({ tx, now }) =>
    scheduleJob(tx, actor.place, { kind: 'reset' }, now + REMOVAL_RETRY),
  );
  return refusal ?? finishReset(services, actor.place).then(() => 'done');
}
