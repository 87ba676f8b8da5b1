import { type APIApplicationCommandBasicOption, ApplicationCommandOptionType as Type } from 'discord.js';
import { BOUNDS, LIVES } from '../src/rules/game/setup.ts';
import type { Range } from '../src/rules/range.ts';

type Option = APIApplicationCommandBasicOption;

export function integer(name: string, description: string, { min, max }: Range): Option {
  return { type: Type.Integer, name, description, min_value: min, max_value: max };
}

/** `labels` maps each value to what the picker shows for it. */
export function choice(name: string, description: string, labels: Record<string, string>): Option {
  const choices = Object.entries(labels).map(([value, label]) => ({ name: label, value }));
  return { type: Type.String, name, description, choices };
}

export function player(description: string, { required = false } = {}): Option {
  return { type: Type.User, name: 'player', description, required };
}

export const setupOptions = (words: { min: string; max: string; lives: string }): Option[] => [
  integer('min', words.min, BOUNDS),
  integer('max', words.max, BOUNDS),
  integer('lives', words.lives, LIVES),
];

export const readSetup = (options: { getInteger(name: string): number | null }) => ({
  min: options.getInteger('min') ?? undefined,
  max: options.getInteger('max') ?? undefined,
  lives: options.getInteger('lives') ?? undefined,
});
