import * as z from 'zod/mini';
import type { Dice } from '../dice.ts';
import { DUEL_RANGE } from '../duel/duel.ts';
import {
  checkGuess,
  dealGame,
  type Ending,
  endingOf,
  type Game,
  gameSchema,
  judge,
  newGame,
  type Progress,
  progressOf,
} from '../game/game.ts';
import { type GameSettings, parOf } from '../game/settings.ts';
import type { Hunt } from '../hunt.ts';
import type { FormatName, OptionName } from '../options.ts';
import { contains, hintFor, sizeOf, type Turn } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { flag, int, maybeInt } from '../schema.ts';
import { HOUR, MINUTE, SECOND } from '../time.ts';

/** What a format may know of its tournament. */
export interface FormatState {
  gameSettings: GameSettings;
  rounds: number;
  /** The round that everyone is playing, where they play together. */
  round: number;
  hunt: Hunt | null;
  scoring: 'first' | 'shared';
}

/** The part of an entrant that a format owns. */
export const scorecardSchema = z.object({
  /** The score to rank by. Lower is better in every format, so one index ranks them all. */
  cost: int,
  /** Whether they have done anything that could win. */
  scored: flag,
  /** The round that `game` belongs to. */
  round: int,
  game: z.nullable(gameSchema),
  /** Their one guess, in a format that allows only one. */
  pick: maybeInt,
});
type Scorecard = z.infer<typeof scorecardSchema>;

/** What an entrant may see of their own play. */
export interface Position {
  round: number;
  progress: Progress | null;
  /** `spent` lasts until the next round; `finished` is for good. */
  status: 'playing' | 'spent' | 'finished';
}

export interface Play {
  scorecard: Scorecard;
  round: number;
  /** These three are null where the format tells the entrant no such thing. */
  turn: Turn | null;
  progress: Progress | null;
  ending: Ending | null;
}

/** What a host may choose in a format, and how it is shown. */
interface Format {
  defaults: { rounds: number; max: number; duration: number };
  unusedOptions: readonly OptionName[];
  /** How long people have to enter before it begins. Null where play opens at once. */
  lobby: number | null;
  allowsUnlimitedLives: boolean;
  /** Public rounds that each last `duration` and go to the first right guess. */
  playedTogether: boolean;
  /** One secret for all, whose commitment is published. */
  sharedSecret: boolean;
  /** Whether the standings are hidden until the end, because their order would give the secret away. */
  hiddenStandings: boolean;
}

/** A format that is played in rounds of guesses, which is every one but the knockout. */
interface RoundsFormat extends Format {
  startingCost(state: FormatState): number;
  position(state: FormatState, scorecard: Scorecard): Position;
  /** Called only while the position's status is `playing`. */
  play(state: FormatState, scorecard: Scorecard, guess: number, dice: Dice): Play | Refusal;
}

function sharedSecretOf({ hunt }: FormatState): number {
  if (!hunt) throw new Error('This tournament has no shared secret.');
  return hunt.secret;
}

const gameThisRound = (state: FormatState, { game, round }: Scorecard): Game | null =>
  round === state.round ? game : null;

/** Everyone hunts one secret. The cost is minus the rounds won, or with shared scoring minus the points. */
const race: RoundsFormat = {
  defaults: { rounds: 3, max: 1000, duration: 5 * MINUTE },
  unusedOptions: [],
  lobby: 30 * SECOND,
  allowsUnlimitedLives: true,
  playedTogether: true,
  sharedSecret: true,
  hiddenStandings: false,
  startingCost: () => 0,

  position(state, scorecard) {
    // Progress shows no secret, so before a first guess any will do.
    const game = gameThisRound(state, scorecard) ?? newGame(state.gameSettings, state.gameSettings.min);
    const status = game.state === 'playing' ? 'playing' : 'spent';
    return { round: state.round, progress: progressOf(game), status };
  },

  play(state, scorecard, guess) {
    const judged = judge(
      gameThisRound(state, scorecard) ?? newGame(state.gameSettings, sharedSecretOf(state)),
      guess,
    );
    if (isRefusal(judged)) return judged;
    const [game, turn] = judged;
    const { open } = state.hunt ?? { open: state.gameSettings };
    if (!contains(open, guess))
      return { refused: 'ruled-out', guess, hint: hintFor(guess, game.secret), open };
    const { round } = state;
    const score =
      game.state === 'won' && state.scoring === 'first' ? { cost: scorecard.cost - 1, scored: true } : {};
    const played = { ...scorecard, ...score, round, game };
    // No ending even when out of lives: the others are still hunting this secret.
    return { scorecard: played, round, turn, progress: progressOf(game), ending: null };
  },
};

