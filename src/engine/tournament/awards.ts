import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import {
  awardToReroll,
  type Draw,
  isCandidate,
  type PassedOver,
  reroll,
  withPassedOver,
  withWinners,
} from '../../rules/tournament/result.ts';
import { type Award, isOrganiser, type Tournament, withEditor } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { type Managing, runRequest } from '../context.ts';
import { postTask, schedulePost } from '../features/feature.ts';
import { findToManage, type SetUpRules, versionOf } from '../features/setting-up.ts';
import { logAction, writeLog } from '../moderation/log.ts';
import { checkMayUseRoles } from '../rights.ts';
import { type Caller, isBlocked, type Member, type Scope, type TxContext, transactNow } from '../services.ts';
import { tournamentSetUpRules } from './hosting.ts';
import { describeTournament, loadTournament, saveTournament, tournamentRef } from './records.ts';
import { entrantName, summaryOf } from './standings.ts';

/** How far down the standings a winner is looked for. */
const MOST_CANDIDATES = 100;

async function whyNot(scope: Scope, tournament: Tournament, user: string): Promise<PassedOver | null> {
  const { members } = scope.services;
  const { place, required_role: role } = tournament;
  if (isOrganiser(tournament, user)) return 'organiser';
  if (await isBlocked(scope, user)) return 'blocked';
  const roles = await members.rolesOf(place, user);
  if (roles === 'gone') return 'gone';
  // @everyone, whose id is the server's, is not among a member's roles.
  const isWithout = role && roles && members.hasRole(place, role) && ![place, ...roles].includes(role);
  return isWithout ? 'no-role' : null;
}

/** Finds the best-ranked entrants who may win. */
async function draw(scope: Scope, tournament: Tournament, count: number): Promise<Draw> {
  const drawn: Draw = { winners: [], passedOver: [] };
  for (const { record } of await scope.services.store.top('standings', [tournament.id], 0, MOST_CANDIDATES)) {
    if (drawn.winners.length === count) break;
    if (!record || !isCandidate(tournament, record)) continue;
    const { user, name } = record;
    const why = await whyNot(scope, tournament, user);
    if (why) drawn.passedOver.push({ user, why });
    else drawn.winners.push({ user, name });
  }
  return drawn;
}

/** False if someone in a draw has been forgotten since it was made, or a winner blocked. */
async function isStillValid(
  { tx, place }: TxContext,
  id: string,
  { winners, passedOver }: Draw,
): Promise<boolean> {
  for (const { user } of [...winners, ...passedOver])
    if (!(await tx.get(keys.entrant(place, id, user)))) return false;
  for (const { user } of winners)
    if ((await tx.getIfReadable(keys.player(place, user)))?.blocked) return false;
  return true;
}

/** As many mentions as fit a message. */
const MOST_IN_A_LINE = 60;

async function logPassedOver(context: TxContext, before: Tournament, { passedOver }: Draw): Promise<void> {
  const fresh = passedOver.filter(({ user }) => !before.passedOver.includes(user));
  for (const reason of new Set(fresh.map(({ why }) => why))) {
    const users = fresh.filter(({ why }) => why === reason).map(({ user }) => user);
    while (users.length > 0)
      await writeLog(context, {
        event: `passed-${reason}`,
        item: describeTournament(before),
        players: users.splice(0, MOST_IN_A_LINE),
      });
  }
}

/** Chooses the winners of the prize or the reward. Safe to do twice, and twice at once. */
export async function chooseWinners(scope: Scope, id: string): Promise<void> {
  const key = keys.tournament(scope.place, id);
  const asRead = await scope.services.store.read(key);
  if (asRead?.awarding !== 'choosing') return;
  const drawn = await draw(scope, asRead, asRead.winners);
  const players = drawn.winners.map(({ user }) => user);
  await transactNow(scope, [key], async (context) => {
    const tournament = await context.tx.get(key);
    if (tournament?.awarding !== 'choosing' || !(await isStillValid(context, tournament.id, drawn))) return;
    await saveTournament(context, withWinners(withPassedOver(tournament, drawn), players));
    await logPassedOver(context, tournament, drawn);
    if (players.length === 0) return;
    const item = describeTournament(tournament);
    const after = { reward: item.values.reward, prize: item.values.prize };
    await writeLog(context, { event: 'won', item, after, players });
  });
  return chooseWinners(scope, id);
}

