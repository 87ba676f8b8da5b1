import { type Game, judge, newGame, progressOf } from '../../game/game.ts';
import { hintFor } from '../../game/turn.ts';
import { contains } from '../../range.ts';
import { isRefusal } from '../../refusal.ts';
import { MINUTE, SECOND } from '../../time.ts';
import { type FormatState, type RoundsFormat, type Scorecard, sharedSecretOf } from './format.ts';

const gameThisRound = (state: FormatState, { game, round }: Scorecard): Game | null =>
  round === state.round ? game : null;

/** Everyone hunts one secret. The cost is minus the rounds won, or with shared scoring minus the points. */
export const race: RoundsFormat = {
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
    const game = gameThisRound(state, scorecard) ?? newGame(state.setup, state.setup.min);
    const status = game.state === 'playing' ? 'playing' : 'spent';
    return { round: state.round, progress: progressOf(game), status };
  },

  play(state, scorecard, guess) {
    const judged = judge(
      gameThisRound(state, scorecard) ?? newGame(state.setup, sharedSecretOf(state)),
      guess,
    );
    if (isRefusal(judged)) return judged;
    const [game, turn] = judged;
    const { open } = state.hunt ?? { open: state.setup };
    if (!contains(open, guess))
      return { refused: 'ruled-out', guess, hint: hintFor(guess, game.secret), open };
    const { round } = state;
    const score =
      game.state === 'won' && state.scoring === 'first' ? { cost: scorecard.cost - 1, scored: true } : {};
    // No ending even when out of lives: the others are still hunting this secret.
    return {
      scorecard: { ...scorecard, ...score, round, game },
      round,
      turn,
      progress: progressOf(game),
      ending: null,
    };
  },
};
