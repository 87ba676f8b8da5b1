import type { DailyResult } from '../engine/daily/playing.ts';
import { boardLines } from './boards/leaderboard.ts';
import { actionId, button, Primary, rowsOf } from './buttons.ts';
import { COLOURS, type Message } from './message.ts';
import { endButtons } from './solo/card.ts';
import { ARROWS, dotted, lines, relativeTime, safeName } from './text.ts';
import type { Translator } from './translator.ts';

/** Arrows only, with the lie marked, so that it reads at a glance. */
function emojiRow({ game: { progress, ending } }: DailyResult): string {
  const marks = progress.history.map(({ answer }, index) =>
    ending?.lie?.turn === index + 1 ? '🤥' : ARROWS[answer],
  );
  return marks.join('') + (progress.state === 'won' ? '' : '❌');
}

const dayOf = (t: Translator, { game }: DailyResult): string => (game.daily ? t.day(game.daily) : '');

const streakLine = (t: Translator, streak: number): string => `🔥 ${t('daily.streak', { streak })}`;

export function dailyResult(t: Translator, result: DailyResult): Message {
  const { game, table, dayStreak, nextAt } = result;
  const { state, count } = game.progress;
  const when = relativeTime(nextAt);
  return {
    content: lines(
      state === 'won'
        ? t('daily.alreadySolved', { guesses: count, when })
        : t('daily.alreadyFailed', { when }),
      emojiRow(result),
      streakLine(t, dayStreak),
    ),
    embed: table
      ? {
          color: COLOURS.gold,
          title: t('daily.table', { day: dayOf(t, result) }),
          description: boardLines(
            t,
            table,
            (guesses) => t('common.guesses', { guesses }),
            t('daily.emptyTable'),
          ),
        }
      : undefined,
    rows: endButtons(t, game, false),
    private: true,
  };
}

export function sharedDaily(t: Translator, result: DailyResult): Message {
  const { game, dayStreak } = result;
  const { state, count } = game.progress;
  return {
    content: lines(
      t('daily.shared', { name: safeName(t, game.owner.name), day: dayOf(t, result) }),
      emojiRow(result),
      dotted(
        state === 'won' ? t('daily.solved', { guesses: count }) : t('daily.notSolved'),
        dayStreak > 1 && streakLine(t, dayStreak),
      ),
    ),
    rows: rowsOf(button(t('button.tryIt'), actionId('daily'), Primary)),
  };
}
