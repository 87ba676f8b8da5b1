import type { Dice } from '../dice.ts';
import { allSuspects, guessesNeeded, suspectsAfter } from '../game/liar.ts';
import {
  answer,
  DUEL_RANGE,
  type Duel,
  guess,
  lieAmong,
  otherSeat,
  type PublicView,
  publicView,
  type Seat,
  type TruthOrLie,
} from './duel.ts';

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
