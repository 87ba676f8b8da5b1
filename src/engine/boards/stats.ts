import { todayOn } from '../../rules/calendar.ts';
import { averageGuesses, dayStreak, newPlayer, type Player } from '../../rules/scoring/player.ts';
import { DIRECT, keys } from '../../store/keys.ts';
import { readServer } from '../context.ts';
import type { Services } from '../services.ts';
import { lineOf } from './pages.ts';

export interface Stats {
  player: Player;
  averageGuesses: number | null;
  dayStreak: number;
  rank: number | null;
  /** Whoever is just ahead on the board of all time, and the points that it takes to pass them. */
  toCatch: { name: string; points: number } | null;
  inServer: boolean;
  private: boolean;
}

export async function statsOf(services: Services, place: string, user: string): Promise<Stats> {
  const [stored, server] = await Promise.all([
    services.store.read(keys.player(place, user)),
    readServer(services, place),
  ]);
  const player = stored ?? newPlayer(place, user);
  const inServer = place !== DIRECT;
  const line = inServer ? await lineOf(services, 'points', undefined, player) : null;
  const ahead = line && (await services.store.justAbove('points', [place], line.score));
  return {
    player,
    averageGuesses: averageGuesses(player),
    dayStreak: dayStreak(player, todayOn(server.calendar, services.now()).day),
    rank: line?.rank ?? null,
    toCatch: ahead && { name: ahead.name, points: ahead.points - player.points + 1 },
    inServer,
    private: server.private,
  };
}
