import { type Clock, deadlineFrom, dueAt, LONGEST_OUTAGE, newClock, readClock } from '../clock.ts';
import type { Dice } from '../dice.ts';
import { type Hunt, newHunt, sharesAtFind } from '../hunt.ts';
import { sizeOf } from '../range.ts';
import type { Location, Person } from '../schema.ts';
import { MINUTE, SECOND } from '../time.ts';
import { FORMATS } from './formats.ts';
import { drawBracket, isFinished, longestKnockoutDuration, NEW_KNOCKOUT } from './knockout.ts';
import { hasPrize, type TournamentSettings } from './settings.ts';
import {
  isOpen,
  isRunning,
  isWaiting,
  type Judging,
  type Open,
  type RoundResult,
  type Running,
  type Tournament,
  type Waiting,
} from './tournament.ts';

export const BREAK = 5 * SECOND;
export const WAIT_FOR_NEWCOMERS = 20 * SECOND;
const SHORTEST_SCHEDULED_LOBBY = 2 * MINUTE;

const lobbyLength = ({ format, schedule }: Pick<Tournament, 'format' | 'schedule'>): number =>
  schedule === null ? (FORMATS[format].lobby ?? 0) : SHORTEST_SCHEDULED_LOBBY;

const drawHunt = ({ format, gameSettings }: TournamentSettings, dice: Dice): Hunt | null =>
  FORMATS[format].sharedSecret ? newHunt(gameSettings, dice) : null;

export type Origin = Pick<
  Tournament,
  'id' | 'place' | keyof Location | 'host' | 'editors' | 'language' | 'isMemberHosted' | 'schedule' | 'ping'
> & {
  /** For a format with a lobby, if that is to last longer than usual. */
  beginsAt?: number;
  /** For a format without one, if it is to end before its time is up. */
  endsBy?: number;
};

function openStage(round: number, hunt: Hunt | null, openedAt: number, deadline: number): Open {
  const unplayed = { clockStarted: false, spent: 0, lastCall: null, lastMiss: null };
  return { phase: 'open', round, openedAt, deadline, hunt, ...unplayed };
}

const judging = (endedAt: number): Judging => ({ phase: 'judging', endedAt, endedEarly: false });

export function newTournament(
  settings: TournamentSettings,
  { beginsAt = 0, endsBy = Number.POSITIVE_INFINITY, ...origin }: Origin,
  now: number,
  dice: Dice,
): Running {
  const hunt = drawHunt(settings, dice);
  const beginsBy = now + lobbyLength({ ...settings, ...origin });
  return {
    ...settings,
    ...origin,
    knockout: settings.format === 'knockout' ? NEW_KNOCKOUT : null,
    stage: FORMATS[settings.format].lobby
      ? { phase: 'lobby', round: 1, deadline: Math.max(beginsAt, beginsBy), clockStarted: false, hunt }
      : { ...openStage(1, hunt, now, Math.min(endsBy, now + settings.duration)), clockStarted: true },
    results: [],
    since: now,
    entrants: 0,
    roster: [],
    guessers: 0,
    turns: 0,
    awarding: hasPrize(settings) ? 'offered' : 'withheld',
    awards: [],
    rerolls: [],
    passedOver: [],
    drawsLots: settings.format === 'closest',
    grants: [],
  };
}

/** The longest that it can last, but for Discord being slow. */
export function longestRun({ format, rounds, duration }: TournamentSettings): number {
  const { lobby, playedTogether } = FORMATS[format];
  if (lobby === null) return duration;
  return lobby + (playedTogether ? rounds * (duration + BREAK) : longestKnockoutDuration(duration));
}

/** Opens the next round. Guesses count from the announced time, even if the bot was late. */
function openRound(tournament: Tournament<Waiting>, now: number): Tournament<Open> {
  const { round, hunt, deadline } = tournament.stage;
  return { ...tournament, stage: openStage(round, hunt, Math.min(deadline, now), now + tournament.duration) };
}

/** Ends a lobby or a break. Null for a knockout that has too few entrants. */
export function beginPlay(tournament: Tournament<Waiting>, now: number): Running | null {
  if (!tournament.knockout) return openRound(tournament, now);
  const knockout = drawBracket(tournament.knockout);
  return knockout && { ...tournament, knockout, stage: { phase: 'matches', beganAt: now } };
}

