import { isKind, type Key, partsOf } from '../../store/keys.ts';
import { finishReset } from '../moderation/reset.ts';
import { erase } from '../retention/forget.ts';
import { noteReturned, purge } from '../retention/removal.ts';
import type { Services } from '../services.ts';

export async function dueKeys(services: Services): Promise<Key[]> {
  return (await services.store.due(services.now())).filter((key) => services.owns(partsOf(key).place));
}

/** Does the stored work that needs no word with Discord. Each kind is safe to do twice. */
export async function runChore(
  services: Services,
  key: Key,
  isMember: (place: string) => boolean,
): Promise<void> {
  const { place, what, user } = partsOf(key);
  if (isKind(key, 'bar')) return liftBar(services, key);
  if (what === 'erase') return erase(services, place, user);
  if (what === 'reset') return finishReset(services, place);
  if (what === 'purge') return isMember(place) ? noteReturned(services, place) : purge(services, place);
  throw new Error(`There is no chore called ${what}.`);
}

async function liftBar({ store, now }: Services, key: Key<'bar'>): Promise<void> {
  await store.transact([key], async (tx) => {
    const dueAt = (await tx.get(key))?.dueAt;
    if (dueAt && dueAt <= now()) tx.delete(key);
  });
}
