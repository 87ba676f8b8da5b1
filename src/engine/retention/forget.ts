import { isDeepStrictEqual } from 'node:util';
import { nextDayAt, todayOn } from '../../rules/calendar.ts';
import { withoutPerson } from '../../rules/tournament/tournament.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { NEW_SERVER } from '../context.ts';
import { wipePlayer } from '../moderation/reset.ts';
import type { Services } from '../services.ts';
import { removeEntrant, saveTournament } from '../tournaments/records.ts';

/** Leaves the bare id until midnight if forgetting would otherwise buy a second try at the daily puzzle. */
async function eraseSession(tx: Transaction, place: string, user: string, now: number): Promise<void> {
  const session = await tx.getIfReadable(keys.session(place, user));
  const { calendar } = (await tx.getIfReadable(keys.server(place))) ?? NEW_SERVER;
  if (session?.daily?.daily?.day === todayOn(calendar, now).day) {
    tx.put(keys.bar(place, 'daily', user), { dueAt: nextDayAt(calendar, now) });
  }
  tx.delete(keys.session(place, user));
}

async function eraseFromTournaments(
  { store, now, dice }: Services,
  place: string,
  user: string,
): Promise<void> {
  for await (const chunk of store.keysUnder(prefixOf('tournament', place))) {
    const entries = chunk.map((key) => keys.entrant(place, partsOf(key).what, user));
    await store.transact([...chunk, ...entries], async (tx) => {
      for (const key of chunk) {
        const tournament = await tx.getIfReadable(key);
        if (!tournament) {
          tx.delete(keys.entrant(place, partsOf(key).what, user));
          continue;
        }
        const cleaned = withoutPerson(tournament, user);
        if (!isDeepStrictEqual(cleaned, tournament)) saveTournament(tx, cleaned);
        await removeEntrant(tx, cleaned, user, now(), dice);
      }
    });
  }
}

/** Erases a person from one place that this process owns. The chore goes last, so a crash leaves it to do. */
export async function erase(services: Services, place: string, user: string): Promise<void> {
  const { store, now } = services;
  await eraseFromTournaments(services, place, user);
  await store.transact([], async (tx) => {
    await eraseSession(tx, place, user, now());
    await wipePlayer(tx, place, user);
    tx.delete(keys.past(place, user));
    tx.delete(keys.chore(place, 'erase', user));
  });
  await store.scrub();
}

/** Gives the scheduler no cause to begin an erasure that is already in hand. */
const ERASE_RETRY = 10_000;

/** Leaves a chore in every place that knows the person. Other processes do theirs when they next look. */
export async function forget(services: Services, user: string): Promise<void> {
  const places = [...new Set((await services.store.keysOfPerson(user)).map((key) => partsOf(key).place))];
  await services.store.transact([], async (tx) => {
    for (const place of places) {
      tx.put(keys.chore(place, 'erase', user), {
        dueAt: services.now() + (services.owns(place) ? ERASE_RETRY : 0),
      });
    }
  });
  for (const place of places.filter(services.owns)) await erase(services, place, user);
}
