import { NUMBER_LIMIT, type Range } from './range.ts';

/** What an option holds, which says how it is asked for, checked and shown. */
export type Option = (
  | { kind: 'channel' | 'role' | 'member' | 'flag' | 'language' }
  | { kind: 'number'; range: Range }
  | { kind: 'choice'; choices: readonly string[] }
  // `code` is shown as it was typed, and `words` is a person's own text. `suggests` turns autocomplete on.
  | { kind: 'duration' | 'code' | 'words'; longest: number; suggests?: true }
) & {
  /** Whether a form must be given a value for it. */
  isRequired?: true;
};

const BOUNDS = { min: -NUMBER_LIMIT, max: NUMBER_LIMIT };

/**
 * Everything that a moderator can choose, in the order in which the panel and the log list it. A command's option, a
 * form's part and a line of the panel or the log all follow from a row. Its words are in `views/locales/`:
 *
 * - `option.NAME` is its label, and `option.NAME.CHOICE` is the label of each choice, or of a flag's `true` and `false`.
 * - `command.option.NAME` describes it in Discord's command picker.
 * - `form.about.NAME`, if there is one, is the small print in a form.
 */
export const OPTIONS = {
  channel: { kind: 'channel', isRequired: true },
  when: { kind: 'code', longest: 100, suggests: true, isRequired: true },
  repeat: { kind: 'choice', choices: ['daily', 'weekly'] },
  format: { kind: 'choice', choices: ['race', 'golf', 'closest', 'knockout'], isRequired: true },
  length: { kind: 'choice', choices: ['month', 'week'], isRequired: true },
  time: { kind: 'code', longest: 40 },
  reward: { kind: 'words', longest: 200 },
  prize: { kind: 'role' },
  winners: { kind: 'number', range: { min: 1, max: 10 } },
  role: { kind: 'role' },
  ping: { kind: 'role' },
  required_role: { kind: 'role' },
  duration: { kind: 'duration', longest: 40 },
  rounds: { kind: 'number', range: { min: 1, max: 25 } },
  hints: { kind: 'choice', choices: ['arrows', 'clues', 'none'], isRequired: true },
  min: { kind: 'number', range: BOUNDS },
  max: { kind: 'number', range: BOUNDS },
  lives: { kind: 'number', range: { min: 0, max: 100 } },
  scoring: { kind: 'choice', choices: ['first', 'shared'] },
  cooldown: { kind: 'duration', longest: 40 },

  timezone: { kind: 'code', longest: 64, suggests: true },
  language: { kind: 'language' },
  log_channel: { kind: 'channel' },
  host_role: { kind: 'role' },
  difficulty: { kind: 'choice', choices: ['easy', 'normal', 'hard', 'endless', 'liar'], isRequired: true },
  private: { kind: 'flag', isRequired: true },
  channels: { kind: 'channel' },
  account_age: { kind: 'duration', longest: 40 },
  member_age: { kind: 'duration', longest: 40 },

  points: { kind: 'number', range: { min: -1_000_000, max: 1_000_000 }, isRequired: true },
  player: { kind: 'member', isRequired: true },
  reason: { kind: 'words', longest: 200 },
} as const satisfies Record<string, Option>;

export type OptionName = keyof typeof OPTIONS;
export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

/** The type of an option's value, once it has been checked. A role or a channel is its id. */
export type ValueOf<Name extends OptionName> = (typeof OPTIONS)[Name] extends {
  choices: readonly (infer Choice)[];
}
  ? Choice
  : (typeof OPTIONS)[Name] extends { kind: 'number' }
    ? number
    : (typeof OPTIONS)[Name] extends { kind: 'flag' }
      ? boolean
      : string;

export const FORMAT_NAMES = OPTIONS.format.choices;
export type FormatName = ValueOf<'format'>;
export const DIFFICULTY_NAMES = OPTIONS.difficulty.choices;
export type Difficulty = ValueOf<'difficulty'>;
export type Repeat = ValueOf<'repeat'>;
