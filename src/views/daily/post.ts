import { type DailyPost, writeTimeOfDay } from '../../rules/daily/post.ts';
import type { TalliedDay } from '../../rules/daily/tally.ts';
import { actionId } from '../actions.ts';
import { rankLine } from '../boards/leaderboard.ts';
import { button, Primary, rowsOf } from '../buttons.ts';
import { type Message, whisper } from '../message.ts';
import { lines, relativeTime, small, userMention } from '../text.ts';
import type { Translator } from '../translator.ts';
import { puzzleScore } from './result.ts';

const yesterdayLines = (t: Translator, { played, best, run }: TalliedDay): string =>
  lines(
    t('daily.yesterday', { played }),
    ...best.map(({ name, guesses, time }, index) =>
      rankLine(t, { rank: index + 1, name, isAsker: false }, puzzleScore(t, guesses, time)),
    ),
    t('daily.run', { days: run }),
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
      button(t('button.play'), actionId('daily'), Primary),
      button(t('button.remindMe'), actionId('remind')),
    ),
    pings: { users },
  };
}

export const dailyPostStarted = (t: Translator, { time, nextAt }: DailyPost): Message =>
  whisper(t('daily.postStarted', { time: writeTimeOfDay(time), when: relativeTime(nextAt ?? 0) }));
