import { isDeepStrictEqual } from 'node:util';
import { nextDayAt, todayOn } from '../rules/calendar.ts';
import { withoutPerson } from '../rules/entrant.ts';
import { type Key, keys, partsOf, prefixOf } from '../store/keys.ts';
import type { Move } from '../store/queue.ts';
import { wipePlayer } from './moderation.ts';
import { removeEntrant, saveTournament } from './tournaments/records.ts';
import { NEW_SERVER } from './visit.ts';
import type { World } from './world.ts';

/** Leaves the bare id until midnight if forgetting would otherwise buy a second try at the daily puzzle. */
async function eraseSeat(move: Move, place: string, user: string, now: number): Promise<void> {
  const seat = await move.get(keys.seat(place, user));
  const { calendar } = (await move.get(keys.server(place))) ?? NEW_SERVER;
  if (seat?.daily?.daily?.day === todayOn(calendar, now).day) {
    move.put(keys.bar(place, 'daily', user), { dueAt: nextDayAt(calendar, now) });
  }
  move.delete(keys.seat(place, user));
}

/** Erases a person from one place that this process owns, in one move. */
export async function erase({ store, now, dice }: World, place: string, user: string): Promise<void> {
  const tournaments: Key<'tournament'>[] = [];
  for await (const chunk of store.keysUnder(prefixOf('tournament', place))) tournaments.push(...chunk);
  const entries = tournaments.map((key) => keys.entrant(place, partsOf(key).what, user));
  await store.move([...tournaments, ...entries], async (move) => {
    for (const key of tournaments) {
      const tournament = await move.get(key);
      if (!tournament) continue;
      const cleaned = withoutPerson(tournament, user);
      if (!isDeepStrictEqual(cleaned, tournament)) saveTournament(move, cleaned);
      await removeEntrant(move, cleaned, user, now(), dice);
    }
    await eraseSeat(move, place, user, now());
    await wipePlayer(move, place, user);
    move.delete(keys.past(place, user));
    move.delete(keys.chore(place, 'erase', user));
  });
  await store.scrub();
}

/** Gives the scheduler no cause to begin an erasure that is already in hand. */
const ERASE_RETRY = 10_000;

/** Leaves a chore in every place that knows the person. Other processes do theirs when they next look. */
export async function forget(world: World, user: string): Promise<void> {
  const places = [...new Set((await world.store.keysOfPerson(user)).map((key) => partsOf(key).place))];
  await world.store.move([], async (move) => {
    for (const place of places) {
      move.put(keys.chore(place, 'erase', user), {
        dueAt: world.now() + (world.owns(place) ? ERASE_RETRY : 0),
      });
    }
  });
  for (const place of places.filter(world.owns)) await erase(world, place, user);
}
