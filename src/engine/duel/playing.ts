import { type Duel, hasGuessed, roundOf, SEATS, type Seat } from '../../rules/duel/duel.ts';
import { abandon, BOT_SEAT, type DuelMatch, endOf, seatOf, withDuel } from '../../rules/duel/match.ts';
import { answer, guess, peek, resign, type TruthOrLie } from '../../rules/duel/moves.ts';
import { playOpponent } from '../../rules/duel/opponent.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { Context, GameRefusal } from '../context.ts';
import { liveCardOf } from '../features/cards.ts';
import { focusOn, type Playable } from '../focus.ts';
import { runPlayRequest } from '../play-request.ts';
import type { Actor, Services } from '../services.ts';
import { engagementOf } from './engagement.ts';
import { duelRecord, duelRef, saveDuel } from './records.ts';
import { type DuelOutcome, duelOutcome } from './summary.ts';

type Result = Promise<DuelOutcome | GameRefusal>;
export type Move = (duel: Duel, seat: Seat, now: number) => Duel | Refusal;

/** Acts on the match that a button names. */
export function onMatch<Outcome>(
  services: Services,
  actor: Actor,
  id: string,
  act: (context: Context, match: DuelMatch) => Promise<Outcome>,
): Promise<Outcome | Refusal> {
  return runPlayRequest(services, actor, ['duel'], async (context): Promise<Outcome | Refusal> => {
    const match = await context.tx.get(keys.duel(actor.place, id));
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
  const { messageId } = await liveCardOf(context, duelRecord, match, match);
  const saved = await saveDuel(
    context,
    withDuel(match, () => duel),
    { byReply: pressed === messageId },
  );
  const isFirst = !hasGuessed(match.stage.duel, seat) && hasGuessed(duel, seat) && endOf(saved) === null;
  return duelOutcome(context, saved, isFirst ? 'first-guess' : 'moved');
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

/** `pressed` is the message that held the button. */
export const moveInDuel = (
  services: Services,
  actor: Actor,
  id: string,
  pressed: string | undefined,
  move: Move,
): Result => onMatch(services, actor, id, (context, match) => play(context, match, move, pressed));

/** Asks first once there is something to lose, so that a slip of the thumb cannot end a duel. */
export const resignOrAsk = (
  services: Services,
  actor: Actor,
  id: string,
  pressed: string | undefined,
): Result =>
  onMatch(services, actor, id, (context, match) => {
    const { stage, knockout } = match;
    const isPlaying =
      stage.phase === 'duel' && endOf(match) === null && seatOf(match, actor.user) !== undefined;
    const guessers = match.isAgainstBot ? SEATS.filter((seat) => seat !== BOT_SEAT) : SEATS;
    const hasBegun =
      isPlaying && (knockout !== null || guessers.some((seat) => hasGuessed(stage.duel, seat)));
    return hasBegun ? duelOutcome(context, match, 'asked') : play(context, match, resign, pressed);
  });

export async function peekInDuel(services: Services, actor: Actor, id: string): Result {
  const outcome = await moveInDuel(services, actor, id, undefined, peek);
  return isRefusal(outcome) ? outcome : { ...outcome, event: 'peeked' };
}

function playableMatch(context: Context, match: DuelMatch): Playable<DuelOutcome> {
  const { user } = context.actor;
  return {
    ref: duelRef(match),
    // A challenge leaves `/guess n` to whatever else is being played meanwhile.
    isEntered: match.stage.phase === 'duel',
    guess: (number) =>
      play(context, match, (duel, seat, now) => guess(duel, seat, { round: roundOf(duel), number }, now)),
    quit: async () =>
      duelOutcome(
        context,
        await saveDuel(context, abandon(match, seatOf(match, user), context.now)),
        'moved',
      ),
    show: () => duelOutcome(context, match, 'shown'),
  };
}

/** Their duel or challenge, if it is in this channel. */
export async function playableDuel(context: Context): Promise<Playable<DuelOutcome>[]> {
  const { actor, session } = context;
  if (!session.duel) return [];
  const engagement = await engagementOf(context, actor.place, actor.user);
  // Clear a duel that is over, so that later guesses need not load it.
  if (!engagement) context.session = { ...session, duel: null };
  return engagement?.match && engagement.channel === actor.channel
    ? [playableMatch(context, engagement.match)]
    : [];
}
