import { checkGuess } from '../../game/game.ts';
import { sizeOf } from '../../range.ts';
import { HOUR } from '../../time.ts';
import { type RoundsFormat, sharedSecretOf } from './format.ts';

/** One guess each, which may be changed, and no hints. The cost is the distance from the secret. */
export const closest: RoundsFormat = {
  defaults: { rounds: 1, max: 10_000, duration: HOUR },
  unusedOptions: ['rounds', 'lives', 'scoring'],
  lobby: null,
  allowsUnlimitedLives: true,
  playedTogether: false,
  sharedSecret: true,
  hiddenStandings: true,
  startingCost: ({ setup }) => sizeOf(setup),

  position: () => ({ round: 1, progress: null, status: 'playing' }),

  play(state, scorecard, guess) {
    return (
      checkGuess(guess, state.setup, null) ?? {
        scorecard: { ...scorecard, pick: guess, cost: Math.abs(guess - sharedSecretOf(state)), scored: true },
        round: 1,
        turn: null,
        progress: null,
        ending: null,
      }
    );
  },
};
