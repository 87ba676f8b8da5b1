import { nextDayAt, todayOn } from '../../rules/calendar.ts';
import type { Player } from '../../rules/scoring/player.ts';
import type { Season, Source } from '../../rules/scoring/season.ts';
import { creditSeason, rollOver, runningSeason } from '../../rules/scoring/season.ts';
import type { Notice, Subject, Task } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Context } from '../context.ts';
import { serverOf } from '../context.ts';
import { requestRefresh, requestRoleMoves } from '../jobs/publishing.ts';
import { cancelJob, scheduleJob } from '../jobs/stored-jobs.ts';
import type { Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';

export const SEASON: Subject = { kind: 'season', id: 'season' };

export const seasonPost = ({ channel }: Season, notice: Notice): Task => ({
  kind: 'post',
  subject: SEASON,
  channel,
  notice,
});

/** The one way to write a server's seasons. It also writes the jobs that the change calls for. */
export async function saveSeason({ tx, now }: TxContext, place: string, season: Season): Promise<void> {
  const before = await tx.get(keys.season(place));
  tx.put(keys.season(place), season);
  const stepAt = season.judging === null ? season.endsAt : now;
  if (stepAt === null) await cancelJob(tx, place, { kind: 'advance', subject: SEASON });
  else scheduleJob(tx, place, { kind: 'advance', subject: SEASON }, stepAt);
  if (season.posts !== before?.posts)
    scheduleJob(tx, place, seasonPost(season, { name: 'opened', number: season.posts }), now);
  await requestRoleMoves(tx, place, SEASON, season.movingRole.grants, now);
  await requestRefresh(tx, place, SEASON, now);
}

/** Moves on to the next season if it is time, so that no points depend on the scheduler having been prompt. */
export async function loadSeason(context: TxContext, place: string): Promise<Season | undefined> {
  const stored = await context.tx.getIfReadable(keys.season(place));
  if (!stored || (stored.endsAt ?? Number.POSITIVE_INFINITY) > context.now) return stored;
  const season = rollOver(stored, (await serverOf(context.tx, place)).calendar, context.now);
  await saveSeason(context, place, season);
  return season;
}

export const readSeason = (services: Services, place: string): Promise<Season | undefined> =>
  transactNow(services, [keys.season(place)], (context) => loadSeason(context, place));

export function changeSeason(
  services: Services,
  place: string,
  change: (season: Season) => Season,
): Promise<void> {
  return transactNow(services, [keys.season(place)], async (context) => {
    const season = await loadSeason(context, place);
    if (season) await saveSeason(context, place, change(season));
  });
}

export interface SeasonCredit {
  player: Player;
  /** Null where no season is running. */
  counted: number | null;
  isFull: boolean;
}

/** Counts points towards the running season, if there is one. The caller saves the player. */
export async function countForSeason(
  context: TxContext,
  player: Player,
  source: Source,
  points: number,
): Promise<SeasonCredit> {
  const { tx, now } = context;
  const { place } = player;
  const season = points > 0 ? runningSeason(await loadSeason(context, place)) : null;
  if (season === null) return { player, counted: null, isFull: false };
  const { day } = todayOn((await serverOf(tx, place)).calendar, now);
  const credit = creditSeason(player, season, { source, points, day, now });
  if (credit.counted > 0) await requestRefresh(tx, place, SEASON, now);
  return credit;
}

/** Someone has played this day's puzzle, so its recap is due at midnight. */
export async function requestRecap(
  context: Context,
  { day, date }: { day: number; date: string },
): Promise<void> {
  const { tx, actor, server, now } = context;
  const season = await loadSeason(context, actor.place);
  if (!season || season.endsAt === null || day !== todayOn(server.calendar, now).day) return;
  const task = seasonPost(season, { name: 'recap', number: day, date });
  if (!(await tx.get(keys.job(actor.place, task))))
    scheduleJob(tx, actor.place, task, nextDayAt(server.calendar, now));
}
