import { type GameOptions, type GameSettings, parOf, plainSettings, UNLIMITED } from '../game/settings.ts';
import { ambiguousDuration, parseDuration, writeDuration } from '../input/duration.ts';
import { checkWhole, choose } from '../options.ts';
import { contains, type Range } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { type FormValues, formValuesOf, numberIn } from '../terms.ts';
import { DAY, HOUR, SECOND } from '../time.ts';
import { FORMAT_NAMES, FORMATS, type FormatName } from './formats.ts';
import { LONGEST_MOVE } from './knockout.ts';

export const ROUNDS: Range = { min: 1, max: 25 };
const DURATION: Range = { min: 10 * SECOND, max: 31 * DAY };
export const WINNERS: Range = { min: 1, max: 10 };
export const LONGEST_REWARD = 200;
export const SCORINGS = ['first', 'shared'] as const;
const LONGEST_FOR_ANY_MEMBER = HOUR;

/** What a host asked for, unchecked. */
interface TournamentOptions extends Omit<GameOptions, 'difficulty'> {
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
interface PrizeSettings {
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
  const [minutes, months] = ambiguousDuration(options.duration ?? '') ?? [];
  if (minutes && months) return { refused: 'ambiguous-duration', minutes, months };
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

const settingsFrom = (terms: FormValues): TournamentSettings | Refusal =>
  resolveTournamentSettings({
    format: terms.format || undefined,
    rounds: numberIn(terms.rounds),
    min: numberIn(terms.min),
    max: numberIn(terms.max),
    lives: numberIn(terms.lives),
    duration: terms.duration || undefined,
    scoring: terms.scoring || undefined,
    prizeRole: terms.prize || undefined,
    reward: terms.reward,
    winners: numberIn(terms.winners),
    requiredRole: terms.required_role || undefined,
  });

/** What is at its default is empty, so that it follows a change of the range or of the format. */
export function formValuesOfTournament(plan: TournamentSettings): FormValues {
  const { format, setup } = plan;
  const { defaults } = FORMATS[format];
  const unless = <Value>(usual: Value, value: Value): Value | null => (value === usual ? null : value);
  const hasUsualRange = setup.min === 1 && setup.max === defaults.max;
  return formValuesOf({
    format,
    reward: plan.reward,
    prize: plan.prizeRole,
    winners: unless(1, plan.winners),
    required_role: plan.requiredRole,
    duration: unless(writeDuration(defaults.duration), writeDuration(plan.duration)),
    rounds: unless(defaults.rounds, plan.rounds),
    min: hasUsualRange ? null : setup.min,
    max: hasUsualRange ? null : setup.max,
    lives: unless(parOf(setup), setup.lives),
    scoring: unless('first', plan.scoring),
  });
}

/** A change of format drops what the new one does not use, and a duration, which means something else in each. */
export function editSettings(
  plan: TournamentSettings | undefined,
  changes: FormValues,
): TournamentSettings | Refusal {
  const kept = plan ? formValuesOfTournament(plan) : {};
  const format = FORMAT_NAMES.find((name) => name === changes.format);
  for (const name of format ? [...FORMATS[format].unusedOptions, 'duration' as const] : []) kept[name] = '';
  const { prize, reward } = { ...kept, ...changes };
  return settingsFrom({ ...kept, ...(!prize && !reward && { winners: '' }), ...changes });
}
