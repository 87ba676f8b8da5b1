import type { Entrant } from '../../rules/tournament/entrant.ts';
import {
  asChampion,
  declareResult,
  isWorthATitle,
  TITLE_SEASON_POINTS,
} from '../../rules/tournament/result.ts';
import { isBeingJudged, type Over, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import { deleteUnder } from '../bulk.ts';
import { useLimit } from '../limits.ts';
import { updatePlayer } from '../players.ts';
import { countForSeason } from '../season/records.ts';
import { type Address, type Services, type TxContext, transactNow } from '../services.ts';
import { syncMatches } from './matches.ts';
import { loadTournament, removeEntrant, saveTournament } from './records.ts';

/** An ordinary member could host all day, so their tournaments give a player one title a day, and no season points. */
async function awardTitle(
  context: TxContext,
  tournament: Tournament,
  { user, name }: Entrant,
): Promise<Over['champion']> {
  const { place, isLimited } = tournament;
  const champion: Over['champion'] = { user, titled: false, seasonPoints: null };
  if (!isWorthATitle(tournament, user)) return champion;
  if (isLimited && (await useLimit(context, { place, event: 'title', user })) > 0) return champion;
  await updatePlayer(context.tx, place, user, async (player) => {
    const credit = await countForSeason(context, player, 'tournaments', isLimited ? 0 : TITLE_SEASON_POINTS);
    champion.titled = true;
    champion.seasonPoints = credit.counted;
    return { ...credit.player, name, titles: player.titles + 1 };
  });
  return champion;
}

/**
 * Judging is a phase of its own because the leader comes from a query, which sees only what is committed.
 * By then no guess is taken, and the last transaction acts only on a tournament still being judged.
 */
async function judgeTournament(services: Services, { place, id }: Address): Promise<void> {
  await deleteUnder(services, prefixOf('ban', place, id));
  // The second is there in case the first is damaged.
  const [leader] = (await services.store.top('standings', [id], 0, 2)).flatMap(({ record }) => record ?? []);
  await transactNow(services, [], async (context) => {
    const { tx } = context;
    const tournament = await tx.get(keys.tournament(place, id));
    if (!tournament || !isBeingJudged(tournament)) return;
    // They may have been blocked or forgotten since the query.
    if (leader && !(await tx.get(keys.entrant(place, id, leader.user)))) return;
    if (leader && (await tx.getIfReadable(keys.player(place, leader.user)))?.blocked)
      return removeEntrant(context, tournament, leader.user);
    const best = asChampion(tournament, leader);
    await saveTournament(
      context,
      declareResult(tournament, best && (await awardTitle(context, tournament, best))),
    );
  });
}

/** Brings a tournament up to date with the clock. Safe to call at any time, and twice at once. */
export async function settle(services: Services, address: Address): Promise<Tournament | undefined> {
  const tournament = await transactNow(
    services,
    [keys.tournament(address.place, address.id)],
    async (context) => {
      const loaded = await loadTournament(context, address);
      if (loaded) await syncMatches(context, loaded);
      return loaded;
    },
  );
  if (!tournament || !isBeingJudged(tournament)) return tournament;
  await judgeTournament(services, address);
  return settle(services, address);
}
