import type { Score, SoloOutcome } from '../../engine/solo/outcome.ts';
import type { Ending, Progress } from '../../rules/game/game.ts';
import { DAILY_CAP } from '../../rules/season.ts';
import { hintMark, livesLine, missLine, verdictLine } from '../progress.ts';
import { dotted, lines, small } from '../text.ts';
import type { Translator } from '../translator.ts';

/** The first line of a live card, which has two. */
function news(t: Translator, { event, turn, ignored, progress, daily }: SoloOutcome): string {
  if (turn) return verdictLine(t, turn, progress);
  if (ignored && 'hint' in ignored) return missLine(t, ignored.guess, ignored.hint);
  if (event === 'asked') return t(daily ? 'daily.askToGiveUp' : 'solo.askToGiveUp');
  const lead = event === 'already-playing' ? t('solo.alreadyPlaying') : daily ? '📅' : '🎲';
  return `${lead} ${t('solo.opening', progress.setup)}`;
}

const lieLine = (t: Translator, { lie }: Ending): string =>
  lie ? t('solo.lie', { turn: lie.turn, hint: hintMark(t, lie) }) : t('solo.noLie');

function flourish(t: Translator, { count, livesLeft }: Progress, { isNewBest }: Score): string | false {
  if (count === 1) return t('solo.firstGuess');
  if (livesLeft === 1) return t('solo.lastLife');
  return isNewBest && t('solo.newBest');
}

function streakLine(
  t: Translator,
  { daily }: SoloOutcome,
  { points, streak, serverStreak, dayStreak }: Score,
): string {
  const days = daily && `📅 ${t('daily.streak', { streak: dayStreak })}`;
  if (days && daily.clues) return days;
  const isRecord =
    points > 0 && serverStreak && serverStreak.current > 1 && serverStreak.current === serverStreak.record;
  return dotted(
    t('solo.streak', { streak }),
    serverStreak && t('solo.serverStreak', { streak: serverStreak.current }),
    isRecord && t('solo.serverRecord'),
    days,
  );
}

function scoreLines(t: Translator, outcome: SoloOutcome, score: Score): string | null {
  const { progress, daily } = outcome;
  const { points, endedStreak, isSeasonFull } = score;
  if (progress.state !== 'won')
    return endedStreak > 0 ? t('solo.serverStreakEnded', { streak: endedStreak }) : null;
  return lines(
    dotted(points > 0 ? t('solo.points', { points }) : t('solo.noPoints'), flourish(t, progress, score)),
    streakLine(t, outcome, score),
    isSeasonFull && small(t(daily ? 'season.full.daily' : 'season.full.solo', { cap: DAILY_CAP })),
  );
}

/** What happened, verdict first. Discord and the terminal say the same. */
export function headline(t: Translator, outcome: SoloOutcome): string {
  const { turn, progress, ending, score } = outcome;
  if (!ending) return lines(news(t, outcome), livesLine(t, progress));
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
