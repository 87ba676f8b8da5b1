import { commitmentOf } from '../../rules/hunt.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { capacityOf, type Entrant } from '../../rules/tournament/entrant.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { prizeStateOf } from '../../rules/tournament/result.ts';
import { isGiveaway, settingsIn } from '../../rules/tournament/settings.ts';
import { isRunning, roundOf, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { PAGE_SIZE } from '../boards.ts';
import { mayView } from '../rights.ts';
import { type Caller, isBlocked, type Member, type Scope } from '../services.ts';
import { settleTournament } from './ending.ts';

function deadlineOf({ stage }: Tournament): number {
  if (stage.phase === 'matches') return stage.beganAt;
  if ('endedAt' in stage) return stage.endedAt;
  return Math.min(stage.deadline, (stage.phase === 'open' && stage.lastCall) || stage.deadline);
}

/** The public view of a tournament. Fields are listed one by one, so that a new secret one cannot slip into a reply. */
export function summaryOf(tournament: Tournament) {
  const { id, language, host, drawsLots, entrants, roster, stage, knockout } = tournament;
  const open = stage.phase === 'open' ? stage : null;
  return {
    ...settingsIn(tournament),
    id,
    language,
    host,
    isGiveaway: isGiveaway(tournament),
    drawsLots,
    entrants,
    roster,
    prizeState: prizeStateOf(tournament),
    /** Whether its prize or reward is still to be won, or was. */
    isAwarded: tournament.awarding !== 'withheld',
    phase: stage.phase,
    isRunning: isRunning(tournament),
    round: roundOf(tournament),
    /** When this phase ends, or when the tournament did. */
    deadline: deadlineOf(tournament),
    endedEarly: 'endedEarly' in stage && stage.endedEarly,
    revealed: tournament.results.at(-1) ?? null,
    playedTogether: FORMATS[tournament.format].playedTogether,
    /** These three are set while a shared secret is in play. */
    commitment: open?.hunt ? commitmentOf(open.hunt) : null,
    open: open?.hunt?.open ?? null,
    lastMiss: open?.lastMiss ?? null,
    /** Whether everyone is out of lives, and the round is open only for newcomers. */
    isLastCall: open !== null && open.lastCall !== null,
    capacity: capacityOf(tournament),
    /** The names are in the order of seeds, once there is a bracket. */
    knockout: knockout && {
      bracket: knockout.bracket,
      names: knockout.lineup.map(({ name }) => name),
      usernames: knockout.lineup.map(({ username }) => username),
    },
  };
}
export type Summary = ReturnType<typeof summaryOf>;

/** How many rows a knockout's first page has. Its bracket takes most of a phone's screen. */
const ROWS_WITH_BRACKET = 3;

/** A person's entry, or null if they are blocked or have been forgotten. */
async function shownEntrant(scope: Scope, id: string, user?: string | null): Promise<Entrant | null> {
  if (!user || (await isBlocked(scope, user))) return null;
  return (await scope.services.store.readIfReadable(keys.entrant(scope.place, id, user))) ?? null;
}

export const entrantName = async (scope: Scope, id: string, user?: string | null): Promise<string | null> =>
  (await shownEntrant(scope, id, user))?.name || null;

function standingOf(entrant: Entrant, rank: number, asker: string, isWinner = false) {
  const { name, cost, scored, round, pick, user, game } = entrant;
  /** The guesses made in a round of golf that is still being played. */
  const currentGuesses = game?.count ?? 0;
  return { name, cost, scored, round, pick, currentGuesses, rank, isAsker: user === asker, isWinner };
}
export type Standing = ReturnType<typeof standingOf>;

/** How many rerolls a result names, so that nobody can walk down to a friend unseen. */
const NAMED_REROLLS = 3;

export async function standingsOf(scope: Scope, tournament: Tournament, asker = '', wantedPage = 0) {
  const { store } = scope.services;
  const { id, place, stage, awards, rerolls, passedOver } = tournament;
  const champion = stage.phase === 'over' ? stage.champion : null;

  // A giveaway's winners lead its first page. Those who were rerolled or passed over are only counted.
  const leftOut = isGiveaway(tournament) ? [...rerolls.map(({ from }) => from), ...passedOver] : [];
  const leaders = isGiveaway(tournament) ? awards.map(({ user }) => user) : [];
  const setApart = [...leaders, ...leftOut];

  async function askersStanding(): Promise<Standing | null> {
    const own = asker ? await store.readIfReadable(keys.entrant(place, id, asker)) : undefined;
    if (!own || own.left || setApart.includes(asker)) return null;
    const better = await store.countBetter('standings', [id], own.cost);
    const earlier = own.scored ? await store.countEarlier('standings', [id], own.cost, own.turn) : 0;
    return standingOf(own, Math.max(leaders.length, better + earlier - leftOut.length) + 1, asker);
  }

  const sealed = FORMATS[tournament.format].hiddenStandings && isRunning(tournament);
  const onFirstPage = tournament.knockout?.bracket ? ROWS_WITH_BRACKET : PAGE_SIZE;
  async function readPage(page: number) {
    const [offset, size] = page === 0 ? [0, onFirstPage] : [onFirstPage + (page - 1) * PAGE_SIZE, PAGE_SIZE];
    const from = setApart.length > 0 ? 0 : offset;
    const rows = sealed
      ? []
      : await store.top('standings', [id], from, offset - from + size + 1 + setApart.length);
    const found = rows
      .filter(({ record }) => !record || !setApart.includes(record.user))
      .slice(offset - from);
    return { page, offset, size, found };
  }
  const wanted = await readPage(wantedPage);
  const { page, offset, size, found } =
    wanted.found.length === 0 && wantedPage > 0 ? await readPage(0) : wanted;

  const lines: Standing[] = [];
  for (const [index, { record }] of found.slice(0, size).entries()) {
    if (!record || (stage.phase === 'over' && (await isBlocked(scope, record.user)))) continue;
    const above = lines.at(-1);
    // Those who have yet to score share a rank, since they would only be in the order of joining.
    const sharedRank = async (): Promise<number> =>
      above?.cost === record.cost
        ? above.rank
        : 1 + (await store.countBetter('standings', [id], record.cost));
    lines.push(
      standingOf(record, record.scored ? leaders.length + offset + index + 1 : await sharedRank(), asker),
    );
  }
  const entries = await Promise.all(awards.map(({ user }) => shownEntrant(scope, id, user)));
  const winners = entries.filter((entry) => entry !== null);
  if (leaders.length > 0 && page === 0) {
    const ranked = winners.toSorted((one, other) => one.cost - other.cost || one.turn - other.turn);
    lines.unshift(...ranked.map((winner, index) => standingOf(winner, index + 1, asker, true)));
  }
  const nameOf = (user: string | null) => entrantName(scope, tournament.id, user);
  const championName = await entrantName(scope, tournament.id, champion?.user);
  return {
    tournament: summaryOf(tournament),
    /** Whether the standings are hidden until the end. */
    sealed,
    page,
    lines,
    hasNext: found.length > size,
    own: sealed ? null : (lines.find(({ isAsker }) => isAsker) ?? (await askersStanding())),
    champion: champion && championName ? { ...champion, name: championName } : null,
    winners: winners.map(({ user, name }): Person => ({ user, name })),
    passedOver: passedOver.length,
    rerolls: rerolls.length,
    lastRerolls: await Promise.all(
      rerolls.slice(-NAMED_REROLLS).map(({ from, to }) => Promise.all([nameOf(from), nameOf(to)])),
    ),
  };
}

export type Standings = Awaited<ReturnType<typeof standingsOf>>;

export async function standingsFor(
  caller: Caller<Member>,
  id: string,
  page = 0,
): Promise<Standings | Refusal> {
  const tournament = await settleTournament(caller, id);
  if (!tournament) return { refused: id ? 'tournament-over' : 'no-tournament' };
  return mayView(caller.actor, tournament)
    ? standingsOf(caller, tournament, caller.actor.user, page)
    : { refused: 'channel-hidden' };
}
