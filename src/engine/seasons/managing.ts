import { choose } from '../../rules/options.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { withChosenRole } from '../../rules/role-grants.ts';
import type { Season } from '../../rules/scoring/season.ts';
import {
  closeSeason,
  endOfPeriod,
  SEASON_LENGTHS,
  slotOfSeason,
  withChampion,
} from '../../rules/scoring/season.ts';
import { keys } from '../../store/keys.ts';
import { runRequest } from '../context.ts';
import type { Address } from '../jobs/publishing.ts';
import { scheduleJob } from '../jobs/stored-jobs.ts';
import type { Actor, Services } from '../services.ts';
import { transactNow } from '../services.ts';
import { loadSeason, readSeason, saveSeason, seasonPost } from './records.ts';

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
  actor: Actor,
  options: { length?: string; role?: string },
): Promise<SeasonStarted | Refusal> {
  const { place, channel, user } = actor;
  return runRequest(services, actor, async (context): Promise<SeasonStarted | Refusal> => {
    const earlier = await loadSeason(context, place);
    const running = earlier?.endsAt ? earlier : undefined;
    const length = choose('length', options.length ?? running?.length ?? 'month', SEASON_LENGTHS);
    if (isRefusal(length)) return length;
    const endsAt = running?.endsAt ?? endOfPeriod(context.server.calendar, length, context.now);
    const board = earlier?.messageId ? { channel: earlier.channel, messageId: earlier.messageId } : null;
    const keepsBoard = board?.channel === channel;
    const season: Season = {
      number: running?.number ?? (earlier?.number ?? 0) + 1,
      endsAt,
      length,
      judging: earlier?.judging ?? null,
      champions: earlier?.champions ?? [],
      channel,
      language: running?.language ?? actor.language,
      messageId: keepsBoard ? board.messageId : null,
      oldBoard: (keepsBoard ? null : board) ?? earlier?.oldBoard ?? null,
      posts: (earlier?.posts ?? 0) + (keepsBoard ? 0 : 1),
      movingRole: withChosenRole(earlier?.movingRole, options.role, user, running !== undefined),
    };
    await saveSeason(context, place, season);
    return { isNew: !running, number: season.number, endsAt, length, role: season.movingRole.role };
  });
}

export async function endSeason(
  services: Services,
  actor: Actor,
): Promise<{ number: number; channel: string } | Refusal> {
  // One that has just run out is judged first, or this ending would take the place of its result.
  await settleSeason(services, { place: actor.place });
  return runRequest(services, actor, async (context) => {
    const season = await loadSeason(context, actor.place);
    if (!season?.endsAt) return { refused: 'no-season' } satisfies Refusal;
    await saveSeason(context, actor.place, closeSeason(season));
    return { number: season.number, channel: season.channel };
  });
}

/** Brings the seasons up to date with the clock, and finds the champion of one that has ended. Safe to do twice. */
export async function settleSeason(services: Services, { place }: Pick<Address, 'place'>): Promise<void> {
  const ended = (await readSeason(services, place))?.judging;
  if (!ended) return;
  const [best] = (await services.store.top(slotOfSeason(ended), [place, ended], 0, 3)).filter(
    ({ record }) => record,
  );
  const champion = best?.record ? { season: ended, user: best.record.user, points: best.score } : null;
  await transactNow(services, [], async (context) => {
    const { tx, now } = context;
    const season = await tx.get(keys.season(place));
    if (season?.judging !== ended) return;
    // They may have been blocked or forgotten since the query.
    if (champion && (await tx.get(keys.player(place, champion.user)))?.blocked !== false) return;
    await saveSeason(context, place, withChampion(season, champion));
    scheduleJob(tx, place, seasonPost(season, { name: 'finished', number: ended }), now);
  });
  return settleSeason(services, { place });
}
