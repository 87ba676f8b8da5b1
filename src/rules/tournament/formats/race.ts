import { type Game, judge, newGame, progressOf } from '../../game/game.ts';
import { isRefusal } from '../../refusal.ts';
import { MINUTE } from '../../time.ts';
import { type Course, type Format, type Scorecard, sharedSecretOf } from './format.ts';

const gameThisRound = (course: Course, card: Scorecard): Game =>
  card.game && card.round === course.round ? card.game : newGame(course.setup, sharedSecretOf(course));

/** Everyone hunts one secret. The cost is minus the rounds won. */
export const race: Format = {
  defaults: { rounds: 3, max: 1000, duration: 5 * MINUTE },
  unusedOptions: [],
  allowsUnlimitedLives: true,
  playedTogether: true,
  sharedSecret: true,
  sealedStandings: false,
  startingCost: () => 0,

  position(course, card) {
    const game = gameThisRound(course, card);
    const status = game.state === 'playing' ? 'playing' : 'spent';
    return { round: course.round, progress: progressOf(game), status };
  },

  play(course, card, guess) {
    const judged = judge(gameThisRound(course, card), guess);
    if (isRefusal(judged)) return judged;
    const [game, turn] = judged;
    const { round } = course;
    const score = game.state === 'won' ? { cost: card.cost - 1, scored: true } : {};
    // No ending even when out of lives: the others are still hunting this secret.
    return {
      card: { ...card, ...score, round, game },
      round,
      turn,
      progress: progressOf(game),
      ending: null,
    };
  },
};
