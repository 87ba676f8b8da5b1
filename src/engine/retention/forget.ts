import { isDeepStrictEqual } from 'node:util';
import { nextDayAt, todayOn } from '../../rules/calendar.ts';
import { withoutPerson } from '../../rules/tournament/tournament.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import type { Move } from '../../store/queue.ts';
import { NEW_SERVER } from '../context.ts';
import { wipePlayer } from '../moderation/reset.ts';
import type { World } from '../services.ts';
import { removeEntrant, saveTournament } from '../tournaments/records.ts';

/** Leaves the bare id until midnight if forgetting would otherwise buy a second try at the daily puzzle. */
async function eraseSeat(move: Move, place: string, user: string, now: number): Promise<void> {
  const seat = await move.get(keys.seat(place, user));
  const { calendar } = (await move.get(keys.server(place))) ?? NEW_SERVER;
  if (seat?.daily?.daily?.day === todayOn(calendar, now).day) {
    move.put(keys.bar(place, 'daily', user), { dueAt: nextDayAt(calendar, now) });
  }
  move.delete(keys.seat(place, user));
}

async function eraseFromTournaments({ store, now, dice }: World, place: string, user: string): Promise<void> {
  for await (const chunk of store.keysUnder(prefixOf('tournament', place))) {
    const entries = chunk.map((key) => keys.entrant(place, partsOf(key).what, user));
    await store.move([...chunk, ...entries], async (move) => {
      for (const key of chunk) {
        const tournament = await move.get(key);
        if (!tournament) continue;
        const cleaned = withoutPerson(tournament, user);
        if (!isDeepStrictEqual(cleaned, tournament)) saveTournament(move, cleaned);
        await removeEntrant(move, cleaned, user, now(), dice);
      }
    });
  }
}

/** Erases a person from one place that this process owns. The chore goes last, so a crash leaves it to do. */
export async function erase(world: World, place: string, user: string): Promise<void> {
  const { store, now } = world;
  await eraseFromTournaments(world, place, user);
  await store.move([], async (move) => {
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
