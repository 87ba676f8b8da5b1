import * as z from 'zod/mini';
import type { Dice } from '../dice.ts';
import { checkGuess } from '../game/game.ts';
import { allSuspects, guessesNeeded, suspectsAfter } from '../game/liar.ts';
import { hintFor, hintSchema, type Range } from '../range.ts';
import type { Refusal } from '../refusal.ts';
import { flag, int, maybeInt } from '../schema.ts';

export const DUEL_RANGE: Range = { min: 1, max: 20 };
export const DUEL_ROUNDS = 10;

const seatSchema = z.literal([0, 1]);
/** One of a duel's two sides. */
export type Seat = z.infer<typeof seatSchema>;
export const SEATS: readonly Seat[] = [0, 1];

/** One for each seat. */
export type Pair<Each> = [Each, Each];

export const pairOf = <Each extends z.ZodMiniType>(each: Each) => z.tuple([each, each]);

export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export const forBoth = <Each>(of: (seat: Seat) => Each): Pair<Each> => [of(0), of(1)];

/** A seat's guess, and what the other seat said of it. */
const missSchema = z.object({ guess: int, answer: hintSchema });
type Miss = z.infer<typeof missSchema>;

const resultSchema = z.discriminatedUnion('kind', [
  // `honesty`: both hit, and only the loser had lied.
  z.object({
    kind: z.literal('win'),
    winner: seatSchema,
    by: z.enum(['hit', 'honesty', 'resignation', 'time']),
  }),
  z.object({ kind: z.literal('draw'), by: z.enum(['hits', 'rounds']) }),
  // `quitter` resigned before it had begun.
  z.object({ kind: z.literal('called-off'), quitter: z.nullable(seatSchema), isTimeUp: z.optional(flag) }),
]);
export type DuelResult = z.infer<typeof resultSchema>;

/** Whether it ended in a hit or a draw, and not because someone stopped playing. */
export const wasPlayedOut = (result: DuelResult): boolean =>
  result.kind === 'draw' || (result.kind === 'win' && (result.by === 'hit' || result.by === 'honesty'));

/** The life of a duel: guessing [→ answering → guessing …] → over. */
const stageSchema = z.discriminatedUnion('phase', [
  z.object({ phase: z.literal('guessing'), deadline: int, guesses: pairOf(maybeInt) }),
  // `hints` holds the answer to each guess, once the other seat has chosen.
  z.object({
    phase: z.literal('answering'),
    deadline: int,
    guesses: pairOf(int),
    hints: pairOf(z.nullable(hintSchema)),
  }),
  // `guesses` are the last round's, which got no hints.
  z.object({ phase: z.literal('over'), endedAt: int, guesses: pairOf(maybeInt), result: resultSchema }),
]);

export const duelSchema = z.object({
  /** The number that each seat hides. */
  secrets: pairOf(int),
  moveTime: int,
  /** Whether either has looked at their number. */
  peeked: flag,
  /** The rounds whose hints are shown. A lie is not stored, since it can be worked out from the secret. */
  rounds: z.array(pairOf(missSchema)),
  stage: stageSchema,
});
export type Duel = z.infer<typeof duelSchema>;

const openGuessing = (deadline: number): Duel['stage'] => ({
  phase: 'guessing',
  deadline,
  guesses: [null, null],
});

export function newDuel(dice: Dice, now: number, moveTime: number): Duel {
  const secrets = forBoth(() => dice.secret(DUEL_RANGE));
  return { secrets, moveTime, peeked: false, rounds: [], stage: openGuessing(now + moveTime) };
}

/** The round in play, or else the one in which the duel ended. */
export const roundOf = ({ rounds }: Duel): number => rounds.length + 1;

export function awaitedIn({ stage }: Duel): Seat[] {
  if (stage.phase === 'over') return [];
  return SEATS.filter(
    (seat) => (stage.phase === 'guessing' ? stage.guesses[seat] : stage.hints[otherSeat(seat)]) === null,
  );
}

export const hasGuessed = ({ rounds, stage }: Duel, seat: Seat): boolean =>
  rounds.length > 0 || stage.guesses[seat] !== null;

export const historyOf = ({ rounds }: Duel, seat: Seat): Miss[] => rounds.map((round) => round[seat]);

interface Lie extends Miss {
  round: number;
}

/** The false hint among those that the hider of `secret` has given. */
function lieAmong(given: Miss[], secret: number): Lie | null {
  const index = given.findIndex(({ guess, answer }) => answer !== hintFor(guess, secret));
  const miss = given[index];
  return miss ? { ...miss, round: index + 1 } : null;
}

