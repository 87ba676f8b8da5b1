import { DAY } from '../../rules/time.ts';
import type { Task } from '../../store/jobs.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { KINDS } from '../../store/schemas/index.ts';
import { deleteUnder } from '../bulk.ts';
import { cancelJob, scheduleJob } from '../jobs.ts';
import { type Services, transactNow } from '../services.ts';

const KEPT_AFTER_REMOVAL = 30 * DAY;
const PURGE: Task = { kind: 'purge' };

export const noteRemoved = (services: Services, place: string): Promise<void> =>
  transactNow(services, [], async ({ tx, now }) => scheduleJob(tx, place, PURGE, now + KEPT_AFTER_REMOVAL));

async function markPresent(tx: Transaction, place: string): Promise<void> {
  const server = await tx.getIfReadable(keys.server(place));
  if (server?.hasBot === false) tx.put(keys.server(place), { ...server, hasBot: true });
  await cancelJob(tx, place, PURGE);
}

export const noteReturned = ({ store }: Services, place: string): Promise<void> =>
  store.transact([], (tx) => markPresent(tx, place));

/** A removal or return while the bot was off sends no event, so the stored servers are compared with Discord's list. */
export async function reconcileServers(
  services: Services,
  isMember: (place: string) => boolean,
): Promise<void> {
  for await (const chunk of services.store.keysUnder('server:')) {
    const places = chunk.map((key) => partsOf(key).place).filter(services.owns);
    const needs = places.flatMap((place) => [keys.server(place), keys.job(place, PURGE)]);
    await transactNow(services, needs, async ({ tx, now }) => {
      for (const place of places) {
        if (isMember(place)) await markPresent(tx, place);
        else if ((await tx.getIfReadable(keys.server(place)))?.hasBot !== false) {
          if (!(await tx.getIfReadable(keys.job(place, PURGE))))
            scheduleJob(tx, place, PURGE, now + KEPT_AFTER_REMOVAL);
        }
      }
    });
  }
}

/** Jobs go last, so a purge that is interrupted is taken up again. */
export async function purge(services: Services, place: string): Promise<void> {
  const kinds = KINDS.filter((kind) => kind !== 'job' && kind !== 'meta');
  for (const kind of [...kinds, 'job' as const]) await deleteUnder(services, prefixOf(kind, place));
  await services.store.scrub();
}
