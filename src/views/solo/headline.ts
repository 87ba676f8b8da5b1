import type { Score, SoloOutcome } from '../../engine/solo/outcome.ts';
import type { Ending } from '../../rules/game/game.ts';
import type { GameSettings } from '../../rules/game/settings.ts';
import { FEWEST_RANKED_NUMBERS, mostRankedLives, practiceReason } from '../../rules/scoring/points.ts';
import { DAILY_CAP } from '../../rules/season.ts';
import { verdictLine } from '../progress.ts';
import { ARROWS, dotted, lines, livesLeft, small } from '../text.ts';
import type { Translator } from '../translator.ts';

function practiceNote(t: Translator, setup: GameSettings): string | null {
  const reason = practiceReason(setup);
  if (!reason) return null;
  return reason === 'few-numbers'
    ? t('solo.tooFewNumbers', { fewest: FEWEST_RANKED_NUMBERS })
    : t('solo.tooManyLives', { most: mostRankedLives(setup) });
}

function opening(t: Translator, { event, progress, daily }: SoloOutcome): string {
  const { setup } = progress;
  const terms = t('solo.opening', { min: setup.min, max: setup.max, ...livesLeft(progress.livesLeft) });
  return lines(
    event === 'already-playing' && t('solo.alreadyPlaying'),
    `${daily ? '📅' : '🎲'} ${terms}`,
    setup.liar && t('solo.mayLie'),
    event === 'started' && practiceNote(t, setup),
  );
}

function lieLine(t: Translator, { lie }: Ending): string {
  return lie
    ? t('solo.lie', { turn: lie.turn, guess: lie.guess, arrow: ARROWS[lie.answer] })
    : t('solo.noLie');
}

function scoreLines(t: Translator, { progress, daily }: SoloOutcome, score: Score): string | null {
  if (progress.state !== 'won')
    return score.endedStreak > 0 ? t('solo.serverStreakEnded', { streak: score.endedStreak }) : null;
  const { points, streak, serverStreak } = score;
  const isRecord =
    points > 0 && serverStreak && serverStreak.current > 1 && serverStreak.current === serverStreak.record;
  return lines(
    points > 0 ? t('solo.points', { points }) : t('solo.noPoints'),
    dotted(
      t('solo.streak', { streak }),
      serverStreak && t('solo.serverStreak', { streak: serverStreak.current }),
    ),
    isRecord && t('solo.serverRecord'),
    daily && `📅 ${t('daily.streak', { streak: score.dayStreak })}`,
    score.isSeasonFull && small(t(daily ? 'season.full.daily' : 'season.full.solo', { cap: DAILY_CAP })),
  );
}

/** What happened, verdict first. Discord and the terminal say the same. */
export function headline(t: Translator, outcome: SoloOutcome): string {
  const { turn, progress, ending, score } = outcome;
  if (!ending) return turn ? verdictLine(t, turn, progress) : opening(t, outcome);
  const { secret } = ending;
  const isFree = progress.count === 0 && !outcome.daily;
  return lines(
    turn
      ? verdictLine(t, turn, progress, secret)
      : t(isFree ? 'solo.gaveUpUnplayed' : 'solo.gaveUp', { secret }),
    progress.setup.liar && progress.count > 0 && lieLine(t, ending),
    score && scoreLines(t, outcome, score),
  );
}
