import { todayOn } from '../../rules/calendar.ts';
import type { Player } from '../../rules/scoring.ts';
import { creditSeason, rollOver, type Season, type Source } from '../../rules/season.ts';
import { MINUTE } from '../../rules/time.ts';
import { keys } from '../../store/keys.ts';
import { MOVING_ROLE, type RecordRules, requestRefresh, saveRecord } from '../features/feature.ts';
import { type Scope, serverOf, type TxContext, transactNow } from '../services.ts';

/** The record's fixed id, since a server has only one. */
export const SEASON = { kind: 'season', id: 'season' } as const;

export const seasonRecord = {
  kind: 'season',
  key: keys.season,
  deadline: ({ judging, endsAt }) => (judging === null ? endsAt : 0),
  priority: (_season, of) => (of === 'cards' ? 'background' : 'result'),
  cards: {
    wanted: ({ channel, endsAt }) => [{ name: 'board', channel, isOver: endsAt === null, step: 0 }],
    refreshGap: MINUTE,
  },
  roles: { ...MOVING_ROLE, idOf: () => SEASON.id },
} satisfies RecordRules<'season'>;

export const saveSeason = (context: TxContext, season: Season): Promise<void> =>
  saveRecord(context, seasonRecord, SEASON.id, season);

/** Requests a redraw of the season's board. It shows players' records, so it can change when the season's does not. */
export async function refreshSeasonBoard(context: TxContext): Promise<void> {
  const season = await context.tx.getIfReadable(keys.season(context.place));
  if (season) await requestRefresh(context, seasonRecord, SEASON.id, season);
}

/** Loads the season, starting the next one if it is due, so that points never depend on the scheduler being on time. */
export async function loadSeason(context: TxContext): Promise<Season | undefined> {
  const stored = await context.tx.getIfReadable(keys.season(context.place));
  if (!stored || (stored.endsAt ?? Number.POSITIVE_INFINITY) > context.now) return stored;
  const season = rollOver(stored, (await serverOf(context)).calendar, context.now);
  await saveSeason(context, season);
  return season;
}

export const readSeason = (scope: Scope): Promise<Season | undefined> =>
  transactNow(scope, [keys.season(scope.place)], loadSeason);

/** Counts points towards the running season, if there is one; `counted` is null if not. The caller saves the player. */
export async function countForSeason(
  context: TxContext,
  player: Player,
  source: Source,
  points: number,
): Promise<{ player: Player; counted: number | null; isFull: boolean }> {
  const { now } = context;
  const season = points > 0 ? await loadSeason(context) : undefined;
  if (!season?.endsAt) return { player, counted: null, isFull: false };
  const { day } = todayOn((await serverOf(context)).calendar, now);
  const credit = creditSeason(player, season, { source, points, day, now });
  if (credit.counted > 0) await refreshSeasonBoard(context);
  return credit;
}
