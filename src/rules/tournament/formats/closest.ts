import { checkGuess } from '../../game/game.ts';
import { sizeOf } from '../../range.ts';
import { HOUR } from '../../time.ts';
import { type Format, sharedSecretOf } from './format.ts';

/** One guess each and no hints. The cost is the distance from the secret. */
export const closest: Format = {
  defaults: { rounds: 1, max: 10_000, duration: HOUR },
  unusedOptions: ['rounds', 'lives'],
  allowsUnlimitedLives: true,
  playedTogether: false,
  sharedSecret: true,
  sealedStandings: true,
  startingCost: ({ setup }) => sizeOf(setup),

  position: (_course, { pick }) => ({
    round: 1,
    progress: null,
    status: pick === null ? 'playing' : 'finished',
  }),

  play(course, card, guess) {
    return (
      checkGuess(guess, course.setup, null) ?? {
        card: { ...card, pick: guess, cost: Math.abs(guess - sharedSecretOf(course)), scored: true },
        round: 1,
        turn: null,
        progress: null,
        ending: null,
      }
    );
  },
};
