import * as z from 'zod/mini';
import type { Dice } from '../dice.ts';
import { type Answer, contains, hintFor, narrow, type Range, rangeSchema, type Turn } from '../range.ts';
import type { Refusal } from '../refusal.ts';
import { int, maybeInt } from '../schema.ts';
import { allSuspects, suspectsAfter } from './liar.ts';
import { type GameSettings, gameSettingsSchema, LIAR_PAR, UNLIMITED } from './settings.ts';

const REMEMBERED_GUESSES = 500;

export const gameSchema = z.object({
  settings: gameSettingsSchema,
  secret: int,
  /** The guess, counted from 1, whose hint is false. */
  lieTurn: maybeInt,
  /** The latest guesses; `count` counts them all. */
  guesses: z.array(int),
  count: int,
  /** The range that was open before the first remembered guess. */
  before: rangeSchema,
  state: z.enum(['playing', 'won', 'lost', 'quit']),
});
export type Game = z.infer<typeof gameSchema>;

export interface Ending {
  secret: number;
  /** The false hint, if the game lasted long enough for it to be given. */
  lie: (Turn & { turn: number }) | null;
}

export function newGame(settings: GameSettings, secret: number, lieTurn: number | null = null): Game {
  const before = { min: settings.min, max: settings.max };
  return { settings, secret, lieTurn, guesses: [], count: 0, before, state: 'playing' };
}

export const dealGame = (settings: GameSettings, dice: Dice): Game =>
  newGame(settings, dice.secret(settings), settings.liar ? dice.lieTurn({ min: 1, max: LIAR_PAR }) : null);

function answerTo(game: Game, guess: number, turn: number): Answer {
  if (guess === game.secret) return 'right';
  return turn === game.lieTurn ? hintFor(game.secret, guess) : hintFor(guess, game.secret);
}

function livesLeft({ settings, count, state }: Game): number {
  if (settings.lives === UNLIMITED) return Number.POSITIVE_INFINITY;
  return settings.lives - (state === 'won' ? count - 1 : count);
}

/** Refuses a guess that is not a whole number in the range. `NaN` stands for text that is not a number. */
export function checkGuess(guess: number, { min, max }: Range, lives: number | null): Refusal | undefined {
  const range = { min, max };
  if (!Number.isInteger(guess)) return { refused: 'not-whole', range };
  return contains(range, guess) ? undefined : { refused: 'out-of-range', guess, range, livesLeft: lives };
}

export function judge(game: Game, guess: number): [Game, Turn] | Refusal {
  const lives = livesLeft(game);
  const refusal = checkGuess(guess, game.settings, lives);
  if (refusal) return refusal;
  // Asking twice is how a liar is caught, so there a repeat is a real guess.
  if (!game.settings.liar && game.guesses.includes(guess)) {
    return { refused: 'already-tried', guess, hint: hintFor(guess, game.secret), livesLeft: lives };
  }
  const count = game.count + 1;
  const answer = answerTo(game, guess, count);
  const state = answer === 'right' ? 'won' : lives === 1 ? 'lost' : 'playing';
  return [forgetOldest({ ...game, guesses: [...game.guesses, guess], count, state }), { guess, answer }];
}

function forgetOldest(game: Game): Game {
  if (game.guesses.length <= REMEMBERED_GUESSES) return game;
  const [guess = game.secret, ...guesses] = game.guesses;
  return { ...game, guesses, before: narrow(game.before, { guess, answer: hintFor(guess, game.secret) }) };
}

export const giveUp = (game: Game): Game => ({ ...game, state: 'quit' });

export function historyOf(game: Game): Turn[] {
  const forgotten = game.count - game.guesses.length;
  return game.guesses.map((guess, index) => ({
    guess,
    answer: answerTo(game, guess, forgotten + index + 1),
  }));
}

/** What a player may know of a game at any time: nothing here gives away the secret or the lie. */
export function progressOf(game: Game) {
  const history = historyOf(game);
  return {
    settings: game.settings,
    state: game.state,
    history,
    count: game.count,
    /** `Infinity` when unlimited. */
    livesLeft: livesLeft(game),
    /** The range still possible. Null against the liar, where no single hint rules anything out. */
    open: game.settings.liar ? null : history.reduce(narrow, game.before),
  };
}
export type Progress = ReturnType<typeof progressOf>;

/** Refuses a tapped number that the hints have ruled out, so that a tap on an outdated card costs no life. */
export function checkStillOpen(
  { settings, history, open, livesLeft }: Progress,
  guess: number,
): Refusal | undefined {
  if (!contains(settings, guess)) return undefined;
  if (!open) {
    const isPossible = history
      .reduce(suspectsAfter, allSuspects(settings))
      .some(({ value }) => value === guess);
    return isPossible ? undefined : { refused: 'cannot-be', guess };
  }
  if (contains(open, guess)) return undefined;
  const hint = hintFor(guess, open.min);
  return history.some((turn) => turn.guess === guess)
    ? { refused: 'already-tried', guess, hint, livesLeft }
    : { refused: 'ruled-out', guess, hint, open };
}

/** Returns the secret and the lie of a finished game. Null while it is live, which keeps secrets out of outcomes. */
export function endingOf(game: Game): Ending | null {
  if (game.state === 'playing') return null;
  const { secret, lieTurn } = game;
  if (lieTurn === null) return { secret, lie: null };
  const told = historyOf(game)[lieTurn - 1];
  return { secret, lie: told && told.answer !== 'right' ? { ...told, turn: lieTurn } : null };
}
