import type { WantedCard } from '../../rules/cards.ts';
import type { ItemDescription } from '../../rules/form-values.ts';
import { writeDuration } from '../../rules/input/duration.ts';
import { SECOND } from '../../rules/time.ts';
import { expel } from '../../rules/tournament/entrant.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { bracketStandings, dueMatches } from '../../rules/tournament/knockout.ts';
import { advance, nextStepAt, withClockStarted } from '../../rules/tournament/rounds.ts';
import { formValuesOfTournament, type TournamentSettings } from '../../rules/tournament/settings.ts';
import { isOpen, isRunning, roundOf, type Tournament } from '../../rules/tournament/tournament.ts';
import type { Notice, Priority } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { removeActiveId } from '../active-ids.ts';
import { type Context, latestTournamentIds } from '../context.ts';
import {
  postTask,
  type RecordRules,
  requestRefresh,
  type SaveOptions,
  saveRecord,
  schedulePost,
} from '../features/feature.ts';
import { retireAfter } from '../jobs.ts';
import { writeLog } from '../moderation/log.ts';
import { noteRun } from '../schedule/records.ts';
import type { Address, TxContext } from '../services.ts';

export const tournamentRef = ({ id }: { id: string }) => ({ kind: 'tournament', id }) as const;

export const MAIN_CARD = 'main';

export const RESULT_CARD = 'result';

export const roundCardName = (round: number): string => `round-${round}`;

function wantedCards(tournament: Tournament): WantedCard[] {
  const { channel, format, stage } = tournament;
  const main = { name: MAIN_CARD, channel, isOver: !isRunning(tournament), step: 0 };
  if (tournament.isGiveaway && isDecided(tournament)) return [main, { ...main, name: RESULT_CARD }];
  if (!isOpen(tournament) || !FORMATS[format].playedTogether)
    return [{ ...main, step: stage.phase === 'lobby' ? 1 : 0 }];
  return [main, { name: roundCardName(roundOf(tournament)), channel, isOver: false, step: 1 }];
}

function priorityOf(tournament: Tournament): Priority {
  const { stage, format } = tournament;
  if (FORMATS[format].lobby === null) return isRunning(tournament) ? 'opening' : 'result';
  const isOpening =
    stage.phase === 'lobby' || (stage.phase === 'open' && stage.round === 1 && !stage.clockStarted);
  return isOpening ? 'opening' : 'running';
}

/** Returns when the next step is due. Choosing winners and opening a bracket's next matches are due at once. */
function deadlineOf(tournament: Tournament): number | null {
  const { awarding, knockout } = tournament;
  const hasNewMatches = knockout && [...dueMatches(tournament).keys()].join() !== knockout.duels.join();
  return awarding === 'choosing' || hasNewMatches ? 0 : nextStepAt(tournament);
}

export const tournamentRecord = {
  kind: 'tournament',
  key: ({ place, id }) => keys.tournament(place, id),
  deadline: deadlineOf,
  priority: priorityOf,
  cards: {
    wanted: wantedCards,
    refreshGap: 3 * SECOND,
    // Where its cards cannot be posted, a race goes on by commands.
    onShown: (tournament, card, at) =>
      card === wantedCards(tournament).at(-1)?.name ? withClockStarted(tournament, at) : tournament,
  },
  roles: {
    idOf: ({ id }) => id,
    grants: ({ grants }) => grants,
    withGrants: (tournament, grants) => ({ ...tournament, grants }),
  },
} satisfies RecordRules<'tournament'>;

export const podiumNotice = ({ rounds }: TournamentSettings): Notice => ({
  name: 'finished',
  number: rounds + 1,
});

export const roundEndNotice = (round: number): Notice => ({ name: 'round-ended', number: round });

const isDecided = ({ stage, awarding }: Tournament): boolean =>
  stage.phase === 'over' && awarding !== 'choosing';

/** Queues the end-of-round and podium posts. The last round gets only the podium, so one event makes one message. */
function announce(context: TxContext, before: Tournament, after: Tournament, showing?: SaveOptions): void {
  const { place, channel, stage, format, guessers } = after;
  const say = (notice: Notice, how?: SaveOptions): void =>
    schedulePost(context, place, postTask(tournamentRef(after), channel, notice), priorityOf(after), how);
  if (stage.phase === 'break' && before.stage.phase !== 'break')
    say(roundEndNotice(roundOf(before)), showing);
  const isUnplayedRace = FORMATS[format].playedTogether && guessers === 0;
  // Whoever ends it early is answered with the podium.
  if (
    stage.phase === 'over' &&
    isDecided(after) &&
    !isDecided(before) &&
    !isUnplayedRace &&
    !after.isGiveaway
  )
    say(podiumNotice(after), { byReply: stage.endedEarly });
}

