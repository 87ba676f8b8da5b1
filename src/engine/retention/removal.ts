import { DAY } from '../../rules/time.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { KINDS } from '../../store/schemas.ts';
import { deleteUnder } from '../bulk.ts';
import type { Services } from '../services.ts';

const KEPT_AFTER_REMOVAL = 30 * DAY;

export function noteRemoved({ store, now }: Services, place: string): Promise<void> {
  return store.transact([], async (tx) =>
    tx.put(keys.chore(place, 'purge'), { dueAt: now() + KEPT_AFTER_REMOVAL }),
  );
}

export async function cancelPurge(tx: Transaction, place: string): Promise<void> {
  const key = keys.chore(place, 'purge');
  if (await tx.get(key)) tx.delete(key);
}

export const noteReturned = ({ store }: Services, place: string): Promise<void> =>
  store.transact([keys.chore(place, 'purge')], (tx) => cancelPurge(tx, place));

/** A removal or return while the bot was off sends no event, so the stored servers are compared with Discord's list. */
export async function reconcileServers(
  services: Services,
  isMember: (place: string) => boolean,
): Promise<void> {
  for await (const chunk of services.store.keysUnder('server:')) {
    const places = chunk.map((key) => partsOf(key).place).filter(services.owns);
    const chores = places.map((place) => keys.chore(place, 'purge'));
    await services.store.transact(chores, async (tx) => {
      for (const key of chores) {
        const [present, pending] = [isMember(partsOf(key).place), await tx.get(key)];
        if (present && pending) tx.delete(key);
        if (!present && !pending) tx.put(key, { dueAt: services.now() + KEPT_AFTER_REMOVAL });
      }
    });
  }
}

/** The purge's own chore goes last, so one that is interrupted is taken up again. */
export async function purge(services: Services, place: string): Promise<void> {
  const kinds = KINDS.filter((kind) => kind !== 'chore' && kind !== 'meta');
  for (const kind of [...kinds, 'chore' as const]) await deleteUnder(services, prefixOf(kind, place));
  await services.store.scrub();
}
