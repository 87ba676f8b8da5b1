import { channelMention, roleMention, userMention } from 'discord.js';
import type { Page, SeasonBoard } from '../engine/boards.ts';
import type { SetUp } from '../engine/features/setting-up.ts';
import { DAILY_CAP, type Season } from '../rules/season.ts';
import { actionId } from './actions.ts';
import { rankLine } from './boards/leaderboard.ts';
import { button, COLOURS, type Message, privateMessage, rowsOf } from './message.ts';
import { type PostingProblem, roleFailureLine, setUpWarning } from './permissions.ts';
import { fullTime, joinWithDots, lines, relativeTime, safeName } from './text.ts';
import type { Translator } from './translator.ts';

const PODIUM = 3;

const rankLines = (t: Translator, page: Page, most?: number): string =>
  lines(...page.lines.slice(0, most).map((line) => rankLine(t, line, t('board.score.points', line))));

function roleLine(t: Translator, { role, roleFailure }: SeasonBoard): string | null {
  if (!role) return null;
  return roleFailure ? roleFailureLine(t, role, roleFailure) : t('season.role', { role: roleMention(role) });
}

/** The one board that stays in the season's channel. Its buttons give each person a board of their own. */
export function liveBoard(t: Translator, board: SeasonBoard): Message {
  const { number, endsAt, page } = board;
  return {
    embed: {
      color: endsAt ? COLOURS.gold : COLOURS.quiet,
      title: t('season.title', { number }),
      description: lines(
        rankLines(t, page) ||
          (endsAt ? t('board.empty', { start: t.command('guess start') }) : t('standings.nobodyPlaced')),
        '',
        endsAt ? `⏱️ ${t('tournament.ends', { when: relativeTime(endsAt) })}` : t('season.over'),
        endsAt !== null && roleLine(t, board),
      ),
      footer: { text: t('season.cap', { cap: DAILY_CAP, days: board.bestDays }) },
    },
    rows: rowsOf(
      button(
        t('button.myRank'),
        actionId('board', '', 'points', endsAt ? 'season' : 'last-season', 0),
        'primary',
      ),
      button(t('board.period.all'), actionId('board', '', 'points', 'all', 0)),
    ),
  };
}

export const movedBoard = (channel: string): Message => ({ content: `🏆 ➡️ ${channelMention(channel)}` });

export function seasonResult(
  t: Translator,
  board: SeasonBoard,
  champion: string | null,
  nextEndsAt: number | null,
): Message {
  const { number, page, role, holder, roleFailure } = board;
  return {
    content: lines(
      champion
        ? t('season.champion', { number, champion: userMention(champion) })
        : t('season.nobody', { number }),

      champion && role && roleFailure && roleFailureLine(t, role, roleFailure),
      nextEndsAt !== null && t('season.next', { when: relativeTime(nextEndsAt) }),
    ),
    embed: champion
      ? {
          color: COLOURS.gold,
          title: joinWithDots(t('season.title', { number }), t('standings.finalTitle')),
          description: lines(
            page.own &&
              lines(`# 👑 ${safeName(t, page.own.name)}`, `⭐ **${t('board.score.points', page.own)}**`),
            role && holder === champion && t('season.roleGoes', { role: roleMention(role) }),
            '',
            rankLines(t, page, PODIUM),
          ),
        }
      : undefined,
    rows: rowsOf(button(t('button.standings'), actionId('board', '', 'points', 'last-season', 0))),
    pings: champion ? { users: [champion] } : undefined,
  };
}

export function seasonStartedMessage(
  t: Translator,
  { isNew, number, endsAt, length, movingRole: { role } }: SetUp<Season>,
  problem: PostingProblem | null,
): Message {
  return privateMessage(
    lines(
      t(isNew ? 'season.started' : 'season.changed', { number, when: fullTime(endsAt ?? 0) }),
      isNew && t('season.fromNow'),
      t(`season.then.${length}`),
      role && t('season.role', { role: roleMention(role) }),
      problem && setUpWarning(t, problem, 'season'),
    ),
  );
}

export function seasonEndedMessage(t: Translator, { number, channel }: Season): Message {
  const start = t.command('guess-admin season start');
  return privateMessage(t('season.ended', { number, channel: channelMention(channel), start }));
}
