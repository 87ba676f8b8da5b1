import { commitmentOf } from '../../rules/hunt.ts';
import type { Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { capacityOf, type Entrant } from '../../rules/tournament/entrant.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { prizeStateOf } from '../../rules/tournament/result.ts';
import { settingsIn } from '../../rules/tournament/settings.ts';
import { isRunning, roundOf, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { PAGE_SIZE } from '../boards.ts';
import { mayView } from '../rights.ts';
import { type Address, type GuildDirectory, isBlocked, type Member, type Services } from '../services.ts';
import { settleTournament } from './ending.ts';

function deadlineOf({ stage }: Tournament): number {
  if (stage.phase === 'matches') return stage.beganAt;
  if ('endedAt' in stage) return stage.endedAt;
  return Math.min(stage.deadline, (stage.phase === 'open' && stage.lastCall) || stage.deadline);
}

/** The public view of a tournament. Fields are listed one by one, so that a new secret one cannot slip into a reply. */
export function summaryOf(tournament: Tournament) {
  const { id, language, host, isGiveaway, entrants, roster, stage, knockout } = tournament;
  const open = stage.phase === 'open' ? stage : null;
  return {
    ...settingsIn(tournament),
    id,
    language,
    host,
    isGiveaway,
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

/** The person's name, or null if they are blocked or have been forgotten. */
export async function entrantName(services: Services, { place, id }: Address, user?: string | null) {
  if (!user || (await isBlocked(services, place, user))) return null;
  return (await services.store.readIfReadable(keys.entrant(place, id, user)))?.name || null;
}

const standingOf = (
  { name, cost, scored, round, pick, user, game }: Entrant,
  rank: number,
  asker: string,
) => ({
  name,
  cost,
  scored,
  round,
  pick,
  /** The guesses made in a round of golf that is still being played. */
  currentGuesses: game?.count ?? 0,
  rank,
  isAsker: user === asker,
});
export type Standing = ReturnType<typeof standingOf>;

export async function standingsOf(services: Services, tournament: Tournament, asker = '', wantedPage = 0) {
  const { store } = services;
  const { id, place, stage, awards } = tournament;
  const champion = stage.phase === 'over' ? stage.champion : null;

  async function askersStanding(): Promise<Standing | null> {
    const own = asker ? await store.readIfReadable(keys.entrant(place, id, asker)) : undefined;
    if (!own || own.left) return null;
    const better = await store.countBetter('standings', [id], own.cost);
    const earlier = own.scored ? await store.countEarlier('standings', [id], own.cost, own.turn) : 0;
    return standingOf(own, 1 + better + earlier, asker);
  }

  const sealed = FORMATS[tournament.format].hiddenStandings && isRunning(tournament);
  const onFirstPage = tournament.knockout?.bracket ? ROWS_WITH_BRACKET : PAGE_SIZE;
  async function readPage(page: number) {
    const [offset, size] = page === 0 ? [0, onFirstPage] : [onFirstPage + (page - 1) * PAGE_SIZE, PAGE_SIZE];
    return { page, offset, size, found: sealed ? [] : await store.top('standings', [id], offset, size + 1) };
  }
  const wanted = await readPage(wantedPage);
  const { page, offset, size, found } =
    wanted.found.length === 0 && wantedPage > 0 ? await readPage(0) : wanted;

  const lines: Standing[] = [];
  for (const [index, { record }] of found.slice(0, size).entries()) {
    if (!record || (stage.phase === 'over' && (await isBlocked(services, place, record.user)))) continue;
    const above = lines.at(-1);
    // Those who have yet to score share a rank, since they would only be in the order of joining.
    const sharedRank = async (): Promise<number> =>
      above?.cost === record.cost
        ? above.rank
        : 1 + (await store.countBetter('standings', [id], record.cost));
    lines.push(standingOf(record, record.scored ? offset + index + 1 : await sharedRank(), asker));
  }
  const winners: Person[] = [];
  for (const { user } of awards) {
    const name = await entrantName(services, tournament, user);
    if (user && name) winners.push({ user, name });
  }
  const championName = await entrantName(services, tournament, champion?.user);
  return {
    tournament: summaryOf(tournament),
    /** Whether the standings are hidden until the end. */
    sealed,
    page,
    lines,
    hasNext: found.length > size,
    own: sealed ? null : (lines.find(({ isAsker }) => isAsker) ?? (await askersStanding())),
    champion: champion && championName ? { ...champion, name: championName } : null,
    winners,
  };
}

export type Standings = Awaited<ReturnType<typeof standingsOf>>;

/** The standings of the tournament that a button names, or else of the channel's latest. */
export async function standingsFor(
  services: Services,
  member: Member,
  members: GuildDirectory,
  named?: string,
  page = 0,
): Promise<Standings | Refusal> {
  const { place, channel, user } = member;
  const id = named ?? (await services.store.readIfReadable(keys.latest(place, channel)))?.tournament;
  const tournament = id ? await settleTournament(services, { place, id }, members) : undefined;
  if (!tournament) return { refused: named ? 'tournament-over' : 'no-tournament' };
  return mayView(member, tournament)
    ? standingsOf(services, tournament, user, page)
    : { refused: 'channel-hidden' };
}
