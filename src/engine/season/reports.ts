import { failureIn, holderIn, type RoleFailure } from '../../rules/role-grants.ts';
import { type Season, slotOfSeason } from '../../rules/season.ts';
import { keys } from '../../store/keys.ts';
import { type Page, pageOf } from '../boards/pages.ts';
import type { Services } from '../services.ts';

export interface SeasonBoard {
  number: number;
  /** Null once it is over. */
  endsAt: number | null;
  bestDays: number;
  page: Page;
  role: string | null;
  roleFailure: RoleFailure | null;
  /** Who is known to have the role. */
  holder: string | null;
}

export async function seasonBoard(
  services: Services,
  place: string,
  season: Season,
  number = season.number,
): Promise<SeasonBoard> {
  return {
    number,
    endsAt: number === season.number ? season.endsAt : null,
    bestDays: season.bestDays,
    page: await pageOf(services, { place, user: '' }, slotOfSeason(number), number, 0),
    role: season.movingRole.role,
    roleFailure: failureIn(season.movingRole.grants),
    holder: holderIn(season.movingRole.grants),
  };
}

export interface PastChampion {
  season: number;
  name: string;
  points: number;
}

/** Latest first, and without those who have since been blocked or reset. */
export async function pastChampions(
  { store }: Services,
  place: string,
  season: Season,
): Promise<PastChampion[]> {
  const players = await Promise.all(
    season.champions.map(({ user }) => store.readIfReadable(keys.player(place, user))),
  );
  return season.champions
    .flatMap(({ season: number, points }, index) => {
      const player = players[index];
      return player?.name && !player.blocked ? [{ season: number, name: player.name, points }] : [];
    })
    .reverse();
}
