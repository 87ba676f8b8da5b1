import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { Entrant } from '../../rules/tournament/entrant.ts';
import { awardToReroll, mayWin, reroll, withWinners } from '../../rules/tournament/result.ts';
import { type Award, type Tournament, withEditor } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { type Context, latestTournamentIds, runRequest } from '../context.ts';
import { postTask, schedulePost } from '../features/feature.ts';
import { findToManage, type SetUpRules } from '../features/setting-up.ts';
import { logAction, writeLog } from '../moderation/log.ts';
import { checkMayUseRoles } from '../rights.ts';
import {
  type Address,
  type GuildDirectory,
  isBlocked,
  type Member,
  type Services,
  transactNow,
} from '../services.ts';
import { tournamentSetUpRules } from './hosting.ts';
import { describeTournament, findTournament, saveTournament, tournamentRef } from './records.ts';
import { entrantName, summaryOf } from './standings.ts';

/** How far down the standings a winner is looked for. */
const MOST_CANDIDATES = 100;

/** Returns the best-ranked entrants who may win and are still in the server. */
async function nextInStandings(
  services: Services,
  tournament: Tournament,
  count: number,
  members: GuildDirectory,
): Promise<Entrant[]> {
  const found: Entrant[] = [];
  for (const { record } of await services.store.top('standings', [tournament.id], 0, MOST_CANDIDATES)) {
    if (found.length === count) break;
    if (!record || !mayWin(tournament, record)) continue;
    if (
      !(await isBlocked(services, tournament.place, record.user)) &&
      !(await members.hasLeft(tournament.place, record.user))
    )
      found.push(record);
  }
  return found;
}

/** Chooses the winners of the prize or the reward. Safe to do twice, and twice at once. */
export async function chooseWinners(
  services: Services,
  { place, id }: Address,
  members: GuildDirectory,
): Promise<void> {
  const key = keys.tournament(place, id);
  const asRead = await services.store.read(key);
  if (asRead?.awarding !== 'choosing') return;
  const winners = await nextInStandings(services, asRead, asRead.winners, members);
  await transactNow(services, [key], async (context) => {
    const { tx } = context;
    const tournament = await tx.get(key);
    if (tournament?.awarding !== 'choosing') return;
    // One of them may have been forgotten since the query.
    for (const { user } of winners) if (!(await tx.get(keys.entrant(place, id, user)))) return;
    await saveTournament(
      context,
      withWinners(
        tournament,
        winners.map(({ user }) => user),
      ),
    );
    const latest = await latestTournamentIds(tx, place, tournament.channel);
    if (winners.length === 0) return;
    tx.put(keys.latest(place, tournament.channel), { ...latest, giveaway: id });
    const item = describeTournament(tournament);
    const after = { reward: item.values.reward, prize: item.values.prize };
    await writeLog(context, place, { event: 'won', item, after, winners: winners.map(({ user }) => user) });
  });
  return chooseWinners(services, { place, id }, members);
}

/** Replaces a winner of a giveaway, by default this channel's latest, with the next entrant in its standings. */
const rerollRules: SetUpRules<Tournament> = {
  ...tournamentSetUpRules,
  find: findTournament,
  missing: { refused: 'nothing-to-reroll' },
};

/** Passes a winner's prize, by default in this channel's latest tournament that had one, to the next in its standings. */
export async function rerollAward(
  services: Services,
  member: Member,
  named: string | number | undefined,
  members: GuildDirectory,
  giveaway?: string,
): Promise<Rerolled | Refusal> {
  const { store } = services;
  const { place, channel, user } = member;
  const id = giveaway ?? (await store.readIfReadable(keys.latest(place, channel)))?.giveaway ?? '';

  async function find(context: Context): Promise<[Tournament, Award] | Refusal> {
    const tournament = await findToManage(context, member, rerollRules, id);
    if (isRefusal(tournament)) return tournament;
    const award =
      checkMayUseRoles(member, tournament, { prize: tournament.prize ?? '' }) ??
      awardToReroll(tournament, named, context.now);
    return isRefusal(award) ? award : [tournament, award];
  }

  // Discord is asked who has left, which cannot be done inside a transaction. This first look uses no question up.
  const asRead = await runRequest(services, { ...member, confirmation: undefined }, find);
  if (isRefusal(asRead)) return asRead;
  const [next] = await nextInStandings(services, withEditor(asRead[0], user), 1, members);
  const from = await entrantName(services, asRead[0], asRead[1].user);

  return runRequest(services, member, async (context): Promise<Rerolled | Refusal> => {
    const found = await find(context);
    if (isRefusal(found)) return found;
    const [tournament, award] = found;
    const isStillNext =
      next && mayWin(tournament, next) && (await context.tx.get(keys.entrant(place, id, next.user)));
    if (!next || !isStillNext) return { refused: 'nobody-next' };

    const rerolled = reroll(withEditor(tournament, user), award, next.user);
    await saveTournament(context, rerolled);
    // The panel is private, so announce the reroll in the channel with a post.
    const notice = { name: 'rerolled', number: tournament.awards.indexOf(award) } as const;
    if (giveaway)
      schedulePost(context, place, postTask(tournamentRef(rerolled), rerolled.channel, notice), 'result');
    const [before, after] = [{ player: award.user ?? '' }, { player: next.user }];
    await logAction(context, { event: 'rerolled', item: describeTournament(rerolled), before, after });
    return { tournament: summaryOf(rerolled), from, to: { user: next.user, name: next.name } };
  });
}

/** Returns each winner's name, or null for someone who has been blocked or forgotten. */
export async function winnersOf(services: Services, address: Address): Promise<(string | null)[]> {
  const tournament = await services.store.read(keys.tournament(address.place, address.id));
  return Promise.all((tournament?.awards ?? []).map(({ user }) => entrantName(services, address, user)));
}

/** Describes the reroll of the award at this index. Returns null if its new winner has since been removed. */
export async function rerollOf(services: Services, tournament: Tournament, index: number) {
  const { user, rerolled } = tournament.awards[index] ?? {};
  const name = await entrantName(services, tournament, user);
  if (!user || !name) return null;
  return {
    tournament: summaryOf(tournament),
    /** Null for someone who has since been forgotten. */
    from: await entrantName(services, tournament, rerolled?.from),
    to: { user, name },
  };
}

export type Rerolled = NonNullable<Awaited<ReturnType<typeof rerollOf>>>;