/** Copies each entrant's rank in the bracket to their own record, which is what standings and prizes go by. */
async function rankByBracket(tx: Transaction, { place, id, knockout }: Tournament): Promise<void> {
  if (!knockout?.bracket) return;
  const { bracket, lineup } = knockout;
  for (const [cost, { seed, reached }] of bracketStandings(bracket).entries()) {
    const key = keys.entrant(place, id, lineup[seed]?.user ?? '');
    const entrant = await tx.getIfReadable(key);
    if (entrant) tx.put(key, { ...entrant, cost, round: reached, scored: bracket.contenders.includes(seed) });
  }
}

export async function saveTournament(
  context: TxContext,
  tournament: Tournament,
  showing?: SaveOptions,
): Promise<void> {
  const { place, id, schedule, turns, knockout } = tournament;
  const before = await context.tx.get(keys.tournament(place, id));
  await saveRecord(context, tournamentRecord, tournament, tournament, showing);
  if (!before) return;
  if (isRunning(before) && !isRunning(tournament)) {
    await removeActiveId(context, place, 'tournaments', id);
    if (schedule) await noteRun(context, { place, id: schedule }, turns > 0);
  }
  if (tournament.stage.phase === 'over')
    await retireAfter(context.tx, place, tournamentRef(tournament), tournament.stage.endedAt);
  if (knockout?.bracket !== before.knockout?.bracket) await rankByBracket(context.tx, tournament);
  announce(context, before, tournament, showing);
}

export function describeTournament(tournament: Tournament): ItemDescription {
  const { isGiveaway, channel, duration, ping } = tournament;
  const { format, ...settings } = formValuesOfTournament(tournament);
  const values = { ...settings, channel, duration: writeDuration(duration), ping: ping ?? '' };
  return isGiveaway ? { name: 'giveaway', values } : { name: 'tournament', values: { ...values, format } };
}

export const logOutage = (context: TxContext, tournament: Tournament): Promise<void> =>
  writeLog(context, tournament.place, { event: 'stopped-outage', item: describeTournament(tournament) });

/** Loads a tournament and applies any passed deadline, so that no guess depends on the scheduler being on time. */
export async function loadTournament(
  context: TxContext,
  { place, id }: Address,
): Promise<Tournament | undefined> {
  const { tx, now, dice, services } = context;
  const stored = await tx.get(keys.tournament(place, id));
  if (!stored) return undefined;
  const tournament = advance(stored, now, services.playableSince(place), dice);
  if (tournament === stored) return stored;
  await saveTournament(context, tournament);
  if ('endedEarly' in tournament.stage && tournament.stage.endedEarly) await logOutage(context, tournament);
  return tournament;
}

export async function latestTournament(
  context: TxContext,
  place: string,
  channel: string,
): Promise<Tournament | undefined> {
  const id = (await latestTournamentIds(context.tx, place, channel)).tournament;
  return id ? loadTournament(context, { place, id }) : undefined;
}

/** The tournament that a button names, or else the channel's latest. */
export function findTournament(context: Context, id?: string): Promise<Tournament | undefined> {
  const { place, channel } = context.actor;
  return id === undefined
    ? latestTournament(context, place, channel)
    : loadTournament(context, { place, id });
}

/** Returns the channel's latest tournament unless it is damaged, so that damage does not stop other games there. */
export async function readableTournament(context: Context): Promise<Tournament | undefined> {
  const { place, channel } = context.actor;
  const id = (await latestTournamentIds(context.tx, place, channel)).tournament;
  return id && (await context.tx.getIfReadable(keys.tournament(place, id)))
    ? loadTournament(context, { place, id })
    : undefined;
}

/** Deletes someone's entry. While the tournament runs, a ban with only their id keeps them from entering again. */
export async function removeEntrant(context: TxContext, tournament: Tournament, user: string): Promise<void> {
  const { tx, now } = context;
  const { place, id } = tournament;
  const entrant = await tx.getIfReadable(keys.entrant(place, id, user));
  tx.delete(keys.entrant(place, id, user));
  if (entrant && tournament.isGiveaway)
    await requestRefresh(context, tournamentRecord, tournament, tournament);
  if (!entrant || !isRunning(tournament)) return;
  tx.put(keys.ban(place, id, user), {});
  await saveTournament(context, expel(tournament, entrant, now));
}
