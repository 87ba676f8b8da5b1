import { ignoreDamage } from '../../errors.ts';
import type { WantedCard } from '../../rules/cards.ts';
import type { ItemDescription } from '../../rules/form-values.ts';
import { writeDuration } from '../../rules/input/duration.ts';
import type { ChoiceAction, Refusal, TournamentChoice } from '../../rules/refusal.ts';
import { SECOND } from '../../rules/time.ts';
import { expel } from '../../rules/tournament/entrant.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { bracketStandings, dueMatches } from '../../rules/tournament/knockout.ts';
import { mayBeRerolled } from '../../rules/tournament/result.ts';
import { advance, nextStepAt, withClockStarted } from '../../rules/tournament/rounds.ts';
import {
  formValuesOfTournament,
  hasPrize,
  isGiveaway,
  type TournamentSettings,
} from '../../rules/tournament/settings.ts';
import { isOpen, isRunning, roundOf, type Tournament } from '../../rules/tournament/tournament.ts';
import type { Notice, Priority } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Transaction } from '../../store/queue.ts';
import { removeActiveId } from '../active-ids.ts';
import { changeLatest, latestTournamentIds } from '../context.ts';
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
import { type Caller, type TxContext, transactNow } from '../services.ts';

export const tournamentRef = ({ id }: { id: string }) => ({ kind: 'tournament', id }) as const;

export const MAIN_CARD = 'main';

export const RESULT_CARD = 'result';

export const roundCardName = (round: number): string => `round-${round}`;

