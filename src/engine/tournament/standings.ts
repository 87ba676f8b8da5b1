import type { Person } from '../../rules/hunt.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Entrant } from '../../rules/tournament/entrant.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { isRunning, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { PAGE_SIZE } from '../boards/pages.ts';
import type { Actor, Address, Members, Services } from '../services.ts';
import { settle } from './settle.ts';
import { type Summary, summaryOf } from './summary.ts';

/** A knockout's first page has its bracket, which takes most of a phone's screen. */
const ABOVE_A_BRACKET = 3;

export interface Standing extends Pick<Entrant, 'name' | 'cost' | 'scored' | 'round' | 'pick'> {
  /** The guesses made in a round of golf that is still being played. */
  inHand: number;
  rank: number;
  isAsker: boolean;
}

export interface Standings {
  tournament: Summary;
  /** The order is being kept back until the end. */
  sealed: boolean;
  page: number;
  lines: Standing[];
  hasNext: boolean;
  own: Standing | null;
  champion: (Person & { titled: boolean; seasonPoints: number | null }) | null;
  /** Those who get the prize or the reward. */
  winners: Person[];
}

/** Null for someone who has since been forgotten. */
export async function entrantName({ store }: Services, { place, id }: Address, user?: string | null) {
  return (user && (await store.readIfReadable(keys.entrant(place, id, user)))?.name) || null;
}

export async function standingsOf(
  services: Services,
  tournament: Tournament,
  asker = '',
  page = 0,
): Promise<Standings> {
  const { store } = services;
  const { id, place, stage, awards } = tournament;
  const champion = stage.phase === 'over' ? stage.champion : null;
  const standing = ({ name, cost, scored, round, pick, user, game }: Entrant, rank: number): Standing => ({
    name,
    cost,
    scored,
    round,
    pick,
    inHand: game?.count ?? 0,
    rank,
    isAsker: user === asker,
  });
  async function askersStanding(): Promise<Standing | null> {
    const own = asker ? await store.readIfReadable(keys.entrant(place, id, asker)) : undefined;
    if (!own || own.left) return null;
    const better = await store.countBetter('standings', [id], own.cost);
    const earlier = own.scored ? await store.countEarlier('standings', [id], own.cost, own.turn) : 0;
    return standing(own, 1 + better + earlier);
  }

  const sealed = FORMATS[tournament.format].hiddenStandings && isRunning(tournament);
  const onFirstPage = tournament.knockout?.bracket ? ABOVE_A_BRACKET : PAGE_SIZE;
  const [offset, size] = page === 0 ? [0, onFirstPage] : [onFirstPage + (page - 1) * PAGE_SIZE, PAGE_SIZE];
  const found = sealed ? [] : await store.top('standings', [id], offset, size + 1);
  if (found.length === 0 && page > 0) return standingsOf(services, tournament, asker);
  const lines: Standing[] = [];
  for (const [index, { record }] of found.slice(0, size).entries()) {
    if (!record) continue;
    const above = lines.at(-1);
    // Those who have yet to score share a rank, since they would only be in the order of joining.
    const sharedRank = async (): Promise<number> =>
      above?.cost === record.cost
        ? above.rank
        : 1 + (await store.countBetter('standings', [id], record.cost));
    lines.push(standing(record, record.scored ? offset + index + 1 : await sharedRank()));
  }
  const winners: Person[] = [];
  for (const { user } of awards) {
    const name = await entrantName(services, tournament, user);
    if (user && name) winners.push({ user, name });
  }
  const championName = await entrantName(services, tournament, champion?.user);
  return {
    tournament: summaryOf(tournament),
    sealed,
    page,
    lines,
    hasNext: found.length > size,
    own: sealed ? null : (lines.find(({ isAsker }) => isAsker) ?? (await askersStanding())),
    champion: champion && championName ? { ...champion, name: championName } : null,
    winners,
  };
}

/** The standings of the tournament that a button names, or else of the channel's latest. */
export async function standingsFor(
  services: Services,
  { place, channel, user }: Actor,
  members: Members,
  named?: string,
  page = 0,
): Promise<Standings | Refusal> {
  const id = named ?? (await services.store.readIfReadable(keys.latest(place, channel)))?.tournament;
  const tournament = id ? await settle(services, { place, id }, members) : undefined;
  if (!tournament) return { refused: named ? 'tournament-over' : 'no-tournament' };
  return standingsOf(services, tournament, user, page);
}
