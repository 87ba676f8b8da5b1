import type { Score, SoloOutcome } from '../../engine/solo/outcome.ts';
import type { Ending } from '../../rules/game/game.ts';
import type { Setup } from '../../rules/game/setup.ts';
import { FEWEST_RANKED_NUMBERS, mostRankedLives, practiceReason } from '../../rules/scoring/points.ts';
import { verdictLine } from '../progress.ts';
import { ARROWS, between, count, dotted, lines, livesLeft } from '../text.ts';

function practiceNote(setup: Setup): string | null {
  const reason = practiceReason(setup);
  if (!reason) return null;
  const needs =
    reason === 'few-numbers'
      ? `at least ${FEWEST_RANKED_NUMBERS} numbers`
      : `at most ${mostRankedLives(setup)} lives on this range`;
  return `This is practice, for no points or streak: a ranked game has ${needs}.`;
}

function opening({ event, progress, daily }: SoloOutcome): string {
  const { setup } = progress;
  const terms = `**${between(setup)}**.\nYou have **${livesLeft(progress.livesLeft)}**.`;
  return lines(
    event === 'already-playing' &&
      "You're **already playing**! Finish this game or give it up to start another.",
    `${daily ? '📅' : '🎲'} My number is ${terms}`,
    setup.liar &&
      '🤥 One of my hints may be a lie, but never about a hit. You may repeat a guess to check, for a life.',
    event === 'started' && practiceNote(setup),
  );
}

function lieLine({ lie }: Ending): string {
  return lie
    ? `🤥 The lie was hint ${lie.turn}: ${lie.guess} ${ARROWS[lie.answer]}`
    : '😇 I had not lied yet.';
}

function scoreLines({ progress, daily }: SoloOutcome, score: Score): string | null {
  if (progress.state !== 'won') return null;
  const { points, streak, serverStreak } = score;
  const isRecord =
    points > 0 && serverStreak && serverStreak.current > 1 && serverStreak.current === serverStreak.record;
  return lines(
    points > 0 ? `⭐ **+${count(points, 'point')}**` : 'Practice, so no points',
    dotted(`🔥 your streak: ${streak}`, serverStreak && `server streak: ${serverStreak.current}`),
    isRecord && '🏅 The server streak is at its record!',
    daily && `📅 day streak: ${score.dayStreak}`,
  );
}

/** What happened, verdict first. Discord and the terminal say the same. */
export function headline(outcome: SoloOutcome): string {
  const { turn, progress, ending, score } = outcome;
  if (!ending) return turn ? verdictLine(turn, progress) : opening(outcome);
  const free = progress.count === 0 && !outcome.daily ? ' No guess was made, so it is not a loss.' : '';
  return lines(
    turn
      ? verdictLine(turn, progress, ending.secret)
      : `🏳️ You gave up: **the number was ${ending.secret}**.${free}`,
    progress.setup.liar && progress.count > 0 && lieLine(ending),
    score && scoreLines(outcome, score),
  );
}
