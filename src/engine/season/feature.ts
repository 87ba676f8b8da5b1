import { formValuesOf, parseChoice } from '../../rules/form-values.ts';
import { OPTIONS } from '../../rules/options.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { passRoleTo, withChosenRole } from '../../rules/role-grants.ts';
import {
  BEST_DAYS,
  type Champion,
  closeSeason,
  endOfPeriod,
  type Season,
  seasonWithout,
  slotOfSeason,
  withChampion,
} from '../../rules/season.ts';
import { isRemovedBy } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { dailyPostSetUpRules } from '../daily/post.ts';
import { type Feature, postTask, schedulePost } from '../features/feature.ts';
import type { SetUpRules } from '../features/setting-up.ts';
import { writeLog } from '../moderation/log.ts';
import { checkMayReplaceRoles } from '../rights.ts';
import { type Scope, transactNow } from '../services.ts';
import { loadSeason, readSeason, refreshSeasonBoard, SEASON, saveSeason, seasonRecord } from './records.ts';

/** How far down the board a champion is looked for. */
const MOST_CANDIDATES = 25;

/** Starts or edits a season. A new length applies from the next one. A new season also starts the daily post if off. */
export const seasonSetUpRules: SetUpRules<Season> = {
  describe: ({ channel, length, movingRole: { role } }) => ({
    name: 'season',
    values: formValuesOf({ channel, length, role }),
  }),

  async find(context) {
    const season = await loadSeason(context);
    return season?.endsAt ? season : undefined;
  },

  identity: ({ number }) => number,
  missing: { refused: 'no-season' },

  // Its champion is given the season's role, so this takes the right to give that.
  stop: async (context, season) =>
    checkMayReplaceRoles(context.actor, season, { role: season.movingRole.role ?? '' }) ??
    saveSeason(context, closeSeason(season)),

  async apply(context, running, changes, location) {
    const { role, ...values } = { ...(running && seasonSetUpRules.describe(running).values), ...changes };
    const length = parseChoice('length', values.length || 'month', OPTIONS.length.choices);
    if (isRefusal(length)) return length;
    const earlier = await loadSeason(context);
    const season: Season = {
      number: running?.number ?? (earlier?.number ?? 0) + 1,
      endsAt: running?.endsAt ?? endOfPeriod(context.server.calendar, length, context.now),
      length,
      bestDays: running?.bestDays ?? BEST_DAYS[length],
      judging: earlier?.judging ?? null,
      champions: earlier?.champions ?? [],
      deletedChannel: null,
      ...location,
      language: running?.language ?? context.actor.language,
      movingRole: withChosenRole(earlier?.movingRole, role),
    };
    await saveSeason(context, season);
    if (!running && !(await dailyPostSetUpRules.find(context, '')))
      await dailyPostSetUpRules.apply(context, undefined, {}, location);
    return season;
  },
};

/** Returns the highest-ranked player who is still in the server. */
async function championOf(scope: Scope, season: number): Promise<Champion | null> {
  const { place } = scope;
  const { store, members } = scope.services;
  const candidates = await store.top(slotOfSeason(season), [place, season], 0, MOST_CANDIDATES);
  for (const { record, score } of candidates) {
    if (record && (await members.rolesOf(place, record.user)) !== 'gone')
      return { season, user: record.user, points: score };
  }
  return null;
}

/** Brings the seasons up to date with the clock, and finds the champion of one that has ended. Safe to do twice. */
async function settleSeason(scope: Scope): Promise<void> {
  const ended = (await readSeason(scope))?.judging;
  if (!ended) return;
  const champion = await championOf(scope, ended);
  await transactNow(scope, [], async (context) => {
    const { tx } = context;
    const season = await tx.get(keys.season(scope.place));
    if (season?.judging !== ended) return;
    // They may have been blocked or forgotten since the query.
    if (champion && (await tx.get(keys.player(scope.place, champion.user)))?.blocked !== false) return;
    await saveSeason(context, withChampion(season, champion));
    const item = seasonSetUpRules.describe(season);
    const { role } = item.values;
    if (champion && role)
      await writeLog(context, { event: 'won', item, players: [champion.user], after: { role } });
    schedulePost(context, postTask(SEASON, season.channel, { name: 'finished', number: ended }), 'result');
  });
  return settleSeason(scope);
}

export const seasonFeature: Feature<'season', never> = {
  ...seasonRecord,
  onDeadline: settleSeason,

  remove: (scope, removal) =>
    transactNow(scope, [keys.season(scope.place)], async (context) => {
      const season = await loadSeason(context);
      const without = season && seasonWithout(season, isRemovedBy(removal));
      // A block only hides a past champion.
      const kept = removal.cause === 'block' && season && { champions: season.champions };
      if (without) await saveSeason(context, { ...without, ...kept });
      await refreshSeasonBoard(context);
    }),

  async unblock(context, user) {
    const season = await loadSeason(context);
    if (season?.champions.at(-1)?.user === user)
      await saveSeason(context, { ...season, movingRole: passRoleTo(season.movingRole, user) });
  },
  panel: {
    ...seasonSetUpRules,
    async list(scope) {
      const record = await readSeason(scope);
      return record?.endsAt ? [{ id: SEASON.id, record }] : [];
    },
    // The season is the whole server's, so it runs on until its board is given another channel.
    async onChannelDeleted(context) {
      const season = await loadSeason(context);
      if (!season || season.deletedChannel === season.channel) return false;
      await saveSeason(context, { ...season, deletedChannel: season.channel });
      await writeLog(context, { event: 'lost-channel', item: seasonSetUpRules.describe(season) });
      return false;
    },

    status: ({ endsAt }) => (endsAt === null ? null : { state: 'ends', at: endsAt }),
  },
};
