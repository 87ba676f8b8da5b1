import { stringify } from 'csv-stringify/sync';
import type { Exported } from '../../engine/boards.ts';

export const CSV_NAME = 'guess-bot-scores.csv';

/** Names that a spreadsheet would turn into a number, a date or a truth value. The library sees to formulas. */
const NOT_READ_AS_TEXT = /^[$(.]?\d[\d\s.,/:%e)-]*$|^(true|false)$/i;

const COLUMNS = {
  user_id: (player) => player.user,
  name: (player) => player.name.trim().replace(NOT_READ_AS_TEXT, "'$&"),
  points: (player) => player.points,
  played: (player) => player.played,
  wins: (player) => player.wins,
  streak: (player) => player.streak,
  best_streak: (player) => player.bestStreak,
  high_score: (player) => player.highScore,
  titles: (player) => player.titles,
  blocked: (player) => (player.blocked ? 'yes' : 'no'),
  season_points: (player) => player.seasonPoints,
  month_points: (player) => player.monthPoints,
  week_points: (player) => player.weekPoints,
  finds: (player) => player.finds,
  tournaments: (player) => player.tournaments,
  rounds_won: (player) => player.roundsWon,
  rating: (player) => (player.rating.duels > 0 ? player.rating.value : ''),
  rated_duels: (player) => player.rating.duels,
  // A spreadsheet keeps only 15 digits of a bare id, and leaves this one alone.
  mention: (player) => `<@${player.user}>`,
} satisfies Record<string, (player: Exported) => string | number>;

const OPTIONS = { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ } as const;

/** Excel reads a file as UTF-8 only if it starts with a byte order mark. */
export const CSV_HEADER = stringify([Object.keys(COLUMNS)], { ...OPTIONS, bom: true });

export const csvRows = (players: Exported[]): string =>
  stringify(
    players.map((player) => Object.values(COLUMNS).map((cell) => cell(player))),
    OPTIONS,
  );
