import { dealGame, endingOf, judge, newGame, progressOf } from '../../game/game.ts';
import { type GameSettings, parOf } from '../../game/settings.ts';
import { isRefusal } from '../../refusal.ts';
import { HOUR } from '../../time.ts';
import type { RoundsFormat } from './format.ts';

/** What a lost or unplayed round counts: always more than the slowest win. */
export const golfPenalty = (setup: GameSettings): number => Math.max(setup.lives, parOf(setup)) + 2;

/** Everyone plays secrets of their own. The cost is the total, with each round a penalty until it is won. */
export const golf: RoundsFormat = {
  defaults: { rounds: 5, max: 100, duration: HOUR },
  unusedOptions: ['scoring'],
  lobby: null,
  allowsUnlimitedLives: false,
  playedTogether: false,
  sharedSecret: false,
  hiddenStandings: false,
  startingCost: ({ rounds, setup }) => rounds * golfPenalty(setup),

  position({ rounds, setup }, { round, game }) {
    if (round > rounds) return { round: rounds, progress: null, status: 'finished' };
    // A round's secret is drawn at its first guess; until then any will do, as progress shows none.
    return { round, progress: progressOf(game ?? newGame(setup, setup.min)), status: 'playing' };
  },

  play({ setup }, scorecard, guess, dice) {
    const judged = judge(scorecard.game ?? dealGame(setup, dice), guess);
    if (isRefusal(judged)) return judged;
    const [game, turn] = judged;
    const next = game.state === 'playing' ? { game } : { game: null, round: scorecard.round + 1 };
    const score =
      game.state === 'won' ? { cost: scorecard.cost - golfPenalty(setup) + game.count, scored: true } : {};
    return {
      scorecard: { ...scorecard, ...next, ...score },
      round: scorecard.round,
      turn,
      progress: progressOf(game),
      ending: endingOf(game),
    };
  },
};
