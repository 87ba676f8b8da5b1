import { userMention } from 'discord.js';
import type { Line } from '../engine/boards.ts';
import type { DailyResult } from '../engine/daily/puzzle.ts';
import { type DailyPost, type TalliedDay, writeTimeOfDay } from '../rules/daily/post.ts';
import { PUZZLE } from '../rules/daily/puzzle.ts';
import { HOUR, SECOND } from '../rules/time.ts';
import { actionId } from './actions.ts';
import { boardLines, rankLine } from './boards/leaderboard.ts';
import { button, COLOURS, type Message, privateMessage, rowsOf } from './message.ts';
import { clueLines, liesAmong, liesLine, shareButton } from './solo.ts';
import { duration, joinWithDots, lines, relativeTime, safeName, small } from './text.ts';
import type { Translator } from './translator.ts';

const dayOf = (t: Translator, { game }: DailyResult): string => (game.daily ? t.day(game.daily.date) : '');

const streakLine = (t: Translator, streak: number): string => `🔥 ${t('daily.streak', { streak })}`;

/** The time taken, or null for a puzzle from before format 3, which recorded none. */
const timeTaken = (t: Translator, time: number | null | undefined): string | null =>
  time ? `⏱️\u00a0${duration(t, Math.max(SECOND, time))}` : null;

const puzzleScore = (t: Translator, guesses: number, time: number | null): string =>
  joinWithDots(t('common.guesses', { guesses }), time ? stopwatch(time) : null);

/** Formats a time as 0:42, which keeps a line of a table to one row of a phone. */
function stopwatch(time: number): string {
  const clock = new Date(time % HOUR).toISOString().slice(14, 19);
  return time >= HOUR ? `${Math.floor(time / HOUR)}:${clock}` : clock.replace(/^0/, '');
}

export function dailyResult(t: Translator, result: DailyResult): Message {
  const { game, table, dayStreak, nextAt } = result;
  const { state, count } = game.progress;
  const when = relativeTime(nextAt);
  const score = (line: Line): string => puzzleScore(t, line.score, line.tieBreak);
  return {
    content: lines(
      state === 'won'
        ? t('daily.alreadySolved', { guesses: count, when })
        : t('daily.alreadyFailed', { when }),
      dayStreak > 0 && streakLine(t, dayStreak),
    ),
    embed: table
      ? {
          color: COLOURS.gold,
          title: t('daily.table', { day: dayOf(t, result) }),
          description: boardLines(t, table, score, t('daily.emptyTable')),
        }
      : undefined,
    rows: rowsOf(shareButton(t, game)),
    private: true,
  };
}

export function sharedDaily(t: Translator, result: DailyResult): Message {
  const { game, dayStreak } = result;
  const { state, count } = game.progress;
  const { daily, ending } = game;
  const marks = state === 'won' ? `${'🟥'.repeat(count - 1)}🟩` : '🟥'.repeat(count) || '🏳️';
  const answer =
    daily?.clues &&
    ending &&
    lines(
      liesAmong(t, daily.level),
      clueLines(t, daily.clues),
      '',
      // Two digits for every number, so that the spoiler's width tells nothing.
      t('daily.answer', { secret: `||\`${`${ending.secret}`.padStart(2)}\`||` }),
      `||${liesLine(t, daily.clues, ending.secret)}||`,
    );
  return {
    embed: answer
      ? {
          color: COLOURS.playing,
          title: joinWithDots(t('daily.tryInYourHead', PUZZLE), t(`daily.level.${daily.level}`)),
          description: answer,
        }
      : undefined,
    content: lines(
      t('daily.shared', { name: safeName(t, game.owner.name), day: dayOf(t, result) }),
      joinWithDots(
        `${marks} ${state === 'won' ? t('daily.solved', { guesses: count }) : t('daily.notSolved')}`,
        timeTaken(t, daily?.time),
      ),
      dayStreak > 0 && streakLine(t, dayStreak),
    ),
    rows: rowsOf(button(t('button.tryIt'), actionId('daily'), 'primary')),
  };
}

const yesterdayLines = (t: Translator, { played, best, run }: TalliedDay): string =>
  lines(
    t('daily.yesterday', { played }),
    ...best.map(({ name, guesses, time }, index) =>
      rankLine(t, { rank: index + 1, name, isAsker: false }, puzzleScore(t, guesses, time)),
    ),
    run > 1 && t('daily.run', { days: run }),
  );

/** `yesterday` is missing where nobody played. */
export function dailyPostMessage(
  t: Translator,
  { reminders }: DailyPost,
  yesterday: TalliedDay | undefined,
): Message {
  const users = reminders.map(({ user }) => user);
  return {
    content: lines(
      t('daily.post'),
      yesterday && yesterdayLines(t, yesterday),
      users.length > 0 && small(`🔔 ${users.map(userMention).join(' ')}`),
    ),
    rows: rowsOf(
      button(t('button.play'), actionId('daily'), 'primary'),
      button(t('button.remindMe'), actionId('remind')),
    ),
    pings: { users },
  };
}

export const dailyPostStarted = (t: Translator, { time, nextAt }: DailyPost): Message =>
  privateMessage(t('daily.postStarted', { time: writeTimeOfDay(time), when: relativeTime(nextAt ?? 0) }));
