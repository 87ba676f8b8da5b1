import { readClock } from '../../rules/clock.ts';
import {
  answer,
  answerGiven,
  type Duel,
  forBoth,
  guess,
  hasGuessed,
  newDuel,
  otherSeat,
  type Pair,
  peek,
  playOpponent,
  privateView,
  publicView,
  resign,
  roundOf,
  SEATS,
  type Seat,
  type TruthOrLie,
  timeOut,
} from '../../rules/duel/duel.ts';
import {
  abandon,
  BOT_SEAT,
  type DuelMatch,
  endedAtOf,
  MOVE_TIME,
  moveClockOf,
  NOBODY,
  newChallenge,
  newPlay,
  nextDeadline,
  seatOf,
  unanswered,
  withClockStopped,
  withDuel,
} from '../../rules/duel/match.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { Person } from '../../rules/schema.ts';
import { tournamentOfDuel } from '../../rules/tournament/knockout.ts';
import { endEarly } from '../../rules/tournament/rounds.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import type { Removal } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { type Context, ensureSession, type GameRefusal } from '../context.ts';
import { liveCardOf } from '../features/cards.ts';
import { deleteRecord, type Feature, type SaveOptions } from '../features/feature.ts';
import { requestJob } from '../jobs.ts';
import { timesUsed } from '../limits.ts';
import { focusFor, focusOn, type Playable, runPlayRequest } from '../playing.ts';
import { type Caller, forEachRecord, type TxContext, transactNow } from '../services.ts';
import { logOutage, saveTournament, tournamentRef } from '../tournament/records.ts';
import {
  checkMayDuel,
  currentDuelOf,
  duelRecord,
  duelRef,
  mayBeRated,
  mentionLimit,
  saveDuel,
  setCurrentDuel,
} from './records.ts';

/** The public view of a match. Until the end, it holds no secret and does not show which hint was a lie. */
export const duelSummary = ({ id, language, players, knockout, mentions, stage }: DuelMatch) => ({
  id,
  language,
  players,
  knockout,
  mentions,
  stage:
    stage.phase === 'duel'
      ? {
          phase: stage.phase,
          view: publicView(stage.duel),
          isRated: stage.isRated,
          ratings: stage.ratings,
          seasonPoints: stage.seasonPoints,
        }
      : stage,
});
export type DuelSummary = ReturnType<typeof duelSummary>;
export type PlayedDuel = Extract<DuelSummary['stage'], { phase: 'duel' }>;

/** What happened. `posted`: a new match, whose card is the reply. `asked`: the player must confirm resigning. */
type DuelEvent = 'posted' | 'accepted' | 'first-guess' | 'moved' | 'shown' | 'peeked' | 'asked';

async function duelOutcome(context: Context, match: DuelMatch, event: DuelEvent) {
  const seat = seatOf(match, context.actor.user);
  const { stage } = match;
  return {
    kind: 'duel' as const,
    event,
    match: duelSummary(match),
    /** What the asker alone may know. */
    own: seat !== undefined && stage.phase === 'duel' ? { ...privateView(stage.duel, seat), seat } : null,
    /** The answer that the asker has just given. */
    said: null as ReturnType<typeof answerGiven>,
    liveCard: await liveCardOf(context, duelRecord, match.id, match),
  };
}
export type DuelOutcome = Awaited<ReturnType<typeof duelOutcome>>;

type Result = Promise<DuelOutcome | GameRefusal>;
export type Move = (duel: Duel, seat: Seat, now: number) => Duel | Refusal;

/** Acts on the match that a button names. */
function withMatch(caller: Caller, id: string, act: (context: Context, match: DuelMatch) => Result): Result {
  return runPlayRequest(caller, ['duel'], async (context) => {
    const match = await context.tx.get(keys.duel(caller.place, id));
    return match ? act(context, match) : { refused: 'duel-over' };
  });
}

async function play(context: Context, match: DuelMatch, move: Move, pressed?: string): Result {
  const { actor, now, dice } = context;
  const seat = seatOf(match, actor.user);
  if (seat === undefined) return { refused: 'not-your-duel' };
  if (match.stage.phase !== 'duel') return { refused: 'not-accepted' };
  const moved = move(match.stage.duel, seat, now);
  if (isRefusal(moved)) return { ...moved, about: 'duel' };
  const duel = match.isAgainstBot ? playOpponent(moved, BOT_SEAT, now, dice) : moved;
  focusOn(context, duelRef(match));
  const { messageId } = await liveCardOf(context, duelRecord, match.id, match);
  const played = withDuel(match, () => duel);
  const saved = await saveDuel(context, played, { byReply: pressed === messageId });
  const isFirst = !hasGuessed(match.stage.duel, seat) && hasGuessed(duel, seat) && endedAtOf(saved) === null;
  return {
    ...(await duelOutcome(context, saved, isFirst ? 'first-guess' : 'moved')),
    said: answerGiven(match.stage.duel, moved, seat),
  };
}

