import { seasonBoard } from '../../../engine/season/reports.ts';
import { liveBoard, movedBoard, seasonResult } from '../../../views/season.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

const card: Publisher<'season'>['card'] = async ({ t, services, address }, season) => ({
  ...liveBoard(t, await seasonBoard(services, address.place, season)),
  pin: true,
});

export const seasonPublisher: Publisher<'season'> = {
  card,
  opening: card,
  retired: (_scene, season) => (season ? movedBoard(season.channel) : WITHOUT_BUTTONS),

  async notice({ t, services, address: { place } }, season, { number }) {
    if (!season) return null;
    const champion = season.champions.find((one) => one.season === number)?.user ?? null;
    return seasonResult(t, await seasonBoard(services, place, season, number), champion, season.endsAt);
  },
};
