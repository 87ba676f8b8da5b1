import { forBoth } from '../../rules/duel/duel.ts';
import { abandon, NOBODY, seatOf } from '../../rules/duel/match.ts';
import { prefixOf } from '../../store/keys.ts';
import type { Services } from '../services.ts';
import { changeDuel } from './records.ts';
/** For a block or an erasure, which counts as resigning. An erasure also takes their name off the cards. */
export async function removeFromDuels(
  services: Services,
  place: string,
  user: string,
  erases: boolean,
): Promise<void> {
  for await (const matches of services.store.recordsUnder(prefixOf('duel', place))) {
    for (const { id } of matches.filter((match) => seatOf(match, user) !== undefined)) {
      await changeDuel(services, { place, id }, (match, now) => abandon(match, seatOf(match, user), now));
      if (!erases) continue;
      await changeDuel(services, { place, id }, (match) => ({
        ...match,
        players: forBoth((seat) => (match.players[seat].user === user ? NOBODY : match.players[seat])),
      }));
    }
  }
}
