import type { Stats } from '../../engine/boards/boards.ts';
import { COLOURS, type Mention, type Message, type Picture } from '../message.ts';
import { type Bucket, distributionSvg } from '../pictures/distribution.ts';
import { count, dotted, lines, plainName } from '../text.ts';

const MOST_BUCKETS = 12;
const TEXT_BAR_WIDTH = 12;

/** Wins by guesses, with neighbours merged when there are too many for a phone. */
function bucketsOf(distribution: number[]): Bucket[] {
  const width = Math.ceil(distribution.length / MOST_BUCKETS);
  return Array.from({ length: Math.ceil(distribution.length / width) }, (_, index) => {
    const counts = distribution.slice(index * width, (index + 1) * width);
    const [first, last] = [index * width + 1, index * width + counts.length];
    return {
      label: first === last ? `${first}` : `${first}–${last}`,
      wins: counts.reduce((sum, n) => sum + n, 0),
    };
  });
}

function distributionPicture(distribution: number[]): Picture {
  const buckets = bucketsOf(distribution);
  const most = Math.max(...buckets.map(({ wins }) => wins));
  const textBars = buckets.map(
    ({ label, wins }) =>
      `${label.padStart(5)} ${'█'.repeat(Math.ceil((wins / most) * TEXT_BAR_WIDTH))} ${wins}`,
  );
  const won = buckets
    .filter(({ wins }) => wins > 0)
    .map(({ label, wins }) => `${count(wins, 'win')} in ${label}`);
  return {
    svg: distributionSvg(buckets),
    alt: `Bar chart of wins by number of guesses: ${won.join(', ')}.`,
    fallback: lines('Wins by number of guesses', '```', ...textBars, '```'),
  };
}

export function statsMessage(stats: Stats, name: string, mention: Mention): Message {
  const { player, rank, averageGuesses, dayStreak, inServer } = stats;
  const isNew = player.played === 0 && player.titles === 0;
  const figures = lines(
    dotted(`🎲 Played **${player.played}**`, `won **${player.wins}** ranked`),
    dotted(`⭐ **${count(player.points, 'point')}**`, `high score **${player.highScore}**`),
    dotted(`🔥 Streak **${player.streak}**`, `best **${player.bestStreak}**`),
    player.daily.best > 0 && dotted(`📅 Day streak **${dayStreak}**`, `best **${player.daily.best}**`),
    averageGuesses !== null && `🎯 Average guesses **${averageGuesses.toFixed(1)}**`,
    inServer &&
      dotted(rank ? `🏆 Rank **#${rank}**` : '🏆 No rank yet', `**${count(player.titles, 'title')}**`),
  );
  return {
    embed: {
      color: COLOURS.playing,
      author: { name: `${plainName(name)}'s stats` },
      description: isNew ? `No games played here yet. ${mention('guess start')} begins one.` : figures,
    },
    picture: player.wins > 0 ? distributionPicture(player.distribution) : undefined,
    private: stats.private,
  };
}
