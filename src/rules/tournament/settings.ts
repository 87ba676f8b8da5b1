import * as z from 'zod/mini';
import { type FormValues, formValuesOf, optionsIn, parseChoice, readOptions } from '../form-values.ts';
import { gameSettingsSchema, parOf, settingsWithoutLiar, UNLIMITED } from '../game/settings.ts';
import { ambiguousDuration, parseDuration, writeDuration } from '../input/duration.ts';
import { FORMAT_NAMES, type FormatName, OPTIONS } from '../options.ts';
import { contains, type Range } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { int, maybeText, userText } from '../schema.ts';
import { DAY, HOUR, SECOND } from '../time.ts';
import { FORMATS } from './formats.ts';
import { LONGEST_MOVE } from './knockout.ts';

const DURATION: Range = { min: 10 * SECOND, max: 31 * DAY };
const LONGEST_FOR_ANY_MEMBER = HOUR;

/** The options of `/tournament start` and `schedule`, in the order in which Discord offers them. */
export const TOURNAMENT_OPTIONS = [
  'format',
  'rounds',
  'min',
  'max',
  'lives',
  'duration',
  'prize',
  'reward',
  'winners',
  'required_role',
  'scoring',
] as const;

/** The options that the panel can change while a tournament runs. */
export const CHANGEABLE_OPTIONS = ['reward', 'duration', 'winners', 'prize', 'required_role'] as const;

/** Each field is named after its option, but for `min`, `max` and `lives`, which are in `gameSettings`. */
export const tournamentSettingsSchema = z.object({
  format: z.enum(FORMAT_NAMES),
  gameSettings: gameSettingsSchema,
  rounds: int,
  /** The length of each round in a race, of each move in a knockout, and otherwise of the whole tournament. */
  duration: int,
  /** Whether a round goes to its finder, or is shared among all who narrowed it. */
  scoring: z.enum(OPTIONS.scoring.choices),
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

/** What an option is when it is left out. The format gives the defaults of the rest. */
const defaultsOf = (format: FormatName) => ({
  rounds: FORMATS[format].defaults.rounds,
  scoring: 'first' as const,
  prize: null,
  reward: null,
  winners: 1,
  required_role: null,
});

export const hasPrize = ({ prize, reward }: Pick<TournamentSettings, 'prize' | 'reward'>): boolean =>
  prize !== null || reward !== null;

/** A `closest` with something to win, however it was made. */
export const isGiveaway = (settings: Pick<TournamentSettings, 'format' | 'prize' | 'reward'>): boolean =>
  settings.format === 'closest' && hasPrize(settings);

function durationFrom(typed: string | undefined, format: FormatName): number | Refusal {
  const [minutes, months] = ambiguousDuration(typed ?? '') ?? [];
  if (minutes && months) return { refused: 'ambiguous-duration', minutes, months };
  const duration = typed === undefined ? FORMATS[format].defaults.duration : parseDuration(typed);
  if (!contains(DURATION, duration)) return { refused: 'bad-duration' };
  return format === 'knockout' && duration > LONGEST_MOVE ? { refused: 'move-too-long' } : duration;
}

function settingsFrom(values: FormValues): TournamentSettings | Refusal {
  const format = parseChoice('format', values.format || 'race', FORMAT_NAMES);
  if (isRefusal(format)) return format;
  const { defaults, unusedOptions, allowsUnlimitedLives } = FORMATS[format];
  const option = unusedOptions.find((name) => values[name]);
  if (option) return { refused: 'unused-option', option, format };

  const options = readOptions(TOURNAMENT_OPTIONS, values);
  if (isRefusal(options)) return options;
  const { min, max, lives, ...chosen } = options;
  if (lives === UNLIMITED && !allowsUnlimitedLives) return { refused: 'needs-lives', format };
  const gameSettings = settingsWithoutLiar({ min, max, lives }, { min: 1, max: defaults.max });
  if (isRefusal(gameSettings)) return gameSettings;
  const duration = durationFrom(chosen.duration, format);
  if (isRefusal(duration)) return duration;

  const settings = { ...defaultsOf(format), ...chosen, format, gameSettings, duration };
  return chosen.winners && !hasPrize(settings) ? { refused: 'nothing-to-win' } : settings;
}

/** Converts settings to form values. Defaults are left empty, so that they follow a change of range or format. */
export function formValuesOfTournament(tournament: TournamentSettings): FormValues {
  const { format, gameSettings, duration, ...chosen } = settingsIn(tournament);
  const { min, max, lives } = gameSettings;
  const { defaults } = FORMATS[format];
  const values = formValuesOf({ ...chosen, duration: writeDuration(duration), lives });
  const usual = formValuesOf({
    ...defaultsOf(format),
    duration: writeDuration(defaults.duration),
    lives: parOf(gameSettings),
  });
  for (const name of optionsIn(values)) if (values[name] === usual[name]) values[name] = '';
  const range = min === 1 && max === defaults.max ? { min: null, max: null } : { min, max };
  return { format, ...values, ...formValuesOf(range) };
}

/** Whether someone who is not a moderator may host it. */
export const isShortEnoughForMember = ({ format, rounds, duration }: TournamentSettings): boolean =>
  (FORMATS[format].playedTogether ? rounds * duration : duration) <= LONGEST_FOR_ANY_MEMBER;

/** Applies changes to settings. A new format drops unused options, and the duration, whose meaning differs. */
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