/** What a lost or unplayed round counts: always more than the slowest win. */
export const golfPenalty = (settings: GameSettings): number => Math.max(settings.lives, parOf(settings)) + 2;

/** Everyone plays secrets of their own. The cost is the total, with each round a penalty until it is won. */
const golf: RoundsFormat = {
  defaults: { rounds: 5, max: 100, duration: HOUR },
  unusedOptions: ['scoring'],
  lobby: null,
  allowsUnlimitedLives: false,
  playedTogether: false,
  sharedSecret: false,
  hiddenStandings: false,
  startingCost: ({ rounds, gameSettings }) => rounds * golfPenalty(gameSettings),

  position({ rounds, gameSettings }, { round, game }) {
    if (round > rounds) return { round: rounds, progress: null, status: 'finished' };
    // A round's secret is drawn at its first guess; until then any will do, as progress shows none.
    const progress = progressOf(game ?? newGame(gameSettings, gameSettings.min));
    return { round, progress, status: 'playing' };
  },

  play({ gameSettings }, scorecard, guess, dice) {
    const judged = judge(scorecard.game ?? dealGame(gameSettings, dice), guess);
    if (isRefusal(judged)) return judged;
    const [game, turn] = judged;
    const next = game.state === 'playing' ? { game } : { game: null, round: scorecard.round + 1 };
    const score =
      game.state === 'won'
        ? { cost: scorecard.cost - golfPenalty(gameSettings) + game.count, scored: true }
        : {};
    return {
      scorecard: { ...scorecard, ...next, ...score },
      round: scorecard.round,
      turn,
      progress: progressOf(game),
      ending: endingOf(game),
    };
  },
};

/** One guess each, which may be changed, and no hints. The cost is the distance from the secret. */
const closest: RoundsFormat = {
  defaults: { rounds: 1, max: 10_000, duration: HOUR },
  unusedOptions: ['rounds', 'lives', 'scoring'],
  lobby: null,
  allowsUnlimitedLives: true,
  playedTogether: false,
  sharedSecret: true,
  hiddenStandings: true,
  startingCost: ({ gameSettings }) => sizeOf(gameSettings),

  position: () => ({ round: 1, progress: null, status: 'playing' }),

  play(state, scorecard, guess) {
    const picked = { ...scorecard, pick: guess, cost: Math.abs(guess - sharedSecretOf(state)), scored: true };
    const refusal = checkGuess(guess, state.gameSettings, null);
    return refusal ?? { scorecard: picked, round: 1, turn: null, progress: null, ending: null };
  },
};

/** Its guesses are made in duels, and `duration` is the time for a move. The cost is the rank in the bracket. */
const knockout: Format = {
  defaults: { rounds: 1, max: DUEL_RANGE.max, duration: MINUTE },
  unusedOptions: ['rounds', 'min', 'max', 'lives', 'scoring'],
  lobby: 2 * MINUTE,
  allowsUnlimitedLives: false,
  playedTogether: false,
  sharedSecret: false,
  hiddenStandings: false,
};

export const FORMATS = { race, golf, closest, knockout } satisfies Record<FormatName, Format>;
export type RoundsFormatName = Exclude<FormatName, 'knockout'>;
