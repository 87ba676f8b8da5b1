import type { Leaderboard, Line, Page } from '../../engine/boards/boards.ts';
import { actionId, pager } from '../buttons.ts';
import { COLOURS, type Mention, type Message } from '../message.ts';
import { count, dotted, lines, safeName } from '../text.ts';

export const MEASURE_NAMES: Record<Leaderboard['by'], string> = {
  points: 'Points',
  wins: 'Wins',
  streak: 'Best streak',
  titles: 'Tournament titles',
};

export const PERIOD_NAMES: Record<Leaderboard['period'], string> = {
  all: 'All time',
  month: 'This month',
  week: 'This week',
};

const SCORES: Record<Leaderboard['by'], (score: number) => string> = {
  points: (score) => count(score, 'point'),
  wins: (score) => count(score, 'win'),
  streak: (score) => `${score} in a row`,
  titles: (score) => count(score, 'title'),
};

export function rankLine(
  { rank, name, isAsker }: Omit<Line, 'score'>,
  score: string,
  mayWinMedal = true,
): string {
  const place = (mayWinMedal && ['🥇', '🥈', '🥉'][rank - 1]) || `\`#${rank}\``;
  return `${place} ${isAsker ? `**${safeName(name)}**` : safeName(name)} · ${score}`;
}

export function boardLines(page: Page, words: (score: number) => string, ifEmpty: string): string {
  if (page.lines.length === 0) return ifEmpty;
  const { own } = page;
  return lines(
    ...page.lines.map((line) => rankLine(line, words(line.score))),
    '',
    own ? `Your rank: **#${own.rank}** · ${words(own.score)}` : 'You are not on this board yet.',
  );
}

export function leaderboardMessage(board: Leaderboard, asker: string, mention: Mention): Message {
  const { by, period, page, streak } = board;
  const firstStep = mention(by === 'titles' ? 'tournament start' : 'guess start');
  return {
    embed: {
      color: COLOURS.gold,
      title: dotted('🏆 Leaderboard', MEASURE_NAMES[by], period !== 'all' && PERIOD_NAMES[period]),
      description: lines(
        `🔥 **server streak: ${streak.current}** · record ${streak.record}`,
        '',
        boardLines(page, SCORES[by], `Nobody is here yet. Be the first with ${firstStep}.`),
      ),
      footer: page.number > 0 || page.hasNext ? { text: `Page ${page.number + 1}` } : undefined,
    },
    rows: pager(page.number, page.hasNext, (number) => actionId('board', asker, by, period, number)),
    private: board.private,
  };
}
