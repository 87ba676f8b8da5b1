import { type Leaderboard, MEASURES, PERIODS } from '../../engine/boards/leaderboard.ts';
import type { Line, Page } from '../../engine/boards/pages.ts';
import { DUELS_FOR_THE_BOARD } from '../../rules/duel/rating.ts';
import { actionId, button, pager, rowsOf } from '../buttons.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import { dotted, lines, relativeTime, safeName, small } from '../text.ts';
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
  const rank = (mayWinMedal && ['🥇', '🥈', '🥉'][line.rank - 1]) || `\`#${line.rank}\``;
  const name = safeName(t, line.name);
  return `${rank} ${line.isAsker ? `**${name}**` : name} · ${score}`;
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

/** A button for each of the other boards. */
function otherBoards(t: Translator, { by, period, seasons }: Leaderboard, asker: string): Row[] {
  const exists = (other: Leaderboard['period']): boolean =>
    (other !== 'season' || seasons.running !== null) && (other !== 'last-season' || seasons.last !== null);
  const periods = PERIODS.filter((other) => exists(other) && !(by === 'points' && other === period));
  const measures = MEASURES.filter((other) => other !== 'points').filter((other) => other !== by);
  return [
    ...rowsOf(
      ...periods.map((other) => button(t(`board.go.${other}`), actionId('board', asker, 'points', other, 0))),
    ),
    ...rowsOf(
      ...measures.map((other) => button(t(`board.go.${other}`), actionId('board', asker, other, 'all', 0))),
    ),
  ];
}

function seasonLines(t: Translator, { period, seasons: { endsAt, champions } }: Leaderboard): string | null {
  if (period === 'season' && endsAt) return `\n⏱️ ${t('tournament.ends', { when: relativeTime(endsAt) })}`;
  const past = champions.map(({ season, name, points }) =>
    t('season.pastChampion', { season, name: safeName(t, name), points }),
  );
  return past.length > 0 ? lines('', t('season.pastChampions'), ...past) : null;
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
        boardLines(
          t,
          page,
          (score) => t(`board.score.${by}`, { score }),
          by === 'rating' ? t('board.noRatings') : t('board.empty', { start }),
        ),
        by === 'rating' && small(t('board.ratingNeeds', { duels: DUELS_FOR_THE_BOARD })),
        seasonLines(t, board),
      ),
      footer:
        page.number > 0 || page.hasNext ? { text: t('common.page', { page: page.number + 1 }) } : undefined,
    },
    rows: [
      ...pager(t, page.number, page.hasNext, (number) => actionId('board', asker, by, period, number)),
      ...otherBoards(t, board, asker),
    ],
    private: board.private,
  };
}