function wantedCards(tournament: Tournament): WantedCard[] {
  const { channel, format, stage } = tournament;
  const main = { name: MAIN_CARD, channel, isOver: !isRunning(tournament), step: 0 };
  if (isGiveaway(tournament) && isDecided(tournament) && !tournament.wasAnnounced)
    return [main, { ...main, name: RESULT_CARD }];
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
  key: keys.tournament,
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
  const { channel, stage, format, guessers } = after;
  const say = (notice: Notice, how?: SaveOptions): void =>
    schedulePost(context, postTask(tournamentRef(after), channel, notice), priorityOf(after), how);
  if (stage.phase === 'break' && before.stage.phase !== 'break')
    say(roundEndNotice(roundOf(before)), showing);
  const isUnplayedRace = FORMATS[format].playedTogether && guessers === 0;
  const hasPodium = isDecided(after) && !isDecided(before) && !isUnplayedRace && !isGiveaway(after);
  // Whoever ends it early is answered with the podium.
  if (hasPodium && stage.phase === 'over') say(podiumNotice(after), { byReply: stage.endedEarly });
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

/** As many as fit a menu. */
const MOST_ENDED = 25;

export async function saveTournament(
  context: TxContext,
  tournament: Tournament,
  showing?: SaveOptions,
): Promise<void> {
  const { place, id, schedule, turns, knockout } = tournament;
  const before = await context.tx.get(keys.tournament(place, id));
  await saveRecord(context, tournamentRecord, tournament.id, tournament, showing);
  if (!before) return;
  if (isRunning(before) && !isRunning(tournament)) {
    await removeActiveId(context, 'tournaments', id);
    if (hasPrize(tournament))
      await changeLatest(context, tournament.channel, ({ giveaways, ended }) => ({
        giveaways: giveaways.filter((other) => other !== id),
        ended: [...ended, id].slice(-MOST_ENDED),
      }));
    if (schedule) await noteRun(context, schedule, turns > 0);
  }
  if (tournament.stage.phase === 'over')
    await retireAfter(context, tournamentRef(tournament), tournament.stage.endedAt);
  if (knockout?.bracket !== before.knockout?.bracket) await rankByBracket(context.tx, tournament);
  announce(context, before, tournament, showing);
}

export function describeTournament(tournament: Tournament): ItemDescription {
  const { channel, duration, ping } = tournament;
  const { format, ...settings } = formValuesOfTournament(tournament);
  const values = { ...settings, channel, duration: writeDuration(duration), ping: ping ?? '' };
  return isGiveaway(tournament)
    ? { name: 'giveaway', values }
    : { name: 'tournament', values: { ...values, format } };
}

export const logOutage = (context: TxContext, tournament: Tournament): Promise<void> =>
  writeLog(context, { event: 'stopped-outage', item: describeTournament(tournament) });

/** Loads a tournament and applies any passed deadline, so that no guess depends on the scheduler being on time. */
export async function loadTournament(context: TxContext, id: string): Promise<Tournament | undefined> {
  const { tx, now, dice, services } = context;
  const stored = await tx.get(keys.tournament(context.place, id));
  if (!stored) return undefined;
  const tournament = advance(stored, now, services.playableSince(context.place), dice);
  if (tournament === stored) return stored;
  await saveTournament(context, tournament);
  if ('endedEarly' in tournament.stage && tournament.stage.endedEarly) await logOutage(context, tournament);
  return tournament;
}

export async function latestTournament(context: TxContext, channel: string): Promise<Tournament | undefined> {
  const id = (await latestTournamentIds(context, channel)).tournament;
  return id ? loadTournament(context, id) : undefined;
}

/** The tournament that keeps another out of a channel, which a giveaway never does. */
export async function tournamentHolding(
  context: TxContext,
  channel: string,
): Promise<Tournament | undefined> {
  const latest = await latestTournament(context, channel);
  return latest && isRunning(latest) && !isGiveaway(latest) ? latest : undefined;
}

/** A channel's latest tournament and its running giveaways. A damaged one is left out, so that it stops no other game. */
export async function tournamentsHere(
  context: TxContext,
  channel: string,
  { withEnded = false } = {},
): Promise<Tournament[]> {
  const { tournament, giveaways, ended } = await latestTournamentIds(context, channel);
  const found: Tournament[] = [];
  for (const id of new Set([tournament, ...giveaways, ...(withEnded ? ended : [])])) {
    const loaded = id && (await loadTournament(context, id).catch(ignoreDamage));
    if (loaded) found.push(loaded);
  }
  return found;
}

export const choiceOf = ({ id, format, prize, reward }: Tournament): TournamentChoice => ({
  id,
  format,
  prize,
  reward,
});

/** Finds the id of the tournament that a command means in this channel. Where it could be several, it asks which. */
export const tournamentMeant = (
  caller: Caller,
  action: ChoiceAction,
  player?: string,
): Promise<string | Refusal> =>
  transactNow(caller, [], async (context) => {
    const all = await tournamentsHere(context, caller.actor.channel, { withEnded: true });
    const rerollable = all.filter((one) => mayBeRerolled(one, context.now));
    const theirs = rerollable.filter(({ awards }) => awards.some(({ user }) => user === player));
    const meant = action !== 'reroll-in' ? all.filter(isRunning) : theirs.length > 0 ? theirs : rerollable;
    if (meant.length > 1)
      return { refused: 'which-one', choices: meant.slice(-MOST_ENDED).map(choiceOf), action, value: player };
    // One that is listed and was not loaded is damaged, and `/tournament end` must reach it.
    const { tournament, giveaways } = await latestTournamentIds(context, caller.actor.channel);
    const damaged = [tournament, ...giveaways].find((id) => id && !all.some((one) => one.id === id));
    const endedAt = ({ stage }: Tournament): number => ('endedAt' in stage ? stage.endedAt : 0);
    const lastEnded = all.sort((one, other) => endedAt(one) - endedAt(other)).at(-1);
    return (action === 'end' ? damaged : undefined) ?? meant[0]?.id ?? damaged ?? lastEnded?.id ?? '';
  });

/** Deletes someone's entry. While the tournament runs, a ban with only their id keeps them from entering again. */
export async function removeEntrant(context: TxContext, tournament: Tournament, user: string): Promise<void> {
  const { tx, now } = context;
  const { place, id } = tournament;
  const entrant = await tx.getIfReadable(keys.entrant(place, id, user));
  tx.delete(keys.entrant(place, id, user));
  if (entrant && isGiveaway(tournament))
    await requestRefresh(context, tournamentRecord, tournament.id, tournament);
  if (!entrant || !isRunning(tournament)) return;
  tx.put(keys.ban(place, id, user), {});
  await saveTournament(context, expel(tournament, entrant, now));
}
