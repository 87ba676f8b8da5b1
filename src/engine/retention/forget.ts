import { isDeepStrictEqual } from 'node:util';
import { todayOn } from '../../rules/calendar.ts';
import { withoutPerson } from '../../rules/tournament/tournament.ts';
import { FORGOTTEN, hashOfPerson, MARKER_LIFE } from '../../store/backup/forgotten.ts';
import { keys, partsOf, prefixOf } from '../../store/keys.ts';
import { serverOf } from '../context.ts';
import { removeFromDuels } from '../duels/removal.ts';
import type { Address } from '../jobs/publishing.ts';
import { scheduleJob } from '../jobs/stored-jobs.ts';
import { useLimit } from '../limits.ts';
import { removePerson, stopSchedulesOf } from '../moderation/remove.ts';
import { wipePlayer } from '../moderation/reset.ts';
import type { Actor, Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';
import { removeEntrant, saveTournament } from '../tournaments/records.ts';

/** Leaves the bare id until midnight where forgetting would buy a second puzzle, or a second end to the server's streak. */
async function keepTodaysLimits(context: TxContext, place: string, user: string): Promise<void> {
  const { tx, now } = context;
  const { day } = todayOn((await serverOf(tx, place)).calendar, now);
  const session = await tx.getIfReadable(keys.session(place, user));
  const player = await tx.getIfReadable(keys.player(place, user));
  if (session?.daily?.daily?.day === day) await useLimit(context, { place, event: 'daily', user });
  if (player?.brokeServerStreakOn === day) await useLimit(context, { place, event: 'streak', user });
}

async function eraseFromTournament(context: TxContext, { place, id }: Address, user: string): Promise<void> {
  const tournament = await context.tx.getIfReadable(keys.tournament(place, id));
  if (!tournament) return context.tx.delete(keys.entrant(place, id, user));
  const cleaned = withoutPerson(tournament, user);
  if (!isDeepStrictEqual(cleaned, tournament)) await saveTournament(context, cleaned);
  await removeEntrant(context, cleaned, user);
}

/** Erases a person from one place that this process owns. The job goes last, so a crash leaves it to do. */
export async function erase(services: Services, place: string, user: string): Promise<void> {
  for await (const chunk of services.store.keysUnder(prefixOf('tournament', place))) {
    const ids = chunk.map((key) => partsOf(key).what);
    await transactNow(
      services,
      [...chunk, ...ids.map((id) => keys.entrant(place, id, user))],
      async (context) => {
        for (const id of ids) await eraseFromTournament(context, { place, id }, user);
      },
    );
  }
  await removeFromDuels(services, place, user, true);
  await removePerson(services, place, user, true);
  await transactNow(services, [], async (context) => {
    const { tx } = context;
    await stopSchedulesOf(context, place, user);
    await keepTodaysLimits(context, place, user);
    tx.delete(keys.session(place, user));
    await wipePlayer(tx, place, user);
    tx.delete(keys.past(place, user));
    tx.delete(keys.job(place, { kind: 'lapse', user }));
    tx.delete(keys.job(place, { kind: 'erase', user }));
  });
  await services.store.scrub();
}

/** Gives the scheduler no cause to begin an erasure that is already in hand. */
const ERASE_RETRY = 10_000;

/** Leaves a job in every place that knows the person. Other processes do theirs when they next look. */
export async function forget(services: Services, { user, place: askedIn }: Actor): Promise<void> {
  const places = [...new Set((await services.store.keysOfPerson(user)).map((key) => partsOf(key).place))];
  await transactNow(services, [], async (context) => {
    const { tx, now } = context;
    await useLimit(
      context,
      { place: askedIn, event: FORGOTTEN, user: hashOfPerson(user) },
      now + MARKER_LIFE,
    );
    for (const place of places) {
      scheduleJob(tx, place, { kind: 'erase', user }, now + (services.owns(place) ? ERASE_RETRY : 0));
    }
  });
  for (const place of places.filter(services.owns)) await erase(services, place, user);
}
