import { recapOf, seasonBoard } from '../../../engine/season/reports.ts';
import { liveBoard, movedBoard, recapMessage, seasonResult } from '../../../views/season.ts';
import type { Publisher } from '../publisher.ts';

const card: Publisher<'season'>['card'] = async ({ t, services, address }, season) => ({
  ...liveBoard(t, await seasonBoard(services, address.place, season)),
  pin: true,
});

export const seasonPublisher: Publisher<'season'> = {
  card,
  opening: card,
  retired: (_scene, { channel }) => movedBoard(channel),

  async notice({ t, services, address: { place } }, season, { name, number, date = '' }) {
    if (!season) return null;
    if (name === 'recap')
      return season.endsAt === null ? null : recapMessage(t, await recapOf(services, place, number, date));
    const champion = season.champions.find((one) => one.season === number)?.user ?? null;
    return seasonResult(t, await seasonBoard(services, place, season, number), champion, season.endsAt);
  },
};
