import { todayOn } from '../../rules/calendar.ts';
import { choose } from '../../rules/options.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { ServerStreak } from '../../rules/scoring/player.ts';
import { lastSeason, runningSeason, slotOfSeason } from '../../rules/season.ts';
import { readServer } from '../context.ts';
import { readSeason } from '../season/records.ts';
import { type PastChampion, pastChampions } from '../season/reports.ts';
import type { Actor, Services } from '../services.ts';
import { type BoardName, type Page, pageOf } from './pages.ts';

export const MEASURES = ['points', 'wins', 'streak', 'titles', 'rating'] as const;
export const PERIODS = ['all', 'month', 'week', 'season', 'last-season'] as const;

export interface Leaderboard {
  by: (typeof MEASURES)[number];
  period: (typeof PERIODS)[number];
  page: Page;
  streak: ServerStreak;
  private: boolean;
  /** The seasons that have a board, and for the last one, the champions so far. */
  seasons: { running: number | null; last: number | null; endsAt: number | null; champions: PastChampion[] };
}

export async function leaderboard(
  services: Services,
  actor: Actor,
  options: { by?: string; period?: string; page?: number },
): Promise<Leaderboard | Refusal> {
  const by = choose('by', options.by ?? 'points', MEASURES);
  if (isRefusal(by)) return by;
  const period = choose('period', options.period ?? 'all', PERIODS);
  if (isRefusal(period)) return period;
  if (period !== 'all' && by !== 'points') return { refused: 'period-needs-points' };
  const { place } = actor;
  const [server, season] = await Promise.all([readServer(services, place), readSeason(services, place)]);
  const running = runningSeason(season);
  const last = lastSeason(season);

  const read = (board: BoardName, id?: number) => pageOf(services, actor, board, id, options.page ?? 0);
  const readPage = async (): Promise<Page | Refusal> => {
    if (period === 'season')
      return running === null ? { refused: 'no-season' } : read(slotOfSeason(running), running);
    if (period === 'last-season')
      return last === null ? { refused: 'no-last-season' } : read(slotOfSeason(last), last);
    if (period === 'week' || period === 'month')
      return read(period, todayOn(server.calendar, services.now())[period]);
    return read(by);
  };

  const page = await readPage();
  if (isRefusal(page)) return page;
  const champions = season && period === 'last-season' ? await pastChampions(services, place, season) : [];
  const seasons = { running, last, endsAt: season?.endsAt ?? null, champions };
  return { by, period, page, streak: server.streak, private: server.private, seasons };
}