export const lieOf = (duel: Duel, hider: Seat): Lie | null =>
  lieAmong(historyOf(duel, otherSeat(hider)), duel.secrets[hider]);

export type TruthOrLie = 'truth' | 'lie';

function end(duel: Duel, result: DuelResult, now: number, guesses = duel.stage.guesses): Duel {
  return { ...duel, stage: { phase: 'over', endedAt: now, guesses, result } };
}

/** The seat for which this holds, unless it holds for both or for neither. */
function onlySeat(holds: (seat: Seat) => boolean): Seat | undefined {
  const seats = SEATS.filter(holds);
  return seats.length === 1 ? seats[0] : undefined;
}

function resultOf(duel: Duel, guesses: Pair<number>): DuelResult | null {
  const hit = (seat: Seat): boolean => guesses[seat] === duel.secrets[otherSeat(seat)];
  // Hints after the last round would be of no use, so they are not asked for.
  if (!SEATS.some(hit)) return roundOf(duel) === DUEL_ROUNDS ? { kind: 'draw', by: 'rounds' } : null;
  const finder = onlySeat(hit);
  if (finder !== undefined) return { kind: 'win', winner: finder, by: 'hit' };
  const honest = onlySeat((seat) => lieOf(duel, seat) === null);
  return honest === undefined ? { kind: 'draw', by: 'hits' } : { kind: 'win', winner: honest, by: 'honesty' };
}

/** `round` is the one that the player saw, so that a late press cannot land in the next. */
function checkIsDue(duel: Duel, seat: Seat, round: number): Refusal | undefined {
  if (duel.stage.phase === 'over') return { refused: 'duel-over' };
  if (round !== roundOf(duel)) return { refused: 'other-round' };
  return awaitedIn(duel).includes(seat) ? undefined : { refused: 'already-moved' };
}

type Guess = { round: number; number: number };
type Reply = { round: number; reply: TruthOrLie };

export function guess(duel: Duel, seat: Seat, { round, number }: Guess, now: number): Duel | Refusal {
  const { stage } = duel;
  if (stage.phase !== 'guessing') return checkIsDue(duel, seat, round) ?? { refused: 'answer-due' };
  const refusal = checkIsDue(duel, seat, round) ?? checkGuess(number, DUEL_RANGE, null);
  if (refusal) return refusal;

  const theirs = stage.guesses[otherSeat(seat)];
  if (theirs === null)
    return { ...duel, stage: { ...stage, guesses: forBoth((each) => (each === seat ? number : null)) } };
  const guesses = forBoth((each) => (each === seat ? number : theirs));
  const result = resultOf(duel, guesses);
  if (result) return end(duel, result, now, guesses);
  const deadline = now + duel.moveTime;
  return { ...duel, stage: { phase: 'answering', deadline, guesses, hints: [null, null] } };
}

/** Answers the other seat's guess. */
export function answer(duel: Duel, seat: Seat, { round, reply }: Reply, now: number): Duel | Refusal {
  const { stage } = duel;
  const refusal = checkIsDue(duel, seat, round);
  if (refusal || stage.phase !== 'answering') return refusal ?? { refused: 'guess-due' };
  if (reply === 'lie' && lieOf(duel, seat)) return { refused: 'lie-spent' };
  const asked = stage.guesses[otherSeat(seat)];
  const secret = duel.secrets[seat];
  const given = reply === 'lie' ? hintFor(secret, asked) : hintFor(asked, secret);
  const received = stage.hints[seat];
  if (received === null) {
    return { ...duel, stage: { ...stage, hints: forBoth((each) => (each === seat ? null : given)) } };
  }
  const misses = forBoth((each) => ({
    guess: stage.guesses[each],
    answer: each === seat ? received : given,
  }));
  return { ...duel, rounds: [...duel.rounds, misses], stage: openGuessing(now + duel.moveTime) };
}

/** What a seat has said of the other's guess, if that is the move that led from one state to the next. */
export function answerGiven({ stage, secrets }: Duel, after: Duel, seat: Seat) {
  const other = otherSeat(seat);
  if (stage.phase !== 'answering' || stage.hints[other] || after.stage.phase === 'over') return null;
  const answer =
    after.stage.phase === 'answering' ? after.stage.hints[other] : after.rounds.at(-1)?.[other].answer;
  const guess = stage.guesses[other];
  return answer ? { guess, answer, isLie: answer !== hintFor(guess, secrets[seat]) } : null;
}

/** Notes that someone has seen their number: from then on, to resign from a knockout's match is to lose it. */
export const peek = (duel: Duel): Duel =>
  duel.peeked || duel.stage.phase === 'over' ? duel : { ...duel, peeked: true };

