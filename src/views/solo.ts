import type { Score, SoloOutcome } from '../engine/solo.ts';
import { type Clue, lieAmong } from '../rules/daily/puzzle.ts';
import type { Ending, Progress } from '../rules/game/game.ts';
import { padAgainstLiar, padFor } from '../rules/game/pad.ts';
import { DIFFICULTIES, type GameSettings } from '../rules/game/settings.ts';
import type { Difficulty } from '../rules/options.ts';
import type { Refusal } from '../rules/refusal.ts';
import { FEWEST_RANKED_NUMBERS, mostRankedLives, practiceReason } from '../rules/scoring.ts';
import { DAILY_CAP } from '../rules/season.ts';
import { actionId } from './actions.ts';
import {
  button,
  COLOURS,
  Danger,
  disabledPad,
  type Message,
  Primary,
  padRows,
  type Row,
  rowsOf,
  Success,
} from './message.ts';
import {
  hintMark,
  historyLine,
  livesLine,
  missLine,
  openLine,
  progressLines,
  stillOpen,
  verdictLine,
} from './progress.ts';
import { refusalText } from './refusals.ts';
import { joinWithDots, lines, livesLeft, plainName, small } from './text.ts';
import type { Translator } from './translator.ts';

/** The first line of a live card, which has two. */
function news(t: Translator, { event, turn, ignored, progress, daily }: SoloOutcome): string {
  if (turn) return verdictLine(t, turn, progress);
  if (ignored && 'hint' in ignored) return missLine(t, ignored.guess, ignored.hint);
  if (event === 'asked') return t(daily ? 'daily.askToGiveUp' : 'solo.askToGiveUp');
  const lead = event === 'already-playing' ? t('solo.alreadyPlaying') : daily ? '📅' : '🎲';
  return `${lead} ${t('solo.opening', progress.settings)}`;
}

const lieLine = (t: Translator, { lie }: Ending): string =>
  lie ? t('solo.lie', { turn: lie.turn, hint: hintMark(t, lie) }) : t('solo.noLie');

function winRemark(t: Translator, { count, livesLeft }: Progress, { isNewBest }: Score): string | false {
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
  return joinWithDots(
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
    joinWithDots(
      points > 0 ? t('solo.points', { points }) : t('solo.noPoints'),
      winRemark(t, progress, score),
    ),
    streakLine(t, outcome, score),
    isSeasonFull && small(t(daily ? 'season.full.daily' : 'season.full.solo', { cap: DAILY_CAP })),
  );
}

/** What happened, verdict first. Discord and the terminal say the same. */
function headline(t: Translator, outcome: SoloOutcome): string {
  const { turn, progress, ending, score } = outcome;
  if (!ending) return lines(news(t, outcome), livesLine(t, progress));
  const { secret } = ending;
  const isFree = progress.count === 0 && !outcome.daily;
  return lines(
    turn
      ? verdictLine(t, turn, progress, secret)
      : t(isFree ? 'solo.gaveUpUnplayed' : 'solo.gaveUp', { secret }),
    progress.settings.liar && progress.count > 0 && lieLine(t, ending),
    score && scoreLines(t, outcome, score),
  );
}

/** Lists the daily puzzle's clues. The false one is struck out once the number is known. */
function clueLines(t: Translator, clues: Clue[], secret: number | undefined): string {
  const lie = secret === undefined ? null : lieAmong(clues, secret);
  return lines(
    lie === null ? t('daily.oneIsALie') : t('daily.lieWas', { number: lie + 1 }),
    ...clues.map(({ kind, value, upTo = value }, index) => {
      const words = t(`clue.${kind}`, { value, upTo });
      return `${index + 1}. ${index === lie ? `~~${words}~~` : words}`;
    }),
  );
}

function pad({ owner, id, progress: { open, settings, history }, ending }: SoloOutcome): Row[] {
  const idOf = (number: number): string => actionId('pick', owner.user, id, number);
  if (!ending) return padRows(open ? padFor(settings, open) : padAgainstLiar(settings, history), idOf);
  const { secret } = ending;
  return disabledPad(padFor(settings, { min: secret, max: secret }), idOf, secret);
}

// Each row of buttons is ordered so that a second tap on the same spot neither ends a game nor starts one.

