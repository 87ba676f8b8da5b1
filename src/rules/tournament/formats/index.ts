import { DUEL_RANGE } from '../../duel/duel.ts';
import { MINUTE } from '../../time.ts';
import { closest } from './closest.ts';
import type { Format } from './format.ts';
import { golf } from './golf.ts';
import { race } from './race.ts';

/** Its guesses are made in duels, and `duration` is the time for a move. The cost is the place in the bracket. */
const knockout: Format = {
  defaults: { rounds: 1, max: DUEL_RANGE.max, duration: MINUTE },
  unusedOptions: ['rounds', 'min', 'max', 'lives', 'scoring'],
  lobby: 2 * MINUTE,
  allowsUnlimitedLives: false,
  playedTogether: false,
  sharedSecret: false,
  hiddenStandings: false,
};

export const FORMATS = { race, golf, closest, knockout };
export type FormatName = keyof typeof FORMATS;
export type RoundsFormatName = Exclude<FormatName, 'knockout'>;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
