import { changeSeason, readSeason } from '../../../engine/seasons/records.ts';
import { recapOf, seasonBoard } from '../../../engine/seasons/reports.ts';
import { seasonWithoutCard } from '../../../rules/scoring/season.ts';
import { liveBoard, movedBoard, recapMessage, seasonResult } from '../../../views/boards/season.ts';
import type { Card, Publisher } from '../publisher.ts';

export const seasonPublisher: Publisher = {
  async notice({ services, translatorFor }, { place }, { name, number, date = '' }) {
    const season = await readSeason(services, place);
    if (!season) return null;
    const t = await translatorFor(place, season);
    if (name === 'recap')
      return season.endsAt === null ? null : recapMessage(t, await recapOf(services, place, number, date));
    if (name === 'opened') {
      return season.posts === number
        ? { ...liveBoard(t, await seasonBoard(services, place, season)), pin: true }
        : null;
    }
    const champion = season.champions.find((one) => one.season === number)?.user ?? null;
    return seasonResult(t, await seasonBoard(services, place, season, number), champion, season.endsAt);
  },

  async notePost(services, { place }, { name, number }, messageId) {
    if (name === 'opened' && messageId) {
      await changeSeason(services, place, (season) =>
        season.posts === number ? { ...season, messageId } : season,
      );
    }
  },

  async cards({ services, translatorFor }, { place }) {
    const season = await readSeason(services, place);
    if (!season) return [];
    const { channel, messageId, oldBoard } = season;
    const cards: Card[] = oldBoard ? [{ ...oldBoard, message: movedBoard(channel), isFinal: true }] : [];
    if (!messageId) return cards;
    const message = liveBoard(await translatorFor(place, season), await seasonBoard(services, place, season));
    return [...cards, { channel, messageId, message }];
  },

  noteEdit: (services, { place }, { messageId }) =>
    changeSeason(services, place, (season) => seasonWithoutCard(season, messageId)),

  async roles(services, { place }) {
    const season = await readSeason(services, place);
    return season ? { ...season.movingRole, moves: true } : null;
  },

  changeGrants: (services, { place }, change) =>
    changeSeason(services, place, (season) => ({
      ...season,
      movingRole: { ...season.movingRole, grants: change(season.movingRole.grants) },
    })),
};