function liveButtons(t: Translator, { owner, id, event }: SoloOutcome): Row[] {
  if (event === 'asked')
    return rowsOf(
      button(t('button.giveUp'), actionId('give-up', owner.user, id), Danger),
      button(t('button.keepPlaying'), actionId('resume', owner.user, id), Primary),
    );
  return rowsOf(
    button(t('button.type'), actionId('ask', owner.user, id), Primary),
    button(t('button.giveUp'), actionId('quit', owner.user, id)),
  );
}

export const shareButton = (t: Translator, { owner, id }: SoloOutcome) =>
  button(t('button.share'), actionId('share', owner.user, id), Success);

function endButtons(t: Translator, outcome: SoloOutcome): Row[] {
  const { owner, id, daily, progress, score } = outcome;
  const review =
    progress.count > 0 && !daily?.clues && button(t('button.review'), actionId('review', owner.user, id));
  if (daily)
    return rowsOf(button(t('button.todaysTable'), actionId('daily')), shareButton(t, outcome), review);
  const again = button(t('button.playAgain'), actionId('again', owner.user, id), Success);
  const home = button(t('button.home'), actionId('home'));
  if (progress.state === 'quit') return review ? rowsOf(review, home, again) : rowsOf(again);
  return rowsOf(again, review, score?.isDailyOpen ? button(t('button.daily'), actionId('daily')) : home);
}

function title(t: Translator, { owner, daily, progress: { settings } }: SoloOutcome): string {
  const name = plainName(t, owner.name);
  const game = daily
    ? t('daily.title', { name, day: t.day(daily.date) })
    : t(settings.liar ? 'solo.liarTitle' : 'solo.title', { name });
  return joinWithDots(game, practiceReason(settings) && t('solo.practice'));
}

function practiceNote(t: Translator, settings: GameSettings): string | null {
  const reason = practiceReason(settings);
  if (!reason) return null;
  return reason === 'few-numbers'
    ? t('solo.tooFewNumbers', { fewest: FEWEST_RANKED_NUMBERS })
    : t('solo.tooManyLives', { most: mostRankedLives(settings) });
}

function body(t: Translator, { daily, progress, ending, score }: SoloOutcome): string {
  const clues = daily?.clues && clueLines(t, daily.clues, ending?.secret);
  if (!ending) return clues ? lines(clues, '', openLine(t, progress)) : progressLines(t, progress);
  return lines(
    clues ?? historyLine(t, progress),
    progress.state === 'won' && score?.isDailyOpen && t('solo.dailyAwaits'),
  );
}

export function soloCard(t: Translator, outcome: SoloOutcome): Message {
  const { event, progress, owner } = outcome;
  const note = practiceNote(t, progress.settings);
  return {
    content: headline(t, outcome),
    embed: {
      color: COLOURS[progress.state === 'quit' ? 'quiet' : progress.state],
      author: { name: title(t, outcome) },
      thumbnail: progress.state === 'won' && owner.avatar ? { url: owner.avatar } : undefined,
      description: body(t, outcome) || undefined,
      footer: note ? { text: note } : undefined,
    },
    rows: [...pad(outcome), ...(outcome.ending ? endButtons : liveButtons)(t, outcome)],
    private: outcome.private || event === 'already-playing',
  };
}

export const difficultyLabel = (t: Translator, name: Difficulty): string =>
  t(`option.difficulty.${name}`, DIFFICULTIES[name]);

const stripMarkdown = (markdown: string): string => markdown.replace(/\*\*|`/g, '');

export const terminalPrompt = (t: Translator, { progress }: SoloOutcome): string =>
  t('terminal.askGuess', livesLeft(progress.livesLeft));

export const terminalRefusal = (t: Translator, refusal: Refusal): string =>
  stripMarkdown(refusalText(t, refusal));

export function terminalOutcome(t: Translator, outcome: SoloOutcome): string {
  const { event, progress, score } = outcome;
  const open = progress.state === 'playing' && progress.count > 0 ? progress.open : null;
  return stripMarkdown(
    lines(
      headline(t, outcome) + (open ? `. ${stillOpen(t, open)}` : ''),
      event === 'started' && progress.settings.liar && t('solo.mayLie'),
      event === 'started' && practiceNote(t, progress.settings),
      score && t('terminal.score', { highScore: score.highScore, points: score.totalPoints }),
    ),
  );
}