/** Returns the clock of a lobby or a race's round, which wait out outages. Other stages end as announced. */
function clockIn(tournament: Tournament): Clock | null {
  const { stage, format, duration } = tournament;
  if (stage.phase === 'lobby') return newClock(stage.deadline, lobbyLength(tournament), stage.clockStarted);
  if (stage.phase !== 'open' || !FORMATS[format].playedTogether) return null;
  return stage.lastCall !== null && stage.lastCall < stage.deadline && stage.clockStarted
    ? newClock(stage.lastCall, WAIT_FOR_NEWCOMERS, true)
    : newClock(stage.deadline, duration, stage.clockStarted);
}

/** Starts the clock once the card is shown, so that a lobby or a round lasts in full however late the card was. */
export function withClockStarted(tournament: Tournament, shownAt: number): Tournament {
  const { stage } = tournament;
  const clock = clockIn(tournament);
  if (!clock || clock.isRunning || !('clockStarted' in stage)) return tournament;
  const started = { ...stage, clockStarted: true, deadline: deadlineFrom(clock, shownAt) };
  if (started.phase === 'open') started.lastCall &&= shownAt + WAIT_FOR_NEWCOMERS;
  return { ...tournament, stage: started };
}

function withReveal(
  { stage: { round, hunt }, results, scoring }: Tournament<Open>,
  finder: Person | null,
): RoundResult[] {
  if (!hunt) return results;
  const shares = finder && scoring === 'shared' ? sharesAtFind(hunt, finder) : [];
  const earlier = results.map((result) => ({ ...result, shares: [] }));
  return [...earlier, { round, secret: hunt.secret, salt: hunt.salt, winner: finder?.user ?? null, shares }];
}

/** Ends a round. If nobody guessed in it, the tournament ends too, since nobody is there. */
export function endRound(
  tournament: Tournament<Open>,
  finder: Person | null,
  now: number,
  dice: Dice,
): Tournament {
  const { round, hunt } = tournament.stage;
  const wasPlayed = finder !== null || (hunt !== null && sizeOf(hunt.open) < sizeOf(tournament.gameSettings));
  const hasNext = FORMATS[tournament.format].playedTogether && round < tournament.rounds && wasPlayed;
  const results = withReveal(tournament, finder);
  if (!hasNext) return { ...tournament, results, stage: judging(now) };
  const next = { round: round + 1, deadline: now + BREAK, hunt: drawHunt(tournament, dice) };
  return { ...tournament, results, stage: { phase: 'break', clockStarted: true, ...next } };
}

export function endEarly(tournament: Running, now: number, withAwards = false): Tournament<Judging> {
  // Before a round opens its commitment has not been shown, so the last round's proof is the one that counts.
  return {
    ...tournament,
    results: isOpen(tournament) ? withReveal(tournament, null) : tournament.results,
    awarding: withAwards ? tournament.awarding : 'withheld',
    stage: { phase: 'judging', endedAt: now, endedEarly: true },
  };
}

/** Returns when the tournament's next timed step is due, or null if there is none. */
export function nextStepAt(tournament: Tournament): number | null {
  const { stage, knockout } = tournament;
  if (stage.phase === 'over') return null;
  if (stage.phase === 'judging') return stage.endedAt;
  if (stage.phase === 'matches')
    return knockout?.bracket && isFinished(knockout.bracket) ? stage.beganAt : null;
  const clock = clockIn(tournament);
  return clock ? dueAt(clock) : stage.deadline;
}

function afterDeadline(tournament: Running, now: number, dice: Dice): Tournament {
  if (isOpen(tournament)) return endRound(tournament, null, now, dice);
  return (isWaiting(tournament) && beginPlay(tournament, now)) || { ...tournament, stage: judging(now) };
}

/** Applies a deadline that has passed, or an outage. Returns the same object when there is neither. */
export function advance(
  tournament: Tournament,
  now: number,
  playableSince: number | null,
  dice: Dice,
): Tournament {
  if (!isRunning(tournament)) return tournament;
  const { stage } = tournament;
  const clock = clockIn(tournament);
  if (clock && stage.phase !== 'matches') {
    const state = readClock(clock, now, playableSince);
    if (state === 'abandoned') return endEarly(tournament, now);
    if (state === 'interrupted') return { ...tournament, stage: { ...stage, clockStarted: false } };
    return state === 'expired' ? afterDeadline(tournament, now, dice) : tournament;
  }
  if (now < (nextStepAt(tournament) ?? Number.POSITIVE_INFINITY)) return tournament;
  if (stage.phase !== 'break') return afterDeadline(tournament, now, dice);
  if (playableSince === null) return tournament;
  const isAbandoned = playableSince - stage.deadline >= LONGEST_OUTAGE;
  return isAbandoned ? endEarly(tournament, now) : afterDeadline(tournament, now, dice);
}
