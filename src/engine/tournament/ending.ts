import { SECOND } from '../../rules/time.ts';
import type { Entrant } from '../../rules/tournament/entrant.ts';
import {
  asChampion,
  declareResult,
  earnsTitle,
  REROLL_TIME,
  TITLE_SEASON_POINTS,
} from '../../rules/tournament/result.ts';
import {
  isBeingJudged,
  type Judging,
  type Over,
  type Tournament,
} from '../../rules/tournament/tournament.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import { changeLatest, updatePlayer, withoutId } from '../context.ts';
import { deleteRecord } from '../features/feature.ts';
import { changeJob } from '../jobs.ts';
import { countUse } from '../limits.ts';
import { countForSeason } from '../season/records.ts';
import { deleteUnder, type Scope, type TxContext, transactNow } from '../services.ts';
import { syncMatches } from './matches.ts';
import { loadTournament, removeEntrant, saveTournament, tournamentRecord, tournamentRef } from './records.ts';

/** Awards the title. Any member could host all day, so theirs give a player one title a day and no season points. */
async function awardTitle(
  context: TxContext,
  tournament: Tournament,
  { user, name }: Entrant,
): Promise<Over['champion']> {
  const { isMemberHosted } = tournament;
  const champion: Over['champion'] = { user, titled: false, seasonPoints: null };
  if (!earnsTitle(tournament, user)) return champion;
  if (isMemberHosted && (await countUse(context, { event: 'title', user })) > 0) return champion;
  await updatePlayer(context, user, async (player) => {
    const points = isMemberHosted ? 0 : TITLE_SEASON_POINTS;
    const credit = await countForSeason(context, player, 'tournaments', points);
    champion.titled = true;
    champion.seasonPoints = credit.counted;
    return { ...credit.player, name, titles: player.titles + 1 };
  });
  return champion;
}

/** How far down the standings a champion is looked for. */
const MOST_CANDIDATES = 10;

/** Returns the best entrant whose record is readable, skipping one who would earn a title but has left the server. */
async function leaderOf(scope: Scope, ended: Tournament<Judging>): Promise<Entrant | undefined> {
  for (const { record } of await scope.services.store.top('standings', [ended.id], 0, MOST_CANDIDATES)) {
    const isTitled = record && asChampion(ended, record) && earnsTitle(ended, record.user);
    if (record && !(isTitled && (await scope.services.members.rolesOf(ended.place, record.user)) === 'gone'))
      return record;
  }
  return undefined;
}

/**
 * Picks the champion. This is a separate phase because the query for the leader sees only committed data.
 * By then no guess is taken, and the last transaction acts only on a tournament still being judged.
 */
async function judgeTournament(scope: Scope, ended: Tournament<Judging>): Promise<void> {
  const { place, id } = ended;
  await deleteUnder(scope.services, prefixOf('ban', place, id));
  const leader = await leaderOf(scope, ended);
  await transactNow(scope, [], async (context) => {
    const { tx } = context;
    const tournament = await tx.get(keys.tournament(place, id));
    if (!tournament || !isBeingJudged(tournament)) return;
    // They may have been blocked or forgotten since the query.
    if (leader && !(await tx.get(keys.entrant(place, id, leader.user)))) return;
    if (leader && (await tx.getIfReadable(keys.player(place, leader.user)))?.blocked)
      return removeEntrant(context, tournament, leader.user);
    const best = asChampion(tournament, leader);
    const champion = best && (await awardTitle(context, tournament, best));
    await saveTournament(context, declareResult(tournament, champion));
  });
}

/** Brings a tournament up to date with the clock. Safe to call at any time, and twice at once. */
export async function settleTournament(scope: Scope, id: string): Promise<Tournament | undefined> {
  const tournament = await transactNow(scope, [keys.tournament(scope.place, id)], async (context) => {
    const loaded = await loadTournament(context, id);
    if (loaded) await syncMatches(context, loaded);
    return loaded;
  });
  if (!tournament || !isBeingJudged(tournament)) return tournament;
  await judgeTournament(scope, tournament);
  return settleTournament(scope, id);
}

const RETIRE_RETRY = 3 * SECOND;

/** Deletes a tournament that is old or has been replaced, once nothing of it is still owed or can be rerolled. */
export async function deleteOldTournament(scope: Scope, id: string): Promise<void> {
  const { services, place } = scope;
  const { store, now } = services;
  const tournament = await store.readIfReadable(keys.tournament(place, id));
  const latest = tournament && (await store.readIfReadable(keys.latest(place, tournament.channel)));
  // A channel with no such record has been deleted, and nothing can be rerolled there.
  const stage = tournament?.awards.length && latest ? tournament.stage : null;
  const jobs = (await store.allUnder<'job'>(`job:${place}:${id}-`)).filter(({ kind }) => kind !== 'retire');
  const neededUntil = Math.max(
    stage?.phase === 'over' ? stage.endedAt + REROLL_TIME : 0,
    ...jobs.map(({ dueAt }) => Math.max(dueAt, now()) + RETIRE_RETRY),
  );
  if (neededUntil > now())
    return changeJob(scope, { kind: 'retire', subject: tournamentRef({ id }) }, { dueAt: neededUntil });
  await deleteUnder(services, prefixOf('entrant', place, id));
  await deleteUnder(services, prefixOf('ban', place, id));
  await transactNow(scope, [], async (context) => {
    await deleteRecord(context, tournamentRecord, id);
    if (tournament) await changeLatest(context, tournament.channel, withoutId(id));
  });
}