export const moves = {
  guess:
    (round: number, number: number): Move =>
    (duel, seat, now) =>
      guess(duel, seat, { round, number }, now),
  answer:
    (round: number, reply: TruthOrLie): Move =>
    (duel, seat, now) =>
      answer(duel, seat, { round, reply }, now),
  resign,
};

/** Makes a move in a duel. `pressed` is the id of the message that held the button. */
export const moveInDuel = (caller: Caller, id: string, pressed: string | undefined, move: Move): Result =>
  withMatch(caller, id, (context, match) => play(context, match, move, pressed));

/** Resigns, or asks for confirmation once there is something to lose, so that a mistaken tap cannot end a duel. */
export const resignOrAsk = (caller: Caller, id: string, pressed: string | undefined): Result =>
  withMatch(caller, id, (context, match) => {
    const { stage, knockout } = match;
    const isPlaying =
      stage.phase === 'duel' && endedAtOf(match) === null && seatOf(match, caller.actor.user) !== undefined;
    const guessers = match.isAgainstBot ? SEATS.filter((seat) => seat !== BOT_SEAT) : SEATS;
    const hasBegun =
      isPlaying && (knockout !== null || guessers.some((seat) => hasGuessed(stage.duel, seat)));
    return hasBegun ? duelOutcome(context, match, 'asked') : play(context, match, resign, pressed);
  });

export async function peekInDuel(caller: Caller, id: string): Result {
  const outcome = await moveInDuel(caller, id, undefined, peek);
  return isRefusal(outcome) ? outcome : { ...outcome, event: 'peeked' };
}

function playableMatch(context: Context, match: DuelMatch): Playable<DuelOutcome> {
  const { user } = context.actor;
  return {
    ref: duelRef(match),
    // A pending challenge does not count, so `/guess n` still goes to the player's other games.
    isEntered: match.stage.phase === 'duel',
    guess: (number) =>
      play(context, match, (duel, seat, now) => guess(duel, seat, { round: roundOf(duel), number }, now)),
    async quit() {
      const ended = await saveDuel(context, abandon(match, seatOf(match, user), context.now));
      return duelOutcome(context, ended, 'moved');
    },
    show: () => duelOutcome(context, match, 'shown'),
  };
}

/** Their duel or challenge, if it is in this channel. */
async function playableDuel(context: Context): Promise<Playable<DuelOutcome>[]> {
  const { actor, session } = context;
  if (!session.duel) return [];
  const current = await currentDuelOf(context, actor.user);
  // Clear a duel that is over, so that later guesses need not load it.
  if (!current) context.session = { ...session, duel: null };
  return current?.match && current.channel === actor.channel ? [playableMatch(context, current.match)] : [];
}

export interface Opponent extends Person {
  /** `self` is this bot. */
  bot: 'self' | 'other' | null;
}

async function accept(context: Context, match: DuelMatch, showing?: SaveOptions): Result {
  const { actor, dice, now } = context;
  const refusal = await checkMayDuel(context);
  if (refusal) return refusal;
  const players: Pair<Person> = [match.players[0], { user: actor.user, name: actor.name }];
  const isRated = await mayBeRated(context, players);
  const stage = newPlay(newDuel(dice, now, MOVE_TIME), isRated);
  setCurrentDuel(context, duelRef(match));
  await focusFor(context, match, players[0].user);
  return duelOutcome(context, await saveDuel(context, { ...match, players, stage }, showing), 'accepted');
}

async function postMatch(context: Context, opponent: Opponent): Result {
  const { actor, dice, now } = context;
  const { id, place, channel, language, user, name } = actor;
  const players: Pair<Person> = [
    { user, name },
    { user: opponent.user, name: opponent.name },
  ];
  const isAgainstBot = opponent.bot === 'self';
  const isNamed = opponent.user !== NOBODY.user && !isAgainstBot;
  const mentions = isNamed && (await timesUsed(context, mentionLimit(players))) === 0;
  if (isNamed) await ensureSession(context, opponent.user);
  const stage = isAgainstBot
    ? newPlay(playOpponent(newDuel(dice, now, MOVE_TIME), BOT_SEAT, now, dice), false)
    : newChallenge(now);
  const match = { id, place, channel, language, players, isAgainstBot, knockout: null, mentions, stage };
  setCurrentDuel(context, duelRef(match));
  return duelOutcome(context, await saveDuel(context, match, { byReply: true }), 'posted');
}

const isOpenTo = ({ stage, players }: DuelMatch, user: string): boolean =>
  stage.phase === 'challenge' && [NOBODY.user, user].includes(players[1].user);

