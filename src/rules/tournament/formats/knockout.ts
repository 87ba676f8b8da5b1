import { DUEL_RANGE } from '../../duel/duel.ts';
import { MINUTE } from '../../time.ts';
import type { Format } from './format.ts';

/** Its guesses are made in duels, and `duration` is the time for a move. The cost is the place in the bracket. */
export const knockout: Format = {
  defaults: { rounds: 1, max: DUEL_RANGE.max, duration: MINUTE },
  unusedOptions: ['rounds', 'min', 'max', 'lives', 'scoring'],
  lobby: 2 * MINUTE,
  allowsUnlimitedLives: false,
  playedTogether: false,
  sharedSecret: false,
  sealedStandings: false,
};
