import type { Score, SoloOutcome } from '../engine/solo.ts';
import { type Clue, isTrueOf, LEVELS, type Level } from '../rules/daily/puzzle.ts';
import type { Ending, Progress } from '../rules/game/game.ts';
import { padAgainstLiar, padFor } from '../rules/game/pad.ts';
import { DIFFICULTIES, type GameSettings } from '../rules/game/settings.ts';
import type { Difficulty } from '../rules/options.ts';
import type { Refusal } from '../rules/refusal.ts';
import { FEWEST_RANKED_NUMBERS, mostRankedLives, practiceReason } from '../rules/scoring.ts';
import { DAILY_CAP } from '../rules/season.ts';
import { actionId } from './actions.ts';
import { button, COLOURS, type Message, padRows, type Row, rowsOf } from './message.ts';
import {
  hintMark,
  historyLine,
  livesLine,
  missLine,
  progressLines,
  stillOpen,
  verdictLine,
} from './progress.ts';
import { refusalText } from './refusals.ts';
import { joinWithDots, lines, livesLeft, plainName, small } from './text.ts';
import type { Translator } from './translator.ts';

/** The first line of a live card, which has two. */
function news(t: Translator, { event, turn, ignored, progress, daily }: SoloOutcome): string {
  if (event === 'asked')
    return t(
      !daily ? 'solo.askToGiveUp' : daily.hasStreak ? 'daily.askToGiveUp' : 'daily.askToGiveUp.noStreak',
    );
  const missed = daily?.clues && progress.history.at(-1);
  if (missed) return t('daily.missed', missed);
  if (turn) return verdictLine(t, turn, progress);
  if (ignored && 'hint' in ignored) return missLine(t, ignored.guess, ignored.hint);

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

function streakLine(t: Translator, { daily }: SoloOutcome, score: Score): string {
  const { points, streak, serverStreak, dayStreak } = score;
  const days = daily && `📅 ${t('daily.streak', { streak: dayStreak })}`;
  if (days && daily.clues)
    return joinWithDots(days, dayStreak % 7 === 0 && t('daily.weeks', { weeks: dayStreak / 7 }));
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
  const verdict =
    turn &&
    (outcome.daily?.clues && progress.state === 'lost'
      ? t('daily.lost', { guess: turn.guess, secret })
      : verdictLine(t, turn, progress, secret));
  return lines(
    verdict ?? t(isFree ? 'solo.gaveUpUnplayed' : 'solo.gaveUp', { secret }),
    progress.settings.liar && progress.count > 0 && lieLine(t, ending),
    score && scoreLines(t, outcome, score),
  );
}

/** A puzzle's clues, numbered. `dress` may mark each one, or strike it out. */
export const clueLines = (
  t: Translator,
  clues: Clue[],
  dress = (words: string, _clue: Clue): string => words,
): string =>
  lines(
    ...clues.map(
      (clue, index) => `${index + 1}. ${dress(t(`clue.${clue.kind}`, { upTo: clue.value, ...clue }), clue)}`,
    ),
  );

export function liesLine(t: Translator, clues: Clue[], secret: number): string {
  const [number = 0, other] = clues.flatMap((clue, index) => (isTrueOf(clue, secret) ? [] : index + 1));
  return other ? t('daily.liesWere', { number, other }) : t('daily.lieWas', { number });
}

export const liesAmong = (t: Translator, level: Level): string =>
  t(LEVELS[level].lies === 1 ? 'daily.oneIsALie' : 'daily.twoAreLies');

/** While it is live, each clue is marked by whether it is true of the latest guess, which anyone could work out. */
function puzzleLines(t: Translator, clues: Clue[], level: Level, { progress, ending }: SoloOutcome): string {
  if (ending)
    return lines(
      liesLine(t, clues, ending.secret),
      clueLines(t, clues, (words, clue) => (isTrueOf(clue, ending.secret) ? words : `~~${words}~~`)),
    );
  const guess = progress.history.at(-1)?.guess;
  const markOf = (clue: Clue): string => (guess === undefined ? '▫️' : isTrueOf(clue, guess) ? '✅' : '❌');
  return lines(
    liesAmong(t, level),
    clueLines(t, clues, (words, clue) => `${markOf(clue)} ${words}`),
    small(t('daily.howTo')),
  );
}

function pad({ owner, id, daily, progress: { open, settings, history } }: SoloOutcome): Row[] {
  const idOf = (number: number): string => actionId('pick', owner.user, id, number);
  if (!daily?.clues) return padRows(open ? padFor(settings, open) : padAgainstLiar(settings, history), idOf);
  const isUntried = (number: number): boolean => !history.some(({ guess }) => guess === number);
  return padRows(padFor(settings, settings, isUntried), idOf);
}

// Each row of buttons is ordered so that a second tap on the same spot neither ends a game nor starts one.

function liveButtons(t: Translator, { owner, id, event }: SoloOutcome): Row[] {
  if (event === 'asked')
    return rowsOf(
      button(t('button.giveUp'), actionId('give-up', owner.user, id), 'danger'),
      button(t('button.keepPlaying'), actionId('resume', owner.user, id), 'primary'),
    );
  return rowsOf(
    button(t('button.type'), actionId('ask', owner.user, id), 'primary'),
    button(t('button.giveUp'), actionId('quit', owner.user, id)),
  );
}

export const shareButton = (t: Translator, { owner, id }: SoloOutcome) =>
  button(t('button.share'), actionId('share', owner.user, id), 'success');

function endButtons(t: Translator, outcome: SoloOutcome): Row[] {
  const { owner, id, daily, progress, score } = outcome;
  const review =
    progress.count > 0 && !daily?.clues && button(t('button.review'), actionId('review', owner.user, id));
  if (daily)
    return rowsOf(button(t('button.todaysTable'), actionId('daily')), shareButton(t, outcome), review);
  const again = button(t('button.playAgain'), actionId('again', owner.user, id), 'success');
  const home = button(t('button.home'), actionId('home'));
  if (progress.state === 'quit') return review ? rowsOf(review, home, again) : rowsOf(again);
  return rowsOf(again, review, score?.isDailyOpen ? button(t('button.daily'), actionId('daily')) : home);
}

function title(t: Translator, { owner, daily, progress: { settings } }: SoloOutcome): string {
  const name = plainName(t, owner.name);
  const game = daily
    ? t('daily.title', { name, day: t.day(daily.date) })
    : t(settings.liar ? 'solo.liarTitle' : 'solo.title', { name });
  return joinWithDots(
    game,
    daily?.clues && t(`daily.level.${daily.level}`),
    practiceReason(settings) && t('solo.practice'),
  );
}

function practiceNote(t: Translator, settings: GameSettings): string | null {
  const reason = practiceReason(settings);
  if (!reason) return null;
  return reason === 'few-numbers'
    ? t('solo.tooFewNumbers', { fewest: FEWEST_RANKED_NUMBERS })
    : t('solo.tooManyLives', { most: mostRankedLives(settings) });
}

function body(t: Translator, outcome: SoloOutcome): string {
  const { daily, progress, ending, score } = outcome;
  const clues = daily?.clues && puzzleLines(t, daily.clues, daily.level, outcome);
  if (!ending) return clues ?? progressLines(t, progress);
  return lines(
    `# ${progress.state === 'won' ? '🎉' : progress.state === 'lost' ? '💔' : '🏳️'} ${t.number(ending.secret)}`,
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
    rows: outcome.ending ? endButtons(t, outcome) : [...pad(outcome), ...liveButtons(t, outcome)],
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
