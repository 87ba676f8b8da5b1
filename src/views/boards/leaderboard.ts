import { type Leaderboard, type Line, MEASURES, type Page, PERIODS } from '../../engine/boards.ts';
import { DUELS_FOR_THE_BOARD, RIVALS_NEEDED } from '../../rules/duel/rating.ts';
import { actionId } from '../actions.ts';
import { actionMenu, COLOURS, type Message, pagerButtons, type Row, rowsOf } from '../message.ts';
import { joinWithDots, lines, relativeTime, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';

/** Past champions listed. More would not fit a phone's screen under a whole page. */
const SHOWN_CHAMPIONS = 3;

export const measureName = (t: Translator, by: Leaderboard['by']): string => t(`board.by.${by}`);

export const periodName = (t: Translator, period: Leaderboard['period']): string =>
  t(`board.period.${period}`);

export function rankLine(
  t: Translator,
  line: Pick<Line, 'rank' | 'name' | 'isAsker'>,
  score: string,
  /** False for no medal, or the one that is given beyond the third. */
  medal: boolean | string = true,
): string {
  const rank =
    (medal && (['🥇', '🥈', '🥉'][line.rank - 1] ?? (medal !== true && medal))) || `\`#${line.rank}\``;
  const name = safeName(t, line.name);
  return `${rank} ${line.isAsker ? `**${name}**` : name} · ${score}`;
}

export function boardLines(
  t: Translator,
  page: Page,
  words: (line: Line) => string,
  ifEmpty: string,
): string {
  if (page.lines.length === 0) return ifEmpty;
  const { own } = page;
  return lines(
    ...page.lines.map((line) => rankLine(t, line, words(line), !line.isProvisional)),
    '',
    own ? joinWithDots(t('board.ownRank', own), words(own)) : t('board.notOnIt'),
  );
}

function boardMenu(t: Translator, shown: Leaderboard, asker: string): Row {
  const { running, last } = shown.seasons;
  const periods = PERIODS.filter(
    (period) => (period !== 'season' || running !== null) && (period !== 'last-season' || last !== null),
  );
  const boards = MEASURES.flatMap((by) =>
    (by === 'points' ? periods : (['all'] as const)).map((period) => ({ by, period })),
  );
  return actionMenu(
    boards.map(({ by, period }) => ({
      label: joinWithDots(measureName(t, by), by === 'points' && periodName(t, period)),
      value: actionId('board', asker, by, period, 0),
      default: by === shown.by && period === shown.period,
    })),
  );
}

function seasonLines(t: Translator, { period, seasons: { endsAt, champions } }: Leaderboard): string | null {
  if (period === 'season' && endsAt) return `\n⏱️ ${t('tournament.ends', { when: relativeTime(endsAt) })}`;
  const past = champions
    .slice(0, SHOWN_CHAMPIONS)
    .map(({ season, name, points }) => t('season.pastChampion', { season, name: safeName(t, name), points }));
  return past.length > 0 ? lines('', t('season.pastChampions'), ...past) : null;
}

export function leaderboardMessage(t: Translator, board: Leaderboard, asker: string): Message {
  const { by, period, page, streak } = board;
  const pageId = (number: number): string => actionId('board', asker, by, period, number);
  const start = t.command(by === 'titles' ? 'tournament start' : 'guess start');
  return {
    embed: {
      color: COLOURS.gold,
      title: joinWithDots(t('board.title'), measureName(t, by), period !== 'all' && periodName(t, period)),
      description: lines(
        period !== 'last-season' &&
          by !== 'rating' &&
          streak.record > 0 &&
          `${t('board.serverStreak', streak)}\n`,
        boardLines(
          t,
          page,
          ({ score, isProvisional }) =>
            joinWithDots(t(`board.score.${by}`, { score }), isProvisional && t('board.provisional')),
          by === 'rating' ? t('board.noRatings') : t('board.empty', { start }),
        ),
        by === 'rating' &&
          small(t('board.ratingNeeds', { duels: DUELS_FOR_THE_BOARD, people: RIVALS_NEEDED })),
        seasonLines(t, board),
      ),
      footer:
        page.number > 0 || page.hasNext ? { text: t('common.page', { page: page.number + 1 }) } : undefined,
    },
    rows: [...rowsOf(...pagerButtons(t, page.number, page.hasNext, pageId)), boardMenu(t, board, asker)],
    private: board.private,
  };
}
