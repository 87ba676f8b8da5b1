import * as z from 'zod/mini';
import { type GameOptions, gameSettingsSchema, parOf, plainSettings, UNLIMITED } from '../game/settings.ts';
import { ambiguousDuration, parseDuration, writeDuration } from '../input/duration.ts';
import { checkWhole, choose } from '../options.ts';
import { contains, type Range } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { int, maybeText, userText } from '../schema.ts';
import { type FormValues, formValuesOf, numberIn } from '../terms.ts';
import { DAY, HOUR, SECOND } from '../time.ts';
import { FORMAT_NAMES, FORMATS } from './formats.ts';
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
  prize?: string;
  reward?: string;
  winners?: number;
  required_role?: string;
}

/** What there is to win, and who may. */
interface PrizeSettings {
  prize: string | null;
  reward: string | null;
  /** How many places get the prize or the reward. */
  winners: number;
  required_role: string | null;
}

export const hasPrize = ({ prize, reward }: PrizeSettings): boolean => prize !== null || reward !== null;

function resolvePrizeSettings(options: TournamentOptions): PrizeSettings | Refusal {
  const { prize = null, required_role = null, winners = 1 } = options;
  const reward = options.reward?.trim() || null;
  if (reward && [...reward].length > LONGEST_REWARD)
    return { refused: 'reward-too-long', limit: LONGEST_REWARD };
  const prizes = { prize, reward, winners, required_role };
  const hasNothingToWin = options.winners !== undefined && !hasPrize(prizes);
  return (
    checkWhole('winners', winners, WINNERS) ?? (hasNothingToWin ? { refused: 'nothing-to-win' } : prizes)
  );
}

export const tournamentSettingsSchema = z.object({
  format: z.enum(FORMAT_NAMES),
  gameSettings: gameSettingsSchema,
  rounds: int,
  /** Of each round where the format is played together, otherwise of the whole. */
  duration: int,
  /** Whether a round goes to its finder, or is shared among all who narrowed it. */
  scoring: z.enum(SCORINGS),
  /** A role that the bot gives to each winner. */
  prize: maybeText,
  /** Something that the host gives. */
  reward: z.nullable(userText),
  /** How many get the prize or the reward. */
  winners: int,
  required_role: maybeText,
});
export type TournamentSettings = z.infer<typeof tournamentSettingsSchema>;

/** A tournament's settings, without the rest of its record. */
export const settingsIn = (tournament: TournamentSettings): TournamentSettings =>
  tournamentSettingsSchema.parse(tournament);

export function resolveTournamentSettings(options: TournamentOptions): TournamentSettings | Refusal {
  const format = choose('format', options.format ?? 'race', FORMAT_NAMES);
  if (isRefusal(format)) return format;
  const { defaults, unusedOptions, allowsUnlimitedLives } = FORMATS[format];
  const option = unusedOptions.find((name) => options[name] !== undefined);
  if (option) return { refused: 'unused-option', option, format };
  if (options.lives === UNLIMITED && !allowsUnlimitedLives) return { refused: 'needs-lives', format };
  const gameSettings =
    checkWhole('rounds', options.rounds, ROUNDS) ?? plainSettings(options, { min: 1, max: defaults.max });
  if (isRefusal(gameSettings)) return gameSettings;
  const [minutes, months] = ambiguousDuration(options.duration ?? '') ?? [];
  if (minutes && months) return { refused: 'ambiguous-duration', minutes, months };
  const duration = options.duration === undefined ? defaults.duration : parseDuration(options.duration);
  if (!contains(DURATION, duration)) return { refused: 'bad-duration' };
  if (format === 'knockout' && duration > LONGEST_MOVE) return { refused: 'move-too-long' };
  const scoring = choose('scoring', options.scoring ?? 'first', SCORINGS);
  if (isRefusal(scoring)) return scoring;
  const prizes = resolvePrizeSettings(options);
  if (isRefusal(prizes)) return prizes;
  return { format, gameSettings, rounds: options.rounds ?? defaults.rounds, duration, scoring, ...prizes };
}

/** Whether someone who is not a moderator may host it. */
export const isShort = ({ format, rounds, duration }: TournamentSettings): boolean =>
  (FORMATS[format].playedTogether ? rounds * duration : duration) <= LONGEST_FOR_ANY_MEMBER;

const settingsFrom = (values: FormValues): TournamentSettings | Refusal =>
  resolveTournamentSettings({
    format: values.format || undefined,
    rounds: numberIn(values.rounds),
    min: numberIn(values.min),
    max: numberIn(values.max),
    lives: numberIn(values.lives),
    duration: values.duration || undefined,
    scoring: values.scoring || undefined,
    prize: values.prize || undefined,
    reward: values.reward,
    winners: numberIn(values.winners),
    required_role: values.required_role || undefined,
  });

/** What is at its default is empty, so that it follows a change of the range or of the format. */
export function formValuesOfTournament(settings: TournamentSettings): FormValues {
  const { format, gameSettings } = settings;
  const { defaults } = FORMATS[format];
  const unless = <Value>(usual: Value, value: Value): Value | null => (value === usual ? null : value);
  const hasUsualRange = gameSettings.min === 1 && gameSettings.max === defaults.max;
  return formValuesOf({
    format,
    reward: settings.reward,
    prize: settings.prize,
    winners: unless(1, settings.winners),
    required_role: settings.required_role,
    duration: unless(writeDuration(defaults.duration), writeDuration(settings.duration)),
    rounds: unless(defaults.rounds, settings.rounds),
    min: hasUsualRange ? null : gameSettings.min,
    max: hasUsualRange ? null : gameSettings.max,
    lives: unless(parOf(gameSettings), gameSettings.lives),
    scoring: unless('first', settings.scoring),
  });
}

/** A change of format drops what the new one does not use, and a duration, which means something else in each. */
export function editSettings(
  settings: TournamentSettings | undefined,
  changes: FormValues,
): TournamentSettings | Refusal {
  const kept = settings ? formValuesOfTournament(settings) : {};
  const format = FORMAT_NAMES.find((name) => name === changes.format);
  for (const name of format ? [...FORMATS[format].unusedOptions, 'duration' as const] : []) kept[name] = '';
  const { prize, reward } = { ...kept, ...changes };
  return settingsFrom({ ...kept, ...(!prize && !reward && { winners: '' }), ...changes });
}
