import type { Stats } from '../../engine/boards.ts';
import type { Actor } from '../../engine/services.ts';
import { inRowsOf } from '../../rules/range.ts';
import { actionId } from '../actions.ts';
import { COLOURS, type Message, memberMenu, type Picture } from '../message.ts';
import { box, canDraw, caption, label, MARGIN, PALETTE, picture, WIDTH, widthOf } from '../pictures/svg.ts';
import { joinWithDots, lines, plainName, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';

interface Bucket {
  label: string;
  wins: number;
}

const HEADED_TOP = 84;
const ROW = 42;

function distributionSvg(t: Translator, buckets: Bucket[]): string {
  const heading = caption(t('stats.chart.heading'), 46, { size: 30, bold: true });
  const top = heading ? HEADED_TOP : MARGIN;
  const most = Math.max(...buckets.map(({ wins }) => wins));
  const left = MARGIN + Math.max(...buckets.map((bucket) => widthOf(bucket.label))) + 16;
  const longest = WIDTH - MARGIN - left - widthOf(t.number(most)) - 12;
  const rows = buckets.map((bucket, index) => {
    const middle = top + ROW * (index + 0.5);
    const width = Math.max(4, (bucket.wins / most) * longest);
    const fill = bucket.wins === 0 ? PALETTE.track : bucket.wins === most ? PALETTE.hit : PALETTE.bar;
    return (
      label(bucket.label, left - 16, middle, { anchor: 'end', fill: PALETTE.faint }) +
      box(left, middle - 15, width, 30, fill) +
      (bucket.wins > 0 ? label(t.number(bucket.wins), left + width + 12, middle, { bold: true }) : '')
    );
  });
  return picture(top + ROW * buckets.length + MARGIN, [heading, ...rows]);
}

const MOST_BUCKETS = 7;
const TEXT_BAR_WIDTH = 12;

/** Wins by guesses, with neighbours merged when there are too many for a phone. */
function bucketsOf(distribution: number[]): Bucket[] {
  const width = Math.ceil(distribution.length / MOST_BUCKETS);
  return inRowsOf(width, distribution).map((counts, index) => {
    const first = index * width + 1;
    const last = index * width + counts.length;
    return {
      label: first === last ? `${first}` : `${first}–${last}`,
      wins: counts.reduce((sum, n) => sum + n, 0),
    };
  });
}

function distributionPicture(t: Translator, distribution: number[]): Picture {
  const heading = t('stats.chart.heading');
  const buckets = bucketsOf(distribution);
  const most = Math.max(...buckets.map(({ wins }) => wins));
  const textBars = buckets.map(
    ({ label, wins }) =>
      `${label.padStart(5)} ${'█'.repeat(Math.ceil((wins / most) * TEXT_BAR_WIDTH))} ${t.number(wins)}`,
  );
  const bars = buckets
    .filter(({ wins }) => wins > 0)
    .map(({ label, wins }) => t('stats.chart.bar', { wins, guesses: label }));
  return {
    svg: distributionSvg(t, buckets),
    alt: t('stats.chart.alt', { bars: t.list(bars) }),
    fallback: lines(canDraw(heading) && heading, '```', ...textBars, '```'),
  };
}

/** Their rank, and who is next to catch. */
export function rankLines(t: Translator, { rank, toCatch, player }: Stats): string | null {
  if (!rank) return player.blocked ? null : t('stats.unranked');
  return lines(
    t('stats.rank', { rank }),
    toCatch
      ? t('stats.toCatch', { points: toCatch.points, name: safeName(t, toCatch.name) })
      : t('stats.onTop'),
  );
}

function duelLines(t: Translator, { player, rivalsLacking: people, inServer }: Stats): string {
  const { duels, rating } = player;
  const isLacking = inServer && people > 0;
  return lines(
    duels.played > 0 && t('stats.duels', duels),
    rating.duels > 0 && t('stats.rating', rating),
    isLacking && duels.played + rating.duels > 0 && small(t('stats.lacking', { people })),
  );
}

/** A group of figures for each kind of game that they have played. */
function figureLines(t: Translator, stats: Stats): string[] {
  const { player, averageGuesses, dayStreak } = stats;
  const streak = t('stats.streak', { streak: player.streak, best: player.bestStreak });
  const average =
    averageGuesses !== null && t('stats.average', { average: Number(averageGuesses.toFixed(1)) });
  const groups = [
    [t('stats.solo'), player.played > 0 && lines(t('stats.played', player), streak, average)],
    [
      `📅 ${t('button.daily')}`,
      player.daily.best > 0 && t('stats.dayStreak', { streak: dayStreak, best: player.daily.best }),
    ],
    [t('duel.title'), duelLines(t, stats)],
    [
      t('stats.tournamentsTitle'),
      joinWithDots(
        player.tournaments > 0 && t('stats.tournaments', player),
        player.titles > 0 && t('stats.titles', player),
      ),
    ],
    [t('item.channel'), player.finds > 0 && t('stats.finds', player)],
  ] as const;
  return groups.flatMap(([heading, figures]) => (figures ? lines(`**${heading}**`, figures) : []));
}

export function statsMessage(
  t: Translator,
  stats: Stats,
  { name, avatar }: Pick<Actor, 'name' | 'avatar'>,
): Message {
  const { player, inServer } = stats;
  const groups = figureLines(t, stats);
  const isNew = groups.length + player.points === 0;
  const heading = t('stats.chart.heading');
  const figures = lines(
    inServer && rankLines(t, stats),
    player.points + player.highScore > 0 && t('stats.points', player),
    ...groups,
  );
  return {
    embed: {
      color: COLOURS.playing,
      author: { name: t('stats.title', { name: plainName(t, name) }), icon_url: avatar },
      description: isNew
        ? t('stats.none', { start: t.command('guess start') })
        : lines(figures, player.wins > 0 && !canDraw(heading) && `\n${heading}`),
    },
    picture: player.wins > 0 ? distributionPicture(t, player.distribution) : undefined,
    rows: inServer ? [memberMenu(actionId('stats'), t('stats.someoneElse'))] : [],
    private: stats.private,
  };
}
