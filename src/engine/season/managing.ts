import { choose } from '../../rules/options.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { withChosenRole } from '../../rules/role-grants.ts';
import {
  BEST_DAYS,
  type Champion,
  closeSeason,
  endOfPeriod,
  SEASON_LENGTHS,
  type Season,
  slotOfSeason,
  withChampion,
} from '../../rules/season.ts';
import { keys } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import { setUpDailyPost } from '../daily/managing.ts';
import { postOf, schedulePost } from '../features/saving.ts';
import {
  type Actor,
  type Address,
  type Member,
  type Members,
  type Services,
  transactNow,
} from '../services.ts';
import { loadSeason, readSeason, SEASON, saveSeason } from './records.ts';

/** How far down the board a champion is looked for. */
const MOST_CANDIDATES = 25;

export interface SeasonStarted {
  /** False where one was running, and only its terms have changed. */
  isNew: boolean;
  number: number;
  endsAt: number;
  length: Season['length'];
  role: string | null;
}

/** While one is running, this moves its board here, and changes what is given. A new length starts with the next. */
export function startSeason(
  services: Services,
  actor: Member,
  options: { length?: string; role?: string },
): Promise<SeasonStarted | Refusal> {
  const { place, channel } = actor;
  return runRequest(services, actor, async (context): Promise<SeasonStarted | Refusal> => {
    const earlier = await loadSeason(context, place);
    const running = earlier?.endsAt ? earlier : undefined;
    const length = choose('length', options.length ?? running?.length ?? 'month', SEASON_LENGTHS);
    if (isRefusal(length)) return length;
    const endsAt = running?.endsAt ?? endOfPeriod(context.server.calendar, length, context.now);
    const movingRole = withChosenRole(earlier?.movingRole, options.role, running !== undefined);
    const obstacle = movingRole.role && actor.roleObstacle(movingRole.role);
    if (obstacle) return { refused: 'bad-role', obstacle };
    const season: Season = {
      number: running?.number ?? (earlier?.number ?? 0) + 1,
      endsAt,
      length,
      bestDays: running?.bestDays ?? BEST_DAYS[length],
      judging: earlier?.judging ?? null,
      champions: earlier?.champions ?? [],
      channel,
      language: running?.language ?? actor.language,
      movingRole,
    };
    await saveSeason(context, place, season);
    if (!running && !(await context.tx.getIfReadable(keys.dailyPost(place))))
      await setUpDailyPost(context, actor, { channel });
    return { isNew: !running, number: season.number, endsAt, length, role: season.movingRole.role };
  });
}

export async function endSeason(
  services: Services,
  actor: Actor,
  members: Members,
): Promise<{ number: number; channel: string } | Refusal> {
  // One that has just run out is judged first, or this ending would take the place of its result.
  await settleSeason(services, { place: actor.place }, members);
  return runRequest(services, actor, async (context) => {
    const season = await loadSeason(context, actor.place);
    if (!season?.endsAt) return { refused: 'no-season' } satisfies Refusal;
    await saveSeason(context, actor.place, closeSeason(season));
    return { number: season.number, channel: season.channel };
  });
}

/** The best who is still in the server. */
async function championOf(
  { store }: Services,
  place: string,
  season: number,
  members: Members,
): Promise<Champion | null> {
  for (const { record, score } of await store.top(
    slotOfSeason(season),
    [place, season],
    0,
    MOST_CANDIDATES,
  )) {
    if (record && !(await members.hasLeft(place, record.user)))
      return { season, user: record.user, points: score };
  }
  return null;
}

/** Brings the seasons up to date with the clock, and finds the champion of one that has ended. Safe to do twice. */
export async function settleSeason(
  services: Services,
  { place }: Pick<Address, 'place'>,
  members: Members,
): Promise<void> {
  const ended = (await readSeason(services, place))?.judging;
  if (!ended) return;
  const champion = await championOf(services, place, ended, members);
  await transactNow(services, [], async (context) => {
    const { tx } = context;
    const season = await tx.get(keys.season(place));
    if (season?.judging !== ended) return;
    // They may have been blocked or forgotten since the query.
    if (champion && (await tx.get(keys.player(place, champion.user)))?.blocked !== false) return;
    await saveSeason(context, place, withChampion(season, champion));
    schedulePost(
      context,
      place,
      postOf(SEASON, season.channel, { name: 'finished', number: ended }),
      'result',
    );
  });
  return settleSeason(services, { place }, members);
}
