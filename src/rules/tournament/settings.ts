import { type GameOptions, type GameSettings, plainSettings, UNLIMITED } from '../game/settings.ts';
import { parseDuration } from '../input/duration.ts';
import { checkWhole, choose } from '../options.ts';
import { contains, type Range } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { DAY, HOUR, SECOND } from '../time.ts';
import { FORMAT_NAMES, FORMATS, type FormatName } from './formats/index.ts';
import { LONGEST_MOVE } from './knockout.ts';

export const ROUNDS: Range = { min: 1, max: 25 };
const DURATION: Range = { min: 10 * SECOND, max: 7 * DAY };
export const WINNERS: Range = { min: 1, max: 10 };
export const LONGEST_REWARD = 200;
export const SCORINGS = ['first', 'shared'] as const;
const LONGEST_FOR_ANY_MEMBER = HOUR;

/** What a host asked for, unchecked. */
export interface TournamentOptions extends Omit<GameOptions, 'difficulty'> {
  format?: string;
  rounds?: number;
  duration?: string;
  scoring?: string;
  prizeRole?: string;
  reward?: string;
  winners?: number;
  requiredRole?: string;
}

/** What there is to win, and who may. */
export interface PrizeSettings {
  prizeRole: string | null;
  reward: string | null;
  /** How many places get the prize or the reward. */
  winners: number;
  requiredRole: string | null;
}

export const hasPrize = ({ prizeRole, reward }: PrizeSettings): boolean =>
  prizeRole !== null || reward !== null;

function resolvePrizeSettings(options: TournamentOptions): PrizeSettings | Refusal {
  const { prizeRole = null, requiredRole = null, winners = 1 } = options;
  const reward = options.reward?.trim() || null;
  if (reward && [...reward].length > LONGEST_REWARD)
    return { refused: 'reward-too-long', limit: LONGEST_REWARD };
  const prizes = { prizeRole, reward, winners, requiredRole };
  const hasNothingToWin = options.winners !== undefined && !hasPrize(prizes);
  return (
    checkWhole('winners', winners, WINNERS) ?? (hasNothingToWin ? { refused: 'nothing-to-win' } : prizes)
  );
}

export interface TournamentSettings extends PrizeSettings {
  format: FormatName;
  setup: GameSettings;
  rounds: number;
  /** Of each round where the format is played together, otherwise of the whole. */
  duration: number;
  /** Whether a round goes to its finder, or is shared among all who narrowed it. */
  scoring: (typeof SCORINGS)[number];
}

export function resolveTournamentSettings(options: TournamentOptions): TournamentSettings | Refusal {
  const format = choose('format', options.format ?? 'race', FORMAT_NAMES);
  if (isRefusal(format)) return format;
  const { defaults, unusedOptions, allowsUnlimitedLives } = FORMATS[format];
  const option = unusedOptions.find((name) => options[name] !== undefined);
  if (option) return { refused: 'unused-option', option, format };
  if (options.lives === UNLIMITED && !allowsUnlimitedLives) return { refused: 'needs-lives', format };
  const setup =
    checkWhole('rounds', options.rounds, ROUNDS) ?? plainSettings(options, { min: 1, max: defaults.max });
  if (isRefusal(setup)) return setup;
  const duration = options.duration === undefined ? defaults.duration : parseDuration(options.duration);
  if (!contains(DURATION, duration)) return { refused: 'bad-duration' };
  if (format === 'knockout' && duration > LONGEST_MOVE) return { refused: 'move-too-long' };
  const scoring = choose('scoring', options.scoring ?? 'first', SCORINGS);
  if (isRefusal(scoring)) return scoring;
  const prizes = resolvePrizeSettings(options);
  if (isRefusal(prizes)) return prizes;
  return { format, setup, rounds: options.rounds ?? defaults.rounds, duration, scoring, ...prizes };
}

/** Whether someone who is not a moderator may host it. */
export const isShort = ({ format, rounds, duration }: TournamentSettings): boolean =>
  (FORMATS[format].playedTogether ? rounds * duration : duration) <= LONGEST_FOR_ANY_MEMBER;
