import type { Leaderboard, Line, Page } from '../../engine/boards/boards.ts';
import { actionId, pager } from '../buttons.ts';
import { COLOURS, type Message } from '../message.ts';
import { dotted, lines, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';

export const measureName = (t: Translator, by: Leaderboard['by']): string => t(`board.by.${by}`);

export const periodName = (t: Translator, period: Leaderboard['period']): string =>
  t(`board.period.${period}`);

export function rankLine(
  t: Translator,
  line: Omit<Line, 'score'>,
  score: string,
  mayWinMedal = true,
): string {
  const place = (mayWinMedal && ['🥇', '🥈', '🥉'][line.rank - 1]) || `\`#${line.rank}\``;
  const name = safeName(t, line.name);
  return `${place} ${line.isAsker ? `**${name}**` : name} · ${score}`;
}

export function boardLines(
  t: Translator,
  page: Page,
  words: (score: number) => string,
  ifEmpty: string,
): string {
  if (page.lines.length === 0) return ifEmpty;
  const { own } = page;
  return lines(
    ...page.lines.map((line) => rankLine(t, line, words(line.score))),
    '',
    own ? dotted(t('board.ownRank', own), words(own.score)) : t('board.notOnIt'),
  );
}

export function leaderboardMessage(t: Translator, board: Leaderboard, asker: string): Message {
  const { by, period, page, streak } = board;
  const start = t.command(by === 'titles' ? 'tournament start' : 'guess start');
  return {
    embed: {
      color: COLOURS.gold,
      title: dotted(t('board.title'), measureName(t, by), period !== 'all' && periodName(t, period)),
      description: lines(
        t('board.serverStreak', streak),
        '',
        boardLines(t, page, (score) => t(`board.score.${by}`, { score }), t('board.empty', { start })),
      ),
      footer:
        page.number > 0 || page.hasNext ? { text: t('common.page', { page: page.number + 1 }) } : undefined,
    },
    rows: pager(t, page.number, page.hasNext, (number) => actionId('board', asker, by, period, number)),
    private: board.private,
  };
}
