import { todayOn } from '../../rules/calendar.ts';
import type { Player } from '../../rules/scoring/player.ts';
import { seasonPoints } from '../../rules/season.ts';
import { prefixOf } from '../../store/keys.ts';
import { readServer } from '../context.ts';
import { readSeason } from '../season/records.ts';
import type { Services } from '../services.ts';

/** A player, with their points in this week and month, and in the running season or else the last. */
export interface Exported extends Player {
  seasonPoints: number;
  monthPoints: number;
  weekPoints: number;
}

export async function* playersOf(services: Services, place: string): AsyncGenerator<Exported[]> {
  const { calendar } = await readServer(services, place);
  const { week, month } = todayOn(calendar, services.now());
  const season = (await readSeason(services, place))?.number ?? null;
  for await (const players of services.store.recordsUnder(prefixOf('player', place))) {
    yield players.map((player) => ({
      ...player,
      seasonPoints: seasonPoints(player, season),
      monthPoints: player.month.id === month ? player.month.points : 0,
      weekPoints: player.week.id === week ? player.week.points : 0,
    }));
  }
}