/** As for a running tournament, but about one that has ended. */
const rerollRules: SetUpRules<Tournament> = {
  ...tournamentSetUpRules,
  find: loadTournament,
  missing: { refused: 'nothing-to-reroll' },
};

/** A winner's id, or the index of their place. */
type Named = string | number;

async function findAward(
  context: Managing,
  id: string,
  named?: Named,
): Promise<[Tournament, Award] | Refusal> {
  const tournament = await findToManage(context, rerollRules, id);
  if (isRefusal(tournament)) return tournament;
  const award =
    checkMayUseRoles(context.actor, tournament, { prize: tournament.prize ?? '' }) ??
    awardToReroll(tournament, named, context.now);
  return isRefusal(award) ? award : [tournament, award];
}

/** Finds the place that a reroll would be about. It uses no question up. */
export async function previewReroll(caller: Caller<Member>, id: string, named?: Named) {
  const asking = { ...caller, actor: { ...caller.actor, confirmation: undefined } };
  const found = await runRequest(asking, (context) => findAward(context, id, named));
  if (isRefusal(found)) return found;
  const [tournament, { user }] = found;
  return {
    tournament,
    name: await entrantName(caller, tournament.id, user),
    versionHash: versionOf(rerollRules, tournament),
  };
}

/** Passes a winner's prize to the next in the standings. The place is named by its holder, or by its index. */
export async function rerollAward(
  caller: Caller<Member>,
  id: string,
  named?: Named,
): Promise<Rerolled | Refusal> {
  const { user, confirmation } = caller.actor;
  // Discord is asked who may win, which cannot be done inside a transaction.
  const asRead = await previewReroll(caller, id, named);
  if (isRefusal(asRead)) return asRead;
  const drawn = await draw(caller, withEditor(asRead.tournament, user), 1);
  const [next] = drawn.winners;
  if (!next) return { refused: 'nobody-next' };
  return runRequest(caller, async (context) => {
    const found = await findAward(context, id, named);
    if (isRefusal(found)) return found;
    const [tournament, award] = found;
    const isAsRead = versionOf(rerollRules, tournament) === asRead.versionHash;
    if (!isAsRead || !(await isStillValid(context, id, drawn))) return { refused: 'changed-meanwhile' };
    const rerolled = reroll(withPassedOver(withEditor(tournament, user), drawn), award, next.user);
    await saveTournament(context, rerolled);
    // A question is answered in private, so the channel is told by a post.
    const notice = { name: 'rerolled', number: tournament.rerolls.length } as const;
    if (confirmation)
      schedulePost(context, postTask(tournamentRef(rerolled), rerolled.channel, notice), 'result');
    await logPassedOver(context, tournament, drawn);
    const [before, after] = [{ player: award.user ?? '' }, { player: next.user }];
    await logAction(context, { event: 'rerolled', item: describeTournament(rerolled), before, after });
    return { tournament: summaryOf(rerolled), from: asRead.name, to: next };
  });
}

/** Returns each winner's name, or null for someone who has been blocked or forgotten. */
export async function winnersOf(scope: Scope, id: string): Promise<(string | null)[]> {
  const tournament = await scope.services.store.read(keys.tournament(scope.place, id));
  return Promise.all((tournament?.awards ?? []).map(({ user }) => entrantName(scope, id, user)));
}

/** Describes a reroll. Returns null if its new winner has since been removed. */
export async function rerollOf(scope: Scope, tournament: Tournament, index: number) {
  const { from, to: user } = tournament.rerolls[index] ?? tournament.rerolls.at(-1) ?? {};
  const name = await entrantName(scope, tournament.id, user);
  if (!user || !name) return null;
  return {
    tournament: summaryOf(tournament),
    from: await entrantName(scope, tournament.id, from),
    to: { user, name },
  };
}

export type Rerolled = NonNullable<Awaited<ReturnType<typeof rerollOf>>>;