async function challengeIn(context: Context, opponent: Opponent): Result {
  const { tx, actor } = context;
  if (opponent.user === actor.user) return { refused: 'duel-self' };
  if (opponent.bot === 'other') return { refused: 'duel-other-bot' };
  const refusal = await checkMayDuel(context);
  if (refusal) return refusal;
  if ((await tx.getIfReadable(keys.player(actor.place, opponent.user)))?.blocked)
    return { refused: 'opponent-blocked' };
  const theirs = await currentDuelOf(context, opponent.user);
  if (!theirs) return postMatch(context, opponent);
  // Two who challenge each other, as when both tap Rematch, have agreed.
  const isAgreed = theirs.match && theirs.channel === actor.channel && isOpenTo(theirs.match, actor.user);
  return theirs.match && isAgreed ? accept(context, theirs.match) : { refused: 'opponent-busy' };
}

/** Challenges someone to a duel. With no opponent, anyone may accept. */
export const challenge = (caller: Caller, opponent?: Opponent): Result =>
  runPlayRequest(caller, [], (context) => challengeIn(context, opponent ?? { ...NOBODY, bot: null }));

export const rematch = (caller: Caller, id: string): Result =>
  withMatch(caller, id, async (context, match) => {
    const seat = seatOf(match, caller.actor.user);
    if (seat === undefined) return { refused: 'not-your-duel' };
    return challengeIn(context, {
      ...match.players[otherSeat(seat)],
      bot: match.isAgainstBot ? 'self' : null,
    });
  });

export const acceptChallenge = (caller: Caller, id: string): Result =>
  withMatch(caller, id, async (context, match) => {
    if (match.stage.phase !== 'challenge') return { refused: 'challenge-gone' };
    if (seatOf(match, caller.actor.user) === 0) return { refused: 'own-challenge' };
    return isOpenTo(match, caller.actor.user)
      ? accept(context, match, { byReply: true })
      : { refused: 'not-your-duel' };
  });

/** Declines a challenge, or withdraws it if the challenger pressed the button. */
export const declineChallenge = (caller: Caller, id: string): Result =>
  withMatch(caller, id, async (context, match) => {
    if (match.stage.phase !== 'challenge') return { refused: 'challenge-gone' };
    const seat = seatOf(match, caller.actor.user);
    if (seat === undefined) return { refused: 'not-your-duel' };
    const ended = await saveDuel(context, abandon(match, seat, context.now), { byReply: true });
    return duelOutcome(context, ended, 'moved');
  });

/** Cancels a duel after an outage. A knockout's match ends the whole knockout, since nobody earned the next round. */
async function callOff(context: TxContext, match: DuelMatch): Promise<unknown> {
  const { tx, now } = context;
  const tournament =
    match.knockout && (await tx.getIfReadable(keys.tournament(match.place, match.knockout.tournament)));
  if (tournament && isRunning(tournament)) {
    await saveTournament(context, endEarly(tournament, now));
    await logOutage(context, tournament);
  }
  return saveDuel(context, abandon({ ...match, knockout: null }, undefined, now));
}

/** Deletes a duel that cannot be read. If it was a knockout's match, the knockout opens it again. */
async function dropDamaged(context: TxContext, id: string): Promise<void> {
  await deleteRecord(context, duelRecord, id, { retiresCards: true });
  const knockout = tournamentOfDuel(id);
  if (knockout)
    await requestJob(
      context,
      { kind: 'advance', subject: tournamentRef({ id: knockout }) },
      context.now,
      'running',
    );
}

async function applyDeadline(context: TxContext, id: string): Promise<unknown> {
  const { tx, now, services } = context;
  const match = await tx.getIfReadable(duelRecord.key(context.place, id));
  if (!match) return dropDamaged(context, id);
  const clock = moveClockOf(match);
  if (!clock) {
    if (now < nextDeadline(match)) return undefined;
    return endedAtOf(match) === null
      ? saveDuel(context, unanswered(match, 'lapsed', now))
      : deleteRecord(context, duelRecord, id);
  }
  const state = readClock(clock, now, services.playableSince(context.place));
  if (state === 'abandoned') return callOff(context, match);
  if (state === 'interrupted') return saveDuel(context, withClockStopped(match));
  const timedOut = withDuel(match, (duel) => timeOut(duel, now));
  return state === 'expired' && saveDuel(context, timedOut);
}

/** Removes a player from a duel, which counts as resigning. `/guess forget` also takes their name off the card. */
async function removeFrom(
  context: TxContext,
  match: DuelMatch | undefined,
  { cause, user }: Removal,
): Promise<void> {
  const seat = match && user !== null ? seatOf(match, user) : undefined;
  if (!match || seat === undefined) return;
  const ended = await saveDuel(context, abandon(match, seat, context.now));
  const players = forBoth((each) => (each === seat ? NOBODY : ended.players[each]));
  if (cause === 'forget') await saveDuel(context, { ...ended, players });
}

export const duelFeature: Feature<'duel', DuelOutcome> = {
  ...duelRecord,
  onDeadline: (scope, id) =>
    transactNow(scope, [duelRecord.key(scope.place, id)], (context) => applyDeadline(context, id)),
  playable: playableDuel,
  async remove(scope, removal) {
    if (removal.cause !== 'reset')
      await forEachRecord(scope, 'duel', (context, match) => removeFrom(context, match, removal));
  },
};
