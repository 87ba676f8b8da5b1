import type { DailyResult } from '../../engine/solo/daily.ts';
import { boardLines } from '../boards/leaderboard.ts';
import { actionId, button, Primary, rowsOf } from '../buttons.ts';
import { COLOURS, type Message } from '../message.ts';
import { ARROWS, dotted, guesses, lines, relativeTime, safeName } from '../text.ts';
import { endButtons } from './card.ts';

/** Arrows only, with the lie marked, so that it reads at a glance. */
function emojiRow({ game: { progress, ending } }: DailyResult): string {
  const marks = progress.history.map(({ answer }, index) =>
    ending?.lie?.turn === index + 1 ? '🤥' : ARROWS[answer],
  );
  return marks.join('') + (progress.state === 'won' ? '' : '❌');
}

const outcomeWords = ({ game: { progress } }: DailyResult): string =>
  progress.state === 'won' ? `solved in ${guesses(progress.count)}` : 'not solved';

export function dailyResult(result: DailyResult): Message {
  const { game, table, dayStreak, nextAt } = result;
  return {
    content: lines(
      `📅 You have already played today's puzzle: **${outcomeWords(result)}**. The next opens ${relativeTime(nextAt)}.`,
      emojiRow(result),
      `🔥 day streak: ${dayStreak}`,
    ),
    embed: table
      ? {
          color: COLOURS.gold,
          title: `Today's table · ${game.daily}`,
          description: boardLines(table, guesses, 'Nobody has solved it yet.'),
        }
      : undefined,
    rows: endButtons(game, false),
    private: true,
  };
}

export function sharedDaily(result: DailyResult): Message {
  const { game, dayStreak } = result;
  return {
    content: lines(
      `📅 **${safeName(game.owner.name)}**'s daily puzzle, ${game.daily}`,
      emojiRow(result),
      dotted(outcomeWords(result), dayStreak > 1 && `🔥 day streak: ${dayStreak}`),
    ),
    rows: rowsOf(button('Try it', actionId('daily'), Primary)),
  };
}
