import { isDeepStrictEqual } from 'node:util';
import { gameWithout } from '../../rules/channel/game-channel.ts';
import type { Removal } from '../../rules/role-grants.ts';
import { seasonWithout } from '../../rules/scoring/season.ts';
import { MINUTE } from '../../rules/time.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import { saveGame } from '../channel/records.ts';
import { removeFromDuels } from '../duels/removal.ts';
import { cancelJob, scheduleJob } from '../jobs/stored-jobs.ts';
import { schedulesOf, stopSchedule } from '../schedules/records.ts';
import { changeSeason } from '../seasons/records.ts';
import type { Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';

/** Takes people out of a server's game channels and seasons, for a block, a reset or an erasure. */
export async function removeFromEvents(services: Services, place: string, removal: Removal): Promise<void> {
  for await (const chunk of services.store.keysUnder(prefixOf('channel', place))) {
    await transactNow(services, chunk, async (context) => {
      for (const key of chunk) {
        const game = (await context.tx.getIfReadable(key))?.game;
        const cleaned = game && gameWithout(game, removal);
        if (cleaned && !isDeepStrictEqual(cleaned, game))
          await saveGame(context, { place, id: partsOf(key).what }, cleaned);
      }
    });
  }
  await changeSeason(services, place, (season) => seasonWithout(season, removal));
}

export const removePerson = (
  services: Services,
  place: string,
  user: string,
  erases = false,
): Promise<void> => removeFromEvents(services, place, { isGone: (other) => other === user, erases });

/** Long enough for a removal or a reset in hand to end before the scheduler would begin it again. */
export const REMOVAL_RETRY = MINUTE;

/** A block or a reset takes several commits, so its first leaves a job in case the bot stops halfway. */
export const beginRemoval = ({ tx, now }: TxContext, place: string, user: string): void =>
  scheduleJob(tx, place, { kind: 'remove', user }, now + REMOVAL_RETRY);

export async function finishRemoval(services: Services, place: string, user: string): Promise<'done'> {
  const { store } = services;
  if ((await store.readIfReadable(keys.player(place, user)))?.blocked)
    await removeFromDuels(services, place, user, false);
  await removePerson(services, place, user);
  await store.transact([], (tx) => cancelJob(tx, place, { kind: 'remove', user }));
  return 'done';
}

export async function stopSchedulesOf(context: TxContext, place: string, host: string): Promise<void> {
  for (const schedule of await schedulesOf(context.tx, place)) {
    if (schedule.host === host) await stopSchedule(context, place, schedule, 'stopped-host');
  }
}
