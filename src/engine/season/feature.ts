import { seasonWithout } from '../../rules/season.ts';
import { isRemovedBy } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Feature } from '../features/contract.ts';
import { transactNow } from '../services.ts';
import { endSeason, seasonSetUp, settleSeason } from './managing.ts';
import { loadSeason, readSeason, refreshSeasonBoard, SEASON, saveSeason, seasonRecord } from './records.ts';

export const seasonFeature: Feature<'season'> = {
  ...seasonRecord,
  onDeadline: settleSeason,
  playable: async () => [],
  remove: (services, place, removal) =>
    transactNow(services, [keys.season(place)], async (context) => {
      const season = await loadSeason(context, place);
      if (season) await saveSeason(context, place, seasonWithout(season, isRemovedBy(removal)));
      await refreshSeasonBoard(context, place);
    }),
  async list(services, place) {
    const record = await readSeason(services, place);
    return record?.endsAt ? [{ id: SEASON.id, record }] : [];
  },
  // The season is the whole server's, so it runs on until its board is given another channel.
  onChannelDeleted: async () => false,
  managing: {
    ...seasonSetUp,
    status: ({ endsAt }) => (endsAt === null ? null : { state: 'ends', at: endsAt }),
    stop: (services, member, _id, members) => endSeason(services, member, members),
  },
};
