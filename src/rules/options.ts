import { contains, type Range } from './range.ts';
import type { Refusal } from './refusal.ts';
// Checks of what was typed for an option, which Discord does not promise to make.

export function choose<Choice extends string>(
  option: string,
  given: string,
  choices: readonly Choice[],
): Choice | Refusal {
  return choices.find((choice) => choice === given) ?? { refused: 'unknown-choice', option, choices };
}

export function checkWhole(option: string, value: number | undefined, allowed: Range): Refusal | undefined {
  const fits = value === undefined || (Number.isInteger(value) && contains(allowed, value));
  return fits ? undefined : { refused: 'bad-option', option, allowed };
}