export function resign(duel: Duel, seat: Seat, now: number): Duel | Refusal {
  if (duel.stage.phase === 'over') return { refused: 'duel-over' };
  const begun = duel.peeked || SEATS.some((each) => hasGuessed(duel, each));
  if (!begun) return end(duel, { kind: 'called-off', quitter: seat }, now);
  return end(duel, { kind: 'win', winner: otherSeat(seat), by: 'resignation' }, now);
}

/** Ends a live duel with no result, through no move of either player. */
export const callOff = (duel: Duel, now: number): Duel =>
  duel.stage.phase === 'over' ? duel : end(duel, { kind: 'called-off', quitter: null }, now);

export const TIME_UP: DuelResult = { kind: 'called-off', quitter: null, isTimeUp: true };

/** Ends the duel if its move deadline has passed. Returns the same object otherwise. */
export function timeOut(duel: Duel, now: number): Duel {
  if (duel.stage.phase === 'over' || now < duel.stage.deadline) return duel;
  const winner = onlySeat((seat) => !awaitedIn(duel).includes(seat));
  return end(duel, winner === undefined ? TIME_UP : { kind: 'win', winner, by: 'time' }, now);
}

function publicStage(duel: Duel) {
  const { stage, secrets } = duel;
  const awaited = awaitedIn(duel);
  if (stage.phase === 'guessing') return { phase: stage.phase, deadline: stage.deadline, awaited };
  if (stage.phase === 'answering')
    return { phase: stage.phase, deadline: stage.deadline, awaited, guesses: stage.guesses };
  const [first, second] = stage.guesses;
  return {
    phase: stage.phase,
    result: stage.result,
    /** The last round's guesses, if both were in. */
    guesses: first === null || second === null ? null : ([first, second] as Pair<number>),
    secrets,
    /** The false hint that each seat gave. */
    lies: forBoth((seat) => lieOf(duel, seat)),
  };
}
export type PublicStage = ReturnType<typeof publicStage>;

/** The public view of a duel. Until the end, it shows no secret, no lie, and no move that only one seat has made. */
export const publicView = (duel: Duel) => ({
  round: roundOf(duel),
  /** Each seat's guesses, with what the other said of them. */
  histories: forBoth((seat) => historyOf(duel, seat)),
  stage: publicStage(duel),
});
export type PublicView = ReturnType<typeof publicView>;

/** A seat's own number, and their own lie once its round's hints are shown. */
export const privateView = (duel: Duel, seat: Seat) => ({
  secret: duel.secrets[seat],
  lie: lieOf(duel, seat),
});

/** Picks at random among the solver's best guesses, so that the bot's play cannot be predicted. */
export function chooseGuess({ histories }: PublicView, seat: Seat, dice: Dice): number {
  const suspects = histories[seat].reduce(suspectsAfter, allSuspects(DUEL_RANGE));
  const needed = guessesNeeded(suspects);
  const best = suspects.filter(
    ({ value }) =>
      guessesNeeded(suspectsAfter(suspects, { guess: value, answer: 'high' })) < needed &&
      guessesNeeded(suspectsAfter(suspects, { guess: value, answer: 'low' })) < needed,
  );
  const chosen = best[dice.secret({ min: 0, max: best.length - 1 })];
  if (!chosen) throw new RangeError('These hints hold more than one lie.');
  return chosen.value;
}

/** Chooses truth or lie by a coin toss until the lie is used, so that no round is ever safe to trust. */
export function chooseReply({ histories }: PublicView, seat: Seat, secret: number, dice: Dice): TruthOrLie {
  if (lieAmong(histories[otherSeat(seat)], secret)) return 'truth';
  return dice.secret({ min: 0, max: 1 }) === 1 ? 'lie' : 'truth';
}

/** Makes every move that is due from the bot's seat. Returns the same object when there is none. */
export function playOpponent(duel: Duel, seat: Seat, now: number, dice: Dice): Duel {
  const view = publicView(duel);
  const { round, stage } = view;
  if (stage.phase === 'over' || !stage.awaited.includes(seat)) return duel;
  const moved =
    stage.phase === 'guessing'
      ? guess(duel, seat, { round, number: chooseGuess(view, seat, dice) }, now)
      : answer(duel, seat, { round, reply: chooseReply(view, seat, duel.secrets[seat], dice) }, now);
  if ('refused' in moved) throw new Error(`The bot's own move was refused: ${moved.refused}.`);
  return playOpponent(moved, seat, now, dice);
}
