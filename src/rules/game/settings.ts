import * as z from 'zod/mini';
import { checkWhole, parseChoice } from '../form-values.ts';
import { DIFFICULTY_NAMES, type Difficulty, OPTIONS } from '../options.ts';
import { halvingsFor, type Range, rangeSchema, sizeOf } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { flag, int } from '../schema.ts';

/** `lives` is `UNLIMITED`, or 1 to 100. */
export const gameSettingsSchema = z.extend(rangeSchema, { lives: int, liar: flag });
export type GameSettings = z.infer<typeof gameSettingsSchema>;

export const UNLIMITED = 0;
/** Ten guesses always beat the liar and nine do not; the solver's test shows both. */
export const LIAR_PAR = 10;

export const DIFFICULTIES: Record<Difficulty, GameSettings> = {
  easy: { min: 1, max: 20, lives: 8, liar: false },
  normal: { min: 1, max: 20, lives: 5, liar: false },
  hard: { min: 1, max: 100, lives: 6, liar: false },
  endless: { min: 1, max: 100, lives: UNLIMITED, liar: false },
  liar: { min: 1, max: 100, lives: 12, liar: true },
};

/** What a player asked for, unchecked. */
export interface GameOptions {
  min?: number;
  max?: number;
  lives?: number;
  difficulty?: string;
}

export const parOf = (settings: GameSettings): number =>
  settings.liar ? LIAR_PAR : halvingsFor(sizeOf(settings));

function resolveRange({ min, max }: GameOptions, fallback: Range): Range | Refusal {
  if (min !== undefined && max !== undefined) {
    return min === max ? { refused: 'one-number' } : { min: Math.min(min, max), max: Math.max(min, max) };
  }
  if (min !== undefined && min >= fallback.max) {
    return { refused: 'needs-bound', missing: 'max', given: min, fallback: fallback.max };
  }
  if (max !== undefined && max <= fallback.min) {
    return { refused: 'needs-bound', missing: 'min', given: max, fallback: fallback.min };
  }
  return { min: min ?? fallback.min, max: max ?? fallback.max };
}

/** A game without lies. Lives are par unless the options name them. */
export function settingsWithoutLiar(options: GameOptions, fallback: Range): GameSettings | Refusal {
  const range =
    checkWhole('min', options.min, OPTIONS.min.range) ??
    checkWhole('max', options.max, OPTIONS.max.range) ??
    checkWhole('lives', options.lives, OPTIONS.lives.range) ??
    resolveRange(options, fallback);
  if (isRefusal(range)) return range;
  return { min: range.min, max: range.max, lives: options.lives ?? halvingsFor(sizeOf(range)), liar: false };
}

/** Whether the options ask for nothing that differs from these settings. */
export const agreesWith = (options: GameOptions, settings: GameSettings): boolean =>
  (['min', 'max', 'lives'] as const).every(
    (option) => (options[option] ?? settings[option]) === settings[option],
  );

export function resolveGameSettings(options: GameOptions, usual: Difficulty): GameSettings | Refusal {
  if (options.difficulty === undefined) {
    const preset = DIFFICULTIES[usual];
    if ((options.min ?? options.max ?? options.lives) === undefined) return preset;
    return settingsWithoutLiar(options, preset);
  }
  const difficulty = parseChoice('difficulty', options.difficulty, DIFFICULTY_NAMES);
  if (isRefusal(difficulty)) return difficulty;
  const preset = DIFFICULTIES[difficulty];
  if (preset.liar) return agreesWith(options, preset) ? preset : { refused: 'liar-is-fixed' };
  return settingsWithoutLiar({ ...options, lives: options.lives ?? preset.lives }, preset);
}
